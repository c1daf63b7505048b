package creature

import (
	"slices"

	"acdream/content/sound"
	"acdream/content/worldgen/sounds"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/worldgen/noise"
	"acdream/content/worldgen/stock"
)

// The motion tables.
const (
	HumanMotions id.MotionTable = 0x09000001
	SheepMotions id.MotionTable = 0x09000100
)

// The retail commands that the tables answer to. The game plays walking back,
// and turning or stepping left, as these at a negative speed.
const (
	Ready     record.Command = 0x41000003
	Walk      record.Command = 0x45000005
	Run       record.Command = 0x44000007
	TurnRight record.Command = 0x6500000D
	StepRight record.Command = 0x6500000F
	Falling   record.Command = 0x40000015
	Dead      record.Command = 0x40000011
	Bow       record.Command = 0x1300007D
	Wave      record.Command = 0x13000087

	LogOut            record.Command = 0x1000011E
	LifestoneRecall   record.Command = 0x10000153
	MarketplaceRecall record.Command = 0x10000166
)

// The retail human's speeds, in metres and radians a second.
const (
	walkSpeed = 3.12
	runSpeed  = 4
	stepSpeed = 1.25
	turnSpeed = 1.5
)

// stances holds how a human stands in each retail stance that it has.
var stances = [...]struct {
	style record.Command
	ready func(float32) pose
}{
	{stock.Peace, idling}, {Fists, guarding(45, 30)}, {SwordDrawn, guarding(10, 20)}, {WandDrawn, guarding(-10, 50)},
	{BowDrawn, guarding(35, 0)}, {SwordAndShield, guarding(30, 20)}, {TwoHanded, guarding(25, 25)},
	{Throwing, guarding(20, 45)}, {ThrowingWithShield, guarding(30, 45)},
}

// movements holds the cycles that are the same in every stance. As in retail
// files, walking and running have no velocity: position frames give their speed.
var movements = [...]struct {
	command record.Command
	frames  int
	speed   float32
	pose    func(float32) pose
}{
	{Walk, 22, walkSpeed, gait(33, 52, 28, 3, 0)}, {Run, 19, runSpeed, gait(42, 92, 80, 12, 0.14)},
	{TurnRight, 24, 0, gait(6, 26, 18, 0, 0)}, {StepRight, 18, 0, sidestep}, {Falling, 24, 0, falling},
}

// actions holds what a human at peace does once. Each takes seconds, and eases in and out over a share of them.
var actions = [...]struct {
	command       record.Command
	seconds, ease float32
	pose          func(float32) pose
}{
	{Bow, 1.9, 0.25, bowing}, {Wave, 1.9, 0.25, waving}, {LogOut, 4, 0.2, reaching},
	{LifestoneRecall, 15, 0.07, kneeling}, {MarketplaceRecall, 15, 0.07, reaching},
}

func poser(at func(float32) pose) stock.Poser {
	return func(t float32) []geom.Frame { return at(t).frames() }
}

func between(frames int, from, to pose) []record.Pose {
	return stock.Once(frames, poser(func(t float32) pose { return from.mix(to, t) }))
}

func link(to record.Command, clips []record.Clip) record.Motion {
	return record.Motion{Key: record.MotionKey(to), Clips: clips}
}

func humanMotions(s *stock.Stock) {
	const deathFrames = 24
	table := &record.MotionTable{ID: HumanMotions, DefaultStyle: stock.Peace}
	attacks := &record.CombatTable{ID: HumanAttacks}
	death := s.Animation(stock.Once(deathFrames, poser(func(t float32) pose { return ready(0).mix(lying(), t*t) })))
	var cycles [len(movements)][]record.Clip
	for i, m := range movements {
		frames := stock.Loop(m.frames, poser(m.pose))
		if m.speed != 0 || m.command == StepRight {
			frames[m.frames/4].Hooks = []record.Hook{sounds.TableHook(sound.Footstep)}
			frames[3*m.frames/4].Hooks = frames[m.frames/4].Hooks
		}
		cycles[i] = stock.Play(s.Travelling(frames, m.speed), 1)
	}
	for _, stance := range stances {
		key := func(command record.Command) record.MotionKey { return record.KeyOf(stance.style, command) }
		rest, fromReady := stance.ready(0), record.LinkGroup{From: key(Ready)}
		table.StyleDefaults = append(table.StyleDefaults, record.StyleDefault{Style: stance.style, Command: Ready})
		table.Modifiers = append(table.Modifiers, modifier(stance.style, TurnRight), modifier(stance.style, StepRight))
		table.Cycles = append(table.Cycles,
			record.Motion{Key: key(Ready), Clips: standing(s, stance.style, stance.ready)},
			record.Motion{Key: key(Dead), Clips: stock.Hold(death, deathFrames-1), Flags: record.ClearsModifiers})
		for i, m := range movements {
			cycle, setOff, stop := record.Motion{Key: key(m.command)}, link(m.command, nil), link(Ready, nil)
			if m.command == TurnRight || m.command == StepRight {
				cycle = modifier(stance.style, m.command) // and its links have no clips
			} else {
				setOff.Clips = stock.Play(s.Travelling(between(4, rest, m.pose(0)), m.speed), 1)
				stop.Clips = stock.Play(s.Animation(between(4, m.pose(0), rest)), 1)
			}
			cycle.Clips = cycles[i]
			table.Cycles, fromReady.To = append(table.Cycles, cycle), append(fromReady.To, setOff)
			table.Links = append(table.Links, record.LinkGroup{From: cycle.Key, To: []record.Motion{stop}})
		}
		fromReady.To = slices.Concat(fromReady.To, changes(s, stance.style, rest), putHeld(s, table, stance.style, rest), putBlows(s, attacks, stance.style, rest))
		// A link from no command serves whatever the human is doing.
		table.Links = append(table.Links, fromReady, record.LinkGroup{From: key(0), To: []record.Motion{link(Dead, stock.Play(death, 1))}})
	}
	s.Put(table)
	s.Put(attacks)
}

// standing returns the cycle of a stance: three seconds of it, or ten at peace.
func standing(s *stock.Stock, style record.Command, at func(float32) pose) []record.Clip {
	frames := 30
	if style == stock.Peace {
		frames = 100
	}
	return stock.Play(s.Animation(stock.Loop(frames, poser(at))), 1.0/3)
}

// changes returns the links from standing in a stance to other stances, and to
// actions. The way from one fighting stance to another is by way of peace.
func changes(s *stock.Stock, style record.Command, rest pose) (links []record.Motion) {
	if style != stock.Peace {
		return []record.Motion{link(stock.Peace, stock.Play(s.Animation(between(12, rest, ready(0))), 1))}
	}
	for _, to := range stances[1:] {
		links = append(links, link(to.style, stock.Play(s.Animation(between(12, rest, to.ready(0))), 1)))
	}
	const frames = 57
	for _, action := range actions {
		animation := s.Animation(stock.Once(frames, poser(func(t float32) pose {
			return rest.mix(action.pose(t), noise.Step(0.5, 0.5-action.ease, geom.Abs(t-0.5)))
		})))
		links = append(links, link(action.command, stock.Play(animation, frames/action.seconds/stock.FrameRate)))
	}
	return links
}

// modifier returns the row, with no clips, by which a creature turns or sidesteps while it does something else.
func modifier(style, command record.Command) record.Motion {
	motion := record.Motion{Key: record.KeyOf(style, command), Flags: record.OnlyFromDefault}
	if command == StepRight {
		motion.Velocity.X = stepSpeed
	} else {
		motion.Omega.Z = -turnSpeed
	}
	return motion
}
