package record

import (
	"acdream/content/geom"
	"acdream/content/id"
)

// CharGen is all that a new character can be. Its indices into Towns are not checked.
type CharGen struct {
	ID        id.Record
	Towns     []Town
	Heritages []Heritage
}

// Town is where a new character may start.
type Town struct {
	Name   string
	Places []StartPlace
}

// StartPlace is a position in a Town.
type StartPlace struct {
	Cell  id.Cell
	Frame geom.Frame
}

// Heritage is one people.
type Heritage struct {
	ID                             uint32
	Name                           string
	Icon                           id.RenderSurface
	Setup, Backdrop                id.Setup
	AttributeCredits, SkillCredits uint32
	HomeTowns, OtherTowns          []int32
	SkillCosts                     []SkillCost
	Templates                      []Template
	Sexes                          []Sex
}

// SkillCost is what a skill costs a Heritage, in place of the SkillTable's costs.
// Specialising costs the sum of the two.
type SkillCost struct {
	Skill             uint32
	Train, Specialise int32
}

// Template is a ready-made choice of attributes and skills.
type Template struct {
	Name  string
	Icon  id.RenderSurface
	Title uint32

	Strength, Endurance, Coordination, Quickness, Focus, Self uint32

	Trained, Specialised []uint32
}

// Sex is the body of a Heritage's men or women, and the looks that they can have.
type Sex struct {
	ID          uint32
	Name        string
	Scale       uint32 // in hundredths
	Setup       id.Setup
	SoundTable  id.Record
	Icon        id.RenderSurface
	Palette     id.Palette
	Skins       id.PaletteSet
	ScriptTable id.PhysicsScriptTable
	MotionTable id.MotionTable
	CombatTable id.Record
	Base        ObjDesc

	HairColours   []id.PaletteSet
	HairStyles    []HairStyle
	EyeColours    []id.Palette
	Eyes          []Eyes
	Noses, Mouths []FaceStrip

	Headgear, Shirts, Trousers, Footwear []Garment
	ClothingColours                      []uint32 // palette templates
}

// HairStyle is one choice of hair.
type HairStyle struct {
	Icon  id.RenderSurface
	Bald  bool
	Setup id.Setup // in place of the Sex's, unless it is zero
	Look  ObjDesc
}

// Eyes is one choice of eyes, which is painted apart for a bald head.
type Eyes struct {
	Icon, BaldIcon id.RenderSurface
	Look, BaldLook ObjDesc
}

// FaceStrip is one choice of nose or mouth.
type FaceStrip struct {
	Icon id.RenderSurface
	Look ObjDesc
}

// Garment is one choice of clothes.
type Garment struct {
	Name  string
	Table id.ClothingTable
	Class uint32 // of the item that the character gets
}

// ReadCharGen reads and decodes the CharGen.
func ReadCharGen(src Source) (*CharGen, error) {
	return loadAsset[CharGen](src, KindCharGen, CharGenID)
}

func (g *CharGen) key() *uint32 { return (*uint32)(&g.ID) }

func (g *CharGen) layout(c *codec) {
	c.echo(g)
	value(c, g.ID) // a word that nothing reads
	for town := range eachPacked(c, &g.Towns, 2) {
		c.shortText(&town.Name)
		packedArray(c, &town.Places)
	}
	for h := range each(c, &g.Heritages, c.smallHashCount(len(g.Heritages)), 31) {
		h.layout(c)
	}
}

func (h *Heritage) layout(c *codec) {
	field(c, &h.ID)
	c.shortText(&h.Name)
	field(c, &h.Icon)
	fields(c, &h.Setup, &h.Backdrop)
	fields(c, &h.AttributeCredits, &h.SkillCredits)
	packedArray(c, &h.HomeTowns)
	packedArray(c, &h.OtherTowns)
	packedArray(c, &h.SkillCosts)
	for t := range eachPacked(c, &h.Templates, 35) {
		c.shortText(&t.Name)
		field(c, &t.Icon)
		fields(c, &t.Title, &t.Strength, &t.Endurance, &t.Coordination, &t.Quickness, &t.Focus, &t.Self)
		packedArray(c, &t.Trained)
		packedArray(c, &t.Specialised)
	}
	for s := range each(c, &h.Sexes, c.smallHashCount(len(h.Sexes)), 56) {
		s.layout(c)
	}
}

func (s *Sex) layout(c *codec) {
	field(c, &s.ID)
	c.shortText(&s.Name)
	field(c, &s.Scale)
	field(c, &s.Setup)
	field(c, &s.SoundTable)
	field(c, &s.Icon)
	field(c, &s.Palette)
	field(c, &s.Skins)
	field(c, &s.ScriptTable)
	field(c, &s.MotionTable)
	field(c, &s.CombatTable)
	s.Base.layout(c)
	s.faceLayout(c)
	for _, list := range [...]*[]Garment{&s.Headgear, &s.Shirts, &s.Trousers, &s.Footwear} {
		for g := range eachPacked(c, list, 9) {
			c.shortText(&g.Name)
			field(c, &g.Table)
			field(c, &g.Class)
		}
	}
	packedArray(c, &s.ClothingColours)
}

func (s *Sex) faceLayout(c *codec) {
	packedArray(c, &s.HairColours)
	for h := range eachPacked(c, &s.HairStyles, 13) {
		field(c, &h.Icon)
		set(c, &h.Bald, value(c, uint8(bit(1, h.Bald))) == 1)
		field(c, &h.Setup)
		h.Look.layout(c)
	}
	packedArray(c, &s.EyeColours)
	for e := range eachPacked(c, &s.Eyes, 16) {
		fields(c, &e.Icon, &e.BaldIcon)
		e.Look.layout(c)
		e.BaldLook.layout(c)
	}
	for _, list := range [...]*[]FaceStrip{&s.Noses, &s.Mouths} {
		for strip := range eachPacked(c, list, 8) {
			field(c, &strip.Icon)
			strip.Look.layout(c)
		}
	}
}
