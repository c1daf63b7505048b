package creature

import (
	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/worldgen/stock"
)

// Garment is a piece of clothing, with its ClothingTable.
type Garment uint32

// The garments.
const (
	StrawHatWorn Garment = iota
	PointedHatWorn
	HelmetWorn
	LacedShirt
	StripedShirt
	Smock
	MailShirt
	Robe
	Trousers
	Boots
	CrownWorn
	garments
)

// Table returns the id of a garment's ClothingTable.
func (g Garment) Table() id.ClothingTable { return 0x10000100 + id.ClothingTable(g) }

// The classes of the items that a new character may wear. Each is that of a like garment on a retail server.
const (
	StrawHatClass, PointedHatClass            = 118, 119
	LacedShirtClass, StripedClass, SmockClass = 130, 2596, 2589
	TrousersClass, BootsClass                 = 127, 115
)

// colours lists the dyes that clothes come in, each with the retail game's palette template of that colour.
var colours = [...]struct {
	template uint32
	dye      Dye
}{{8, Green}, {2, Blue}, {4, Umber}, {14, Red}, {13, Purple}, {17, Ochre}, {9, Grey}, {39, Black}, {61, White}}

// The palette sets: one for each dye, from light to dark, and one of skins.
const skins id.PaletteSet = 0x0F000100

func (d Dye) shades() id.PaletteSet { return skins + id.PaletteSet(d) }

// The textures of a face. Each has faceChoices in a row.
const (
	firstEyes, firstNose, firstMouth id.SurfaceTexture = 0x05000110, 0x05000120, 0x05000130
	hairTexture                      id.SurfaceTexture = 0x05000140

	faceChoices = 3
)

func putShades(s *stock.Stock) {
	s.Put(&record.PaletteSet{ID: skins, Palettes: []id.Palette{Pale.palette(), Undyed.palette(), Tan.palette(), Umber.palette()}})
	for dye := Pale; int(dye) < len(dyes); dye++ {
		lighter, darker := id.Palette(s.Next(stock.Palettes)), id.Palette(s.Next(stock.Palettes))
		putPalette(s, lighter, dye, 0.25)
		putPalette(s, darker, dye, -0.3)
		s.Put(&record.PaletteSet{ID: dye.shades(), Palettes: []id.Palette{lighter, dye.palette(), darker}})
	}
}

// putWardrobe needs the torso, since a garment that changes a part's texture must name the part's mesh too.
func putWardrobe(s *stock.Stock, torso id.GfxObj) {
	hat := func(kind Head) []record.ClothedPart {
		return []record.ClothedPart{{Part: head, GfxObj: firstHead + id.GfxObj(kind)}}
	}
	top := func(kind Top) []record.ClothedPart {
		return []record.ClothedPart{{Part: chest, GfxObj: torso, Textures: []record.TextureSwap{{Old: firstTop, New: firstTop + id.SurfaceTexture(kind)}}}}
	}
	robe := top(Laced)
	for _, change := range (Look{Robed: true}).Desc().Parts {
		robe = append(robe, record.ClothedPart{Part: uint32(change.Part), GfxObj: change.GfxObj})
	}
	for g, garment := range [garments]struct {
		parts []record.ClothedPart
		dyed  ramp
	}{
		StrawHatWorn: {hat(StrawHat), 0}, PointedHatWorn: {hat(PointedHat), 0}, HelmetWorn: {hat(Helmet), 0}, CrownWorn: {hat(Crowned), 0},
		LacedShirt: {top(Laced), coat}, StripedShirt: {top(Striped), coat}, Smock: {top(Aproned), coat}, MailShirt: {top(Mailed), 0},
		Robe: {robe, coat}, Trousers: {nil, trousers}, Boots: {nil, leather},
	} {
		table := &record.ClothingTable{ID: Garment(g).Table(), Fits: []record.Fit{{Setup: Human, Parts: garment.parts}}}
		for _, colour := range colours {
			if garment.dyed != 0 {
				dye := record.Dye{Ranges: []record.ColourRange{{Offset: uint32(garment.dyed) * shades, Length: shades}}, Shades: colour.dye.shades()}
				table.Colours = append(table.Colours, record.ClothingColour{Template: colour.template, Dyes: []record.Dye{dye}})
			}
		}
		s.Put(table)
	}
}

// Sexes returns the choices of a new [Human]. They all share one icon.
func Sexes(icon id.RenderSurface) []record.Sex {
	swap := func(first id.SurfaceTexture, choice int) record.ObjDesc {
		return record.ObjDesc{Textures: []record.TextureChange{{Part: head, Old: first, New: first + id.SurfaceTexture(choice)}}}
	}
	styles := func(kinds ...Head) (all []record.HairStyle) {
		for _, kind := range kinds {
			look := swap(hairTexture, 0)
			look.Parts = []record.PartChange{{Part: head, GfxObj: firstHead + id.GfxObj(kind)}}
			all = append(all, record.HairStyle{Icon: icon, Look: look})
		}
		return all
	}
	garment := func(name string, g Garment, class uint32) record.Garment {
		return record.Garment{Name: name, Table: g.Table(), Class: class}
	}
	man := record.Sex{
		ID: 1, Name: "Male", Scale: 100, Setup: Human, Icon: icon, Palette: Undyed.palette(), Skins: skins,
		ScriptTable: HumanScripts, MotionTable: HumanMotions, CombatTable: HumanAttacks, HairStyles: styles(Cropped, LongHaired, Bearded),
		HairColours: []id.PaletteSet{Umber.shades(), Black.shades(), Flaxen.shades(), Copper.shades(), Grey.shades()},
		EyeColours:  []id.Palette{Umber.palette(), Blue.palette(), Green.palette(), Grey.palette()},
		Headgear:    []record.Garment{garment("Straw Hat", StrawHatWorn, StrawHatClass), garment("Pointed Hat", PointedHatWorn, PointedHatClass)},
		Shirts:      []record.Garment{garment("Shirt", LacedShirt, LacedShirtClass), garment("Striped Shirt", StripedShirt, StripedClass), garment("Smock", Smock, SmockClass)},
		Trousers:    []record.Garment{garment("Trousers", Trousers, TrousersClass)},
		Footwear:    []record.Garment{garment("Boots", Boots, BootsClass)},
	}
	for choice := range faceChoices {
		man.Eyes = append(man.Eyes, record.Eyes{Icon: icon, BaldIcon: icon, Look: swap(firstEyes, choice), BaldLook: swap(firstEyes, choice)})
		man.Noses = append(man.Noses, record.FaceStrip{Icon: icon, Look: swap(firstNose, choice)})
		man.Mouths = append(man.Mouths, record.FaceStrip{Icon: icon, Look: swap(firstMouth, choice)})
	}
	for _, colour := range colours {
		man.ClothingColours = append(man.ClothingColours, colour.template)
	}
	woman := man
	woman.ID, woman.Name, woman.Scale, woman.HairStyles = 2, "Female", 95, styles(LongHaired, Cropped)
	return []record.Sex{man, woman}
}
