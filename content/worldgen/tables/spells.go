package tables

import (
	"acdream/content/record"
	"acdream/content/worldgen/creature"
	"acdream/content/worldgen/goods"
	"acdream/content/worldgen/stock"
)

// components has one of each type, under the retail game's ids, with the classes of their items.
var components = [...]struct {
	id, class, kind uint32
	name, word      string
	good            goods.Good
}{
	{1, 691, 1, "Lead Scarab", "", goods.Scarab},
	{7, 774, 2, "Hyssop", "Oru", goods.Herb},
	{26, 783, 3, "Powdered Amber", "Ta", goods.Powder},
	{37, 753, 4, "Brimstone", "len", goods.YellowPotion},
	{55, 749, 5, "Poplar Talisman", "", goods.Talisman},
	{188, 20631, 6, "Prismatic Taper", "", goods.Taper},
}

// spells have the retail game's ids.
var spells = [...]record.Spell{
	{ID: 2, Name: "Strength Self I", Description: "Makes you stronger for a while.", School: 4, Category: 1, Flags: 0xC, Mana: 10, Power: 1, Type: record.SpellEnchantment, Duration: 1800, TargetType: 0x10},
	{ID: 6, Name: "Heal Self I", Description: "Closes your wounds.", School: 2, Category: 67, Flags: 0xC, Mana: 15, Power: 1, Type: 3, TargetType: 0x10},
	{ID: 27, Name: "Flame Bolt I", Description: "Throws fire at a foe.", School: 1, Category: 122, Flags: 0x3, Mana: 5, Range: 30, RangePerSkill: 0.7, Power: 1, Type: 2, TargetType: 0x10},
	{ID: 666, Name: "Vitae", Description: "Death has weakened you.", School: 4, Category: 204, Power: 30, Type: record.SpellEnchantment, Duration: -1},
}

func putSpells(s *stock.Stock) {
	const talisman, none = 5, 0x80000000
	table, mapper := &record.ComponentTable{ID: record.ComponentTableID}, &record.EnumMapper{ID: record.ComponentMapperID}
	for _, c := range components {
		row := record.Component{ID: c.id, Name: c.name, Category: c.kind - 1, Icon: c.good.Icon(), Type: c.kind, Gesture: none, Word: c.word, BurnRate: 1}
		if c.kind == talisman {
			row.Gesture = uint32(creature.MagicBlast)
		}
		table.Components = append(table.Components, row)
		mapper.Client.Values = append(mapper.Client.Values, record.EnumValue{Key: c.id, Value: c.class})
	}
	book := &record.SpellTable{ID: record.SpellTableID}
	for _, spell := range spells {
		spell.Icon, spell.EffectID, spell.DisplayOrder = goods.MagicSkill.Icon(), spell.ID, spell.ID
		spell.Components, spell.ComponentLoss = [8]uint32{1, 7, 26, 37, 55}, 0.05
		book.Spells = append(book.Spells, spell)
	}
	s.Put(table)
	s.Put(mapper)
	s.Put(book)
}
