package rules

import (
	"slices"

	"acdream/content/record"
)

// School is a school of magic.
type School uint32

// The schools.
const (
	War School = iota + 1
	Life
	ItemMagic
	CreatureMagic
	Void
)

var schools = [...]struct {
	name    string
	skill   SkillID
	focus   uint32 // the class of the item
	infused IntKey // the augmentation that takes its place
}{
	{}, War: {"War", 34, 15271, 297}, Life: {"Life", 33, 15270, 296}, ItemMagic: {"Item", 32, 15269, 295},
	CreatureMagic: {"Creature", 31, 15268, 294}, Void: {"Void", 43, 43173, 328},
}

// known maps a school that the game lacks to the empty row.
func (s School) known() School {
	if s > Void {
		return 0
	}
	return s
}

func (s School) String() string { return schools[s.known()].name }

// Skill returns the skill that casts a school's spells.
func (s School) Skill() SkillID { return schools[s.known()].skill }

// Focus returns the class of the item with which a school's spells take only scarabs and prismatic tapers.
func (s School) Focus() uint32 { return schools[s.known()].focus }

// Infused reports whether a character has that benefit with no item.
func (s *Stats) Infused(school School) bool { return s.Int(schools[school.known()].infused) > 0 }

// VitaeSpell is the enchantment that is the penalty for dying.
const VitaeSpell SpellID = 666

// CooldownOf returns the id of the enchantment that times a group of items.
func CooldownOf(group uint32) SpellID { return SpellID(0x8000 | group) }

// Aim is what a spell is cast on.
type Aim uint8

// The aims.
const (
	AtNothing Aim = iota
	AtSelf
	AtFriend
	AtFoe
	AtItem
)

// AimOf reads a spell's flags.
func AimOf(spell *record.Spell) Aim {
	const beneficial, onSelf = 0x4, 0x8
	switch {
	case spell.Flags&onSelf != 0:
		return AtSelf
	case spell.TargetType == 0:
		return AtNothing
	case ItemType(spell.TargetType) != ItemCreature:
		return AtItem
	case spell.Flags&beneficial != 0:
		return AtFriend
	}
	return AtFoe
}

// The components that the game's rules name.
const (
	prismaticTaper = 188
	chorizite      = 111
)

// scarabs holds the level of spell and the prismatic tapers that go with each scarab.
var scarabs = map[uint32]struct{ level, tapers int }{
	1: {1, 1}, 2: {2, 2}, 3: {3, 3}, 4: {4, 3}, 5: {5, 4}, 6: {6, 4}, 110: {6, 3}, 112: {7, 4}, 192: {7, 4}, 193: {8, 4},
}

// SpellLevel returns the level, from 1 to 8, that a spell's first scarab gives it.
func SpellLevel(spell *record.Spell) int { return max(1, scarabs[spell.Components[0]].level) }

// Need is some of one component.
type Need struct {
	Name  string
	Class uint32 // of the item; zero for a coloured taper, whose colour a server picks for each account
	Count int
}

// Formula returns what must be carried to cast a spell, with its school's focus or without.
func (t *Tables) Formula(spell *record.Spell, focus bool) (needs []Need) {
	const taper = 6
	parts := slices.DeleteFunc(slices.Clone(spell.Components[:]), func(c uint32) bool {
		_, scarab := scarabs[c]
		return c == 0 || focus && !scarab && c != chorizite
	})
	if focus {
		parts = append(parts, slices.Repeat([]uint32{prismaticTaper}, scarabs[spell.Components[0]].tapers)...)
	}
	for _, part := range parts {
		need := Need{Name: "An unknown component", Class: t.ComponentClasses[part], Count: 1}
		if row := t.ComponentRow(part); row != nil && row.Type == taper && part != prismaticTaper {
			need.Name, need.Class = "A coloured taper", 0
		} else if row != nil {
			need.Name = row.Name
		}
		if i := slices.IndexFunc(needs, func(n Need) bool { return n.Name == need.Name }); i >= 0 {
			needs[i].Count++
		} else {
			needs = append(needs, need)
		}
	}
	return needs
}

// ComponentRow returns a component's row, or nil.
func (t *Tables) ComponentRow(which uint32) *record.Component {
	if i := slices.IndexFunc(t.Components, func(c record.Component) bool { return c.ID == which }); i >= 0 {
		return &t.Components[i]
	}
	return nil
}

// SpellBars is the eight rows of spells that a server keeps for a character. Its methods replace a row, and never write to one.
type SpellBars [8][]SpellID

// maxOnBar bounds a row.
const maxOnBar = 256

// Add puts a spell at a place of a bar, or at its end. One that is there already moves.
func (b *SpellBars) Add(bar, place uint32, spell SpellID) {
	b.Remove(bar, spell)
	if bar < uint32(len(b)) && len(b[bar]) < maxOnBar {
		b[bar] = slices.Insert(b[bar], int(min(place, uint32(len(b[bar])))), spell)
	}
}

// Remove takes a spell off a bar.
func (b *SpellBars) Remove(bar uint32, spell SpellID) {
	if bar < uint32(len(b)) {
		b[bar] = without(b[bar], func(s SpellID) bool { return s == spell })
	}
}
