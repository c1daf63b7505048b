package rules

import (
	"iter"
	"strings"
)

// CombatMode is how a character stands to fight. One that a server has not given is Peace.
type CombatMode uint32

// The modes.
const (
	Peace   CombatMode = 1
	Melee   CombatMode = 2
	Missile CombatMode = 4
	Magic   CombatMode = 8
)

func (m CombatMode) String() string {
	switch m {
	case Melee:
		return "melee"
	case Missile:
		return "missile"
	case Magic:
		return "magic"
	}
	return "peace"
}

// CombatMode returns the mode that a server has given.
func (s *Stats) CombatMode() CombatMode { return max(Peace, CombatMode(s.Int(IntCombatMode))) }

// Arms is what a character holds to fight with. A Gear with no At is not there.
type Arms struct{ Weapon, Shield, Ammunition Gear }

// ArmsOf picks them out of all that is worn.
func ArmsOf(worn iter.Seq[Gear]) (a Arms) {
	for g := range worn {
		switch {
		case g.At&SlotsMainHand != 0 && g.Type&(ItemMeleeWeapon|ItemMissileWeapon|ItemCaster) != 0:
			a.Weapon = g
		case g.At == SlotShield:
			a.Shield = g
		case g.At == SlotAmmunition:
			a.Ammunition = g
		}
	}
	return a
}

// Mode returns the one mode in which they can fight. A shield makes no difference to it.
func (a Arms) Mode() CombatMode {
	switch {
	case a.Weapon.Type&ItemCaster != 0:
		return Magic
	case a.Weapon.At == SlotMissile:
		return Missile
	}
	return Melee
}

// Launcher reports whether the weapon shoots ammunition, and is not thrown itself.
func (a Arms) Launcher() bool { return a.Weapon.At == SlotMissile && a.Weapon.Ammunition != 0 }

// Shots returns how many missiles are at hand.
func (a Arms) Shots() int {
	switch {
	case a.Launcher() && a.Ammunition.At != 0:
		return a.Ammunition.Count()
	case a.Launcher() || a.Mode() != Missile:
		return 0
	}
	return a.Weapon.Count()
}

// Height is where an attack is aimed.
type Height uint32

// The heights.
const (
	High Height = iota + 1
	Middle
	Low
)

func (h Height) String() string {
	return [...]string{"middle", "high", "middle", "low"}[min(h, Low)]
}

// Damage is a set of kinds of harm.
type Damage uint32

// Some bits of Damage.
const (
	Slashing Damage = 1 << iota
	Piercing
	Bludgeoning
	Cold
	Fire
	Acid
	Lightning
)

func (d Damage) String() string {
	var names []string
	for bit, name := range [...]string{"slashing", "piercing", "bludgeoning", "cold", "fire", "acid", "lightning", "health", "stamina", "mana", 10: "nether"} {
		if d>>bit&1 != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, " or ")
}
