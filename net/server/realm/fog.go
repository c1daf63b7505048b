package realm

import (
	"slices"
	"strconv"
	"strings"

	"acdream/content/sky"
	"acdream/net/message"
)

// fog is the feature that lays one fog over the whole world, as ACE's @setglobalenviron does.
type fog struct{ *world }

// fogNames holds ACE's name for each sky.Fog.
var fogNames = []string{"Clear", "RedFog", "BlueFog", "WhiteFog", "GreenFog", "BlackFog", "BlackFog2"}

var fogChoices = strings.Join(fogNames, ", ")

// set takes a fog's name or number. With neither it clears the fog.
func (f fog) set(p *player, choice string) {
	which := slices.IndexFunc(fogNames, func(name string) bool { return choice == "" || strings.EqualFold(name, choice) })
	if number, err := strconv.Atoi(choice); err == nil {
		which = number
	}
	if which < 0 || which >= len(fogNames) {
		f.inform(p, "The fogs are: "+fogChoices+".")
		return
	}
	f.inform(p, "The fog is now "+fogNames[which]+".")
	if sky.Fog(which) == f.fogColour {
		return
	}
	f.fogColour = sky.Fog(which)
	for _, each := range f.players {
		f.send(each, &message.Environment{Change: uint32(f.fogColour)})
	}
}

// greet tells a player who enters the world of its fog, if it has one.
func (f fog) greet(p *player) {
	if f.fogColour != sky.NoFog {
		f.send(p, &message.Environment{Change: uint32(f.fogColour)})
	}
}
