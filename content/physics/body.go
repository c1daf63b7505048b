package physics

import (
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
)

// Gravity is the game's, in metres a second squared.
const Gravity = 9.8

const (
	walkable   = 0.6641741 // the least z of the normal of a floor: a slope of 48.4°
	hover      = 0.005     // metres by which the game keeps feet above the floor
	tolerance  = 0.001     // metres of overlap that do not count
	onBoundary = 0.0002    // metres outside a cell that the game counts as inside
	widestSeam = 0.05      // metres by which two rooms may fail to meet

	topSpeed    = 50       // metres a second; a server allows no more
	longestStep = 2        // seconds of a pause that are made up for
	longestTick = 1.0 / 20 // seconds of one stride
	maxPushes   = 10       // in one stride

	// A falling body that stays this close for this long is wedged. The top of a
	// jump takes less time.
	wedgeMetres, wedgeSeconds = 0.03, 0.35
)

// Size is how much room a body takes and what it can climb, in metres.
type Size struct{ Radius, Height, StepUp, StepDown float32 }

// Human returns the size of the game's human.
func Human() Size { return Size{Radius: 0.48, Height: 1.835, StepUp: 0.6, StepDown: 1.5} }

// usable returns the nearest size that can be stepped.
func (s Size) usable() Size {
	if s.Radius <= 0 || !geom.Finite(s.Radius+s.Height+s.StepUp+s.StepDown) {
		return Human()
	}
	r := clamp(s.Radius, 0.05, 10)
	// A round foot touches a ramp up to its own radius above the ground.
	return Size{r, clamp(s.Height, 2*r, 40), clamp(s.StepUp, r, 20), clamp(s.StepDown, r, 20)}
}

// Body is something that walks, jumps and falls. Its origin is at its feet.
// The caller turns it, by setting Rotation.
type Body struct {
	place.Position
	Velocity geom.Vec3 // on the ground, as last wished
	OnGround bool
	Size     Size      // the zero Size is a human's
	Self     id.Object // the live object that is this body, if there is one

	fellTo  geom.Vec3 // where a fall last made headway
	stalled float32   // seconds since then
}

// wedged reports whether the body is caught between slopes too steep to stand
// on. It then counts as on the ground, so that it can walk or jump out.
func (b *Body) wedged() bool { return b.stalled >= wedgeSeconds }

// Step advances a body by some seconds. On the ground it moves at the level
// velocity wish, and if jump is positive leaves the ground at that upward speed.
// In the air it cannot steer. A body whose landblock is not loaded stays put.
func (s *Space) Step(b *Body, wish geom.Vec3, jump, seconds float32) {
	if !sane(b.Frame) || !geom.Finite(seconds) || !s.Has(b.Cell.Landblock()) {
		return
	}
	size := b.Size.usable()
	if b.OnGround && jump > 0 && seconds > 0 {
		b.Velocity, b.OnGround, b.stalled = raised(flat(wish), jump), false, 0
	}
	for left := min(seconds, longestStep); left > 1e-6; {
		if b.OnGround {
			b.Velocity.X, b.Velocity.Y = wish.X, wish.Y
		}
		b.Velocity = capped(b.Velocity, topSpeed)
		speed := b.Velocity.Len() + Gravity*longestTick
		tick := min(left, longestTick, size.Radius/2/speed)
		left -= tick

		c := capsule{b.Origin, size.Radius, size.Height}
		q := strideQuery(c, size, b.Self)
		if q.walker = true; !s.near.gather(b.Cell, q) {
			return
		}
		if b.OnGround && !b.wedged() {
			c = s.near.walk(b, c, size, tick)
		} else {
			c = s.near.fall(b, c, size, tick)
		}
		if to, ok := s.near.position(c, b.Rotation); ok {
			b.Position = to
		}
	}
}

// capped shortens v to a length. What is not a number becomes zero.
func capped(v geom.Vec3, most float32) geom.Vec3 {
	switch length := v.Len(); {
	case !geom.Finite(length):
		return geom.Vec3{}
	case length > most:
		return v.Scale(most / length)
	}
	return v
}

// wayOut returns the move that gains a metre along normal. In a sharp crease it
// follows the face that pushed last, or the two would push to and fro for ever.
func wayOut(normal, last geom.Vec3) geom.Vec3 {
	against := normal.Dot(last)
	if against >= 0 || against < -0.999 {
		return normal
	}
	return normal.Sub(last.Scale(against)).Scale(1 / (1 - square(against)))
}

// strideReach is how far, in radii, a stride and its pushes may take a capsule.
const strideReach = 0.75

func strideQuery(c capsule, size Size, self id.Object) query {
	core := c.bounds().grow(float32(c.radius * strideReach))
	wide := box{raised(core.min, -size.StepDown), raised(core.max, size.StepUp)}
	return query{core: core, wide: wide, self: self, objects: true}
}

// walk takes one stride on the ground.
func (n *surroundings) walk(b *Body, from capsule, size Size, seconds float32) capsule {
	b.Velocity.Z, b.fellTo, b.stalled = 0, from.feet, 0
	goal := from.feet.Add(b.Velocity.Scale(seconds))
	// Under a low ceiling a step is a wall, and a drop past a steep face is a fall.
	for _, try := range [...]struct{ rise, drop float32 }{{size.StepUp, size.StepDown}, {hover, size.StepDown}, {hover, hover}} {
		if to, standing, ok := n.stride(from, goal, size.StepUp, try.rise, try.drop); ok {
			b.OnGround = standing
			return to
		}
	}
	_, b.OnGround = n.floor(from, size.StepUp, size.StepUp, size.StepDown)
	return from
}

// stride looks for a clear spot near goal, seating the capsule anew after each
// level push. Where there is no floor the capsule keeps its height.
func (n *surroundings) stride(from capsule, goal geom.Vec3, stepUp, rise, drop float32) (to capsule, standing, ok bool) {
	var last geom.Vec3
	for range maxPushes {
		to = from.at(goal)
		to.feet.Z, standing = n.floor(to, stepUp, rise, drop)
		if !standing {
			if foot, ok := n.footOfCliff(from, to); ok {
				goal = foot
				continue
			}
		}
		hit, found := n.deepest(to, &from)
		if !found {
			return to, standing, n.passable(from, to)
		}
		level := flat(hit.normal).Len()
		if level < 0.05 {
			break
		}
		out := flat(hit.normal).Unit()
		goal, last = goal.Add(capped(wayOut(out, last).Scale((hit.depth+tolerance)/level), from.radius/2)), out
		if goal.Sub(from.feet).Len() > from.radius*strideReach {
			break
		}
	}
	return from, false, false
}

// footOfCliff returns the nearest gentle ground downhill, if a stride has run into
// terrain that is too steep. Terrain is met by the feet alone, so a push that only
// cleared them would leave them on the cliff.
func (n *surroundings) footOfCliff(from, to capsule) (geom.Vec3, bool) {
	height, normal, ok := n.terrain(to)
	if !ok || normal.Z >= walkable || height < to.feet.Z-to.radius || normal.Dot(to.feet.Sub(from.feet)) >= 0 {
		return geom.Vec3{}, false
	}
	gentle := func(p geom.Vec3) bool {
		_, normal, ok := n.terrain(to.at(p))
		return ok && normal.Z >= walkable
	}
	way := flat(normal).Unit().Scale(to.radius / 2)
	foot := to.feet.Add(way)
	if !gentle(foot) {
		return geom.Vec3{}, false
	}
	for range 8 {
		if way = way.Scale(0.5); gentle(foot.Sub(way)) {
			foot = foot.Sub(way)
		}
	}
	return foot, foot.Sub(from.feet).Len() <= from.radius*strideReach
}

// fall takes one stride through the air.
func (n *surroundings) fall(b *Body, from capsule, size Size, seconds float32) capsule {
	gain := float32(Gravity * seconds)
	goal := from.feet.Add(raised(b.Velocity, -float32(gain/2)).Scale(seconds))
	b.Velocity.Z -= gain
	sinking := b.Velocity.Z <= 0

	to, ok := n.slide(from, goal, &b.Velocity)
	if !ok {
		// Caught in a corner, it may still rise or drop.
		b.Velocity.X, b.Velocity.Y = 0, 0
		if to, ok = n.slide(from, geom.V(from.feet.X, from.feet.Y, goal.Z), &b.Velocity); !ok {
			b.Velocity.Z = 0
		}
	}
	if sinking {
		const landing = 4 * hover
		if landed, standing, ok := n.stride(to, to.feet, size.StepUp, landing, landing); ok && standing {
			b.Velocity.Z, b.OnGround, b.stalled = 0, true, 0
			return landed
		}
	}
	b.stalled = min(b.stalled+seconds, wedgeSeconds)
	if to.feet.Sub(b.fellTo).Len() > wedgeMetres {
		b.fellTo, b.stalled = to.feet, 0
	}
	b.OnGround = b.wedged()
	return to
}

// slide pushes the capsule from goal until it is clear, and takes from velocity
// whatever runs into the things that it meets.
func (n *surroundings) slide(from capsule, goal geom.Vec3, velocity *geom.Vec3) (capsule, bool) {
	var last geom.Vec3
	for range maxPushes {
		to := from.at(goal)
		hit, found := n.deepest(to, &from)
		if !found {
			if n.passable(from, to) {
				return to, true
			}
			break
		}
		way := wayOut(hit.normal, last)
		*velocity = capped(velocity.Sub(way.Scale(min(0, velocity.Dot(hit.normal)))), velocity.Len())
		goal, last = goal.Add(capped(way.Scale(hit.depth+tolerance), from.radius/2)), hit.normal
		if goal.Sub(from.feet).Len() > from.radius*strideReach {
			break
		}
	}
	return from, false
}
