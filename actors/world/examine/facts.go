package examine

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"acdream/actors/view"
	"acdream/content/rules"
	"acdream/content/text"
	"acdream/net/message"
)

// page gathers the lines of one appraisal.
type page struct {
	*message.Appraisal
	tables *rules.Tables
	facts  []view.Fact
}

// facts words all that an appraisal holds. A property with no label here is shown by its number.
func facts(a *message.Appraisal, item view.Item, tables *rules.Tables) []view.Fact {
	p := page{Appraisal: a, tables: tables}
	if !a.Success {
		p.add("", "You cannot make out everything about it.")
	}
	if item.Stack > 1 {
		p.add("Count", "%d", item.Stack)
	}
	p.creature()
	p.weapon()
	p.armour()
	p.numbers()
	p.requirements()
	p.spells()
	p.words()
	return p.facts
}

func (p *page) add(label, format string, args ...any) {
	p.facts = append(p.facts, view.Fact{Label: label, Value: strings.Join(text.Lines(fmt.Sprintf(format, args...)), "\n")})
}

// changed says what spells have done to the number with that bit.
func changed(c message.Changes, bit int) string {
	switch {
	case c.Changed>>bit&1 == 0:
		return ""
	case c.Better>>bit&1 != 0:
		return " (improved)"
	}
	return " (worsened)"
}

func (p *page) creature() {
	c := p.Creature
	if c == nil {
		return
	}
	p.add("Health", "%d of %d%s", c.Health, c.MaxHealth, changed(c.Changes, 6))
	if c.Attributes == [6]uint32{} {
		return
	}
	p.add("Stamina", "%d of %d%s", c.Stamina, c.MaxStamina, changed(c.Changes, 7))
	p.add("Mana", "%d of %d%s", c.Mana, c.MaxMana, changed(c.Changes, 8))
	for i, value := range c.Attributes {
		p.add((rules.Strength + rules.AttributeID(i)).String(), "%d%s", value, changed(c.Changes, i))
	}
}

func (p *page) weapon() {
	w := p.Weapon
	if w == nil {
		return
	}
	if w.Skill != 0 {
		p.add("Skill", "%s", p.tables.Name(rules.Trait{Skill: w.Skill}))
	}
	if w.Damage > 0 {
		p.add("Damage", "%.3g to %d, %s%s", float64(w.Damage)*(1-w.Variance), w.Damage, w.DamageTypes, changed(p.WeaponChanges, 3))
	}
	if w.DamageFactor != 1 && w.DamageFactor != 0 {
		p.add("Damage bonus", "%s%s", bonus(w.DamageFactor), changed(p.WeaponChanges, 5))
	}
	if w.AttackFactor != 1 && w.AttackFactor != 0 {
		p.add("Attack bonus", "%s%s", bonus(w.AttackFactor), changed(p.WeaponChanges, 0))
	}
	p.add("Speed", "%d%s", w.Speed, changed(p.WeaponChanges, 2))
	if w.Velocity > 1 {
		p.add("Launch speed", "%.3g m/s", w.Velocity)
	}
}

func bonus(factor float64) string { return fmt.Sprintf("%+.3g%%", math.Round((factor-1)*1000)/10) }

func (p *page) armour() {
	if p.Protections != nil {
		bits := [...]int{1, 2, 3, 4, 5, 6, 15, 7} // in ArmourChanges
		for i, kind := range [...]string{"slashing", "piercing", "bludgeoning", "cold", "fire", "acid", "nether", "lightning"} {
			p.add("Against "+kind, "×%.2g%s", p.Protections[i], changed(p.ArmourChanges, bits[i]))
		}
	}
	if p.ArmourLevels != nil {
		for i, part := range [...]string{"head", "chest", "abdomen", "upper arms", "lower arms", "hands", "upper legs", "lower legs", "feet"} {
			// A server adds this to the level of armour that cannot be enchanted.
			const unenchantable = 9999
			p.add("Armour on the "+part, "%d", p.ArmourLevels[i]%unenchantable)
		}
	}
}

func (p *page) numbers() {
	for _, property := range sorted(p.Ints) {
		switch key, value := property.Key, property.Value; {
		case key == intMaterial:
			p.add("Material", "%s", rules.MaterialName(uint32(value)))
		case key == intMadeAt:
			p.add(intLabels[key], "%s", time.Unix(int64(value), 0).UTC().Format(time.DateOnly))
		case key == intHeritage && p.tables.Heritage(uint32(value)) != nil:
			p.add("Heritage", "%s", p.tables.Heritage(uint32(value)).Name)
		case slices.Contains(skillInts[:], key):
			p.add(intLabels[key], "%s", p.tables.Name(rules.Trait{Skill: rules.SkillID(value)}))
		case !slices.ContainsFunc(requirementInts[:], func(first message.PropertyKey) bool { return key >= first && key < first+3 }):
			p.add(label(intLabels, "Number", key), "%d", value)
		}
	}
	for _, property := range sorted(p.Longs) {
		p.add(label(longLabels, "Long number", property.Key), "%d", property.Value)
	}
	for _, property := range sorted(p.Floats) {
		if name := factorLabels[property.Key]; name != "" {
			p.add(name, "%s", bonus(property.Value))
		} else {
			p.add(label(floatLabels, "Measure", property.Key), "%.4g", property.Value)
		}
	}
	for _, property := range sorted(p.Bools) {
		p.add(label(boolLabels, "Switch", property.Key), "%s", map[bool]string{true: "yes", false: "no"}[property.Value])
	}
}

// requirements words each of the four triples of a kind, a subject and a level.
func (p *page) requirements() {
	for _, first := range requirementInts {
		kind, subject, level := message.Lookup(p.Ints, first), message.Lookup(p.Ints, first+1), message.Lookup(p.Ints, first+2)
		traits := [...]rules.Trait{{Skill: rules.SkillID(subject)}, {Attribute: rules.AttributeID(subject)}, {Vital: rules.VitalID(subject)}}
		switch {
		case kind == 0:
		case kind > 0 && kind <= 6: // each as it is now, and then its base
			p.add("Wielding takes", "%s%s %d", [...]string{"base ", ""}[kind%2], p.tables.Name(traits[(kind-1)/2]), level)
		case kind == 7:
			p.add("Wielding takes", "level %d", level)
		case kind == 8:
			p.add("Wielding takes", "%s, %s", p.tables.Name(traits[0]), map[bool]string{true: "specialised", false: "trained"}[level > int32(rules.Trained)])
		default:
			p.add("Wielding takes", "condition %d of %d at %d", kind, subject, level)
		}
	}
}

func (p *page) spells() {
	const cast = 1 << 31
	for _, spell := range p.Spells {
		name := fmt.Sprint("spell ", spell&^cast)
		if row := p.tables.SpellRow(rules.SpellID(spell)); row != nil {
			name = row.Name + ": " + row.Description
		}
		p.add(map[bool]string{true: "Enchanted with", false: "Spell"}[spell&cast != 0], "%s", name)
	}
}

func (p *page) words() {
	for _, property := range sorted(p.Texts) {
		if name, known := textLabels[property.Key]; known {
			p.add(name, "%s", property.Value)
		} else {
			p.add(label(nil, "Note", property.Key), "%s", property.Value)
		}
	}
}

func sorted[T any](table []message.Property[T]) []message.Property[T] {
	return slices.SortedStableFunc(slices.Values(table), func(x, y message.Property[T]) int { return cmp.Compare(x.Key, y.Key) })
}

func label(labels map[message.PropertyKey]string, otherwise string, key message.PropertyKey) string {
	return cmp.Or(labels[key], fmt.Sprint(otherwise, " ", key))
}
