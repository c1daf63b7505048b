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

// Dungeon makes a vault: a corridor and a ramp lead down to a pillared hall,
// with a crypt and a store to its sides, and a way round to a deeper shrine.
func Dungeon(s *stock.Stock, catalog *model.Catalog) Plan {
	b := &builder{Catalog: catalog}
	stone := lining{b.Flags, b.Crypt, b.Rubble}
	chamber := func(x0, y0, x1, y1, z, height float32) *room { return b.add(v(x0, y0, z), v(x1, y1, z+height), stone) }
	// A passage has a rib every few metres, and a torch half-way along.
	passage := func(x0, y0, x1, y1, z, height float32) *room {
		r := chamber(x0, y0, x1, y1, z, height)
		normal := east
		if x1-x0 > y1-y0 {
			normal = north
		}
		w, opposite := r.wall(normal), r.wall(normal.Neg())
		for _, u := range []float32{geom.Lerp(w.left, w.right, 0.2), geom.Lerp(w.left, w.right, 0.8)} {
			w.relief(&r.fittings, b.Stone, rect{u - 0.3, u + 0.3, w.low, w.high}, 0.2)
			opposite.relief(&r.fittings, b.Stone, rect{-u - 0.3, 0.3 - u, w.low, w.high}, 0.2)
			w.relief(&r.fittings, b.Stone, rect{u - 0.28, u + 0.28, w.high - 0.45, w.high}, -w.offset-opposite.offset)
		}
		r.furnish(b.Torch, w.against(geom.Lerp(w.left, w.right, 0.5), z+float32((height-4)/2)))
		return r
	}
	ramp := func(x0, y0, x1, y1, z float32, towards geom.Vec3) {
		passage(x0, y0, x1, y1, z, 8).stairs(b.Flags, towards, 4, 0, 0)
	}

	entry := chamber(34, 14, 46, 28, 0, 5.5)
	hall := chamber(30, 60, 50, 90, -4, 7)
	entry.furnish(b.Arch, DungeonExit)
	entry.furnish(b.Brazier, shape.Placed(36, 25, 0, 0))
	entry.furnish(b.Brazier, shape.Placed(44, 25, 0, 0))
	passage(38, 28, 42, 38, 0, 4)
	ramp(38, 38, 42, 50, -4, south)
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
	ramp(64, 92, 68, 104, -8, south)
	passage(64, 104, 68, 112, -8, 4)
	chamber(64, 112, 68, 116, -8, 4)
	passage(48, 112, 64, 116, -8, 4)

	ramp(38, 90, 42, 102, -8, south)
	passage(38, 102, 42, 106, -8, 4)
	shrine := chamber(32, 106, 48, 122, -8, 7)
	shrine.furnish(b.Crystal, shape.Placed(40, 114, -8, 0))
	for i := range 4 {
		shrine.furnish(b.Pillar, shape.Placed(35+float32(10*float32(i%2)), 109+float32(10*float32(i/2)), -8, 0))
	}
	shrine.furnish(b.Chest, shrine.wall(south).against(40, -8))
	return draft(s, b.rooms, 6)
}
