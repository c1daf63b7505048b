package report

import (
	"cmp"
	"slices"

	"acdream/actors/view"
	"acdream/content/id"
	"acdream/content/rules"
)

// Character is the player's numbers and possessions.
type Character struct {
	GUID           id.Object `json:"guid"`
	Name           string    `json:"name"`
	Level          int       `json:"level"`
	TotalXP        int64     `json:"total_xp"`
	UnassignedXP   int64     `json:"unassigned_xp"`
	SkillCredits   int       `json:"skill_credits"`
	Coins          int       `json:"coins"`
	Burden         int       `json:"burden"`
	BurdenCapacity int       `json:"burden_capacity"`
	Vitae          float32   `json:"vitae"`

	Attributes   []Trait         `json:"attributes"`
	Vitals       []Vital         `json:"vitals"`
	Skills       []Trait         `json:"skills"`
	Spellbook    []rules.SpellID `json:"spellbook"`
	Enchantments []Enchantment   `json:"enchantments"`
	Items        []Item          `json:"items"`
	Fellowship   *Fellowship     `json:"fellowship"`
}

// Trait is an attribute or a skill.
type Trait struct {
	ID      uint32 `json:"id"`
	Name    string `json:"name"`
	Base    int    `json:"base"`
	Current int    `json:"current"`
}

// Vital is health, stamina or mana.
type Vital struct {
	ID   rules.VitalID `json:"id"`
	Name string        `json:"name"`
	view.Vital
}

// Enchantment is a spell at work on the player.
type Enchantment struct {
	Spell rules.SpellID `json:"spell"`
	Layer uint16        `json:"layer"`
}

// Item is a possession. It has a Container or a Wielder.
type Item struct {
	GUID      id.Object  `json:"guid"`
	Name      string     `json:"name"`
	Container *id.Object `json:"container"`
	Wielder   *id.Object `json:"wielder"`
	StackSize *int       `json:"stack_size"`
}

// Fellowship is the player's.
type Fellowship struct {
	Name    string      `json:"name"`
	Leader  id.Object   `json:"leader"`
	Members []id.Object `json:"members"`
}

// newCharacter returns nil until a server has described the player.
func newCharacter(v *view.View) *Character {
	s := v.Character.Sheet
	if s == nil {
		return nil
	}
	c := &Character{
		GUID: v.Player.GUID, Name: v.Character.Name, Level: s.Level, TotalXP: s.TotalXP, UnassignedXP: s.UnspentXP, SkillCredits: s.SkillCredits,
		Coins: s.Coins, Burden: s.Burden, BurdenCapacity: s.Capacity, Vitae: s.Vitae,
		Attributes: traits(s.Attributes), Skills: traits(s.Skills), Spellbook: append([]rules.SpellID{}, s.Spellbook...),
		Enchantments: []Enchantment{}, Items: possessions(v.Inventory, v.Player.GUID),
	}
	for i, vital := range [...]view.Vital{v.Character.Health, v.Character.Stamina, v.Character.Mana} {
		c.Vitals = append(c.Vitals, Vital{rules.AllVitals[i], rules.AllVitals[i].String(), vital})
	}
	for _, member := range v.Fellowship.Members {
		c.Fellowship = cmp.Or(c.Fellowship, &Fellowship{Name: v.Fellowship.Name, Leader: v.Fellowship.Leader})
		c.Fellowship.Members = append(c.Fellowship.Members, member.Object)
		slices.Sort(c.Fellowship.Members)
	}
	for _, e := range s.Enchantments {
		c.Enchantments = append(c.Enchantments, Enchantment{e.Spell.ID, e.Spell.Layer})
	}
	return c
}

func traits(all []view.Trait) []Trait {
	list := make([]Trait, len(all))
	for i, t := range all {
		list[i] = Trait{cmp.Or(uint32(t.ID.Attribute), uint32(t.ID.Skill)), t.Name, t.Base, t.Current}
	}
	return list
}

// possessions lists each pack in its own order, and then what is worn.
func possessions(inventory *view.Inventory, player id.Object) []Item {
	list := []Item{}
	add := func(item *view.Item, container, wielder *id.Object) {
		list = append(list, Item{GUID: item.GUID, Name: item.Name, Container: container, Wielder: wielder})
		if item.Stack > 0 {
			list[len(list)-1].StackSize = new(int(item.Stack))
		}
	}
	for item, container := range inventory.Held(player) {
		add(item, &container, nil)
	}
	for item := range inventory.OnBody {
		add(item, nil, &player)
	}
	return list
}
