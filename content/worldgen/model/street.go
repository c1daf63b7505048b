package model

import (
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/worldgen/shape"
	"acdream/content/worldgen/stock"
)

// FenceLength is the length of one piece of fence, which runs along x.
const FenceLength = 4

// Street holds what stands outdoors where people live.
type Street struct {
	Stalls                                 [3]id.Model
	Well, Lamp, Fence, Cart, Haystack      id.Model
	Signpost, Campfire, Tent, Arch, Smoker id.Model
	Bunting, Menhir, Boat, Jetty           id.Model
}

// streetMaker makes the models of a Street.
type streetMaker struct{ *Kit }

func (k streetMaker) street(fires emitters) Street {
	menhir := &shape.Mesh{}
	menhir.Put(k.rock(6, 1.1, 0.75, 3.2), v(0, 0, 1.6))
	s := Street{
		Well: k.round(k.well(), 1.35, 3), Lamp: k.lamp(), Fence: k.plain(k.fence()), Cart: k.plain(k.cart()),
		Haystack: k.round(shape.Turn(k.Roofs[2], 9, shape.Profile{{1.5, -0.5}, {1.7, 1}, {1.2, 2.2}, {0, 3.1}}), 1.6, 3),
		Signpost: k.round(k.signpost(), 0.12, 2.6), Campfire: k.campfire(fires), Tent: k.plain(k.tent()), Arch: k.plain(k.arch()),
		Bunting: k.plain(k.bunting()), Menhir: k.round(menhir, 0.9, 4.5), Boat: k.plain(k.boat()), Jetty: k.plain(k.jetty()),
		Smoker: k.prop(shape.Turn(k.solid(0xA85C3C), 6, shape.Profile{{0.22, 0}, {0.17, 0.5}, {0, 0.4}}),
			stock.Prop{Script: k.stock.Script(stock.Source{Emitter: fires.smoke, At: v(0, 0, 0.6)})}),
	}
	for i := range s.Stalls {
		s.Stalls[i] = k.plain(k.stall(i))
	}
	return s
}

func (k streetMaker) well() *shape.Mesh {
	m := shape.Turn(k.Rubble, 12, shape.Profile{{1.3, -0.2}, {1.25, 0.8}})
	m.Put(shape.Turn(k.Stone, 12, shape.Profile{{1.25, 0.8}, {1.38, 0.8}, {1.38, 1}, {0.95, 1}, {0.95, 0.4}}), geom.Vec3{})
	m.Put(shape.Turn(k.Water, 12, shape.Profile{{0.95, 0.5}, {0, 0.5}}), geom.Vec3{})
	m.Post(k.Timber, v(-1.15, 0, 1), 0.18, 0.18, 2.4)
	m.Post(k.Timber, v(1.15, 0, 1), 0.18, 0.18, 2.4)
	m.Limb(k.Wood, 6, v(-1.4, 0, 2.1), v(1.4, 0, 2.1), 0.09, 0.09)
	m.Post(k.Linen, v(0, 0.09, 1.5), 0.025, 0.025, 0.6)
	m.Put(shape.Turn(k.Boards, 7, shape.Profile{{0, 0}, {0.15, 0}, {0.2, 0.3}, {0, 0.25}}), v(0, 0.09, 1.22))
	roof := &shape.Mesh{}
	k.Gable(roof, k.Roofs[0], v(1.65, 1.3, 0.95), 0.1)
	m.Put(roof, v(0, 0, 2.5))
	return m
}

func (k streetMaker) lamp() id.Model {
	m := shape.Turn(k.Iron, 6, shape.Profile{{0.2, -0.2}, {0.16, 0.35}, {0.07, 0.6}, {0.05, 2.9}, {0.16, 3}, {0, 3}})
	m.Put(shape.Turn(k.Lamplight, 4, shape.Profile{{0.15, 3}, {0.24, 3.45}}), geom.Vec3{})
	m.Put(shape.Turn(k.Iron, 4, shape.Profile{{0, 3.45}, {0.34, 3.45}, {0.06, 3.7}, {0, 3.9}}), geom.Vec3{})
	for i := range 4 {
		out := shape.Around(float32(i) / 4)
		m.Beam(k.Iron, out.Scale(0.15).Add(v(0, 0, 3)), out.Scale(0.24).Add(v(0, 0, 3.45)), 0.035)
	}
	return k.prop(m, stock.Prop{Radius: 0.15, Height: 3.8, Light: stock.Light{At: v(0, 0, 3.2), Color: rgb(0xFFCC88), Reach: 11}})
}

func (k streetMaker) fence() *shape.Mesh {
	const half = FenceLength / 2
	m := &shape.Mesh{}
	m.Post(k.Timber, v(-half+0.08, 0, -0.3), 0.15, 0.15, 1.5)
	m.Post(k.Timber, v(0, 0, -0.3), 0.13, 0.13, 1.42)
	m.Beam(k.Wood, v(-half, 0, 0.92), v(half, 0, 0.97), 0.09)
	m.Beam(k.Wood, v(-half, 0, 0.5), v(half, 0, 0.45), 0.09)
	m.Block(v(-half, -0.1, 0), v(half, 0.1, 1.05))
	return m
}

// stall faces +y.
func (k streetMaker) stall(kind int) *shape.Mesh {
	m, cloth, dice := &shape.Mesh{}, &shape.Mesh{}, k.seed.Fork(kind).Dice()
	m.Box(k.Boards, v(-1.5, 0, 0), v(1.5, 0.95, 0.85))
	m.Block(v(-1.6, 0, 0), v(1.6, 1, 2.3))
	for _, foot := range corners(1.55, 1) {
		m.Post(k.Timber, foot, 0.1, 0.1, 2.6-float32(foot.Y*0.25))
	}
	cloth.Polygon(k.Awnings[kind], v(1.8, 1.5, 2.28), v(-1.8, 1.5, 2.28), v(-1.8, -1.2, 2.95), v(1.8, -1.2, 2.95))
	for i := range 9 {
		x := 1.8 - float32(0.4*float32(i))
		cloth.Polygon(k.Awnings[kind], v(x, 1.5, 2.28), v(x, 1.5, 2.1), v(x-0.2, 1.5, 1.98), v(x-0.4, 1.5, 2.1), v(x-0.4, 1.5, 2.28))
	}
	m.Put(cloth, geom.Vec3{})
	m.Put(cloth.Reversed(), geom.Vec3{})
	wares := [...]uint32{0xD43C2C, 0x8CBC3C, 0xF09C2C, 0x7C3C8C, 0xECD060}
	for tray := range 3 {
		x, paint := float32(tray-1), k.solid(wares[(kind*2+tray)%len(wares)])
		m.Post(k.Wood, v(x, 0.5, 0.85), 0.85, 0.7, 0.1)
		for i := range 6 {
			m.Put(shape.Ball(paint, dice.Range(0.11, 0.14), 5), v(x+float32(0.25*float32(i%3-1)), 0.36+float32(0.27*float32(i/3)), 1.03))
		}
	}
	return m
}

func (k streetMaker) cart() *shape.Mesh {
	m := &shape.Mesh{}
	m.Box(k.Boards, v(-0.75, -1.2, 0.65), v(0.75, 1.2, 1.15))
	m.Put(shape.Ball(k.Roofs[2], 0.72, 8).Stretch(1, 1.6, 0.8), v(0, 0, 1.15))
	wheel := shape.Turn(k.Timber, 12, shape.Profile{{0.52, -0.05}, {0.64, -0.05}, {0.64, 0.05}, {0.52, 0.05}, {0.52, -0.05}})
	for i := range 3 {
		spoke := shape.Around(float32(i) / 6).Scale(0.55)
		wheel.Beam(k.Wood, spoke, spoke.Neg(), 0.07)
	}
	for _, x := range []float32{-0.85, 0.85} {
		m.Add(wheel, geom.Frame{Origin: v(x, -0.2, 0.64), Rotation: geom.AxisAngle(v(0, 1, 0), geom.Radians(90))})
		m.Beam(k.Timber, v(x*0.6, 1, 0.7), v(x*0.5, 2.7, 0.05), 0.08)
	}
	m.Block(v(-0.9, -1.2, 0), v(0.9, 1.2, 1.5))
	return m
}

func (k streetMaker) signpost() *shape.Mesh {
	m, arm := &shape.Mesh{}, &shape.Mesh{}
	m.Post(k.Timber, v(0, 0, -0.3), 0.15, 0.15, 2.9)
	arm.Prism(k.Wood, v(0, -0.04, 0), v(-0.2, -0.08, 0), v(0.8, -0.08, 0), v(1, -0.08, 0.13), v(0.8, -0.08, 0.26), v(-0.2, -0.08, 0.26))
	m.Put(arm, v(0, 0, 2.2))
	m.Add(arm, shape.Placed(0, 0, 1.85, 100))
	return m
}

func (k streetMaker) campfire(fires emitters) id.Model {
	m := shape.Turn(k.Soot, 9, shape.Profile{{0.8, 0}, {0, 0.08}})
	for i := range 9 {
		m.Put(k.rock(10+i, 0.26, 0.26, 0.22), shape.Around(float32(i)/9).Scale(0.85))
	}
	k.logs(m, v(0, 0, 0.05), 0.55)
	return k.prop(m, stock.Prop{
		Radius: 0.9, Height: 0.9,
		Script: k.stock.Script(
			stock.Source{Emitter: fires.flame, At: v(0, 0, 0.35)}, stock.Source{Emitter: fires.candle, At: v(0.3, 0.1, 0.2)},
			stock.Source{Emitter: fires.sparks, At: v(0, 0, 0.5)}, stock.Source{Emitter: fires.smoke, At: v(0, 0, 1.3)}),
		Light: stock.Light{At: v(0, 0, 1), Color: firelight, Reach: 11},
	})
}

func (k streetMaker) tent() *shape.Mesh {
	m := &shape.Mesh{}
	along, end := v(0, -3.2, 0), []geom.Vec3{v(-1.7, 1.6, -0.1), v(1.7, 1.6, -0.1), v(0, 1.6, 2.2)}
	m.Prism(k.Awnings[2], along, end...)
	m.Polygon(k.Soot, v(0.6, 1.62, 0), v(-0.6, 1.62, 0), v(0, 1.62, 1.7))
	m.Beam(k.Timber, v(0, -1.9, 2.2), v(0, 1.9, 2.2), 0.09)
	m.Solid(along, end...)
	return m
}

// arch frames a portal, which is walked through along y.
func (k streetMaker) arch() *shape.Mesh {
	const stones, inner, outer, spring = 7, 1.55, 2.1, 2.1
	m := &shape.Mesh{}
	for _, x := range []float32{-1.83, 1.83} {
		m.Post(k.Stone, v(x, 0, 0), 0.56, 0.7, spring)
		m.Post(k.Rubble, v(x, 0, -0.2), 0.8, 0.95, 0.6)
		m.Block(v(x-0.3, -0.35, 0), v(x+0.3, 0.35, 3))
	}
	for i := range stones {
		depth := 0.35 + float32(0.06*float32(i%2))
		at := func(joint int, radius float32) geom.Vec3 {
			out := shape.Around(float32(joint) / (2 * stones)).Scale(radius)
			return v(out.X, depth, spring+out.Y)
		}
		m.Prism(k.Stone, v(0, -depth-depth, 0), at(i, inner), at(i, outer), at(i+1, outer), at(i+1, inner))
	}
	return m
}

// bunting is a line of flags across a street, between poles 9 m apart along x.
func (k streetMaker) bunting() *shape.Mesh {
	const flags = 14
	m, cloth := &shape.Mesh{}, &shape.Mesh{}
	colors := [...]shape.Paint{k.solid(0xD8443C), k.solid(0xF0C040), k.solid(0x3C78C0), k.Linen}
	at := func(i int) geom.Vec3 {
		t := float32(2*i)/flags - 1
		return v(4.5*t, 0, 4.3+float32(0.8*t*t))
	}
	for i := range flags {
		cloth.Polygon(colors[i%len(colors)], at(i), at(i).Lerp(at(i+1), 0.45).Sub(v(0, 0, 0.55)), at(i).Lerp(at(i+1), 0.9))
	}
	m.Put(cloth.Edit(func(c *shape.Corner) { c.Normal = shape.Up }), geom.Vec3{})
	m.Put(cloth.Reversed(), geom.Vec3{})
	for _, x := range []float32{-4.5, 4.5} {
		m.Post(k.Timber, v(x, 0, 0), 0.13, 0.13, 5.3)
		m.Block(v(x-0.07, -0.07, 0), v(x+0.07, 0.07, 5.3))
	}
	return m
}

func (k streetMaker) boat() *shape.Mesh {
	m := shape.Turn(k.Shutters[2], 10, shape.Profile{{0.6, -0.2}, {0.95, 0.35}, {1.02, 0.7}})
	m.Put(shape.Turn(k.Boards, 10, shape.Profile{{1.02, 0.7}, {0.9, 0.7}, {0.8, 0.25}, {0, 0.25}}), geom.Vec3{})
	m.Stretch(1.1, 3, 1).Limb(k.Timber, 5, v(0, 0.7, 0.2), v(0, 0.7, 6.4), 0.08, 0.04)
	m.Beam(k.Timber, v(0, 0.7, 1.4), v(0.7, -2.6, 1.4), 0.08)
	sail := &shape.Mesh{}
	sail.Polygon(k.Linen, v(0, 0.65, 1.5), v(0, 0.65, 6.2), v(0.7, -2.5, 1.5))
	sail.Polygon(k.Awnings[0], v(0, 2.9, 0.9), v(0, 0.8, 5.6), v(0.4, 0.9, 1.3))
	m.Put(sail.Edit(func(c *shape.Corner) { c.Normal = shape.Up }), geom.Vec3{})
	m.Put(sail.Reversed(), geom.Vec3{})
	m.Block(v(-0.9, -2.4, 0), v(0.9, 2.4, 0.7))
	return m
}

// jetty runs 24 m along +y, its deck half a metre above the water.
func (k streetMaker) jetty() *shape.Mesh {
	m := &shape.Mesh{}
	m.Box(k.Boards, v(-1.4, -12, 0.35), v(1.4, 12, 0.5))
	m.Block(v(-1.4, -12, -1), v(1.4, 12, 0.5))
	for i := range 14 {
		pile := shape.Turn(k.Timber, 6, shape.Profile{{0.15, -1}, {0.14, 1.15}, {0, 1.2}})
		m.Put(pile, v(float32(i%2*2-1)*1.45, float32(i/2-3)*3.9, 0))
	}
	return m
}
