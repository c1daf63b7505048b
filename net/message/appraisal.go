package message

import (
	"acdream/content/id"
	"acdream/content/rules"
)

// Appraise asks for an Appraisal.
type Appraise struct{ Object id.Object }

func (m *Appraise) layout(c *coder) { u32(c, &m.Object) }

// Appraisal is what can be learned of an object. One that has failed may still hold a part.
type Appraisal struct {
	Object  id.Object
	Success bool

	Ints    []Property[int32]
	Longs   []Property[int64]
	Bools   []Property[bool]
	Floats  []Property[float64]
	Texts   []Property[string]
	Records []Property[id.Record]
	// Spells has the top bit set for one that has been cast on the object.
	Spells []uint32

	Protections *Protections
	Creature    *CreatureProfile
	Weapon      *WeaponProfile
	Hook        *HookProfile
	// What spells have changed of its armour, its weapon profile and its resistances.
	ArmourChanges, WeaponChanges, ResistanceChanges Changes
	ArmourLevels                                    *ArmourLevels
}

// Changes has a bit for each number that spells have changed, and that bit again if for the better.
type Changes struct{ Changed, Better uint16 }

func changes(c *coder, m *Changes) {
	u16(c, &m.Changed)
	u16(c, &m.Better)
}

func (m *Appraisal) layout(c *coder) {
	u32(c, &m.Object)
	f := c.mask(new(uint32))
	flag(c, &m.Success)
	optionalTable(&f, 0x1, &m.Ints, 16, 8, propertyOf(u32[int32]))
	optionalTable(&f, 0x2000, &m.Longs, 8, 12, propertyOf(i64))
	optionalTable(&f, 0x2, &m.Bools, 8, 8, propertyOf(flag))
	optionalTable(&f, 0x4, &m.Floats, 8, 12, propertyOf(f64))
	optionalTable(&f, 0x8, &m.Texts, 8, 8, propertyOf(text))
	optionalTable(&f, 0x1000, &m.Records, 8, 8, propertyOf(u32[id.Record]))
	if f.has(0x10, len(m.Spells) > 0) {
		list(c, &m.Spells, 4, u32)
	}
	optionalPart(&f, 0x80, &m.Protections, (*Protections).layout)
	optionalPart(&f, 0x100, &m.Creature, (*CreatureProfile).layout)
	optionalPart(&f, 0x20, &m.Weapon, (*WeaponProfile).layout)
	optionalPart(&f, 0x40, &m.Hook, (*HookProfile).layout)
	optional(&f, 0x200, &m.ArmourChanges, changes)
	optional(&f, 0x800, &m.WeaponChanges, changes)
	optional(&f, 0x400, &m.ResistanceChanges, changes)
	optionalPart(&f, 0x4000, &m.ArmourLevels, (*ArmourLevels).layout)
}

// Protections is armour's factors against slashing, piercing, bludgeoning, cold, fire, acid, nether and lightning.
type Protections [8]float32

func (m *Protections) layout(c *coder) {
	for i := range m {
		f32(c, &m[i])
	}
}

// ArmourLevels is a creature's, for its head, chest, abdomen, upper arms, lower arms, hands, upper legs, lower legs and feet.
type ArmourLevels [9]uint32

func (m *ArmourLevels) layout(c *coder) {
	for i := range m {
		u32(c, &m[i])
	}
}

// CreatureProfile is a creature's numbers. All but its health are zero if the appraisal has failed.
type CreatureProfile struct {
	Health, MaxHealth                  uint32
	Attributes                         [6]uint32 // from Strength to Self
	Stamina, Mana, MaxStamina, MaxMana uint32
	Changes                            Changes // of the attributes, and then of health, stamina and mana
}

func (m *CreatureProfile) layout(c *coder) {
	f := c.mask(new(uint32))
	u32(c, &m.Health)
	u32(c, &m.MaxHealth)
	if f.has(0x8, m.Attributes != [6]uint32{}) {
		for i := range m.Attributes {
			u32(c, &m.Attributes[i])
		}
		for _, v := range [...]*uint32{&m.Stamina, &m.Mana, &m.MaxStamina, &m.MaxMana} {
			u32(c, v)
		}
	}
	optional(&f, 0x1, &m.Changes, changes)
}

// WeaponProfile is a weapon's numbers.
type WeaponProfile struct {
	DamageTypes rules.Damage
	Speed       int32 // lower is quicker
	Skill       rules.SkillID
	Damage      int32   // the most
	Variance    float64 // the share of that by which a blow may be less

	DamageFactor, Length, Velocity, AttackFactor float64
}

func (m *WeaponProfile) layout(c *coder) {
	u32(c, &m.DamageTypes)
	u32(c, &m.Speed)
	u32(c, &m.Skill)
	u32(c, &m.Damage)
	for _, v := range [...]*float64{&m.Variance, &m.DamageFactor, &m.Length, &m.Velocity, &m.AttackFactor} {
		f64(c, v)
	}
	c.filler(0) // whether the velocity is a guess
}

// HookProfile describes what hangs on a house's hook.
type HookProfile struct {
	Flags      uint32
	Fits       rules.Slots
	Ammunition uint32
}

func (m *HookProfile) layout(c *coder) {
	u32(c, &m.Flags)
	u32(c, &m.Fits)
	u32(c, &m.Ammunition)
}
