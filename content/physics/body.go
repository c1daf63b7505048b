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
	// deepestLift is how far, in metres, the terrain raises feet that are under it. It is
	// more than a step, since the water's depth changes abruptly, even on a slope.
	deepestLift = 1

	topSpeed    = 50       // metres a second; a server allows no more
	longestStep = 2        // seconds of a pause that are made up for
	longestTick = 1.0 / 20 // seconds of one stride
	maxPushes   = 10       // in one stride

	// A falling body that neither rises nor drops this far in this long is wedged. The top of a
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

// highestClimb is how many times its StepUp a body can ever climb.
const highestClimb = 1.5

// climb returns how high a body at some speed steps onto polygons, which is more than
// its StepUp. The game lifts it onto any floor that its lower sphere cuts into in one
// of 30 updates a second, so a runner gets onto a table that stops a walker.
func (s Size) climb(speed float32) float32 {
	short := max(0, s.Radius-speed/30)
	cut := s.Radius + geom.Sqrt(square(s.Radius)-square(short))
	return clamp(cut, s.StepUp, float32(s.StepUp*highestClimb))
}

// Body is something that walks, jumps and falls. Its origin is at its feet.
// The caller turns it, by setting Rotation.
type Body struct {
	place.Position
	Velocity geom.Vec3 // on the ground, as last wished
	OnGround bool
	Size     Size      // the zero Size is a human's
	Self     id.Object // the live object that is this body, if there is one
	// WalksOffLedges lets it fall from a floor without jumping. Players may not.
	WalksOffLedges bool
	// PassesCreatures lets it through them, and not through doors and the like.
	PassesCreatures bool
	// PassesDoors lets it through those too, as one who means to open them.
	PassesDoors bool
	// BarredBy lists the houses, of those that [Space.HousesNear] gives, that keep it out.
	BarredBy []id.Object
	// AtBarrier says that the last step ended against the barrier of one of those.
	AtBarrier bool

	fellTo  float32 // the height at which a fall last made headway
	stalled float32 // seconds since then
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
		q.walker, q.creatures, q.noDoors = true, !b.PassesCreatures, b.PassesDoors
		if !s.near.gather(b.Cell, q) {
			return
		}
		s.near.addBarriers(b.BarredBy)
		if b.OnGround && !b.wedged() {
			c = s.near.walk(b, c, size, tick)
		} else {
			c = s.near.fall(b, c, size, tick)
		}
		if to, ok := s.near.position(c, b.Rotation); ok {
			b.Position = to
		}
		b.AtBarrier = s.near.atBarrier(c)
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
	wide := box{raised(core.min, -size.StepDown), raised(core.max, float32(size.StepUp*highestClimb))}
	return query{core: core, wide: wide, self: self, objects: true}
}

// MoveTo puts the body somewhere, at rest and not yet on the ground.
func (b *Body) MoveTo(at place.Position) {
	*b = Body{Position: at, Size: b.Size, Self: b.Self, WalksOffLedges: b.WalksOffLedges}
}
