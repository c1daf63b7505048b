package build

import (
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/worldgen/model"
	"acdream/content/worldgen/shape"
	"acdream/content/worldgen/stock"
)

// Sizes in metres.
const (
	// Sill is the height of a ground floor above the ground.
	Sill      = 0.08
	storey    = model.Storey
	headroom  = storey - partition
	thickness = 0.3 // of an outer wall
	partition = 0.2
	stairway  = model.StairWidth // and the length of the landing at its foot
	overhang  = 0.45
	bayWidth  = 2.2
)

// Form is what a house has besides its ground floor.
type Form uint8

// The forms. A house with stairs is at least 9 m wide and 8.5 m deep.
const (
	Cottage Form = iota
	Cellared
	TwoStorey
)

// House describes one house of a building. Its front is at y = 0, and faces -y.
type House struct {
	X, Width, Depth float32 // X is the middle of the front
	Form            Form
	Stone           bool // the ground floor is of stone, not timber-framed
	GableFront      bool
	// Plaster, Roof and Shutter index the model.Paints.
	Plaster, Roof, Shutter int
}

// bays returns the middles of the equal parts that a wall is framed in.
func bays(w wall) []float32 {
	middles := make([]float32, int((w.right-w.left)/bayWidth))
	for i := range middles {
		middles[i] = geom.Lerp(w.left, w.right, (float32(i)+0.5)/float32(len(middles)))
	}
	return middles
}

// extent returns the corners of the outside of a storey. An upper one juts out over the street.
func (h House) extent(floor int) (low, high geom.Vec3) {
	z := float32(storey * float32(floor))
	return v(h.X-float32(h.Width/2), -overhang*float32(floor), z), v(h.X+float32(h.Width/2), h.Depth, z+storey)
}

func (h House) face(floor int, normal geom.Vec3) wall {
	low, high := h.extent(floor)
	return wallOf(low, high, normal, false)
}

func (h House) floors() int {
	if h.Form == TwoStorey {
		return 2
	}
	return 1
}

func (h House) doorway() rect {
	x := bays(h.face(0, south))[1]
	return rect{x - model.DoorWidth/2, x + model.DoorWidth/2, Sill, Sill + model.DoorHeight}
}

// Door returns where the house's door stands. It opens inwards.
func (h House) Door() geom.Frame {
	door := h.doorway()
	return shape.Placed(geom.Lerp(door.left, door.right, 0.5), thickness/2, Sill, 0)
}

// Cells returns how many cells the house has. They are its doorway, its ground
// floor, any other floor, the stairwell, the way into that, and the hole over it.
func (h House) Cells() uint16 {
	if h.Form == Cottage {
		return 2
	}
	return 6
}

// windows returns those of one side of a storey. The east wall has the hearth,
// so its only window is in the first bay.
func (h House) windows(floor int, normal geom.Vec3) (list []rect) {
	w := h.face(floor, normal)
	for i, u := range bays(w) {
		switch {
		case normal == south && floor == 0 && i == 1, normal == east && i != 0, normal == west && i%2 == 0, normal == north && i%2 == 1:
			continue
		}
		list = append(list, rect{u - 0.52, u + 0.52, w.low + 1.1, w.low + 2.35})
	}
	return list
}

// builder holds a building while it is being made.
type builder struct {
	*model.Catalog
	// The shell is what is drawn at any distance, and trim what is added to it nearby.
	shell, trim shape.Mesh
	rooms       []*room
	chimneys    []geom.Vec3
}

// Building is a row of houses that is in stock.
type Building struct {
	Plan
	// Chimneys holds the top of each.
	Chimneys []geom.Vec3
}

// Houses makes a building of one or more houses.
func Houses(s *stock.Stock, catalog *model.Catalog, houses ...House) Building {
	b := &builder{Catalog: catalog}
	for _, h := range houses {
		b.exterior(h)
		b.interior(h)
	}
	plan := b.draft(s, sharedFrame, len(b.rooms))

	near, portals := b.exits()
	near.Put(&b.shell, geom.Vec3{})
	near.Put(&b.trim, geom.Vec3{})
	far := &shape.Mesh{Faces: b.shell.Faces}
	for _, h := range houses {
		h.face(0, south).picture(far, b.Boards, h.doorway(), 0)
	}
	plan.shell = id.Model(s.Graded(stock.Level{Mesh: near, Reach: 170, Portals: portals}, stock.Level{Mesh: far, Reach: 3000}).ID)
	return Building{plan, b.chimneys}
}

func (b *builder) add(low, high geom.Vec3, lining lining) *room {
	r := &room{low: low, high: high, lining: lining}
	b.rooms = append(b.rooms, r)
	return r
}

func (b *builder) interior(h House) {
	plastered := lining{b.Boards, b.Plasters[h.Plaster], b.Boards}
	door := h.doorway()
	porch := b.add(v(door.left, 0, door.low), v(door.right, thickness, door.high), lining{b.Flags, b.Timber, b.Timber})
	porch.openings = []opening{{normal: north, rect: porch.wall(north).rect, to: outdoors, outward: true}}

	// The stairs run along the back wall. They are walled off from the lower floor, and open to the upper one.
	back := h.Depth - thickness
	short := back - stairway - partition
	switch h.Form {
	case Cottage:
		b.parlour(b.chamber(h, 0, back, plastered), back, true)
	case Cellared:
		hall, cellar := b.chamber(h, 0, back, plastered), b.chamber(h, -1, short, lining{b.Flags, b.Rubble, b.Boards})
		cellar.secluded = true
		b.parlour(hall, short, false)
		b.cellar(cellar)
		b.stairs(cellar, hall)
	case TwoStorey:
		hall, upper := b.chamber(h, 0, short, plastered), b.chamber(h, 1, back, plastered)
		b.parlour(hall, short, false)
		b.bedroom(upper, short)
		b.stairs(hall, upper)
	}
}

// chamber adds the room of a storey, which reaches from the front of the house to back.
func (b *builder) chamber(h House, floor int, back float32, lining lining) *room {
	low, high := h.extent(max(0, floor))
	z := Sill + float32(storey*float32(floor))
	r := b.add(v(low.X+thickness, low.Y+thickness, z), v(high.X-thickness, back, z+headroom), lining)
	for _, x := range bays(r.wall(south)) {
		r.fittings.Box(b.Timber, v(x-0.11, r.low.Y, r.high.Z-0.2), v(x+0.11, r.high.Y, r.high.Z))
	}
	if floor >= 0 {
		b.glaze(h, floor, r)
		r.panelling = b.Shutters[h.Shutter]
	}
	lamps := 1 + int(h.Width/12)
	for i := range lamps {
		x := geom.Lerp(r.low.X, r.high.X, (float32(i)+0.5)/float32(lamps))
		r.furnish(b.Chandelier, shape.Placed(x, r.middle().Y, r.high.Z, 0))
	}
	b.mark(r)
	return r
}

// mark leaves markers of both kinds in a room, as the game's designers did.
func (b *builder) mark(r *room) {
	for i := range 3 {
		r.furnish(b.Markers[i%2], geom.At(r.middle().Add(v(float32(i-1), 0, 1))))
	}
}

// stairs joins two floors. As in retail houses, the flight is one static, which
// stands in the stairwell and reaches through a hole in the floor into the room above.
func (b *builder) stairs(lower, upper *room) {
	foot := v(lower.low.X+stairway, lower.high.Y+partition, lower.low.Z)
	well := b.add(v(lower.low.X, foot.Y, foot.Z), v(foot.X+model.StairLength, upper.high.Y, lower.high.Z), lower.lining)
	well.furnish(b.Stairs, geom.At(foot))
	well.furnish(b.Torch, well.wall(south).against(foot.X-0.6, foot.Z))

	framed, way := lining{b.Boards, b.Timber, b.Timber}, v(lower.low.X+0.1, lower.high.Y, foot.Z)
	b.add(way, way.Add(v(model.DoorWidth, partition, model.DoorHeight)), framed)

	// The hole's joists hang below it, so that the middle of its shape is not inside it.
	hole := b.add(v(foot.X, foot.Y, well.high.Z), v(well.high.X, well.high.Y, upper.low.Z), framed)
	for _, normal := range []geom.Vec3{north, south} {
		w := hole.wall(normal)
		w.relief(&hole.fittings, b.Timber, rect{w.left, w.right, w.low - 0.35, w.low}, 0.06)
	}
}

// glaze opens the windows of a storey that look into a room. The pane outside
// has no back, so that one sees out and not in.
func (b *builder) glaze(h House, floor int, r *room) {
	for _, normal := range compass {
		w := r.wall(normal.Neg())
		for _, outside := range h.windows(floor, normal) {
			hole := outside.mirrored()
			if hole.left < w.left+0.1 || hole.right > w.right-0.1 || normal == north && r.high.Y < h.Depth-stairway {
				continue
			}
			r.openings = append(r.openings, opening{normal: w.normal, rect: hole, to: outdoors, glazed: true})
			lattice := &shape.Mesh{}
			w.picture(lattice, b.Lattice, hole, 0.02)
			r.fittings.Put(lattice.Backed(b.Lattice), geom.Vec3{})
			b.frame(&r.fittings, w, hole, 0.1)
		}
	}
}

// frame sets timber round a window.
func (b *builder) frame(m *shape.Mesh, w wall, hole rect, out float32) {
	w.relief(m, b.Timber, rect{hole.left - 0.1, hole.left, hole.low, hole.high}, out)
	w.relief(m, b.Timber, rect{hole.right, hole.right + 0.1, hole.low, hole.high}, out)
	w.relief(m, b.Timber, rect{hole.left - 0.16, hole.right + 0.16, hole.high, hole.high + 0.14}, out+0.03)
	w.relief(m, b.Timber, rect{hole.left - 0.16, hole.right + 0.16, hole.low - 0.1, hole.low}, out+0.08)
}
