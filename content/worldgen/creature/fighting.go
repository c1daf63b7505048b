package creature

import (
	"slices"

	"acdream/content/sound"
	"acdream/content/worldgen/sounds"

	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/worldgen/stock"
)

// HumanAttacks is the CombatTable of a [Human].
const HumanAttacks id.Record = 0x30000000

// The retail stances.
const (
	Fists              record.Command = 0x8000003C
	SwordDrawn         record.Command = 0x8000003E
	BowDrawn           record.Command = 0x8000003F
	SwordAndShield     record.Command = 0x80000040
	TwoHanded          record.Command = 0x80000044
	Throwing           record.Command = 0x80000047
	ThrowingWithShield record.Command = 0x8000013C
	WandDrawn          record.Command = 0x80000049
)

// The retail commands that are held until the next.
const (
	Reload     record.Command = 0x40000016
	Pickup     record.Command = 0x40000018
	Eat        record.Command = 0x4000001A
	Drink      record.Command = 0x4000001B
	AimLevel   record.Command = 0x4000001E // then six upwards and six downwards, 15° apart
	MagicBlast record.Command = 0x4000002B
)

// aims holds the rise of each aiming command, in degrees.
var aims = [...]float32{0, 15, 30, 45, 60, 75, 90, -15, -30, -45, -60, -75, -90}

// held is a pose that a human goes into from standing, and stays in.
type held struct {
	command record.Command
	pose    pose
}

// heldIn returns the poses of a stance.
func heldIn(style record.Command, rest pose) []held {
	with := func(change func(*pose)) pose {
		s := rest
		change(&s)
		return s
	}
	stooping := with(func(s *pose) {
		leg := limb{swing: 55, spread: 8, bend: 90}
		s.legs, s.arms[1], s.lean = [2]limb{leg, leg}, limb{swing: 60, spread: 5, bend: 10}, 50
	})
	supping := with(func(s *pose) { s.arms[1], s.nod = limb{swing: 55, spread: 5, bend: 125, wag: -25}, -10 })
	all := []held{{Pickup, stooping}, {Eat, supping}, {Drink, supping}}
	switch style {
	case BowDrawn:
		all = append(all, held{Reload, with(func(s *pose) { s.arms[1] = limb{swing: 150, spread: 15, bend: 110} })})
		for i, rise := range aims {
			all = append(all, held{AimLevel + record.Command(i), with(func(s *pose) {
				s.arms = [2]limb{{swing: 88 + rise}, {swing: 70 + rise, spread: 35, bend: 120, wag: -60}}
			})})
		}
	case Throwing, ThrowingWithShield:
		all = append(all, held{Reload, with(func(s *pose) { s.arms[1], s.twist = limb{swing: 150, spread: 35, bend: 95}, 22 })})
		for i, rise := range aims {
			all = append(all, held{AimLevel + record.Command(i), with(func(s *pose) { s.arms[1], s.twist, s.lean = limb{swing: 95 + rise, bend: 6}, -22, 16 })})
		}
	case WandDrawn:
		all = append(all, held{MagicBlast, with(func(s *pose) { s.arms[1], s.twist = limb{swing: 90, spread: 5, bend: 5}, -12 })})
	}
	return all
}

// putHeld adds a stance's poses to a table, and returns the links to them from standing.
func putHeld(s *stock.Stock, table *record.MotionTable, style record.Command, rest pose) (links []record.Motion) {
	const frames = 10
	for _, h := range heldIn(style, rest) {
		into, key := s.Animation(between(frames, rest, h.pose)), record.KeyOf(style, h.command)
		table.Cycles = append(table.Cycles, record.Motion{Key: key, Clips: stock.Hold(into, frames-1)})
		table.Links = append(table.Links, record.LinkGroup{From: key, To: []record.Motion{link(Ready, stock.Play(into, -1))}})
		links = append(links, link(h.command, stock.Play(into, 1)))
	}
	return links
}

// The retail kinds of attack.
const punch, thrust, slash = 1, 2, 4

// blows holds the commands of each kind of attack, from high to low.
var blows = [...]struct {
	kind     uint32
	commands [3]record.Command
}{
	{punch, [...]record.Command{0x10000062, 0x10000063, 0x10000064}},
	{thrust, [...]record.Command{0x1000005A, 0x10000058, 0x10000059}},
	{slash, [...]record.Command{0x1000005B, 0x1000005C, 0x1000005D}},
}

// blowLands marks the frame at which a server deals the damage.
var blowLands = record.Hook{Type: record.HookAttack, Effect: record.AttackCone{Part: -1, LeftX: -0.5, LeftY: 0.87, RightX: 0.5, RightY: 0.87, Radius: 1.5, Height: 1}}

// putBlows adds a stance's attacks to the CombatTable, and returns the links that play them.
func putBlows(s *stock.Stock, attacks *record.CombatTable, style record.Command, rest pose) (links []record.Motion) {
	if style == stock.Peace || style == BowDrawn || style == WandDrawn || style == Throwing || style == ThrowingWithShield {
		return nil
	}
	for _, blow := range blows {
		if (blow.kind == punch) != (style == Fists) {
			continue
		}
		for height, command := range blow.commands {
			back, out := rest, rest
			back.arms[1], back.twist = limb{swing: -15, spread: 15, bend: 110}, 18
			if blow.kind == slash {
				back.arms[1] = limb{swing: 140, spread: 45, bend: 70}
			}
			out.arms[1], out.twist, out.lean = limb{swing: 105 - float32(28*float32(height)), bend: 8}, -20, rest.lean+10
			swing := slices.Concat(between(9, rest, back), between(5, back, out), between(12, out, rest))
			swing[8].Hooks = []record.Hook{sounds.TableHook(sound.Swoosh)}
			swing[13].Hooks = []record.Hook{blowLands}
			links = append(links, link(command, stock.Play(s.Animation(swing), 1)))
			attacks.Maneuvers = append(attacks.Maneuvers, record.Maneuver{Stance: uint32(style), Height: uint32(height + 1), AttackType: blow.kind, Motion: uint32(command)})
		}
	}
	return links
}
