package build

import (
	"acdream/content/geom"
	"acdream/content/worldgen/shape"
)

// hearthY is how far behind the front of a house its hearth and chimney are.
const hearthY = 3.7

// parlour furnishes a ground floor, and keeps the ways between its doors clear. Nothing stands beyond back.
func (b *builder) parlour(r *room, back float32, withBed bool) {
	z := r.low.Z
	r.furnish(b.Hearth, shape.Placed(r.high.X, hearthY, z, 270))
	r.furnish(b.Rug, shape.Placed(r.high.X-2.5, hearthY, z, 90))
	r.furnish(b.Bookcase, shape.Placed(r.middle().X+0.6, back, z, 180))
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

func (b *builder) bedroom(r *room, back float32) {
	z := r.low.Z
	sleep := func(x, y float32) {
		r.furnish(b.Bed, shape.Placed(x, y, z, 180))
		r.furnish(b.Chest, shape.Placed(x+1.5, y, z, 180))
	}
	// Two beds stand against the rail of the stairs, and in an inn there are more beyond their head.
	sleep(r.low.X+0.9, back)
	sleep(r.low.X+4.1, back)
	for x := r.low.X + 9.6; x < r.high.X-2; x += 3.2 {
		sleep(x, r.high.Y)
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

// hanging adds a cloth that hangs free from a point, and has another colour on its back.
func (b *builder) hanging(r *room, from geom.Vec3) {
	cloth := &shape.Mesh{}
	cloth.Picture(b.Awnings[0], from.Sub(v(0, 0, 1)), v(0.6, 0, 0), v(0, 0, 1))
	r.fittings.Put(cloth.Backed(b.Awnings[1]), geom.Vec3{})
}
