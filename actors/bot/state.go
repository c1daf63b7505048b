package bot

import (
	"slices"
	"strings"

	"acdream/actors/view"
	"acdream/content/geom"
	"acdream/content/place"
	"acdream/content/rules"
)

// In all of these, an ID can stand for a name in a command, and a Place for a place.

// Me is the player.
type Me struct {
	Name, Place, Mode           string
	X, Y, Z                     float64 // metres east and north of the map's corner, and up
	Level, XP, UnspentXP        int
	Coins, Burden, Capacity     int
	Health, Stamina, Mana       int
	MaxHealth, MaxStamina       int
	MaxMana                     int
	Dead, Travelling, InDungeon bool
	Corpse, Leader              string // where the player last died, and the ID of the fellowship's leader; or ""
}

// Thing is in sight. Kind is thing, door, corpse, portal, lifestone, monster, person or player.
type Thing struct {
	ID, Name, Kind, Place string
	Distance              float64
	Dead, Vendor          bool
}

// Item is carried, or lies in the open container.
// Kind is weapon, missile, ammunition, caster, armour, food, money, component, pack or other.
type Item struct {
	ID, Name, Kind       string
	Count, Value, Burden int
	Worn, Sellable       bool // to the vendor that has been used
}

// Skill is an attribute, a vital or a skill. Cost is the experience for its next rank, or zero if it cannot be raised.
type Skill struct {
	Name        string
	Level, Cost int
}

// Spell is one that the player knows.
type Spell struct {
	Name          string
	Mana          int
	Lasts, Active bool
}

func (b *Bot) view() *view.View {
	if v := b.game.View(); v != nil {
		return v
	}
	return view.Filled(view.View{Player: &view.Player{InPortalSpace: true}})
}

// Me returns how the player stands.
func (b *Bot) Me() Me {
	v := b.view()
	c, at := v.Character, v.Player.Position
	metres := at.In(0).Origin
	me := Me{
		Name: c.Name, Place: at.Loc(), Mode: strings.ToLower(v.Combat.Mode.String()), X: float64(metres.X), Y: float64(metres.Y), Z: float64(metres.Z),
		Health: int(c.Health.Current), Stamina: int(c.Stamina.Current), Mana: int(c.Mana.Current),
		MaxHealth: int(c.Health.Max), MaxStamina: int(c.Stamina.Max), MaxMana: int(c.Mana.Max),
		Dead: v.Combat.Dead, Travelling: v.Player.InPortalSpace, InDungeon: v.Player.Underground,
	}
	if s := c.Sheet; s != nil {
		me.Level, me.XP, me.UnspentXP, me.Coins, me.Burden, me.Capacity = s.Level, int(s.TotalXP), int(s.UnspentXP), s.Coins, s.Burden, s.Capacity
	}
	if v.Landmarks.Corpse.Cell != 0 {
		me.Corpse = v.Landmarks.Corpse.Loc()
	}
	if leader := v.Fellowship.Leader; leader != 0 {
		me.Leader = leader.String()
	}
	return me
}

// Things returns the nearest 64 within 75 m, the nearest first.
func (b *Bot) Things() (all []Thing) {
	v := b.view()
	self := v.Player.Position.In(v.Targets.Origin).Origin
	for _, t := range v.Targets.Things {
		at := place.Position{Cell: t.Cell, Frame: place.Position{Cell: v.Targets.Origin.Cell(1), Frame: geom.At(t.To)}.In(t.Cell.Landblock())}
		all = append(all, Thing{
			ID: t.GUID.String(), Name: t.Name, Place: at.Loc(), Distance: float64(t.To.Sub(self).Len()), Dead: t.Dead, Vendor: t.Vendor,
			Kind: [...]string{"thing", "door", "corpse", "portal", "lifestone", "monster", "person", "player"}[t.Kind],
		})
	}
	return all
}

// Items returns what the player carries and wears.
func (b *Bot) Items() (all []Item) {
	v := b.view()
	for item := range v.Inventory.InPacks {
		all = append(all, itemOf(v, item, false))
	}
	for item := range v.Inventory.OnBody {
		all = append(all, itemOf(v, item, true))
	}
	return all
}

// Contents returns what lies in the chest or corpse that has been used.
func (b *Bot) Contents() (all []Item) {
	v := b.view()
	for item := range v.Inventory.InOpen {
		all = append(all, itemOf(v, item, false))
	}
	return all
}

var itemKinds = map[rules.ItemType]string{
	rules.ItemMeleeWeapon: "weapon", rules.ItemMissileWeapon: "missile", rules.ItemCaster: "caster", rules.ItemArmour: "armour", rules.ItemClothing: "armour",
	rules.ItemFood: "food", rules.ItemMoney: "money", rules.ItemComponent: "component", rules.ItemContainer: "pack",
}

func itemOf(v *view.View, item *view.Item, worn bool) Item {
	kind, known := itemKinds[item.Type]
	if !known {
		kind = "other"
	} else if item.Fits&rules.SlotAmmunition != 0 {
		kind = "ammunition"
	}
	return Item{
		ID: item.GUID.String(), Name: item.Name, Kind: kind, Count: max(1, int(item.Stack)), Value: int(item.Value), Burden: int(item.Burden),
		Worn: worn, Sellable: v.Shop.Buys(item),
	}
}

// Skills returns the attributes, the vitals and the trained skills.
func (b *Bot) Skills() (all []Skill) {
	if s := b.view().Character.Sheet; s != nil {
		for _, t := range slices.Concat(s.Attributes, s.Vitals, s.Skills) {
			if t.ID.Skill == 0 || t.Training >= rules.Trained {
				all = append(all, Skill{t.Name, t.Current, t.Cost})
			}
		}
	}
	return all
}

// Spells returns the spellbook.
func (b *Bot) Spells() (all []Spell) {
	v := b.view()
	for _, s := range v.Magic.Book {
		active := v.Character.Sheet != nil && slices.ContainsFunc(v.Character.Sheet.Enchantments, func(e view.Enchantment) bool { return e.Spell.ID == s.ID })
		all = append(all, Spell{s.Name, s.Mana, s.Duration > 0, active})
	}
	return all
}
