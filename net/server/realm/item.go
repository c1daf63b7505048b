package realm

import (
	"fmt"
	"slices"
	"time"

	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/rules"
	"acdream/net/message"
)

// Kind is one sort of item. A realm never changes it.
type Kind struct {
	Name, About string
	rules.Item  // of one; no two kinds have the same Class
	Setup       id.Setup
	Icon        id.RenderSurface
	Garment     id.ClothingTable

	Damage, Armour int32
	Skill          rules.SkillID // of a weapon
	Harms          rules.Damage
	// Rest is how long its Cooldown lasts. Focus makes it take the place of a pack.
	Rest  time.Duration
	Focus bool
	// Restores is the vital that using it raises by Amount.
	Restores rules.VitalID
	Amount   int
	// Pages is what a book says when it is new.
	Pages    []string
	MaxPages int
	// Imbues is the underlay that it gives to a weapon's icon.
	Imbues id.RenderSurface
}

// Stock is some of a Kind. A Count of zero is one.
type Stock struct {
	*Kind
	Count int
}

// ItemState is how one item differs from others of its kind.
type ItemState struct {
	Count, Used         int
	Colour              uint32 // a palette template
	Shade               float64
	Inscription, Scribe string
	Tinkers             int
	Underlay            id.RenderSurface
	Pages               []message.Page
}

// item is the state of an object that can be carried.
type item struct {
	kind *Kind
	ItemState
	holder *object // nil on the ground
	wornAt rules.Slots
	charm  charm
}

// strength returns a weapon's damage, or else the level of armour.
func (i *item) strength(now time.Duration) int {
	if i.kind.Type&(rules.ItemMeleeWeapon|rules.ItemMissileWeapon) != 0 {
		return int(i.kind.Damage) + i.Tinkers + i.charm.at(now)
	}
	return int(i.kind.Armour+min(i.kind.Armour, 10)*int32(i.Tinkers)) + i.charm.at(now)
}

func (k *Kind) takesPackSlot() bool { return k.ItemRoom > 0 || k.Focus }

func (s Stock) String() string {
	if s.Count > 1 {
		return fmt.Sprintf("%s (%d)", s.Name, s.Count)
	}
	return s.Name
}

// The physics flags of an item.
const stateItem = message.StateEthereal | message.StateIgnoreCollisions | message.StateGravity | message.StateLightingOn

// The classes that the realm itself makes, which are the retail game's.
const (
	CoinClass    = 273
	SalvageClass = 20986
)

func (w *world) kindOf(class uint32) *Kind {
	if i := slices.IndexFunc(w.config.Population.Kinds, func(k *Kind) bool { return k.Class == class }); i >= 0 {
		return w.config.Population.Kinds[i]
	}
	return nil
}

// newItem makes one that is nowhere yet.
func (w *world) newItem(s Stock) *object {
	o := objects{w}.register(Object{Name: s.Name, Look: Look{Setup: s.Setup}})
	o.becomeItem(s)
	return o
}

func (o *object) becomeItem(s Stock) {
	o.State |= stateItem
	o.item = &item{kind: s.Kind, ItemState: ItemState{Count: max(1, s.Count), Shade: 0.5}}
	for _, words := range s.Pages {
		o.item.Pages = append(o.item.Pages, message.Page{Author: "The Scholar", Fetched: true, Text: words})
	}
	if s.ItemRoom > 0 {
		o.holdings = &holdings{itemRoom: int(s.ItemRoom)}
	}
}

// newStacks makes as many items as a Stock takes.
func (w *world) newStacks(s Stock) (stacks []*object) {
	for left := max(1, s.Count); left > 0; left -= max(1, int(s.MaxStack)) {
		stacks = append(stacks, w.newItem(Stock{s.Kind, min(left, max(1, int(s.MaxStack)))}))
	}
	return stacks
}

// stacks returns how many newStacks makes.
func (s Stock) stacks() int { return (max(1, s.Count)-1)/max(1, int(s.MaxStack)) + 1 }

// facts returns an item as clients are told of it, without what it holds.
func (i *item) facts() rules.Item {
	facts := i.kind.Item
	if facts.MaxStack > 0 {
		facts = facts.WithCount(i.Count)
	}
	facts.Uses = facts.MaxUses - uint16(i.Used)
	return facts
}

// carried reports whether an object is in a container, in a hand or on a body, and so in no landblock.
func (o *object) carried() bool { return o.wielder != nil || o.item != nil && o.item.holder != nil }

// owner returns the player, chest or vendor that an object is with, or the thing on the ground that it is in, or itself.
func (o *object) owner() *object {
	for o.item != nil && o.item.holder != nil {
		o = o.item.holder
	}
	return o
}

// describeItem fills in what is particular to an item.
func (o *object) describeItem(m *message.CreateObject) {
	i, w := o.item, &m.Weenie
	w.Item, w.Icon, w.IconUnderlay, w.Behaviour = i.facts(), i.kind.Icon, i.Underlay, 0
	w.CooldownSeconds = i.kind.Rest.Seconds()
	switch {
	case o.holdings != nil:
		w.Behaviour, w.Burden = message.BehaviourOpenable|message.BehaviourPackSlot, uint32(o.burden())
	case i.kind.Focus:
		w.Behaviour = message.BehaviourPackSlot
	case i.kind.MaxPages > 0:
		w.Behaviour = message.BehaviourBook | message.BehaviourInscribable
	case i.kind.MaxStack == 0:
		w.Behaviour = message.BehaviourInscribable
	}
	switch {
	case i.holder == nil:
		return
	case i.wornAt != 0:
		w.Wielder, w.WieldedSlots = i.holder.ID, i.wornAt
	default:
		w.Container = i.holder.ID
	}
	m.Physics.Position = place.Position{}
	if grip, held := i.grip(); held {
		m.Physics.Parent, m.Physics.Placement, m.Physics.Position = message.Attachment{Object: i.holder.ID, Location: grip.Location}, grip.Placement, i.holder.Position
	}
}

// grip returns how a worn item is held, as ACE decides that, if it shows in a hand.
func (i *item) grip() (grip Wielded, held bool) {
	switch {
	case i.wornAt == rules.SlotShield && i.kind.Type == rules.ItemArmour:
		return Wielded{Location: 3, Placement: 6}, true
	case i.wornAt == rules.SlotShield:
		return Wielded{Location: 8, Placement: 2}, true
	case i.wornAt == rules.SlotMissile && i.kind.Ammunition != 0:
		return Wielded{Location: 2, Placement: 3}, true
	}
	return Wielded{Location: 1, Placement: 1}, i.wornAt&rules.SlotsMainHand != 0
}
