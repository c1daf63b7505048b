package model

import (
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/worldgen/shape"
	"acdream/content/worldgen/stock"
)

// Landmarks holds the tall things that are seen from afar. Each faces +y.
type Landmarks struct{ Windmill, Belfry, Lighthouse id.Model }

// landmarkMaker makes the Landmarks.
type landmarkMaker struct{ *Kit }

func (k landmarkMaker) landmarks() Landmarks {
	return Landmarks{k.windmill(), k.plain(k.belfry()), k.lighthouse()}
}

// pane adds a window to a wall that faces +y.
func (k landmarkMaker) pane(m *shape.Mesh, at geom.Vec3, half float32) {
	m.Post(k.Timber, at.Sub(v(0, 0.25, float32(half*1.4)+0.1)), float32(half*2)+0.2, 0.5, float32(half*2.8)+0.2)
	m.Picture(k.Window, at.Add(v(0, 0.02, 0)), v(-half, 0, 0), v(0, 0, half*1.4))
}

func (k landmarkMaker) windmill() id.Model {
	tower := shape.Turn(k.Rubble, 12, shape.Profile{{4.4, -1}, {3.95, 3.2}})
	tower.Put(shape.Turn(k.Plasters[3], 12, shape.Profile{{3.9, 3.2}, {2.8, 12.7}}), geom.Vec3{})
	tower.Put(shape.Turn(k.Timber, 12, shape.Profile{{3.9, 3}, {4.2, 3}, {4.2, 3.3}, {3.8, 3.4}}), geom.Vec3{})
	tower.Put(shape.Turn(k.Roofs[0], 12, shape.Profile{{2.7, 12.5}, {3.5, 12.3}, {2.6, 14.6}, {0, 17}}), geom.Vec3{})
	tower.Post(k.Shutters[3], v(0, 4.1, 0), 1.5, 0.6, 2.4)
	for i := range 4 {
		window := &shape.Mesh{}
		k.pane(window, v(0, 3.75-float32(0.35*float32(i%2)), 5.6+float32(3*float32(i%2))), 0.42)
		tower.Add(window, shape.Placed(0, 0, 0, float32(90*i)))
	}
	hub := v(0, 4.6, 13)
	tower.Limb(k.Timber, 6, v(0, 2, 13), hub, 0.35, 0.3)

	sails, sail := shape.Ball(k.Timber, 0.55, 6), &shape.Mesh{}
	sail.Beam(k.Timber, geom.Vec3{}, v(0, 0, 10), 0.22)
	sail.Card(k.Linen, v(1.1, 0, 6), v(1, 0, 0), v(0, 0, 3.8))
	sail.Beam(k.Wood, v(2.1, 0, 2.2), v(2.1, 0, 9.8), 0.1)
	for rung := range 7 {
		z := 2.2 + float32(1.266*float32(rung))
		sail.Beam(k.Wood, v(-0.4, 0, z), v(2.1, 0, z), 0.1)
	}
	turned := func(turns float32) geom.Quat { return geom.AxisAngle(v(0, 1, 0), geom.Radians(turns*360)) }
	for i := range 4 {
		sails.Add(sail, geom.Frame{Rotation: turned(float32(i) / 4)})
	}
	pose := func(t float32) []geom.Frame {
		return []geom.Frame{geom.At(geom.Vec3{}), {Origin: hub, Rotation: turned(t)}}
	}
	return k.stock.Prop(stock.Prop{
		Parts: []stock.Part{k.stock.Part(tower), k.stock.Part(sails)}, Pose: pose(0.1),
		Radius: 4.3, Height: 16, Animation: k.stock.Animation(stock.Loop(360, pose)),
	})
}

func (k landmarkMaker) belfry() *shape.Mesh {
	const half, shaft, loft = 2.9, 15, 19
	m, side := &shape.Mesh{}, &shape.Mesh{}
	m.Post(k.Stone, v(0, 0, -1), 2*half, 2*half, shaft+1)
	m.Block(v(-half-0.4, -half-0.4, -1), v(half+0.4, half+0.4, loft))
	for _, z := range []float32{5, 10, shaft, loft} {
		m.Post(k.Rubble, v(0, 0, z), 2*half+0.5, 2*half+0.5, 0.35)
	}
	m.Post(k.Shutters[2], v(0, half, 0), 1.7, 0.3, 2.8)
	side.Post(k.Rubble, v(half-0.2, half-0.2, -1), 1.2, 1.2, 6)
	side.Post(k.Stone, v(half-0.55, half-0.55, shaft), 1.1, 1.1, loft-shaft)
	side.Post(k.Stone, v(0, half-0.3, shaft), 0.4, 0.4, loft-shaft)
	side.Post(k.Stone, v(0, half-0.35, loft-0.7), 2*half-1, 0.6, 0.7)
	k.pane(side, v(0, half+0.05, 7.6), 0.5)
	dial := shape.Turn(k.Gold, 16, shape.Profile{{1.4, 0}, {1.4, 0.14}, {1.2, 0.14}})
	dial.Put(shape.Turn(k.Linen, 16, shape.Profile{{1.2, 0.14}, {0, 0.14}}), geom.Vec3{})
	dial.Beam(k.Iron, v(0, 0, 0.17), v(0, -1, 0.17), 0.09)
	dial.Beam(k.Iron, v(0, 0, 0.17), v(0.6, -0.35, 0.17), 0.12)
	side.Add(dial, geom.Frame{Origin: v(0, half, 12.7), Rotation: geom.AxisAngle(v(1, 0, 0), geom.Radians(-90))})
	for i := range 4 {
		m.Add(side, shape.Placed(0, 0, 0, float32(90*i)))
	}
	m.Put(shape.Turn(k.Gold, 8, shape.Profile{{0, 0.3}, {1, 0}, {0.65, 0.6}, {0.5, 1.5}, {0.1, 1.9}, {0.1, 3}}), v(0, 0, shaft+1.1))
	m.Add(shape.Turn(k.Roofs[3], 4, shape.Profile{{0, 0}, {5.2, 0}, {2.9, 2}, {0, 10}}).Faceted(), shape.Placed(0, 0, loft+0.35, 45))
	m.Put(shape.Ball(k.Gold, 0.35, 6), v(0, 0, loft+10.4))
	return m
}

func (k landmarkMaker) lighthouse() id.Model {
	m, red := shape.Turn(k.Rubble, 12, shape.Profile{{4.6, -2}, {4.2, 2}, {3.4, 2}}), k.solid(0xC4443A)
	for band := range 6 {
		paint, low, radius := k.Linen, 2+float32(3.2*float32(band)), 3.4-float32(0.2*float32(band))
		if band%2 == 1 {
			paint = red
		}
		m.Put(shape.Turn(paint, 12, shape.Profile{{radius, low}, {radius - 0.2, low + 3.2}}), geom.Vec3{})
		if band%2 == 0 {
			k.pane(m, v(0, radius, low+1.7), 0.35)
		}
	}
	m.Put(shape.Turn(k.Iron, 12, shape.Profile{{2.2, 20.6}, {3.2, 21.3}, {3.2, 21.9}, {1.6, 21.9}}), geom.Vec3{})
	m.Put(shape.Turn(k.Lamplight, 8, shape.Profile{{1.6, 21.9}, {1.6, 24.2}}), geom.Vec3{})
	m.Put(shape.Turn(red, 12, shape.Profile{{0, 24.2}, {2.4, 24.2}, {0, 26.4}}), geom.Vec3{})
	for i := range 8 {
		m.Post(k.Iron, shape.Around(float32(i)/8).Scale(1.62).Add(v(0, 0, 21.9)), 0.14, 0.14, 2.3)
	}
	return k.round(m, 4.4, 26)
}
