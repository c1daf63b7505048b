package rules

import (
	"fmt"
	"strings"
)

var materials = strings.Split("ceramic,porcelain,cloth,linen,satin,silk,velvet,wool,gem,agate,amber,amethyst,aquamarine,azurite,black garnet,"+
	"black opal,bloodstone,carnelian,citrine,diamond,emerald,fire opal,green garnet,green jade,hematite,imperial topaz,jet,lapis lazuli,"+
	"lavender jade,malachite,moonstone,onyx,opal,peridot,red garnet,red jade,rose quartz,ruby,sapphire,smoky quartz,sunstone,tiger eye,"+
	"tourmaline,turquoise,white jade,white quartz,white sapphire,yellow garnet,yellow topaz,zircon,ivory,leather,armoredillo hide,"+
	"gromnie hide,reed shark hide,metal,brass,bronze,copper,gold,iron,pyreal,silver,steel,stone,alabaster,granite,marble,obsidian,"+
	"sandstone,serpentine,wood,ebony,mahogany,oak,pine,teak", ",")

// MaterialName words an Item's Material.
func MaterialName(material uint32) string {
	if name := at(materials, material-1); name != "" {
		return name
	}
	return fmt.Sprint("material ", material)
}
