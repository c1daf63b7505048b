package creature

import (
	"slices"

	"acdream/content/geom"
	"acdream/content/worldgen/noise"
	"acdream/content/worldgen/shape"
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

// pose is how a human stands, in degrees. The lower foot is lift metres off the ground.
type pose struct {
	legs, arms             [2]limb // left, right
	lean, twist, nod, lift float32
	glance, sway           float32 // of the head to the right, and of the hips
	topple                 float32 // backwards, about the heels
}

func (s pose) mix(o pose, t float32) pose {
	for _, pair := range [...][2]*limb{{&s.legs[0], &o.legs[0]}, {&s.legs[1], &o.legs[1]}, {&s.arms[0], &o.arms[0]}, {&s.arms[1], &o.arms[1]}} {
		a, b := pair[0], pair[1]
		*a = limb{geom.Lerp(a.swing, b.swing, t), geom.Lerp(a.spread, b.spread, t), geom.Lerp(a.bend, b.bend, t), geom.Lerp(a.wag, b.wag, t)}
	}
	s.lean, s.twist = geom.Lerp(s.lean, o.lean, t), geom.Lerp(s.twist, o.twist, t)
	s.nod, s.lift = geom.Lerp(s.nod, o.nod, t), geom.Lerp(s.lift, o.lift, t)
	s.topple, s.glance, s.sway = geom.Lerp(s.topple, o.topple, t), geom.Lerp(s.glance, o.glance, t), geom.Lerp(s.sway, o.sway, t)
	return s
}

func (s pose) frames() []geom.Frame {
	f := slices.Repeat([]geom.Frame{geom.At(geom.Vec3{})}, parts)
	f[hips] = geom.Frame{Origin: v(s.sway/90, 0, 0), Rotation: geom.FromHeading(s.twist / -2).Mul(rolled(s.sway))}
	f[chest] = joint(f[hips], v(0, 0, 0.12), geom.FromHeading(s.twist*1.5).Mul(pitched(-s.lean)).Mul(rolled(-1.6*s.sway)))
	f[head] = joint(f[chest], v(0, 0, 0.48), geom.FromHeading(s.glance-s.twist).Mul(pitched(float32(s.lean/2)-s.nod)))
	for i, hand := range [...]float32{-1, 1} {
		leg, arm := f[leftLeg+4*i:], f[leftArm+3*i:]
		l, a := s.legs[i], s.arms[i]
		leg[0] = joint(f[hips], v(0.095*hand, 0, 0), rolled(float32(l.spread*hand)-float32(1.75*s.sway)).Mul(pitched(l.swing)))
		leg[1] = joint(leg[0], v(0, 0, -legBone), pitched(-l.bend))
		leg[2] = joint(leg[1], v(0, 0, -legBone), pitched((l.bend-l.swing)*0.6))
		leg[3] = joint(leg[2], v(0, 0.11, -0.05), geom.NoRotation)
		arm[0] = joint(f[chest], v(0.21*hand, 0, 0.365), rolled(a.spread*hand).Mul(pitched(a.swing)))
		arm[1] = joint(arm[0], v(0, 0, -armBone), rolled(a.wag*hand).Mul(pitched(a.bend)))
		arm[2] = joint(arm[1], v(0, 0, -armBone), geom.NoRotation)
	}
	rise := s.lift + ankle - min(f[leftLeg+2].Origin.Z, f[rightLeg+2].Origin.Z)
	for i := range f {
		f[i].Origin.Z += rise
		f[i] = geom.Frame{Origin: v(0, 0, s.topple/600), Rotation: pitched(s.topple)}.Mul(f[i])
	}
	return f
}

func ready(t float32) pose {
	breath := shape.Around(t).Y
	leg, arm := limb{swing: 2, spread: 3, bend: 4}, limb{swing: -2 + breath, spread: 9 + breath, wag: -5, bend: 16 + float32(2*breath)}
	return pose{legs: [2]limb{leg, leg}, arms: [2]limb{arm, arm}, lean: breath, nod: breath}
}

// idling is some breaths of standing about: the weight goes from foot to foot, and the head looks round.
func idling(t float32) pose {
	s, shift := ready(3*t), shape.Around(t).Y
	s.sway = float32(3.2 * shift)
	s.legs[0].bend += float32(12 * max(0, shift))
	s.legs[0].swing += float32(6 * max(0, shift))
	s.legs[1].bend += float32(12 * max(0, -shift))
	s.legs[1].swing += float32(6 * max(0, -shift))
	s.glance = float32(26*noise.Step(0.12, 0.06, geom.Abs(t-0.3))) - float32(20*noise.Step(0.1, 0.05, geom.Abs(t-0.72)))
	s.twist, s.arms[0].spread, s.arms[1].spread = s.glance/8, s.arms[0].spread-s.sway, s.arms[1].spread+s.sway
	return s
}

// gait is two paces, with the legs swinging reach degrees each way.
func gait(reach, knee, elbow, lean, bounce float32) func(float32) pose {
	return func(t float32) pose {
		s := pose{lean: lean, twist: reach * 0.16 * shape.Around(t).Y, lift: bounce * geom.Abs(shape.Around(t).Y)}
		for i := range 2 {
			phase := shape.Around(t + float32(float32(i)/2))
			// The knee bends most as the leg starts to come forward.
			s.legs[i] = limb{swing: float32(reach*phase.Y) + float32(knee*0.15), spread: 1, bend: 6 + float32(knee*max(0, shape.Around(t+float32(float32(i)/2)+0.07).X))}
			s.arms[i] = limb{swing: -reach * phase.Y * 0.9, spread: 9, bend: elbow - float32(elbow*0.25*phase.Y)}
		}
		return s
	}
}

func sidestep(t float32) pose {
	s, phase := ready(0), shape.Around(t)
	for i, rising := range [...]float32{max(0, -phase.Y), max(0, phase.Y)} {
		s.legs[i] = limb{swing: 2 + float32(14*rising), spread: 11 - float32(9*phase.X), bend: 4 + float32(30*rising)}
	}
	return s
}

func falling(t float32) pose {
	flail := float32(5 * shape.Around(t).Y)
	arm := limb{swing: 15, spread: 48 + flail, bend: 40}
	return pose{legs: [2]limb{{swing: 42, spread: 5, bend: 70}, {swing: -6, spread: 5, bend: 36}}, arms: [2]limb{arm, arm}, lean: 8, lift: 0.1}
}

func waving(t float32) pose {
	s := ready(0)
	s.arms[1], s.twist = limb{swing: 20, spread: 115, wag: 45 + float32(28*shape.Around(t*3.5).Y)}, -4
	return s
}

func bowing(float32) pose {
	s := ready(0)
	s.lean, s.nod = 58, 35
	s.arms = [2]limb{{swing: -25, spread: 28, bend: 15}, {swing: 35, spread: 4, bend: 30, wag: -80}}
	return s
}

// guarding is ready to fight, with the arms raised by the given swings.
func guarding(left, right float32) func(float32) pose {
	return func(t float32) pose {
		s := ready(t)
		s.legs, s.lean = [2]limb{{swing: 24, spread: 6, bend: 28}, {swing: -4, spread: 6, bend: 22}}, s.lean+8
		s.arms = [2]limb{{swing: left, spread: 10, bend: 80}, {swing: right, spread: 10, bend: 80}}
		return s
	}
}

// kneeling is on one knee, with the head bowed.
func kneeling(float32) pose {
	arm := limb{swing: 30, spread: 2, bend: 70, wag: -35}
	return pose{legs: [2]limb{{swing: 85, spread: 3, bend: 90}, {swing: 0, spread: 3, bend: 95}}, arms: [2]limb{arm, arm}, lean: 14, nod: 25}
}

// reaching has both arms raised to the sky.
func reaching(t float32) pose {
	s, arm := ready(0), limb{swing: 15, spread: 135 + float32(8*shape.Around(t*4).Y), bend: 10}
	s.arms, s.nod = [2]limb{arm, arm}, -25
	return s
}

// lying is flat on the back.
func lying() pose {
	s := ready(0)
	s.arms[0].spread, s.arms[1].spread, s.legs[1].spread, s.topple = 35, 60, 14, 90
	return s
}
