package physics

import "acdream/content/geom"

// stepping is how one try at a stride may follow the floor, in metres.
type stepping struct {
	Size
	rise, drop float32
	climb      float32 // in place of StepUp on polygons, if it is more
	edgeSlide  bool    // it must end on a floor
}

// standing returns how a body at rest finds its floor.
func (s Size) standing() stepping { return stepping{Size: s, rise: s.StepUp, drop: s.StepDown} }

// walk takes one stride on the ground.
func (n *surroundings) walk(b *Body, from capsule, size Size, seconds float32) capsule {
	b.Velocity.Z, b.stalled = 0, 0
	goal := from.feet.Add(n.againstSlope(from, b.Velocity.Scale(seconds)))
	// One whose floor has gone has no edge to keep to.
	_, edgeSlide := n.foothold(from, size)
	edgeSlide = edgeSlide && !b.WalksOffLedges
	climb := size.climb(b.Velocity.Len())
	// Under a low ceiling a step is a wall, and a drop past a steep face is a ledge.
	for _, try := range [...]struct{ rise, drop float32 }{{climb, size.StepDown}, {hover, size.StepDown}, {hover, hover}} {
		if to, standing, ok := n.stride(from, goal, stepping{size, try.rise, try.drop, climb, edgeSlide}); ok {
			b.OnGround = standing
			return to
		}
	}
	_, b.OnGround = n.floor(from, size.standing())
	return from
}

// againstSlope shortens a level stride that leads uphill. The game keeps only the part
// of it that lies along the floor, but leaves one that leads downhill as long as it is.
func (n *surroundings) againstSlope(c capsule, stride geom.Vec3) geom.Vec3 {
	normal := n.floorNormal(c)
	return flat(stride.Sub(normal.Scale(min(0, stride.Dot(normal)))))
}

// floorNormal returns that of the polygon or the terrain on which the capsule stands, or zero.
func (n *surroundings) floorNormal(c capsule) geom.Vec3 {
	carries := func(feet float32) bool { return geom.Abs(feet+hover-c.feet.Z) <= hover }
	for i := range n.obstacles {
		if o := &n.obstacles[i]; o.kind == faceKind {
			if s, ok := o.rest(c, 0); ok && carries(s.feet) {
				return o.face.normal
			}
		}
	}
	if height, normal, ok := n.terrain(c); ok && carries(height) {
		return normal
	}
	return geom.Vec3{}
}

// stride looks for a clear spot near goal, seating the capsule anew after each
// level push. Where there is no floor the capsule keeps its height.
func (n *surroundings) stride(from capsule, goal geom.Vec3, how stepping) (to capsule, standing, ok bool) {
	var last geom.Vec3
	for range maxPushes {
		var hit contact
		to, standing, hit, ok = n.place(from, goal, how)
		if !ok {
			break
		}
		if hit == (contact{}) {
			return to, standing, (standing || !how.edgeSlide) && n.passable(from, to)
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

// place seats the capsule at goal, and returns what pushes it from there: a ledge,
// a cliff or something solid. It fails where a walker that needs a floor has none near.
func (n *surroundings) place(from capsule, goal geom.Vec3, how stepping) (to capsule, standing bool, hit contact, ok bool) {
	to = from.at(goal)
	var hold foothold
	if how.edgeSlide {
		hold, ok = n.foothold(to, how.Size)
		if !ok || hold.excess > 0 {
			return to, false, contact{hold.way.Unit(), hold.excess}, ok
		}
	}
	feet, standing := n.floor(to, how)
	if hold.way != (geom.Vec3{}) {
		// A round foot would sink as it hangs over the edge.
		if onEdge, found := n.floor(to.at(goal.Add(hold.way)), how); found && standing {
			feet = max(feet, onEdge)
		}
	}
	to.feet.Z = feet
	if !standing {
		if way, found := n.footOfCliff(from, to); found {
			return to, false, contact{way.Unit(), way.Len()}, true
		}
	}
	hit, _ = n.deepest(to, &from)
	return to, standing, hit, true
}

// footOfCliff returns the way to the nearest gentle ground, if a stride has run up
// into terrain that is too steep. Terrain is met by the feet alone, so a push that
// only cleared them would leave them on the cliff.
func (n *surroundings) footOfCliff(from, to capsule) (geom.Vec3, bool) {
	height, normal, ok := n.terrain(to)
	if !ok || normal.Z >= walkable || height < to.feet.Z-to.radius || normal.Dot(to.feet.Sub(from.feet)) >= 0 {
		return geom.Vec3{}, false
	}
	foot, ok := n.gentleGround(to)
	return flat(foot.Sub(to.feet)), ok
}
