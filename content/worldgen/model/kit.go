package model

import (
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/worldgen/noise"
	"acdream/content/worldgen/shape"
	"acdream/content/worldgen/stock"
)

// Kit is what all models are made with: the paints, the stock that keeps them, and the parts
// that several kinds share. Each kind has a type of its own that wraps it, such as plantMaker.
type Kit struct {
	Paints
	stock *stock.Stock
	seed  noise.Seed
}

func (k *Kit) solid(hex uint32) shape.Paint { return k.stock.Color(rgb(hex), stock.Matte) }

// plain is a GfxObj that is placed as it is, and collides by its BSP if it has solids.
func (k *Kit) plain(m *shape.Mesh) id.Model { return id.Model(k.stock.Part(m).ID) }

// round is a Setup that collides as a cylinder.
func (k *Kit) round(m *shape.Mesh, radius, height float32) id.Model {
	return k.prop(m, stock.Prop{Radius: radius, Height: height})
}

func (k *Kit) prop(m *shape.Mesh, prop stock.Prop) id.Model {
	prop.Parts = []stock.Part{k.stock.Part(m)}
	return k.stock.Prop(prop)
}

// toppled is a Setup that stands upright only in its resting placement. In its default one it lies on its side.
func (k *Kit) toppled(m *shape.Mesh, prop stock.Prop) id.Model {
	prop.Default = []geom.Frame{{Origin: v(0, 0, 0.5), Rotation: geom.AxisAngle(v(1, 0, 0), geom.Radians(90))}}
	return k.prop(m, prop)
}

func (k *Kit) chest() *shape.Mesh {
	m := &shape.Mesh{}
	hoop := func(paint shape.Paint, x, width, grow float32) {
		m.Prism(paint, v(width, 0, 0), v(x, 0.05-grow, 0), v(x, 0.65+grow, 0), v(x, 0.65+grow, 0.5),
			v(x, 0.5, 0.7+grow), v(x, 0.2, 0.7+grow), v(x, 0.05-grow, 0.5))
	}
	hoop(k.Boards, -0.55, 1.1, 0)
	hoop(k.Iron, -0.42, 0.09, 0.02)
	hoop(k.Iron, 0.33, 0.09, 0.02)
	m.Post(k.Gold, v(0, 0.66, 0.36), 0.13, 0.04, 0.15)
	m.Block(v(-0.55, 0.05, 0), v(0.55, 0.65, 0.7))
	return m
}

// logs adds the wood of a fire, leaning together over a point.
func (k *Kit) logs(m *shape.Mesh, at geom.Vec3, reach float32) {
	for i := range 5 {
		m.Limb(k.Timber, 5, at.Add(shape.Around(float32(i)/5).Scale(reach)), at.Add(v(0, 0, reach*0.7)), 0.07, 0.04)
	}
}

func (k *Kit) rock(kind int, x, y, z float32) *shape.Mesh {
	return shape.Ball(k.Rock, 1, 6).Roughen(k.seed.Fork(kind), 0.2).Stretch(x, y, z).Faceted()
}

// Gable adds a roof whose ridge runs along x. Its eaves are at z = 0, half.X by
// half.Y from the origin, and its ridge at half.Z.
func (k *Kit) Gable(m *shape.Mesh, roof shape.Paint, half geom.Vec3, thick float32) {
	slope := &shape.Mesh{}
	lift := v(0, 0, thick)
	eave, ridge := v(-half.X, -half.Y, 0), v(-half.X, 0, half.Z)
	along := v(half.X+half.X, 0, 0)
	slope.Prism(k.Timber, along, eave, ridge, ridge.Add(lift), eave.Add(lift))
	// The prism's fifth face is the one that the sky sees.
	slope.Faces = append(slope.Faces[:4], slope.Faces[5:]...)
	slope.Polygon(roof, eave.Add(lift), eave.Add(lift).Add(along), ridge.Add(lift).Add(along), ridge.Add(lift))
	m.Put(slope, geom.Vec3{})
	m.Add(slope, shape.Placed(0, 0, 0, 180))
	m.Beam(k.Timber, v(-half.X-0.1, 0, half.Z+thick), v(half.X+0.1, 0, half.Z+thick), thick)
}
