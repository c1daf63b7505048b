package message

import (
	"acdream/content/id"
	"acdream/content/rules"
)

// Behaviour is a set of facts about an object that the interface acts on.
type Behaviour uint32

// The bits of Behaviour.
const (
	BehaviourOpenable        Behaviour = 0x00000001
	BehaviourInscribable     Behaviour = 0x00000002
	BehaviourStuck           Behaviour = 0x00000004 // cannot be picked up
	BehaviourPlayer          Behaviour = 0x00000008
	BehaviourAttackable      Behaviour = 0x00000010
	BehaviourKiller          Behaviour = 0x00000020 // a player who may fight others of the kind
	BehaviourUIHidden        Behaviour = 0x00000080
	BehaviourBook            Behaviour = 0x00000100
	BehaviourVendor          Behaviour = 0x00000200
	BehaviourDoor            Behaviour = 0x00001000
	BehaviourCorpse          Behaviour = 0x00002000
	BehaviourLifestone       Behaviour = 0x00004000
	BehaviourPortal          Behaviour = 0x00040000
	BehaviourAdmin           Behaviour = 0x00100000
	BehaviourFreeKiller      Behaviour = 0x00200000 // may fight anyone
	BehaviourIgnoresBarriers Behaviour = 0x00400000 // counts only for an admin
	BehaviourPackSlot        Behaviour = 0x00800000 // takes the place of a side pack
	BehaviourLiteKiller      Behaviour = 0x02000000 // a killer who fights for sport

	behaviourMoreFields = 0x04000000
)

// Weenie is the part of an object's description that the game's rules use.
// Optional fields that have no place here are read and dropped.
type Weenie struct {
	// Fields and MoreFields are as Physics.Fields is.
	Fields, MoreFields uint32
	Name               string
	rules.Item
	Icon               id.RenderSurface
	IconOverlay        id.RenderSurface
	IconUnderlay       id.RenderSurface
	Behaviour          Behaviour
	UseRadius          float32 // metres
	Container, Wielder id.Object
	WieldedSlots       rules.Slots
	RadarColour        uint8
	RadarBehaviour     uint8
	HouseOwner         id.Object
	Guests             *GuestList // of a house
	Monarch            id.Object
	CooldownSeconds    float64
	PetOwner           id.Object
}

func iconID(c *coder, v *id.RenderSurface) { packedID(c, v, 0x06000000) }

func (m *Weenie) layout(c *coder) {
	f := c.mask(&m.Fields)
	text(c, &m.Name)
	packed(c, &m.Class)
	iconID(c, &m.Icon)
	u32(c, &m.Type)
	behaviour := c.mask((*uint32)(&m.Behaviour))
	c.align()
	more := mask{c: c}
	if behaviour.has(behaviourMoreFields, m.MoreFields != 0 || m.IconUnderlay != 0 || m.PetOwner != 0 || m.Cooldown != 0 || m.CooldownSeconds != 0) {
		more = c.mask(&m.MoreFields)
	}
	optional(&f, 0x1, new(string), text) // plural name
	optional(&f, 0x2, &m.ItemRoom, u8)
	optional(&f, 0x4, &m.PackRoom, u8)
	optional(&f, 0x100, &m.Ammunition, u16)
	optional(&f, 0x8, &m.Value, u32)
	optional(&f, 0x10, &m.Usable, u32)
	optional(&f, 0x20, &m.UseRadius, f32)
	optional(&f, 0x80000, &m.Targets, u32)
	optional(&f, 0x80, &m.Effects, u32)
	f.skip(0x200, 1) // use in combat
	optional(&f, 0x400, &m.Uses, u16)
	optional(&f, 0x800, &m.MaxUses, u16)
	optional(&f, 0x1000, &m.Stack, u16)
	optional(&f, 0x2000, &m.MaxStack, u16)
	optional(&f, 0x4000, &m.Container, u32)
	optional(&f, 0x8000, &m.Wielder, u32)
	optional(&f, 0x10000, &m.Fits, u32)
	optional(&f, 0x20000, &m.WieldedSlots, u32)
	optional(&f, 0x40000, &m.Layers, u32)
	optional(&f, 0x100000, &m.RadarColour, u8)
	optional(&f, 0x800000, &m.RadarBehaviour, u8)
	f.skip(0x8000000, 2) // effect
	optional(&f, 0x1000000, &m.Workmanship, f32)
	optional(&f, 0x200000, &m.Burden, short)
	optional(&f, 0x400000, &m.Spell, u16)
	optional(&f, 0x2000000, &m.HouseOwner, u32)
	optionalPart(&f, 0x4000000, &m.Guests, (*GuestList).layout)
	f.skip(0x20000000, 4) // what a hook takes
	optional(&f, 0x40, &m.Monarch, u32)
	f.skip(0x10000000, 2) // kind of hook
	optional(&f, 0x40000000, &m.IconOverlay, iconID)
	optional(&more, 0x1, &m.IconUnderlay, iconID)
	optional(&f, 0x80000000, &m.Material, u32)
	optional(&more, 0x2, &m.Cooldown, u32)
	optional(&more, 0x4, &m.CooldownSeconds, f64)
	optional(&more, 0x8, &m.PetOwner, u32)
	c.align()
}
