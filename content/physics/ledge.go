package physics

import (
	"math"

	"acdream/content/geom"
)

// A walker slides along a ledge as along a wall, and leaves it only by jumping.
// The game calls this EdgeSlide.

// overhang is how far, in radii, a walker's centre may be beyond the edge of its floor.
const overhang = 0.5

// foothold is the nearest floor that a walker could stand on.
type foothold struct {
	way    geom.Vec3 // level, from the walker's centre
	excess float32   // metres by which that is too far, if positive
}

// foothold looks among the floors within a step up or down. It fails if none is near.
func (n *surroundings) foothold(c capsule, size Size) (best foothold, found bool) {
	low, high := c.feet.Z-size.StepDown-hover, c.feet.Z+size.StepUp
	// A floor that lies deep beneath a steep face cannot be stepped down to.
	hidden := max(low, min(n.steepTop(c, high), c.feet.Z-size.StepUp))
	best.excess = c.radius
	consider := func(spot geom.Vec3, allowed float32) {
		way := flat(spot.Sub(c.feet))
		if excess := way.Len() - allowed; spot.Z >= hidden && spot.Z <= high && excess < best.excess {
			best, found = foothold{way, excess}, true
		}
	}
	// Terrain is met by the feet alone, so it allows no overhang.
	if spot, ok := n.gentleGround(c); ok {
		if spot.Z <= c.feet.Z+deepestLift {
			spot.Z = min(spot.Z, high)
		}
		consider(spot, 0)
		if found && best.way == (geom.Vec3{}) {
			return best, true
		}
	}
	for i := range n.obstacles {
		if spot, ok := n.obstacles[i].topNearest(c); ok {
			consider(spot, float32(c.radius*overhang))
		}
	}
	return best, found
}

// steepTop returns the height of the highest slope under the capsule's centre that
// is too steep to stand on, of those no higher than limit.
func (n *surroundings) steepTop(c capsule, limit float32) float32 {
	top := float32(-math.MaxFloat32)
	for i := range n.obstacles {
		if o := &n.obstacles[i]; o.kind == faceKind && o.face.normal.Z > 0.01 && o.face.normal.Z < walkable {
			if spot := o.face.under(c.feet); spot.Z <= limit && o.face.covers(spot) {
				top = max(top, spot.Z)
			}
		}
	}
	return top
}

// topNearest returns the spot of the obstacle's walkable top that is nearest the
// capsule's centre, seen from above.
func (o *obstacle) topNearest(c capsule) (geom.Vec3, bool) {
	switch {
	case o.kind == faceKind && o.face.normal.Z >= walkable:
		return o.face.nearestFromAbove(c.feet), true
	case o.kind == cylinderKind:
		b := o.cylinder
		spot := b.base.Add(capped(flat(c.feet.Sub(b.base)), b.radius+float32(b.round*overhang)))
		return raised(spot, b.height+b.round), true
	}
	return geom.Vec3{}, false
}

// gentleGround returns the nearest spot of terrain within a stride that is not too steep to stand on.
func (n *surroundings) gentleGround(c capsule) (nearest geom.Vec3, found bool) {
	height, normal, ok := n.terrain(c)
	if !ok || normal.Z >= walkable {
		return geom.V(c.feet.X, c.feet.Y, height), ok
	}
	least := c.radius
	// Eight spots around the feet find every triangle that meets at a corner.
	for _, way := range [...]geom.Vec3{{X: 2, Y: 1}, {X: 1, Y: 2}, {X: -1, Y: 2}, {X: -2, Y: 1}, {X: -2, Y: -1}, {X: -1, Y: -2}, {X: 1, Y: -2}, {X: 2, Y: -1}} {
		probe := c.feet.Add(way.Scale(c.radius / 2))
		square := n.landAt(probe)
		t := triangle{corners: square.block.terrain.Triangle(probe.X-square.offset.X, probe.Y-square.offset.Y)}
		for i := range t.corners {
			t.corners[i] = t.corners[i].Add(square.offset)
		}
		t.normal = t.corners[1].Sub(t.corners[0]).Cross(t.corners[2].Sub(t.corners[0])).Unit()
		if t.normal.Z < walkable {
			continue
		}
		spot := t.nearestFromAbove(c.feet)
		if distance := flat(spot.Sub(c.feet)).Len(); distance < least {
			spot.Z, _ = square.block.terrain.Footing(spot.X-square.offset.X, spot.Y-square.offset.Y)
			nearest, found, least = spot, true, distance
		}
	}
	return nearest, found
}
