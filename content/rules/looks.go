package rules

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"acdream/content/appearance"
	"acdream/content/id"
	"acdream/content/record"
)

// Looks is a Draft's choices, by index into the lists of its record.Sex. Shades are from 0 to 1.
type Looks struct {
	Eyes, Nose, Mouth, HairColour, EyeColour, HairStyle uint32
	SkinShade, HairShade                                float64
	Clothes                                             [4]Clothes // headgear, shirt, trousers, footwear
}

// Clothes is one garment of a Draft.
type Clothes struct {
	Style  uint32 // or NoHat
	Colour uint32 // a palette template, and not an index
	Shade  float64
}

// NoHat is the Style of a bare head.
const NoHat = math.MaxUint32

// Wardrobe returns a sex's lists of garments, in the order of Looks.Clothes.
func Wardrobe(sex *record.Sex) [4][]record.Garment {
	return [...][]record.Garment{sex.Headgear, sex.Shirts, sex.Trousers, sex.Footwear}
}

func plainLooks(sex *record.Sex) Looks {
	l := Looks{SkinShade: 0.5, HairShade: 0.5}
	for i := range l.Clothes {
		l.Clothes[i].Shade = 0.5
		if n := len(sex.ClothingColours); n > 0 {
			l.Clothes[i].Colour = sex.ClothingColours[i%n]
		}
	}
	l.Clothes[0].Style = NoHat
	return l
}

// fit takes index 0 of an empty list, which some heritages have.
func (l *Looks) fit(sex *record.Sex) bool {
	within := func(index uint32, n int) bool { return int64(index) < int64(max(n, 1)) }
	for i, garments := range Wardrobe(sex) {
		if style := l.Clothes[i].Style; !within(style, len(garments)) && (i > 0 || style != NoHat) {
			return false
		}
	}
	return within(l.Eyes, len(sex.Eyes)) && within(l.Nose, len(sex.Noses)) && within(l.Mouth, len(sex.Mouths)) &&
		within(l.HairColour, len(sex.HairColours)) && within(l.EyeColour, len(sex.EyeColours)) && within(l.HairStyle, len(sex.HairStyles))
}

// at returns the zero T for an index that the list lacks.
func at[T any](list []T, index uint32) (item T) {
	if int64(index) < int64(len(list)) {
		return list[index]
	}
	return item
}

// Figure is a body, and what has been put on it so far.
type Figure struct {
	Setup id.Setup
	appearance.Desc
}

// Where the body's own colours lie in its palette, in eights.
const (
	skinColours  = 0x18
	otherColours = 0x08 // of the hair, and then of the eyes
)

// Bare returns the body with its face and hair. If a record cannot be read, it returns the rest with the error.
func (l *Looks) Bare(dats record.Source, sex *record.Sex) (Figure, error) {
	hair, eyes := at(sex.HairStyles, l.HairStyle), at(sex.Eyes, l.Eyes)
	if hair.Bald {
		eyes.Look = eyes.BaldLook
	}
	f := Figure{Setup: cmp.Or(hair.Setup, sex.Setup), Desc: appearance.Desc{Palette: sex.Palette}}
	for _, look := range [...]record.ObjDesc{sex.Base, hair.Look, eyes.Look, at(sex.Noses, l.Nose).Look, at(sex.Mouths, l.Mouth).Look} {
		f.Ranges, f.Textures, f.Parts = append(f.Ranges, look.Ranges...), append(f.Textures, look.Textures...), append(f.Parts, look.Parts...)
	}
	skin, errSkin := shade(dats, sex.Skins, l.SkinShade)
	hairColour, errHair := shade(dats, at(sex.HairColours, l.HairColour), l.HairShade)
	f.dye(skin, 0, skinColours)
	f.dye(hairColour, skinColours, otherColours)
	f.dye(at(sex.EyeColours, l.EyeColour), skinColours+otherColours, otherColours)
	return f, errors.Join(errSkin, errHair)
}

// Dressed is Bare with the clothes on.
func (l *Looks) Dressed(dats record.Source, sex *record.Sex) (Figure, error) {
	f, err := l.Bare(dats, sex)
	for _, i := range [...]int{2, 1, 3, 0} { // from the inside out
		if c := l.Clothes[i]; at(Wardrobe(sex)[i], c.Style).Table != 0 {
			err = errors.Join(err, f.Wear(dats, Wardrobe(sex)[i][c.Style].Table, c.Colour, c.Shade))
		}
	}
	return f, err
}

// Wear puts a garment on. As in the game, a colour that it does not come in means its first.
func (f *Figure) Wear(dats record.Source, garment id.ClothingTable, colour uint32, darkness float64) error {
	table, err := record.ReadClothingTable(dats, garment)
	if err != nil {
		return err
	}
	fit := slices.IndexFunc(table.Fits, func(fit record.Fit) bool { return fit.Setup == f.Setup })
	if fit < 0 {
		return nil
	}
	f.Parts, f.Textures = slices.Clone(f.Parts), slices.Clone(f.Textures)
	for _, p := range table.Fits[fit].Parts {
		part := uint8(p.Part)
		f.Parts = append(slices.DeleteFunc(f.Parts, func(old record.PartChange) bool { return old.Part == part }), record.PartChange{Part: part, GfxObj: p.GfxObj})
		for _, swap := range p.Textures {
			f.Textures = slices.DeleteFunc(f.Textures, func(old record.TextureChange) bool { return old.Part == part && old.Old == swap.Old })
			f.Textures = append(f.Textures, record.TextureChange{Part: part, Old: swap.Old, New: swap.New})
		}
	}
	chosen := slices.IndexFunc(table.Colours, func(c record.ClothingColour) bool { return c.Template == colour })
	for _, dye := range at(table.Colours, uint32(max(0, chosen))).Dyes {
		palette, failure := shade(dats, dye.Shades, darkness)
		for _, r := range dye.Ranges {
			f.dye(palette, uint8(r.Offset/8), uint8(r.Length/8))
		}
		err = errors.Join(err, failure)
	}
	return err
}

func (f *Figure) dye(with id.Palette, offset, length uint8) {
	if with != 0 {
		f.Ranges = append(slices.Clip(f.Ranges), record.PaletteRange{Palette: with, Offset: offset, Length: length})
	}
}

func shade(dats record.Source, which id.PaletteSet, darkness float64) (id.Palette, error) {
	if which == 0 {
		return 0, nil
	}
	set, err := record.ReadPaletteSet(dats, which)
	if err != nil {
		return 0, err
	}
	return set.Shade(darkness), nil
}
