package build

import (
	"acdream/content/geom"
	"acdream/content/worldgen/model"
	"acdream/content/worldgen/shape"
	"acdream/content/worldgen/stock"
)

// Places in the [Dungeon]. The first two are in its first cell.
var (
	DungeonArrival = shape.Placed(40, 22, 0, 0)
	DungeonExit    = shape.Placed(40, 16.5, 0, 0)
	// DungeonHall is just inside the great hall, in the cell DungeonHallCell, and looks along it.
	DungeonHall = shape.Placed(40, 63, -4, 0)
)

// DungeonHallCell counts from the dungeon's first cell.
const DungeonHallCell = 1

// The rooms of dungeons are given by two corners of their floor, its height, and their own.

func (b *builder) vault(x0, y0, x1, y1, z, height float32) *room {
	r := b.add(v(x0, y0, z), v(x1, y1, z+height), lining{b.Flags, b.Crypt, b.Rubble})
	r.secluded = true
	return r
}

// passage adds a vault with a rib near each end, and a torch half-way along.
func (b *builder) passage(x0, y0, x1, y1, z, height float32) *room {
	r := b.vault(x0, y0, x1, y1, z, height)
	w := b.ribs(r)
	r.furnish(b.Torch, w.against(geom.Lerp(w.left, w.right, 0.5), z))
	r.furnish(b.Markers[0], geom.At(r.middle().Add(up)))
	return r
}

// ribs adds those of a passage, and returns one of its long walls.
func (b *builder) ribs(r *room) wall {
	normal := east
	if size := r.high.Sub(r.low); size.X > size.Y {
		normal = north
	}
	w, opposite := r.wall(normal), r.wall(normal.Neg())
	for _, u := range []float32{geom.Lerp(w.left, w.right, 0.2), geom.Lerp(w.left, w.right, 0.8)} {
		w.relief(&r.fittings, b.Stone, rect{u - 0.3, u + 0.3, w.low, w.high}, 0.2)
		opposite.relief(&r.fittings, b.Stone, rect{-u - 0.3, 0.3 - u, w.low, w.high}, 0.2)
		if r.uphill == (geom.Vec3{}) {
			w.relief(&r.fittings, b.Stone, rect{u - 0.28, u + 0.28, w.high - 0.45, w.high}, -w.offset-opposite.offset)
		}
	}
	return w
}

// ramp takes the floor out of a passage, and adds under it a wedge that falls by drop towards the north.
func (b *builder) ramp(over *room, drop float32) {
	r := b.vault(over.low.X, over.low.Y, over.high.X, over.high.Y, over.low.Z-drop, drop)
	r.uphill, r.secluded = south, over.secluded
	b.ribs(r)
}

// Dungeon makes a vault: a corridor and a ramp lead down to a pillared hall,
// with a crypt and a store to its sides, and a way round to a deeper shrine.
func Dungeon(s *stock.Stock, catalog *model.Catalog) Plan {
	b := &builder{Catalog: catalog}
	chamber, passage := b.vault, b.passage
	var ramps []*room
	entry := chamber(34, 14, 46, 28, 0, 5.5)
	hall := chamber(30, 60, 50, 90, -4, 7)
	entry.furnish(b.Arch, DungeonExit)
	entry.furnish(b.Brazier, shape.Placed(36, 25, 0, 0))
	entry.furnish(b.Brazier, shape.Placed(44, 25, 0, 0))
	passage(38, 28, 42, 38, 0, 4)
	ramps = append(ramps, passage(38, 38, 42, 50, 0, 4))
	passage(38, 50, 42, 60, -4, 4)

	for i := range 4 {
		y := 65 + float32(6.6*float32(i))
		hall.furnish(b.Pillar, shape.Placed(35, y, -4, 0))
		hall.furnish(b.Pillar, shape.Placed(45, y, -4, 0))
		hall.fittings.Box(b.Stone, v(30, y-0.45, 2.4), v(50, y+0.45, 3))
		hall.furnish(b.Banner, shape.Placed(30, y, -3, 90))
		hall.furnish(b.Banner, shape.Placed(50, y, -3, 270))
		hall.furnish(b.Brazier, shape.Placed(37+float32(6*float32(i%2)), 68.3+float32(13.2*float32(i/2)), -4, 0))
	}
	for i := range 9 {
		hall.furnish(b.Rug, shape.Placed(40, 63+float32(3*float32(i)), -4, 90))
	}

	b.hanging(hall, v(37, 78.2, 2.4))
	b.hanging(hall, v(43, 78.2, 2.4))

	passage(20, 73, 30, 77, -4, 4)
	crypt := chamber(6, 67, 20, 83, -4, 4.5)
	for i := range 6 {
		crypt.furnish(b.Tomb, shape.Placed(9+float32(4*float32(i/2)), 67+float32(16*float32(i%2)), -4, 180*float32(i%2)))
	}
	crypt.furnish(b.Brazier, shape.Placed(9, 75, -4, 0))

	passage(50, 73, 60, 77, -4, 4)
	store := chamber(60, 69, 72, 81, -4, 4)
	b.cellar(store)
	store.furnish(b.Torch, store.wall(west).against(-75, -4))
	passage(64, 81, 68, 92, -4, 4)
	ramps = append(ramps, passage(64, 92, 68, 104, -4, 4))
	passage(64, 104, 68, 112, -8, 4)
	chamber(64, 112, 68, 116, -8, 4)
	passage(48, 112, 64, 116, -8, 4)

	ramps = append(ramps, passage(38, 90, 42, 102, -4, 4))
	passage(38, 102, 42, 106, -8, 4)
	shrine := chamber(32, 106, 48, 122, -8, 7)
	shrine.furnish(b.Crystal, shape.Placed(40, 114, -8, 0))
	for i := range 4 {
		shrine.furnish(b.Pillar, shape.Placed(35+float32(10*float32(i%2)), 109+float32(10*float32(i/2)), -8, 0))
	}
	shrine.furnish(b.Chest, shrine.wall(south).against(40, -8))
	shrine.furnish(b.LightShaft, shape.Placed(40, 114, -1, 0))
	for _, over := range ramps {
		b.ramp(over, 4)
	}
	return b.draft(s, ownFrames, 8)
}

// Places in the [Mine]. Both are in its first cell.
var (
	MineArrival = shape.Placed(20, -52, 0, 0)
	MineExit    = shape.Placed(20, -57.5, 0, 0)
)

// Mine makes a small dungeon to lie under open land. Like most retail ones, it is south of its landblock.
func Mine(s *stock.Stock, catalog *model.Catalog) Plan {
	b := &builder{Catalog: catalog}
	entry := b.vault(14, -60, 26, -48, 0, 5.5)
	entry.furnish(b.Arch, MineExit)
	entry.furnish(b.Brazier, shape.Placed(16, -50, 0, 0))
	b.ramp(b.passage(18, -48, 22, -38, 0, 4), 4)
	seam := b.vault(12, -38, 28, -24, -4, 4)
	seam.furnish(b.Crystal, shape.Placed(15, -27, -4, 0))
	seam.furnish(b.Crystal, shape.Placed(25, -29, -4, 70))
	seam.furnish(b.Cart, shape.Placed(20, -27, -4, 60))
	for _, r := range b.rooms {
		r.lining = lining{b.Rubble, b.Rock, b.Rock}
	}
	return b.draft(s, ownFrames, len(b.rooms))
}
