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
	stairway  = 1.7 // the width of a flight, and the length of its landings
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

// Cells returns how many cells the house has. The first is its doorway.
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
	plan := draft(s, b.rooms, len(b.rooms))

	near := &shape.Mesh{}
	var portals []uint16
	for _, r := range b.rooms {
		for _, o := range r.openings {
			if o.to == outdoors {
				portals = append(portals, uint16(len(portals)))
				near.Polygon(b.Hole, r.wall(o.normal).corners(o.rect, 0)...)
			}
		}
	}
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
	plastered, framed := lining{b.Boards, b.Plasters[h.Plaster], b.Boards}, lining{b.Flags, b.Timber, b.Timber}
	door := h.doorway()
	porch := b.add(v(door.left, 0, door.low), v(door.right, thickness, door.high), framed)
	porch.openings = []opening{{normal: north, rect: porch.wall(north).rect, to: outdoors}}

	back := h.Depth - thickness
	if h.Form != Cottage {
		back -= stairway + partition
	}
	chamber := func(floor int, lining lining) *room {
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
		return r
	}
	hall := chamber(0, plastered)
	b.parlour(hall, h.Form == Cottage)

	var lower, upper *room
	switch h.Form {
	case Cottage:
		return
	case Cellared:
		lower, upper = chamber(-1, lining{b.Flags, b.Rubble, b.Boards}), hall
		b.cellar(lower)
	case TwoStorey:
		lower, upper = hall, chamber(1, plastered)
		b.bedroom(upper)
	}
	well := b.add(v(hall.low.X, back+partition, lower.low.Z), v(hall.high.X, h.Depth-thickness, upper.high.Z), lower.lining)
	well.stairs(b.Boards, east, storey, stairway, 16)
	well.furnish(b.Torch, well.wall(south).against(well.middle().X, lower.low.Z+storey*0.6))
	for _, foot := range []geom.Vec3{v(hall.low.X+0.1, back, lower.low.Z), v(hall.high.X-0.1-model.DoorWidth, back, upper.low.Z)} {
		b.add(foot, foot.Add(v(model.DoorWidth, partition, model.DoorHeight)), lining{b.Boards, b.Timber, b.Timber})
	}
}

// glaze opens the windows of a storey that look into a room. The pane outside
// has no back, so that one sees out and not in.
func (b *builder) glaze(h House, floor int, r *room) {
	for _, normal := range compass {
		w := r.wall(normal.Neg())
		for _, outside := range h.windows(floor, normal) {
			hole := outside.mirrored()
			if hole.left < w.left+0.1 || hole.right > w.right-0.1 || normal == north && h.Form != Cottage {
				continue
			}
			r.openings = append(r.openings, opening{normal: w.normal, rect: hole, to: outdoors, glazed: true})
			w.picture(&r.fittings, b.Lattice, hole, 0.02)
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

// hearthY is how far behind the front of a house its hearth and chimney are.
const hearthY = 3.7

// parlour furnishes a ground floor, and keeps the ways between its doors clear.
func (b *builder) parlour(r *room, withBed bool) {
	z := r.low.Z
	r.furnish(b.Hearth, shape.Placed(r.high.X, hearthY, z, 270))
	r.furnish(b.Rug, shape.Placed(r.high.X-2.5, hearthY, z, 90))
	r.furnish(b.Bookcase, r.wall(south).against(r.middle().X+0.6, z))
	r.furnish(b.Barrel, shape.Placed(r.high.X-0.55, r.low.Y+0.55, z, 0))
	r.furnish(b.Table, shape.Placed(r.low.X+1.2, 2.9, z, 90))
	r.furnish(b.Bench, shape.Placed(r.low.X+0.3, 2.9, z, 90))
	// A wide room is an inn's, and has a row of tables.
	for x := r.low.X + 5.2; x < r.high.X-4.5; x += 3.6 {
		r.furnish(b.Table, shape.Placed(x, 3.4, z, 90))
		r.furnish(b.Bench, shape.Placed(x-0.9, 3.4, z, 90))
		r.furnish(b.Bench, shape.Placed(x+0.9, 3.4, z, 90))
	}
	if withBed {
		r.furnish(b.Bed, r.wall(south).against(r.low.X+0.8, z))
	} else {
		r.furnish(b.Banner, r.wall(south).against(r.middle().X-1.3, z))
	}
}

func (b *builder) bedroom(r *room) {
	z := r.low.Z
	for x := r.low.X + 0.9; x < r.high.X-4; x += 3.2 {
		r.furnish(b.Bed, r.wall(south).against(x, z))
		r.furnish(b.Chest, r.wall(south).against(x+1.5, z))
	}
	r.furnish(b.Table, shape.Placed(r.low.X+1.6, r.low.Y+0.8, z, 0))
	r.furnish(b.Rug, shape.Placed(r.middle().X, 2.4, z, 0))
	r.furnish(b.Bookcase, shape.Placed(r.high.X, hearthY-0.6, z, 270))
}

func (b *builder) cellar(r *room) {
	z := r.low.Z
	for i := range 4 {
		r.furnish(b.Barrel, shape.Placed(r.low.X+0.7+float32(0.95*float32(i)), r.low.Y+0.6, z, float32(70*i)))
	}
	r.furnish(b.Crate, shape.Placed(r.high.X-0.6, r.low.Y+0.6, z, 0))
	r.furnish(b.Crate, shape.Placed(r.high.X-1.7, r.low.Y+0.7, z, 15))
	r.furnish(b.Crate, shape.Placed(r.high.X-0.7, r.low.Y+0.6, z+0.9, 25))
	r.furnish(b.Chest, shape.Placed(r.high.X, r.low.Y+3.4, z, 270))
}
