package figure

import (
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/worldgen/noise"
	"acdream/content/worldgen/shape"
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
	Bow       record.Command = 0x1300007D
	Wave      record.Command = 0x13000087
)

// The retail human's speeds, in metres and radians a second.
const (
	walkSpeed = 3.12
	runSpeed  = 4
	stepSpeed = 1.25
	turnSpeed = 1.5
)

// pitched swings what hangs down forwards by degrees.
func pitched(degrees float32) geom.Quat { return geom.AxisAngle(v(1, 0, 0), geom.Radians(degrees)) }

// rolled swings what hangs down to the right by degrees.
func rolled(degrees float32) geom.Quat { return geom.AxisAngle(v(0, -1, 0), geom.Radians(degrees)) }

func joint(parent geom.Frame, at geom.Vec3, turn geom.Quat) geom.Frame {
	return parent.Mul(geom.Frame{Origin: at, Rotation: turn})
}

// limb is an arm or a leg: how far it swings forwards and outwards, and how far
// its elbow or knee bends. An arm also wags its forearm outwards.
type limb struct{ swing, spread, bend, wag float32 }

// stance is a human's pose, in degrees. The lower foot is lift metres off the ground.
type stance struct {
	legs, arms             [2]limb // left, right
	lean, twist, nod, lift float32
}

func (s stance) mix(o stance, t float32) stance {
	for _, pair := range [...][2]*limb{{&s.legs[0], &o.legs[0]}, {&s.legs[1], &o.legs[1]}, {&s.arms[0], &o.arms[0]}, {&s.arms[1], &o.arms[1]}} {
		a, b := pair[0], pair[1]
		*a = limb{geom.Lerp(a.swing, b.swing, t), geom.Lerp(a.spread, b.spread, t), geom.Lerp(a.bend, b.bend, t), geom.Lerp(a.wag, b.wag, t)}
	}
	s.lean, s.twist = geom.Lerp(s.lean, o.lean, t), geom.Lerp(s.twist, o.twist, t)
	s.nod, s.lift = geom.Lerp(s.nod, o.nod, t), geom.Lerp(s.lift, o.lift, t)
	return s
}

func (s stance) frames() []geom.Frame {
	f := make([]geom.Frame, parts)
	f[hips] = geom.Frame{Rotation: geom.FromHeading(s.twist / -2)}
	f[chest] = joint(f[hips], v(0, 0, 0.12), geom.FromHeading(s.twist*1.5).Mul(pitched(-s.lean)))
	f[head] = joint(f[chest], v(0, 0, 0.48), geom.FromHeading(-s.twist).Mul(pitched(float32(s.lean/2)-s.nod)))
	for i, hand := range [...]float32{-1, 1} {
		leg, arm := f[leftLeg+4*i:], f[leftArm+3*i:]
		l, a := s.legs[i], s.arms[i]
		leg[0] = joint(f[hips], v(0.095*hand, 0, 0), rolled(l.spread*hand).Mul(pitched(l.swing)))
		leg[1] = joint(leg[0], v(0, 0, -legBone), pitched(-l.bend))
		leg[2] = joint(leg[1], v(0, 0, -legBone), pitched((l.bend-l.swing)*0.6))
		leg[3] = joint(leg[2], v(0, 0.11, -0.05), geom.NoRotation)
		arm[0] = joint(f[chest], v(0.235*hand, 0, 0.37), rolled(a.spread*hand).Mul(pitched(a.swing)))
		arm[1] = joint(arm[0], v(0, 0, -armBone), rolled(a.wag*hand).Mul(pitched(a.bend)))
		arm[2] = joint(arm[1], v(0, 0, -armBone), geom.NoRotation)
	}
	rise := s.lift + ankle - min(f[leftLeg+2].Origin.Z, f[rightLeg+2].Origin.Z)
	for i := range f {
		f[i].Origin.Z += rise
	}
	return f
}

func ready(t float32) stance {
	breath := shape.Around(t).Y
	leg, arm := limb{swing: 2, spread: 3, bend: 4}, limb{swing: -2 + breath, spread: 8 + breath, bend: 16 + float32(2*breath)}
	return stance{legs: [2]limb{leg, leg}, arms: [2]limb{arm, arm}, lean: breath, nod: breath}
}

// gait is two paces, with the legs swinging reach degrees each way.
func gait(reach, knee, elbow, lean, bounce float32) func(float32) stance {
	return func(t float32) stance {
		s := stance{lean: lean, twist: reach * 0.16 * shape.Around(t).Y, lift: bounce * geom.Abs(shape.Around(t).Y)}
		for i := range 2 {
			phase := shape.Around(t + float32(float32(i)/2))
			// The knee bends most as the leg starts to come forward.
			s.legs[i] = limb{swing: float32(reach*phase.Y) + float32(knee*0.15), spread: 1, bend: 6 + float32(knee*max(0, shape.Around(t+float32(float32(i)/2)+0.07).X))}
			s.arms[i] = limb{swing: -reach * phase.Y * 0.9, spread: 9, bend: elbow - float32(elbow*0.25*phase.Y)}
		}
		return s
	}
}

func sidestep(t float32) stance {
	s, phase := ready(0), shape.Around(t)
	for i, rising := range [...]float32{max(0, -phase.Y), max(0, phase.Y)} {
		s.legs[i] = limb{swing: 2 + float32(14*rising), spread: 11 - float32(9*phase.X), bend: 4 + float32(30*rising)}
	}
	return s
}

func falling(t float32) stance {
	flail := float32(5 * shape.Around(t).Y)
	arm := limb{swing: 15, spread: 48 + flail, bend: 40}
	return stance{legs: [2]limb{{swing: 42, spread: 5, bend: 70}, {swing: -6, spread: 5, bend: 36}}, arms: [2]limb{arm, arm}, lean: 8, lift: 0.1}
}

func waving(t float32) stance {
	s := ready(0)
	s.arms[1], s.twist = limb{swing: 20, spread: 115, wag: 45 + float32(28*shape.Around(t*3.5).Y)}, -4
	return s
}

func bowing(float32) stance {
	s := ready(0)
	s.lean, s.nod = 58, 35
	s.arms = [2]limb{{swing: -25, spread: 28, bend: 15}, {swing: 35, spread: 4, bend: 30, wag: -80}}
	return s
}

func humanMotions(s *stock.Stock) id.MotionTable {
	poser := func(pose func(float32) stance) stock.Poser {
		return func(t float32) []geom.Frame { return pose(t).frames() }
	}
	table := newTable(HumanMotions)
	fromReady := record.LinkGroup{From: record.KeyOf(stock.Peace, Ready)}
	for _, c := range []struct {
		command record.Command
		frames  int
		pose    func(float32) stance
	}{
		{Ready, 90, ready}, {Walk, 22, gait(33, 52, 28, 3, 0)}, {Run, 19, gait(42, 92, 80, 12, 0.14)},
		{TurnRight, 24, gait(6, 26, 18, 0, 0)}, {StepRight, 18, sidestep}, {Falling, 24, falling},
	} {
		cycle := moving(c.command, stock.Play(s.Animation(stock.Loop(c.frames, poser(c.pose))), 1))
		table.Cycles = append(table.Cycles, cycle)
		if c.command != Walk && c.command != Run && c.command != Falling {
			continue
		}
		// A link that sets off carries the cycle's speed, so that a key acts at once.
		ease := s.Animation(stock.Once(4, poser(func(t float32) stance { return ready(0).mix(c.pose(0), t) })))
		fromReady.To = append(fromReady.To, record.Motion{Key: record.MotionKey(c.command), Clips: stock.Play(ease, 1), Velocity: cycle.Velocity})
		table.Links = append(table.Links, record.LinkGroup{From: cycle.Key, To: []record.Motion{{Key: record.MotionKey(Ready), Clips: stock.Play(ease, -1)}}})
	}
	emote := func(command record.Command, pose func(float32) stance) record.Motion {
		frames := stock.Once(56, poser(func(t float32) stance { return ready(0).mix(pose(t), noise.Step(0.5, 0.25, geom.Abs(t-0.5))) }))
		return record.Motion{Key: record.MotionKey(command), Clips: stock.Play(s.Animation(frames), 1)}
	}
	fromReady.To = append(fromReady.To, emote(Bow, bowing), emote(Wave, waving))
	table.Links = append(table.Links, fromReady)
	s.Put(table)
	return table.ID
}

// newTable has the modifiers by which a creature turns or sidesteps while it does something else.
func newTable(which id.MotionTable) *record.MotionTable {
	return &record.MotionTable{
		ID: which, DefaultStyle: stock.Peace, StyleDefaults: []record.StyleDefault{{Style: stock.Peace, Command: Ready}},
		Modifiers: []record.Motion{moving(TurnRight, nil), moving(StepRight, nil)},
	}
}

// moving returns a motion at the speed that its command has.
func moving(command record.Command, clips []record.Clip) record.Motion {
	motion := record.Motion{Key: record.KeyOf(stock.Peace, command), Clips: clips}
	switch command {
	case Walk:
		motion.Velocity.Y = walkSpeed
	case Run:
		motion.Velocity.Y = runSpeed
	case StepRight:
		motion.Velocity.X, motion.Flags = stepSpeed, record.OnlyFromDefault
	case TurnRight:
		motion.Omega.Z, motion.Flags = -turnSpeed, record.OnlyFromDefault
	}
	return motion
}
