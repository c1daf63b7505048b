// Package tables writes the built-in world's rules: skills, experience, spells and what a new character can be.
// The ids, names and formulas of the skills are the retail game's. The rest is our own.
package tables

import (
	"acdream/content/dat"
	"acdream/content/record"
	"acdream/content/worldgen/goods"
	"acdream/content/worldgen/stock"
)

// Make puts every table in stock. towns is where a new character may start, the usual one first.
func Make(s *stock.Stock, language *dat.Writer, towns []record.Town) {
	s.Put(&record.VitalTable{ID: record.VitalTableID, Health: of(endurance, 0, 2), Stamina: of(endurance, 0, 1), Mana: of(self, 0, 1)})
	s.Put(skillTable())
	s.Put(xpTable())
	s.Put(charGen(towns))
	putSpells(s)
	putDeeds(s, language)
	s.Put(&record.PoseTable{
		ID: record.PoseTableID, Poses: []record.ChatPose{{Typed: "wave", Motion: "Wave"}, {Typed: "bow", Motion: "BowDeep"}},
		Emotes: []record.Emote{{Motion: "Wave", Own: "wave.", Others: "waves."}, {Motion: "BowDeep", Own: "bow.", Others: "bows."}},
	})
}

const (
	strength = iota + 1
	endurance
	quickness
	coordination
	focus
	self
)

func of(first, second, divisor uint32) record.Formula {
	return record.Formula{FirstTimes: min(first, 1), SecondTimes: min(second, 1), Divisor: divisor, First: first, Second: second}
}

// The categories, and the training at which a skill can be used.
const (
	combat, other, magic = 1, 2, 3
	anyone, trained      = 1, 2
)

// never is the cost of specialising a skill that cannot be.
const never = 999

var skills = [...]struct {
	id                uint32
	name, description string
	category, needs   uint32
	train, specialise int32
	formula           record.Formula
}{
	{6, "Melee Defense", "Dodging blows.", combat, anyone, 10, 20, of(quickness, coordination, 3)},
	{7, "Missile Defense", "Dodging arrows.", combat, anyone, 6, 10, of(quickness, coordination, 5)},
	{14, "Arcane Lore", "Waking the magic in items.", magic, anyone, 0, 2, of(focus, 0, 3)},
	{15, "Magic Defense", "Shaking off spells.", magic, anyone, 0, 12, of(self, focus, 7)},
	{16, "Mana Conversion", "Casting for less mana.", magic, trained, 6, 12, of(focus, self, 6)},
	{18, "Item Tinkering", "Improving trinkets.", other, anyone, 2, never, of(focus, coordination, 2)},
	{19, "Assess Person", "Sizing people up.", other, anyone, 2, 4, of(0, 0, 1)},
	{20, "Deception", "Hiding what you can do.", other, anyone, 4, 6, of(0, 0, 1)},
	{21, "Healing", "Binding wounds.", other, trained, 6, 10, of(focus, coordination, 3)},
	{22, "Jump", "Leaping high.", other, anyone, 0, 4, of(strength, coordination, 2)},
	{23, "Lockpick", "Opening locks with no key.", other, trained, 6, 10, of(coordination, focus, 3)},
	{24, "Run", "Going fast.", other, anyone, 0, 4, of(quickness, 0, 1)},
	{27, "Assess Creature", "Sizing beasts up.", other, anyone, 4, 6, of(0, 0, 1)},
	{28, "Weapon Tinkering", "Improving weapons.", other, anyone, 4, never, of(focus, strength, 2)},
	{29, "Armor Tinkering", "Improving armour.", other, anyone, 4, never, of(focus, endurance, 2)},
	{30, "Magic Item Tinkering", "Improving wands and staves.", other, anyone, 4, never, of(focus, 0, 1)},
	{31, "Creature Enchantment", "Spells on attributes and skills.", magic, trained, 8, 16, of(focus, self, 4)},
	{32, "Item Enchantment", "Spells on things, and portals.", magic, trained, 8, 16, of(focus, self, 4)},
	{33, "Life Magic", "Spells that heal and shield.", magic, trained, 12, 20, of(focus, self, 4)},
	{34, "War Magic", "Spells that strike.", magic, trained, 16, 28, of(focus, self, 4)},
	{35, "Leadership", "Gaining from your vassals.", other, anyone, 4, 6, of(0, 0, 1)},
	{36, "Loyalty", "Giving to your patron.", other, anyone, 0, 2, of(0, 0, 1)},
	{37, "Fletching", "Making arrows.", other, trained, 4, 8, of(coordination, focus, 3)},
	{38, "Alchemy", "Brewing potions.", other, trained, 6, 12, of(coordination, focus, 3)},
	{39, "Cooking", "Making meals.", other, trained, 4, 8, of(coordination, focus, 3)},
	{40, "Salvaging", "Getting more out of scrap.", other, anyone, 0, never, of(0, 0, 1)},
	{41, "Two Handed Combat", "Fighting with great weapons.", combat, anyone, 8, 16, of(strength, coordination, 3)},
	{43, "Void Magic", "Spells that wither.", magic, trained, 16, 28, of(focus, self, 4)},
	{44, "Heavy Weapons", "Fighting with weight.", combat, anyone, 6, 12, of(strength, coordination, 3)},
	{45, "Light Weapons", "Fighting with speed.", combat, anyone, 4, 8, of(strength, coordination, 3)},
	{46, "Finesse Weapons", "Fighting with precision.", combat, anyone, 4, 8, of(quickness, coordination, 3)},
	{47, "Missile Weapons", "Shooting and throwing.", combat, anyone, 6, 12, of(coordination, 0, 2)},
	{48, "Shield", "Turning blows aside.", combat, anyone, 2, 4, of(strength, coordination, 2)},
	{49, "Dual Wield", "Fighting with a weapon in each hand.", combat, anyone, 2, 4, of(coordination, coordination, 3)},
	{50, "Recklessness", "Hitting harder, and being hit harder.", combat, trained, 4, 6, of(strength, quickness, 3)},
	{51, "Sneak Attack", "Striking from behind.", combat, trained, 4, 6, of(coordination, quickness, 3)},
	{52, "Dirty Fighting", "Blows that weaken.", combat, anyone, 2, 4, of(strength, coordination, 3)},
	{54, "Summoning", "Calling a creature to your side.", magic, trained, 8, 12, of(endurance, self, 3)},
}

func skillTable() *record.SkillTable {
	table := &record.SkillTable{ID: record.SkillTableID}
	for _, k := range skills {
		table.Skills = append(table.Skills, record.Skill{
			ID: k.id, Name: k.name, Description: k.description, Icon: (goods.CombatSkill + goods.Good(k.category-combat)).Icon(),
			TrainedCost: k.train, SpecialisedCost: k.specialise, Category: k.category, InCreation: 1, LeastTraining: k.needs, Formula: k.formula,
			UpperBound: 900, LowerBound: 120, LearnRate: 1,
		})
	}
	return table
}

// xpTable has five trained ranks cost 526, which is what ACE gives a new character for them.
func xpTable() *record.XPTable {
	const ranks, levels = 100, 50
	table := &record.XPTable{ID: record.XPTableID, Levels: []uint64{0}, Credits: []uint32{0}}
	for n := range uint32(ranks + 1) {
		skill := 50*n + 9*n*n + (n*n*n*41+50)/100
		table.Trained, table.Specialised = append(table.Trained, skill), append(table.Specialised, skill/2)
		table.Attributes, table.Vitals = append(table.Attributes, 2*skill), append(table.Vitals, skill+skill/4)
	}
	for n := range uint64(levels) {
		table.Levels, table.Credits = append(table.Levels, 700*n+250*n*n+50*n*n*n), append(table.Credits, uint32(min(n, 1)))
	}
	return table
}
