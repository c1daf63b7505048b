package message

import (
	"acdream/content/id"
	"acdream/content/rules"
)

// CreateCharacter asks for a new character. CharacterMade answers, and no new list follows.
type CreateCharacter struct {
	Account string // as the CharacterList spells it, or there is no answer
	Draft   rules.Draft
	Slot    uint32
}

func (m *CreateCharacter) layout(c *coder) {
	d, a := &m.Draft, &m.Draft.Attributes
	clientText(c, &m.Account)
	c.filler(1)
	u32(c, &d.Heritage)
	u32(c, &d.Sex)
	looks(c, &d.Looks)
	// Here alone, Coordination comes before Quickness.
	for _, v := range [...]*uint32{&d.Template, &a[0], &a[1], &a[3], &a[2], &a[4], &a[5], &m.Slot} {
		u32(c, v)
	}
	c.filler(1) // the class of a player
	if n := c.count(4, rules.SkillCount); n != rules.SkillCount {
		c.fail("%d skills where there are %d", n, rules.SkillCount)
	}
	for i := range d.Skills {
		u32(c, &d.Skills[i])
	}
	clientText(c, &d.Name)
	u32(c, &d.Town)
	c.span(8) // neither an admin nor an envoy
	if !c.reading {
		c.filler(checksum(d))
	}
}

// checksum is what the game's own client ends with. ACE does not read it.
func checksum(d *rules.Draft) uint32 {
	l := &d.Looks
	sum := d.Heritage + d.Sex + l.Eyes + l.Nose + l.Mouth + l.HairColour + l.EyeColour + l.HairStyle + d.Template
	for _, clothes := range l.Clothes {
		sum += clothes.Style
	}
	for _, value := range d.Attributes {
		sum += value
	}
	return sum
}

func looks(c *coder, l *rules.Looks) {
	for _, v := range [...]*uint32{&l.Eyes, &l.Nose, &l.Mouth, &l.HairColour, &l.EyeColour, &l.HairStyle} {
		u32(c, v)
	}
	for i := range l.Clothes {
		u32(c, &l.Clothes[i].Style)
		u32(c, &l.Clothes[i].Colour)
	}
	f64(c, &l.SkinShade)
	f64(c, &l.HairShade)
	for i := range l.Clothes {
		f64(c, &l.Clothes[i].Shade)
	}
}

// Verdict is how the making or the restoring of a character went.
type Verdict uint32

// The verdicts.
const (
	VerdictMade Verdict = iota + 1
	VerdictPending
	VerdictNameTaken
	VerdictNameBanned
	VerdictInvalid
	VerdictDatabaseDown
	VerdictNotAllowed
)

// CharacterMade answers CreateCharacter and RestoreCharacter. A refusal may come twice.
type CharacterMade struct {
	Verdict   Verdict
	Character Character // only with VerdictMade
}

func (m *CharacterMade) layout(c *coder) {
	if u32(c, &m.Verdict); m.Verdict == VerdictMade {
		character(c, &m.Character)
	}
}

// DeleteCharacter begins the deletion of a character. CharacterDeleted and a new list answer.
type DeleteCharacter struct {
	Account string
	Index   uint32 // in the list, counting those that are being deleted
}

func (m *DeleteCharacter) layout(c *coder) {
	clientText(c, &m.Account)
	u32(c, &m.Index)
}

// CharacterDeleted answers DeleteCharacter.
type CharacterDeleted struct{}

func (*CharacterDeleted) layout(*coder) {}

// RestoreCharacter takes a deletion back, while there is time.
type RestoreCharacter struct{ Character id.Object }

func (m *RestoreCharacter) layout(c *coder) { u32(c, &m.Character) }
