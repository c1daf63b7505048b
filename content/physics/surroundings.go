package physics

import (
	"slices"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
)

// surroundings is what lies within one stride of a capsule, in the space of the
// capsule's landblock. Its buffers are used again for every stride.
type surroundings struct {
	space   *Space
	home    *Block `snapshot:"-"`
	query   query
	dungeon bool // whether the capsule is in one

	cells      []reachedCell `snapshot:"-"` // the capsule's own comes first
	wasOutside bool
	outdoors   bool         // whether the outdoors is within reach
	land       [9]neighbour `snapshot:"-"`
	solids     []solid      `snapshot:"-"`
	obstacles  []obstacle   `snapshot:"-"`
}

type reachedCell struct {
	*cell
	neighbour
}

// query says what to gather.
type query struct {
	core      box // where the capsule may go, short of stepping up or down
	wide      box // with that
	self      id.Object
	objects   bool // live objects that are not creatures
	creatures bool // among those
	noDoors   bool
	walker    bool // the landblocks that may not be entered
	afloat    bool // the top of the water is the ground, and not its bed
}

// gather starts from a cell, and reports whether there is such a cell to stand in.
func (n *surroundings) gather(from id.Cell, q query) bool {
	n.home, n.query = n.space.blocks[from.Landblock()], q
	n.cells, n.solids, n.obstacles = n.cells[:0], n.solids[:0], n.obstacles[:0]
	n.outdoors, n.wasOutside = false, !from.Interior()
	n.dungeon = n.home.InDungeon(from)
	switch {
	case n.home == nil:
		return false
	case n.wasOutside && !n.home.sealed:
		n.reachOutdoors()
	default:
		own := n.home.cell(from)
		if own == nil {
			return false
		}
		n.reachCell(own, neighbour{block: n.home})
	}
	for i := 0; i < len(n.cells); i++ { //nolint:intrange // the list grows as portals are followed
		n.followPortals(n.cells[i])
	}
	if !n.outdoors && !n.dungeon {
		n.addNeighboursStatics()
	}
	statics := len(n.solids)
	if q.objects {
		n.space.objects.visit(n.home.id, q.wide, n.addObject)
	}
	for i := range n.solids {
		// A live object can appear, or close, around a body.
		leaving := i >= statics && n.solids[i].contains(q.core.centre())
		n.obstacles = n.solids[i].appendObstacles(n.obstacles, q.wide, leaving)
	}
	return true
}

func (n *surroundings) reachCell(c *cell, in neighbour) {
	if slices.ContainsFunc(n.cells, func(r reachedCell) bool { return r.cell == c }) {
		return
	}
	n.cells = append(n.cells, reachedCell{c, in})
	n.addSolid(&c.walls, in.offset)
	for _, index := range c.furniture {
		n.addSolid(&in.block.solids[index], in.offset)
	}
}

func (n *surroundings) followPortals(from reachedCell) {
	core, wide := n.query.core.shift(from.offset.Neg()), n.query.wide.shift(from.offset.Neg())
	for _, next := range from.next {
		if next.meets(wide) {
			n.reachCell(next, from.neighbour)
		}
	}
	for _, e := range from.exits {
		if !n.outdoors && !n.home.sealed && e.bounds.overlaps(core) {
			n.reachOutdoors()
		}
	}
}

func (n *surroundings) reachOutdoors() {
	n.outdoors, n.land = true, n.space.neighbourhood(n.home.id)
	// One who is already at sea may wade to the shore.
	atSea := n.home.deepSea
	for _, square := range n.land {
		if square.block == nil || square.block.deepSea && !atSea {
			n.addFence(square.offset)
		}
		if square.block == nil {
			continue
		}
		for index := range square.block.outdoors.within(n.query.wide.shift(square.offset.Neg())) {
			n.addSolid(&square.block.solids[index], square.offset)
		}
		for index := range square.block.doorways.within(n.query.wide.shift(square.offset.Neg())) {
			n.reachCell(square.block.entered[index], square)
		}
	}
}

// addNeighboursStatics adds what stands in another landblock and reaches in through a doorway
// of this one. The cells list only the statics of their own landblock.
func (n *surroundings) addNeighboursStatics() {
	for _, square := range n.space.neighbourhood(n.home.id) {
		if square.block == nil || square.block == n.home {
			continue
		}
		for index := range square.block.outdoors.within(n.query.wide.shift(square.offset.Neg())) {
			if s := &square.block.solids[index]; !s.shell && n.home.doorways.meets(s.bounds.shift(square.offset)) {
				n.addSolid(s, square.offset)
			}
		}
	}
}

func (n *surroundings) addFence(corner geom.Vec3) {
	fence := column(corner, place.LandblockSide)
	if n.query.walker && fence.overlaps(n.query.wide) {
		n.obstacles = append(n.obstacles, obstacle{kind: fenceKind, fence: fence})
	}
}

func (n *surroundings) addSolid(s *solid, offset geom.Vec3) {
	if !s.bounds.shift(offset).overlaps(n.query.wide) {
		return
	}
	if s.key.key != 0 && n.query.objects && n.space.objects.statics[s.key] != nil {
		return // it is among the live objects
	}
	moved := *s
	moved.frame.Origin = s.frame.Origin.Add(offset)
	// Furniture that reaches through a portal is listed on both sides.
	if !slices.Contains(n.solids, moved) {
		n.solids = append(n.solids, moved)
	}
}

func (n *surroundings) addObject(o *liveObject) {
	if o.guid == n.query.self && !o.static || o.Creature && !n.query.creatures || o.Door && n.query.noDoors {
		return
	}
	// A dungeon overlaps its neighbours on the map, and the land, but has nothing to do with them.
	at := o.Position.Cell
	block := n.space.blocks[at.Landblock()]
	if block == nil || block.InDungeon(at) != n.dungeon || n.dungeon && block != n.home {
		return
	}
	n.solids = o.appendSolids(n.solids, o.Position.In(n.home.id))
}

// cellAt returns the reached cell that holds a point, or the zero cell for the
// outdoors. It fails for a point that has left the rooms other than by an exit.
func (n *surroundings) cellAt(p geom.Vec3) (id.Cell, bool) {
	if cell, ok := n.roomAt(p, onBoundary); ok {
		return cell, true
	}
	if n.wasOutside {
		return 0, true
	}
	for _, c := range n.cells {
		for _, e := range c.exits {
			if n.outdoors && e.plane.Distance(p.Sub(c.offset)) < 0 && e.bounds.shift(c.offset).overlaps(n.query.core) {
				return 0, true
			}
		}
	}
	return n.roomAt(p, widestSeam)
}

func (n *surroundings) roomAt(p geom.Vec3, slack float32) (id.Cell, bool) {
	for _, c := range n.cells {
		if c.holds(p.Sub(c.offset), slack) {
			return c.id, true
		}
	}
	return 0, false
}

// position names the spot where a capsule stands, unless it has no cell.
func (n *surroundings) position(c capsule, rotation geom.Quat) (place.Position, bool) {
	cell, ok := n.cellAt(c.low())
	frame := geom.Frame{Origin: c.feet, Rotation: rotation}
	if cell == 0 {
		return place.Outdoors(n.home.id, frame), ok
	}
	frame.Origin = frame.Origin.Add(place.Offset(cell.Landblock(), n.home.id))
	return place.Position{Cell: cell, Frame: frame}, ok
}

// terrain returns the ground under a capsule, which in water is the bed. Indoors
// there is none, which is how a cellar can lie beneath it.
func (n *surroundings) terrain(c capsule) (height float32, normal geom.Vec3, ok bool) {
	if cell, found := n.cellAt(c.low()); cell != 0 || !found {
		return 0, geom.Vec3{}, false
	}
	square := n.landAt(c.feet)
	patch, p := square.block.terrain, c.feet.Sub(square.offset)
	if n.query.afloat {
		height, normal = patch.Ground(p.X, p.Y)
	} else {
		height, normal = patch.Footing(p.X, p.Y)
	}
	return height, normal, true
}

// landAt returns the landblock under a point, or the capsule's own if that one is not loaded.
func (n *surroundings) landAt(p geom.Vec3) neighbour {
	index := func(metres float32) int { return int(clamp(geom.Floor(metres/place.LandblockSide), -1, 1)) + 1 }
	if square := n.land[index(p.X)*3+index(p.Y)]; square.block != nil {
		return square
	}
	return neighbour{block: n.home}
}

// floor returns the height at which the capsule would stand on the highest floor
// that is at most how.rise above its feet and how.drop below them. A floor touched
// more than a step above the feet is out of reach.
func (n *surroundings) floor(c capsule, how stepping) (feet float32, found bool) {
	feet = c.feet.Z - how.drop
	if height, normal, ok := n.terrain(c); ok && normal.Z >= walkable {
		if z := height + hover; z >= feet && z <= c.feet.Z+max(how.rise, deepestLift) {
			feet, found = z, true
		}
	}
	for i := range n.obstacles {
		o, step := &n.obstacles[i], how.StepUp
		if o.kind == faceKind {
			step = max(step, how.climb)
		}
		s, ok := o.rest(c, c.feet.Z+step)
		if z := s.feet + hover; ok && z >= feet && z <= c.feet.Z+how.rise && s.touch <= c.feet.Z+step {
			feet, found = z, true
		}
	}
	if !found {
		return c.feet.Z, false
	}
	return feet, true
}

// deepest returns the capsule's worst contact. Whatever the capsule overlapped
// at start counts only by how much deeper it is now.
func (n *surroundings) deepest(c capsule, start *capsule) (worst contact, found bool) {
	if height, normal, ok := n.terrain(c); ok && height-c.feet.Z > tolerance {
		worst, found = contact{normal, float32((height - c.feet.Z) * normal.Z)}, true
	}
	for i := range n.obstacles {
		o := &n.obstacles[i]
		hit := o.touch(c)
		if hit.depth <= tolerance {
			continue
		}
		if start != nil {
			if o.letsOut(*start) {
				continue
			}
			hit.depth -= max(0, o.touch(*start).depth)
		}
		if hit.depth > worst.depth {
			worst, found = hit, true
		}
	}
	return worst, found
}

// passable reports whether a capsule that is clear at both ends of a stride has
// gone through nothing on the way, and still has a cell.
func (n *surroundings) passable(from, to capsule) bool {
	for i := range n.obstacles {
		o := &n.obstacles[i]
		if o.kind == faceKind && (o.face.crossed(from.low(), to.low()) || o.face.crossed(to.low(), from.low()) && !o.letsOut(from)) {
			return false
		}
	}
	_, ok := n.cellAt(to.low())
	return ok
}
