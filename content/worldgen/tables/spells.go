package tables

import (
	"acdream/content/record"
	"acdream/content/rules"
	"acdream/content/worldgen/creature"
	"acdream/content/worldgen/goods"
	"acdream/content/worldgen/stock"
)

// Component is something that spells are cast with, under the retail game's id, with the class of its item.
type Component struct {
	ID, Class, Kind uint32
	Name, Word      string
	Good            goods.Good
}

// Components has at least one of each type.
var Components = [...]Component{
	{leadScarab, 691, 1, "Lead Scarab", "", goods.Scarab},
	{ironScarab, 689, 1, "Iron Scarab", "", goods.IronScarab},
	{7, 774, 2, "Hyssop", "Oru", goods.Herb},
	{26, 783, 3, "Powdered Amber", "Ta", goods.Powder},
	{37, 753, 4, "Brimstone", "len", goods.YellowPotion},
	{55, 749, 5, "Poplar Talisman", "", goods.Talisman},
	{188, 20631, 6, "Prismatic Taper", "", goods.Taper},
}

const leadScarab, ironScarab = 1, 2

// The flags of a spell on oneself, on a friend and on a foe.
const onSelf, onFriend, onFoe = 0xC, 0x4, 0x3

// spells have the retail game's ids, names and categories. What each does is a server's to say.
var spells = [...]struct {
	id                           uint32
	name, description            string
	school                       rules.School
	kind, category, flags, level uint32
	mana                         uint32
	target                       rules.ItemType
	icon                         goods.Good
	effect                       uint32
}{
	{2, "Strength Self I", "Makes you stronger for a while.", rules.CreatureMagic, record.SpellEnchantment, 1, onSelf, 1, 10, rules.ItemCreature, goods.StrengthSpell, creature.Strengthened},
	{1328, "Strength Self II", "Makes you much stronger for a while.", rules.CreatureMagic, record.SpellEnchantment, 1, onSelf, 2, 20, rules.ItemCreature, goods.StrengthSpell, creature.Strengthened},
	{982, "Sprint Self I", "Quickens your run for a while.", rules.CreatureMagic, record.SpellEnchantment, 77, onSelf, 1, 10, rules.ItemCreature, goods.SprintSpell, creature.Quickened},
	{6, "Heal Self I", "Closes your wounds.", rules.Life, record.SpellBoost, 67, onSelf, 1, 10, rules.ItemCreature, goods.HealSpell, creature.Healed},
	{5, "Heal Other I", "Closes a friend's wounds.", rules.Life, record.SpellBoost, 67, onFriend, 1, 10, rules.ItemCreature, goods.HealSpell, creature.Healed},
	{1177, "Revitalize Self I", "Gives you your breath back.", rules.Life, record.SpellBoost, 81, onSelf, 1, 10, rules.ItemCreature, goods.StaminaSpell, creature.Quickened},
	{24, "Armor Self I", "Hardens your skin for a while.", rules.Life, record.SpellEnchantment, 115, onSelf, 1, 10, rules.ItemCreature, goods.ArmourSpell, creature.Shielded},
	{25, "Imperil Other I", "Softens a foe's hide.", rules.Life, record.SpellEnchantment, 116, onFoe, 1, 10, rules.ItemCreature, goods.ImperilSpell, creature.Weakened},
	{27, "Flame Bolt I", "Throws fire at a foe.", rules.War, record.SpellProjectile, 122, onFoe, 1, 5, rules.ItemCreature, goods.FlameSpell, 0},
	{81, "Flame Bolt II", "Throws more fire at a foe.", rules.War, record.SpellProjectile, 122, onFoe, 2, 10, rules.ItemCreature, goods.FlameSpell, 0},
	{28, "Frost Bolt I", "Throws ice at a foe.", rules.War, record.SpellProjectile, 119, onFoe, 1, 5, rules.ItemCreature, goods.FrostSpell, 0},
	{75, "Lightning Bolt I", "Throws lightning at a foe.", rules.War, record.SpellProjectile, 120, onFoe, 1, 5, rules.ItemCreature, goods.LightningSpell, 0},
	{5990, "Blood Drinker Other I", "Sharpens a weapon for a while.", rules.ItemMagic, record.SpellEnchantment, 154, onFriend, 1, 10, rules.ItemMeleeWeapon | rules.ItemMissileWeapon, goods.BladeSpell, creature.Strengthened},
	{51, "Impenetrability I", "Hardens armour for a while.", rules.ItemMagic, record.SpellEnchantment, 160, onFriend, 1, 10, rules.ItemArmour | rules.ItemClothing, goods.ArmourSpell, creature.Shielded},
	{1635, "Lifestone Recall", "Takes you to your lifestone.", rules.ItemMagic, record.SpellPortalRecall, 201, onSelf, 1, 20, rules.ItemCreature, goods.LifestoneSpell, 0},
	{47, "Primary Portal Tie", "Ties you to a portal.", rules.ItemMagic, record.SpellPortalLink, 200, onFriend, 1, 15, rules.ItemPortal, goods.PortalSpell, creature.Shielded},
	{48, "Primary Portal Recall", "Takes you where your tied portal leads.", rules.ItemMagic, record.SpellPortalRecall, 201, onSelf, 1, 20, rules.ItemCreature, goods.PortalSpell, 0},
	{157, "Summon Primary Portal I", "Opens your tied portal here, for a minute.", rules.ItemMagic, record.SpellPortalSummon, 203, onFriend, 1, 30, 0, goods.PortalSpell, 0},
}

// SpellNames returns the name of each spell that can be learnt.
func SpellNames() map[rules.SpellID]string {
	names := map[rules.SpellID]string{}
	for _, spell := range spells {
		names[rules.SpellID(spell.id)] = spell.name
	}
	return names
}

func putSpells(s *stock.Stock) {
	const talisman, none = 5, 0x80000000
	table, mapper := &record.ComponentTable{ID: record.ComponentTableID}, &record.EnumMapper{ID: record.ComponentMapperID}
	for _, c := range Components {
		row := record.Component{ID: c.ID, Name: c.Name, Category: c.Kind - 1, Icon: c.Good.Icon(), Type: c.Kind, Gesture: none, Word: c.Word, BurnRate: 1}
		if c.Kind == talisman {
			row.Gesture = uint32(creature.MagicBlast)
		}
		table.Components = append(table.Components, row)
		mapper.Client.Values = append(mapper.Client.Values, record.EnumValue{Key: c.ID, Value: c.Class})
	}
	book := &record.SpellTable{ID: record.SpellTableID, Spells: []record.Spell{{
		ID: uint32(rules.VitaeSpell), Name: "Vitae", Description: "Death has weakened you. Experience mends that.", School: uint32(rules.CreatureMagic), Icon: goods.VitaeSpell.Icon(),
		Category: 204, Power: 30, Type: record.SpellEnchantment, EffectID: uint32(rules.VitaeSpell), Duration: -1, Components: [8]uint32{leadScarab, 7, 26, 37, 55},
	}}}
	for _, row := range spells {
		book.Spells = append(book.Spells, record.Spell{
			ID: row.id, Name: row.name, Description: row.description, School: uint32(row.school), Icon: row.icon.Icon(), Category: row.category, Flags: row.flags,
			Mana: row.mana, Range: 30, RangePerSkill: 0.2, Power: max(1, 50*(row.level-1)), ComponentLoss: 0.05, Type: row.kind, EffectID: row.id,
			Duration:   map[uint32]float64{record.SpellEnchantment: 1800, record.SpellPortalSummon: 60}[row.kind],
			Components: [8]uint32{row.level, 7, 26, 37, 55}, TargetEffect: row.effect, DisplayOrder: row.id, TargetType: uint32(row.target),
		})
	}
	s.Put(table)
	s.Put(mapper)
	s.Put(book)
}
