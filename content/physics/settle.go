package physics

import (
	"math"

	"acdream/content/geom"
	"acdream/content/place"
)

// Settle readies a body that was put somewhere rather than walking there. It
// finds its cell, lifts it out of the ground, moves it to the nearest clear spot
// if it is in something solid, and stands it on a floor within a step. It
// reports false, and leaves the body where it is, if the landblock is not loaded
// or there is no clear spot within some 25 m. Creatures and the edge of what is
// loaded do not move it, since it can walk away from them.
func (s *Space) Settle(b *Body) bool {
	home := s.blocks[b.Cell.Landblock()]
	if home == nil || !sane(b.Frame) {
		return false
	}
	size := b.Size.usable()
	start := s.locate(b.Position, size.Radius)
	if c := home.cell(start.Cell); home.InDungeon(start.Cell) && (c == nil || !c.holds(raised(start.Origin, size.Radius), widestSeam)) {
		var ok bool
		start.Cell, start.Origin, ok = home.floorNearest(start.Origin)
		if !ok {
			return false
		}
	}
	// The first search does not go through an outer wall.
	for _, anySide := range [...]bool{false, true} {
		for ring := range settleRings {
			if !anySide && ring > settleRings/2 {
				break
			}
			spokes := max(1, min(24, 8*ring))
			for spoke := range spokes {
				spot := start
				spot.Origin = start.Origin.Add(ringOffset(ring, float32(spoke)/float32(spokes)))
				if settled, ok := s.stand(*b, spot, size); ok && (anySide || settled.Cell.Interior() == start.Cell.Interior()) {
					*b = settled
					return true
				}
			}
		}
	}
	return false
}

const settleRings = 24

// ringOffset spreads spots on rings that lie ever farther apart.
func ringOffset(ring int, turn float32) geom.Vec3 {
	sin, cos := geom.Sincos(2 * math.Pi * turn)
	return geom.V(sin, cos, 0).Scale(float32(ring*(ring+2)) / 24)
}

// stand tries the body at one spot.
func (s *Space) stand(b Body, spot place.Position, size Size) (Body, bool) {
	spot = s.aboveGround(s.locate(spot, size.Radius), size.Radius)
	c := capsule{spot.Origin, size.Radius, size.Height}
	if !s.near.gather(spot.Cell, strideQuery(c, size, b.Self)) {
		return b, false
	}
	var standing bool
	// From a sloping floor a round foot must rise a little even if the spot is on it.
	c.feet.Z, standing = s.near.floor(c, size.standing())
	at, ok := s.near.position(c, b.Rotation)
	if !ok || s.near.blocked(c) {
		return b, false
	}
	if room := s.blocks[spot.Cell.Landblock()].cell(spot.Cell); room != nil && room.beneathFloor(c.low()) {
		return b, false
	}
	b.MoveTo(at)
	b.OnGround = standing
	return b, true
}

// beneathFloor reports whether the first thing above a point is the back of one of
// the cell's own floors, as in the hollow under a ramp.
func (c *cell) beneathFloor(p geom.Vec3) (beneath bool) {
	nearest := float32(math.MaxFloat32)
	for _, t := range c.room.walls.triangles {
		t = c.walls.place(t)
		if geom.Abs(t.normal.Z) < 0.1 {
			continue
		}
		if rise := -t.ahead(p) / t.normal.Z; rise > 0 && rise <= nearest+tolerance && t.covers(raised(p, rise)) {
			// Where a floor and its underside coincide, the underside is what is seen.
			beneath, nearest = t.normal.Z > 0 && (beneath || rise < nearest-tolerance), rise
		}
	}
	return beneath
}

// aboveGround lifts an outdoor position that is under the terrain onto it.
func (s *Space) aboveGround(p place.Position, lift float32) place.Position {
	block := s.blocks[p.Cell.Landblock()]
	if block == nil || p.Cell.Interior() {
		return p
	}
	if height, _ := block.terrain.Footing(p.Origin.X, p.Origin.Y); p.Origin.Z < height {
		p.Origin.Z = height + hover
		return s.locate(p, lift)
	}
	return p
}

// blocked reports whether a capsule overlaps something or lies within it.
func (n *surroundings) blocked(c capsule) bool {
	if hit, found := n.deepest(c, nil); found && hit.depth > 2*tolerance {
		return true
	}
	cell, ok := n.cellAt(c.low())
	for i := range n.solids {
		// The rooms of a building lie within what its shell calls solid.
		if s := &n.solids[i]; (cell == 0 || !s.shell) && s.contains(c.low()) {
			return true
		}
	}
	return !ok
}

// Stuck reports whether a body is in something solid other than a creature, under
// the terrain, or outside the room that its cell names. It is false where nothing
// is loaded.
func (s *Space) Stuck(b *Body) bool {
	size := b.Size.usable()
	c := capsule{b.Origin, size.Radius, size.Height}
	if !s.Has(b.Cell.Landblock()) {
		return false
	}
	// As in the game, what juts in from outdoors through a wall counts only for a
	// body that touches a door or a window.
	q := strideQuery(c, size, b.Self)
	q.core = c.bounds()
	return !sane(b.Frame) || !s.near.gather(b.Cell, q) || s.near.blocked(c)
}

// Ground stands a position on the highest floor within reach metres above or
// below it, and finds its cell. It is the cheap way to move another creature,
// since it minds neither walls nor live objects. With no floor in reach, the
// position keeps its height and Ground reports false. Outdoors, a position that
// is under the terrain comes up from any depth.
func (s *Space) Ground(p place.Position, reach float32) (place.Position, bool) {
	const footRadius = 0.05
	lift := Human().Radius
	p = s.locate(p, lift)
	if !sane(p.Frame) {
		return p, false
	}
	foot := capsule{p.Origin, footRadius, 2 * footRadius}
	area := box{raised(p.Origin, -reach), raised(p.Origin, reach)}.grow(2 * footRadius)
	if !s.near.gather(p.Cell, query{core: area, wide: area}) {
		return p, false
	}
	feet, found := s.near.floor(foot, stepping{Size: Size{StepUp: reach + footRadius}, rise: reach, drop: reach})
	// A creature stands on terrain of any slope, if the server puts it there.
	if height, _, ok := s.near.terrain(foot); ok && !p.Cell.Interior() && p.Origin.Z-height <= reach && (!found || height > feet) {
		feet, found = height+hover, true
	}
	p.Origin.Z = feet
	return p, found
}
