package draw

import (
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/render/camera"
	"acdream/render/scene"
)

// Distances in metres.
const (
	// entryReach is how far away a room still shows through its door.
	entryReach = 300
	// stride is how far past a portal the eye may be while the frame still names
	// the cell before it: the frame's cell is true only at the end of the tick.
	stride = 2
	// hair is the least distance at which a portal is taken to be, so that it
	// still covers half the view when the eye is in its plane.
	hair = 0.002
)

// maxHops is how many portals the eye may pass in one tick. Some cells are 0.2 m thick.
const maxHops = 6

// portals is the state of the walks from cell to cell. A cell is seen through a
// window on the screen, which each portal on the way narrows.
type portals struct {
	seen     []seenRoom
	queue    []int32
	doorways []geom.Sphere // around the exits and entries in view
}

type seenRoom struct {
	block *Block
	room  int32
	layer Layer
}

func (b *Builder) room(cell id.Cell) (*Block, int32, bool) {
	block := b.store.byID[cell.Landblock()]
	if block == nil {
		return nil, 0, false
	}
	at, ok := block.find(cell)
	return block, at, ok
}

// lookAround finds the cells that are seen from the eye's own, and where the outdoors shows.
func (b *Builder) lookAround(frame *scene.Frame) {
	l := &b.list
	clear(b.seen)
	b.seen, b.doorways = b.seen[:0], b.doorways[:0]
	home, at, inside := b.locate(frame.Camera.Cell)
	if inside {
		l.Indoors = true
		b.stamp++
		b.reach(home, at, camera.Screen, Own)
		b.walk(home, Own)
		if !home.Sealed {
			l.Exits, l.Outdoors = b.openExits(0, true)
		}
		return
	}
	for _, near := range [...]id.Landblock{frame.Origin, frame.Camera.Cell.Landblock()} {
		if dungeon := b.store.byID[near]; dungeon != nil && dungeon.Sealed && len(dungeon.Cells) > 0 {
			l.Indoors, l.Cutaway = true, true
			for i := range dungeon.Cells {
				b.seen = append(b.seen, seenRoom{dungeon, int32(i), Own})
			}
			return
		}
	}
	l.Outdoors = camera.Screen
}

// locate returns the cell that holds the eye, which is the one that the frame
// names unless the eye is just across one of its portals.
func (b *Builder) locate(named id.Cell) (*Block, int32, bool) {
	home, at, inside := b.room(named)
	if !inside {
		home, at, inside = b.doorJustEntered(named.Landblock())
	}
	if !inside {
		return nil, 0, false
	}
	eye := home.offset.Neg()
	for hops := 0; hops < maxHops && !home.holds(at, eye); hops++ {
		cell, from := &home.Cells[at], at
		for i := range cell.Portals {
			if p := &cell.Portals[i]; across(p, eye, -1) {
				if p.To == 0 && !home.Sealed {
					return nil, 0, false
				}
				if next, ok := home.find(p.To); ok {
					at = next
					break
				}
			}
		}
		if at == from {
			break
		}
	}
	return home, at, true
}

// doorJustEntered returns the cell behind a door that an eye from outdoors has
// just come through. A building may reach over from the next landblock.
func (b *Builder) doorJustEntered(near id.Landblock) (*Block, int32, bool) {
	for _, block := range b.store.blocks {
		if block.ID != near && (block.Sealed || block.ID.Distance(near) > 1) {
			continue
		}
		eye := block.offset.Neg()
		for _, door := range block.doors {
			cell := &block.Cells[door]
			if eye.Sub(cell.Bounds.Center).Len() > cell.Bounds.Radius+stride {
				continue
			}
			for i := range cell.Portals {
				if p := &cell.Portals[i]; p.To == 0 && across(p, eye, 1) && block.indoors(door, eye) {
					return block, door, true
				}
			}
		}
	}
	return nil, 0, false
}

// holds reports whether a point is known to be in a cell.
func (b *Block) holds(room int32, p geom.Vec3) bool {
	return b.Collision != nil && b.Collision.Holds(b.Cells[room].ID, p)
}

// indoors keeps out a point that is beyond the far side of a thin cell or a wedge.
func (b *Block) indoors(near int32, p geom.Vec3) bool {
	if b.Collision == nil {
		bounds := b.Cells[near].Bounds
		return p.Sub(bounds.Center).Len() <= bounds.Radius
	}
	_, found := b.CellAt(p)
	return found
}

// across reports whether the eye is within a stride of a portal, square in front
// of its opening, on the cell's side (1) or the other (-1).
func across(p *landblock.Portal, eye geom.Vec3, side float32) bool {
	if d := p.Plane.Distance(eye) * side; d <= hair || d > stride || len(p.Polygon) < 3 {
		return false
	}
	var left, right bool
	last := p.Polygon[len(p.Polygon)-1]
	for _, next := range p.Polygon {
		turn := next.Sub(last).Cross(eye.Sub(last)).Dot(p.Plane.Normal)
		left, right, last = left || turn > 0, right || turn < 0, next
	}
	return left != right
}

// through returns the window that is left after looking through a portal from
// the cell's side (1) or the other (-1), and the offset to draw its polygon at.
func (b *Builder) through(block *Block, p *landblock.Portal, window rect, side float32) (rect, geom.Vec3) {
	offset := block.offset
	d := p.Plane.Distance(offset.Neg()) * side
	if d < -2*hair {
		return camera.Nowhere, offset
	}
	if d < hair {
		offset = offset.Sub(p.Plane.Normal.Scale((hair - d) * side))
	}
	return b.list.View.Cover(p.Polygon, offset).Intersect(window), offset
}

// reach widens the window on a cell, and queues the cell if that shows more of it.
func (b *Builder) reach(block *Block, at int32, window rect, layer Layer) {
	room := &block.rooms[at]
	if room.walked != b.stamp {
		room.walked, room.window = b.stamp, window
		b.seen = append(b.seen, seenRoom{block, at, layer})
	} else if wider := room.window.Union(window); wider != room.window {
		room.window = wider
	} else {
		return
	}
	if !room.queued {
		room.queued = true
		b.queue = append(b.queue, at)
	}
}

// walk empties the queue. It ends even where portals form loops, because windows
// only grow, and each edge of one is the edge of some portal.
func (b *Builder) walk(block *Block, layer Layer) {
	head := 0
	for head < len(b.queue) { // reach lengthens it
		at := b.queue[head]
		head++
		block.rooms[at].queued = false
		for i := range block.Cells[at].Portals {
			p := &block.Cells[at].Portals[i]
			if next, ok := block.find(p.To); ok {
				if window, _ := b.through(block, p, block.rooms[at].window, 1); !window.Empty() {
					b.reach(block, next, window, layer)
				}
			}
		}
	}
	b.queue = b.queue[:0]
}

// openExits adds the portals in view that lead outdoors from the cells seen[from:],
// and returns the part of the screen that they cover.
func (b *Builder) openExits(from int, doorways bool) (Span, rect) {
	first, all := int32(len(b.list.Openings)), camera.Nowhere
	for _, seen := range b.seen[from:] {
		cell := &seen.block.Cells[seen.room]
		for i := range cell.Portals {
			p := &cell.Portals[i]
			if p.To != 0 {
				continue
			}
			if window, offset := b.through(seen.block, p, seen.block.rooms[seen.room].window, 1); !window.Empty() {
				all = all.Union(window)
				b.open(p.Polygon, offset, doorways)
			}
		}
	}
	return Span{first, int32(len(b.list.Openings)) - first}, all
}

// lookIn finds the cells that are seen from outdoors.
func (b *Builder) lookIn() {
	l := &b.list
	b.stamp++
	own := len(b.seen)
	l.Entries.First = int32(len(l.Openings))
	for _, near := range b.inView {
		for _, door := range near.doors {
			cell := &near.Cells[door]
			center := cell.Bounds.Center.Add(near.offset)
			if center.Len() > entryReach || !b.outdoors.Sees(center, cell.Bounds.Radius) {
				continue
			}
			for i := range cell.Portals {
				p := &cell.Portals[i]
				// A door that the eye stands in is an exit, and cannot be an entry as well.
				if p.To != 0 || l.Indoors && p.Plane.Distance(near.offset.Neg()) >= -2*hair {
					continue
				}
				if window, offset := b.through(near.Block, p, l.Outdoors, -1); !window.Empty() {
					b.open(p.Polygon, offset, true)
					b.reach(near.Block, door, window, Entered)
				}
			}
		}
		b.walk(near.Block, Entered)
	}
	l.Entries.Count = int32(len(l.Openings)) - l.Entries.First
	l.Seals, _ = b.openExits(own, false)
}

func (b *Builder) open(polygon []geom.Vec3, offset geom.Vec3, doorway bool) {
	for i := 2; i < len(polygon); i++ {
		b.list.Openings = append(b.list.Openings, polygon[0].Add(offset), polygon[i-1].Add(offset), polygon[i].Add(offset))
	}
	if doorway {
		ball := ballAround(polygon)
		b.doorways = append(b.doorways, geom.Sphere{Center: ball.Center.Add(offset), Radius: ball.Radius})
	}
}

// atDoorway reports whether something outdoors may reach into a cell: it touches
// a doorway in view, or is next to an eye that is indoors.
func (b *Builder) atDoorway(ball geom.Sphere) bool {
	if b.list.Indoors && ball.Center.Len() < ball.Radius+stride {
		return true
	}
	for _, door := range b.doorways {
		if touch(ball, door) {
			return true
		}
	}
	return false
}

func touch(a, b geom.Sphere) bool {
	apart, reach := a.Center.Sub(b.Center), a.Radius+b.Radius
	return apart.Dot(apart) < reach*reach
}
