package model

import (
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/worldgen/art"
	"acdream/content/worldgen/shape"
	"acdream/content/worldgen/stock"
)

// Furniture holds what stands indoors. A piece that belongs against a wall has
// its back at y = 0, and faces +y.
type Furniture struct {
	Table, Bench, Bed, Bookcase, Chest, Rug id.Model
	Barrel, Crate, Hearth, Chandelier       id.Model
	Torch, Brazier, Pillar, Banner          id.Model
	Tomb, Crystal                           id.Model
	// Markers are never drawn: a GfxObj, and a Setup.
	Markers [2]id.Model
}

// furnitureMaker makes the Furniture.
type furnitureMaker struct{ *Kit }

func (k furnitureMaker) furniture(fires emitters) Furniture {
	rug, banner := &shape.Mesh{}, &shape.Mesh{}
	rug.Picture(k.stock.Paint(art.Tapestry(k.seed, rgb(0x9A3430), rgb(0xE0B868)), 1, stock.Matte), v(0, 0, 0.02), v(1.5, 0, 0), v(0, 1.05, 0))
	banner.Picture(k.stock.Paint(art.Tapestry(k.seed, rgb(0x2C4C8C), rgb(0xE0C070)), 1, stock.Matte), v(0, 0.06, 1.9), v(-0.55, 0, 0), v(0, 0, 0.85))
	banner.Beam(k.Timber, v(-0.7, 0.06, 2.78), v(0.7, 0.06, 2.78), 0.07)
	return Furniture{
		Table: k.toppled(k.table(), stock.Prop{}), Bench: k.plain(k.bench()), Bed: k.plain(k.bed()), Bookcase: k.plain(k.bookcase()),
		Chest: k.toppled(k.chest(), stock.Prop{}), Rug: k.plain(rug), Banner: k.plain(banner), Crate: k.plain(k.crate()), Tomb: k.plain(k.tomb()),
		Barrel: k.toppled(k.barrel(), stock.Prop{Radius: 0.42, Height: 1.05}), Pillar: k.round(k.pillar(), 0.6, 7),
		Hearth: k.hearth(fires), Chandelier: k.chandelier(), Torch: k.torch(fires), Brazier: k.brazier(fires), Crystal: k.crystal(fires),
		Markers: [...]id.Model{id.Model(k.stock.Blank().ID), k.stock.Prop(stock.Prop{Parts: []stock.Part{k.stock.Blank()}})},
	}
}

// onLegs is a board on four legs, solid down to the floor.
func (k furnitureMaker) onLegs(x, y, height float32) *shape.Mesh {
	m := &shape.Mesh{}
	m.Box(k.Boards, v(-x, -y, height-0.08), v(x, y, height))
	for _, leg := range corners(x-0.12, y-0.08) {
		m.Post(k.Timber, leg, 0.1, 0.1, height-0.08)
	}
	m.Block(v(-x, -y, 0), v(x, y, height))
	return m
}

// corners returns those of a level rectangle about the origin, anticlockwise.
func corners(x, y float32) [4]geom.Vec3 {
	return [4]geom.Vec3{v(-x, -y, 0), v(x, -y, 0), v(x, y, 0), v(-x, y, 0)}
}

func (k furnitureMaker) table() *shape.Mesh {
	m, clay := k.onLegs(0.95, 0.5, 0.82), k.solid(0xB8623C)
	m.Put(shape.Turn(clay, 7, shape.Profile{{0.07, 0}, {0.12, 0.12}, {0.05, 0.27}, {0.07, 0.32}, {0, 0.3}}), v(0.15, 0.12, 0.82))
	for _, at := range []geom.Vec3{v(-0.5, -0.2, 0.82), v(0.55, -0.2, 0.82)} {
		m.Put(shape.Turn(k.Linen, 8, shape.Profile{{0.1, 0}, {0.18, 0.04}, {0, 0.015}}), at)
	}
	m.Put(shape.Ball(k.Wood, 0.08, 6).Stretch(1.7, 1, 0.9), v(-0.5, -0.2, 0.89))
	return m
}

func (k furnitureMaker) bench() *shape.Mesh { return k.onLegs(0.85, 0.19, 0.46) }

func (k furnitureMaker) bed() *shape.Mesh {
	m := &shape.Mesh{}
	m.Box(k.Boards, v(-0.65, 0.02, 0), v(0.65, 0.1, 1.15))
	m.Box(k.Boards, v(-0.65, 2.1, 0), v(0.65, 2.18, 0.75))
	m.Box(k.Linen, v(-0.58, 0.1, 0.25), v(0.58, 2.1, 0.55))
	m.Box(k.Awnings[1], v(-0.63, 0.75, 0.2), v(0.63, 2.1, 0.6))
	m.Put(shape.Ball(k.Linen, 0.2, 6).Stretch(2, 1.1, 0.55), v(0, 0.4, 0.62))
	m.Block(v(-0.65, 0, 0), v(0.65, 2.18, 0.75))
	return m
}

func (k furnitureMaker) bookcase() *shape.Mesh {
	m := &shape.Mesh{}
	m.Box(k.Wood, v(-0.75, 0.02, 0), v(0.75, 0.4, 2.1))
	m.Box(k.Timber, v(-0.82, 0.02, 2.1), v(0.82, 0.48, 2.2))
	m.Picture(k.stock.Paint(art.Books(k.seed, rgb(0x7A5434)), 1, stock.Matte), v(0, 0.41, 1.08), v(-0.72, 0, 0), v(0, 0, 0.98))
	m.Block(v(-0.75, 0, 0), v(0.75, 0.4, 2.2))
	return m
}

func (k furnitureMaker) barrel() *shape.Mesh {
	m := shape.Turn(k.Boards, 10, shape.Profile{{0.33, 0}, {0.42, 0.33}, {0.42, 0.72}, {0.33, 1.05}, {0, 1.02}})
	m.Put(shape.Turn(k.Iron, 10, shape.Profile{{0.39, 0.16}, {0.415, 0.25}}), geom.Vec3{})
	m.Put(shape.Turn(k.Iron, 10, shape.Profile{{0.415, 0.8}, {0.39, 0.89}}), geom.Vec3{})
	return m
}

func (k furnitureMaker) crate() *shape.Mesh {
	m, feet := &shape.Mesh{}, corners(0.42, 0.42)
	m.Post(k.Boards, geom.Vec3{}, 0.86, 0.86, 0.88)
	for i, foot := range feet {
		m.Post(k.Timber, foot, 0.1, 0.1, 0.9)
		m.Beam(k.Timber, foot.Add(v(0, 0, 0.08)), feet[(i+1)%4].Add(v(0, 0, 0.82)), 0.08)
	}
	m.Block(v(-0.47, -0.47, 0), v(0.47, 0.47, 0.9))
	return m
}

var firelight = rgb(0xFFB464)

func (k furnitureMaker) hearth(fires emitters) id.Model {
	m := &shape.Mesh{}
	m.Box(k.Rubble, v(-1, 0, 0), v(-0.6, 0.7, 1.2))
	m.Box(k.Rubble, v(0.6, 0, 0), v(1, 0.7, 1.2))
	m.Box(k.Soot, v(-0.6, 0, 0), v(0.6, 0.06, 1.2))
	m.Box(k.Flags, v(-1.1, 0, 0), v(1.1, 1, 0.05))
	m.Box(k.Timber, v(-1.1, 0, 1.2), v(1.1, 0.8, 1.38))
	m.Box(k.Rubble, v(-0.8, 0, 1.38), v(0.8, 0.55, 3))
	k.logs(m, v(0, 0.4, 0.08), 0.32)
	m.Block(v(-1, 0, 0), v(1, 0.7, 3))
	return k.prop(m, stock.Prop{
		Script: k.stock.Script(stock.Source{Emitter: fires.flame, At: v(0, 0.4, 0.25)}),
		Light:  stock.Light{At: v(0, 1.1, 0.8), Color: firelight, Reach: 6},
	})
}

// chandelier hangs from its origin.
func (k furnitureMaker) chandelier() id.Model {
	m := shape.Turn(k.Iron, 10, shape.Profile{{0.4, -0.66}, {0.46, -0.66}, {0.46, -0.6}, {0.4, -0.6}, {0.4, -0.66}})
	for i := range 5 {
		rim := shape.Around(float32(i) / 5).Scale(0.43).Add(v(0, 0, -0.6))
		m.Beam(k.Iron, rim.Mul(v(0.9, 0.9, 1)), geom.Vec3{}, 0.015)
		m.Post(k.Linen, rim, 0.045, 0.045, 0.14)
		m.Put(shape.Ball(k.Lamplight, 0.03, 4).Stretch(1, 1, 2), rim.Add(v(0, 0, 0.2)))
	}
	return k.prop(m, stock.Prop{Light: stock.Light{At: v(0, 0, -0.9), Color: rgb(0xFFDCA8), Reach: 8}})
}

func (k furnitureMaker) torch(fires emitters) id.Model {
	m, tip := &shape.Mesh{}, v(0, 0.32, 2.4)
	m.Post(k.Iron, v(0, 0.03, 1.8), 0.16, 0.06, 0.3)
	m.Limb(k.Timber, 5, v(0, 0.04, 1.85), tip, 0.03, 0.055)
	m.Put(shape.Ball(k.Lamplight, 0.075, 5), tip)
	return k.prop(m, stock.Prop{
		Script: k.stock.Script(stock.Source{Emitter: fires.candle, At: tip}),
		Light:  stock.Light{At: v(0, 0.8, 2.4), Color: firelight, Reach: 10},
	})
}

func (k furnitureMaker) brazier(fires emitters) id.Model {
	m := shape.Turn(k.Iron, 8, shape.Profile{{0.4, 0}, {0.12, 0.15}, {0.1, 0.7}, {0.5, 0.95}, {0.55, 1.15}, {0.45, 1.1}})
	m.Put(shape.Turn(k.Lamplight, 8, shape.Profile{{0.45, 1.1}, {0, 1.18}}), geom.Vec3{})
	return k.prop(m, stock.Prop{
		Radius: 0.5, Height: 1.2,
		Script: k.stock.Script(stock.Source{Emitter: fires.flame, At: v(0, 0, 1.25)}),
		Light:  stock.Light{At: v(0, 0, 2), Color: firelight, Reach: 13},
	})
}

func (k furnitureMaker) pillar() *shape.Mesh {
	m := shape.Turn(k.Stone, 10, shape.Profile{{0.72, 0.4}, {0.55, 0.75}, {0.48, 6.1}, {0.75, 6.6}})
	m.Post(k.Crypt, geom.Vec3{}, 1.5, 1.5, 0.4)
	m.Post(k.Crypt, v(0, 0, 6.6), 1.6, 1.6, 0.4)
	return m
}

func (k furnitureMaker) tomb() *shape.Mesh {
	m := &shape.Mesh{}
	m.Box(k.Stone, v(-0.55, 0.2, 0), v(0.55, 2.5, 0.8))
	m.Prism(k.Rock, v(0, -2.5, 0), v(-0.65, 2.6, 0.8), v(0.65, 2.6, 0.8), v(0.4, 2.6, 1.1), v(-0.4, 2.6, 1.1))
	m.Block(v(-0.65, 0.1, 0), v(0.65, 2.6, 1.1))
	return m
}

func (k furnitureMaker) crystal(fires emitters) id.Model {
	glass, dice := k.stock.Color(rgb(0x58C8F0), stock.Finish{Glow: 0.35}), k.seed.Dice()
	m := k.rock(5, 1.3, 1.3, 0.5)
	for i := range 7 {
		length, lean := float32(3.2), geom.NoRotation
		if i > 0 {
			length, lean = dice.Range(1.3, 2.2), geom.AxisAngle(shape.Around(float32(i)/6), dice.Range(0.35, 0.7))
		}
		m.Add(shape.Turn(glass, 5, shape.Profile{{0.15, 0}, {length * 0.13, length * 0.75}, {0, length}}).Faceted(), geom.Frame{Rotation: lean})
	}
	pulse := k.stock.Repeating(4,
		stock.Step(0, record.HookLuminous, record.Ramp{Start: 0.35, End: 0.9, Time: 2}),
		stock.Step(2, record.HookLuminous, record.Ramp{Start: 0.9, End: 0.35, Time: 2}))
	return k.prop(m, stock.Prop{
		Radius: 1.1, Height: 3,
		Script: k.stock.Steps(append(stock.Starting(stock.Source{Emitter: fires.motes, At: v(0, 0, 1)}), pulse)...),
		Light:  stock.Light{At: v(0, 0, 3.6), Color: rgb(0x70C8FF), Reach: 15},
	})
}
