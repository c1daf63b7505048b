package physics

import "acdream/content/geom"

// fall takes one stride through the air.
func (n *surroundings) fall(b *Body, from capsule, size Size, seconds float32) capsule {
	if b.stalled == 0 {
		b.fellTo = from.feet.Z
	}
	gain := float32(Gravity * seconds)
	goal := from.feet.Add(raised(b.Velocity, -float32(gain/2)).Scale(seconds))
	b.Velocity.Z -= gain
	sinking := b.Velocity.Z <= 0

	to, ok := n.slide(from, goal, &b.Velocity)
	if !ok {
		// Caught in a corner, it may still rise or drop.
		b.Velocity.X, b.Velocity.Y = 0, 0
		to, ok = n.slide(from, geom.V(from.feet.X, from.feet.Y, goal.Z), &b.Velocity)
		if !ok {
			b.Velocity.Z = 0
		}
	}
	if sinking {
		const landing = 4 * hover
		if landed, standing, ok := n.stride(to, to.feet, stepping{Size: size, rise: landing, drop: landing}); ok && standing {
			b.Velocity.Z, b.OnGround, b.stalled = 0, true, 0
			return landed
		}
	}
	b.stalled = min(b.stalled+seconds, wedgeSeconds)
	if b.Velocity.Z > wedgeMetres/wedgeSeconds || to.feet.Z < b.fellTo-wedgeMetres {
		b.stalled = 0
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
