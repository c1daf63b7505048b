package model

import (
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/worldgen/art"
	"acdream/content/worldgen/noise"
	"acdream/content/worldgen/shape"
	"acdream/content/worldgen/stock"
)

var v = geom.V

// Plants holds what grows or lies about in the wild.
type Plants struct {
	Oak, Elm, Birch, Maple, Aspen, Cherry, Poplar id.Model
	Pine, Fir, FrostedFir, Palm                   id.Model
	Bush, Fern, Grass, Poppies, Daisies, Lupins   id.Model
	Reeds, Sunflowers                             id.Model // upright cards
	Boulder, Stones, Toadstools                   id.Model
}

// leaves is the two materials of a crown: a solid heart, and cut-out sprays round it.
type leaves struct{ heart, spray shape.Paint }

// A little glow stands in for the light that comes through leaves.
var foliage = stock.Finish{Blend: stock.CutOut.Blend, Glow: 0.04}

// plantMaker makes the Plants.
type plantMaker struct{ *Kit }

func (k plantMaker) leaves(dark, light uint32) leaves {
	return leaves{
		k.stock.Paint(art.Canopy(k.seed, rgb(dark), rgb(light)), 3, stock.Finish{Glow: foliage.Glow}),
		k.stock.Paint(art.Spray(k.seed, rgb(dark), rgb(light)), 1, foliage),
	}
}

func (k plantMaker) plants() Plants {
	green, lime := k.leaves(0x2E6428, 0x8CBC48), k.leaves(0x56882C, 0xBCD860)
	birch := k.stock.Paint(art.BirchBark(k.seed), 1.5, stock.Matte)
	bark := k.stock.Paint(art.Planks(k.seed, 0, rgb(0x75573C)), 1.5, stock.Matte)
	needles := k.stock.Paint(art.Boughs(k.seed, rgb(0x1C4630), rgb(0x5A9650)), 1, foliage)
	frosted := k.stock.Paint(art.Boughs(k.seed, rgb(0x1C4638), rgb(0xD4E6E6)), 1, foliage)
	frond := k.stock.Paint(art.Frond(rgb(0x347430), rgb(0x8CC450)), 1, foliage)
	tuft := func(size float32, blossoms ...art.Color) id.Model {
		return k.patch(k.stock.Paint(art.Tuft(k.seed, rgb(0x4C8834), rgb(0x9CC458), blossoms...), 1, stock.CutOut), size)
	}
	return Plants{
		Oak:        k.tree(1, bark, green, 0.5, 7.4, v(4.6, 4.6, 3.4)),
		Elm:        k.tree(2, bark, lime, 0.42, 8.4, v(3.9, 3.9, 4.2)),
		Birch:      k.tree(3, birch, lime, 0.22, 7.6, v(2.6, 2.6, 4)),
		Maple:      k.tree(4, bark, k.leaves(0xA83C1C, 0xF4A038), 0.4, 7, v(4, 4, 3.4)),
		Aspen:      k.tree(5, birch, k.leaves(0xB88420, 0xF8DC58), 0.24, 7.8, v(2.8, 2.8, 4)),
		Cherry:     k.tree(6, k.Timber, k.leaves(0xD06C94, 0xFFDCE6), 0.27, 4.9, v(3.1, 3.1, 2)),
		Poplar:     k.tree(7, bark, green, 0.3, 8.2, v(1.9, 1.9, 6)),
		Pine:       k.conifer(bark, needles, 16, 3.5, 3.4),
		Fir:        k.conifer(bark, needles, 11, 3.2, 1.6),
		FrostedFir: k.conifer(bark, frosted, 10, 2.8, 1.4),
		Palm:       k.palm(frond),
		Bush:       k.small(crown(k.seed, green, geom.V(0, 0, 0.5), v(1.2, 1.2, 0.9), 1, 6, 14), 110),
		Fern:       k.small(k.ferns(frond), 15),
		Grass:      tuft(0.42),
		Poppies:    tuft(0.42, rgb(0xE83C30)),
		Daisies:    tuft(0.36, rgb(0xFFFFFF), rgb(0xFFE45C)),
		Lupins:     tuft(0.5, rgb(0x8C6CE0), rgb(0x5C84E8)),
		Reeds:      k.card(art.Tuft(k.seed, rgb(0x50803C), rgb(0xB0C068), rgb(0x6C4428)), 0.9),
		Sunflowers: k.card(art.Tuft(k.seed, rgb(0x3C7A30), rgb(0x88B848), rgb(0xFFC820)), 0.8),
		Boulder:    k.boulder(),
		Stones:     k.small(k.stones(), 50),
		Toadstools: k.small(k.toadstools(), 10),
	}
}

// small is drawn only nearby, and stops nobody.
func (k plantMaker) small(m *shape.Mesh, reach float32) id.Model {
	return id.Model(k.stock.Graded(stock.Level{Mesh: m, Reach: reach}).ID)
}

// card is one picture that stays upright and turns to the viewer.
func (k plantMaker) card(picture *art.Canvas, half float32) id.Model {
	m := &shape.Mesh{}
	m.Card(k.stock.Paint(picture, 1, stock.CutOut), v(0, 0, half*0.9), v(half, 0, 0), v(0, 0, half))
	return id.Model(k.stock.Graded(stock.Level{Mesh: m.Edit(func(c *shape.Corner) { c.Normal = shape.Up }), Reach: 100, Facing: stock.Upright}).ID)
}

// crown is lobes of leaves within the given half sizes. Its normals point out
// from its middle, so that it is lit as one soft mass.
func crown(seed noise.Seed, paint leaves, middle, half geom.Vec3, lobes, sides, sprays int) *shape.Mesh {
	m := &shape.Mesh{}
	for lobe := range lobes {
		var at geom.Vec3
		size := float32(0.82)
		dice := seed.Fork(lobe).Dice()
		if lobes > 1 {
			at, size = v(0, 0, 0.36), 0.6
		}
		if lobe > 0 {
			at = shape.Around(float32(lobe) / float32(lobes-1)).Scale(0.5).Add(v(0, 0, dice.Range(-0.4, 0.05)))
			size = dice.Range(0.44, 0.54)
		}
		at, reach := at.Mul(half), half.Scale(size)
		m.Put(shape.Turn(paint.heart, sides, shape.Round(reach.X*0.9, min(4, sides/2+1))).Roughen(seed, 0.1).Stretch(1, 1, reach.Z/reach.X), at)
		for range sprays {
			out, cards := dice.Direction(), &shape.Mesh{}
			facing := out.Add(dice.Direction().Scale(0.9)).Unit()
			right, width := shape.Up.Cross(facing).Unit(), (reach.X+reach.Z)*0.36
			cards.Card(paint.spray, out.Mul(reach).Scale(0.84), right.Scale(width), facing.Cross(right).Scale(width))
			m.Put(cards, at)
		}
	}
	return m.Edit(func(c *shape.Corner) {
		c.Normal = c.At.Mul(v(1/half.X, 1/half.Y, 1/half.Z)).Add(v(0, 0, 0.5)).Unit()
		c.At = c.At.Add(middle)
	})
}

func trunk(bark shape.Paint, sides int, girth, height float32) *shape.Mesh {
	if sides < 5 {
		return shape.Turn(bark, sides, shape.Profile{{girth * 1.3, -1.5}, {girth * 0.7, height}})
	}
	return shape.Turn(bark, sides, shape.Profile{{girth * 2.1, -1.2}, {girth * 1.08, 0.6}, {girth * 0.85, height / 2}, {girth * 0.4, height}})
}

// standing makes a tree of three detail levels, which stops a walker at its trunk.
func (k plantMaker) standing(girth, height float32, near, middling, far *shape.Mesh) id.Model {
	part := k.stock.Graded(stock.Level{Mesh: near, Reach: 15}, stock.Level{Mesh: middling, Reach: 110, Owner: true}, stock.Level{Mesh: far, Reach: 2000})
	return k.stock.Prop(stock.Prop{Parts: []stock.Part{part}, Radius: girth * 1.1, Height: height})
}

func (k plantMaker) tree(kind int, bark shape.Paint, paint leaves, girth, height float32, half geom.Vec3) id.Model {
	seed, middle := k.seed.Fork(kind), v(0, 0, height)
	near, middling, far := trunk(bark, 7, girth, height), trunk(bark, 4, girth, height), trunk(bark, 3, girth, height)
	for i := range 4 {
		tip := shape.Around(float32(i+1) / 4).Mul(half).Scale(0.55).Add(v(0, 0, height-float32(half.Z*0.25)))
		near.Limb(bark, 4, v(0, 0, float32((height-half.Z)*0.62)+float32(0.25*float32(i))), tip, girth*0.55, girth*0.2)
	}
	near.Put(crown(seed, paint, middle, half, 5, 6, 15), geom.Vec3{})
	middling.Put(crown(seed, paint, middle, half, 5, 4, 4), geom.Vec3{})
	far.Put(crown(seed, paint, middle, half.Scale(1.15), 1, 5, 2), geom.Vec3{})
	return k.standing(girth, height, near, middling, far)
}

func (k plantMaker) conifer(bark, needles shape.Paint, height, spread, bare float32) id.Model {
	build := func(tiers, sides int, undersides bool) *shape.Mesh {
		m := trunk(bark, max(3, sides-3), 0.3, height*0.7)
		step := (height - bare) / (float32(tiers) + 0.9)
		for tier := range tiers {
			low, width := bare+float32(step*float32(tier)), spread*(1-float32(tier)/(float32(tiers)+0.5))
			cone := shape.Wrap(needles, sides, shape.Profile{{width, 0}, {width * 0.08, step * 1.9}})
			cone.Edit(func(c *shape.Corner) {
				c.U, c.V, c.Normal = c.U*2, 0.04+float32(c.V*0.95), c.Normal.Add(v(0, 0, 0.4)).Unit()
			})
			if undersides {
				cone.Put(cone.Reversed(), geom.Vec3{})
			}
			m.Add(cone, shape.Placed(0, 0, low, float32(tier*47)))
		}
		return m
	}
	return k.standing(0.3, height, build(7, 9, true), build(5, 6, true), build(3, 5, false))
}

// fronds arch out from a point, each in three pieces.
func fronds(paint shape.Paint, from geom.Vec3, count int, length, rise float32) *shape.Mesh {
	m := &shape.Mesh{}
	for i := range count {
		out := shape.Around(float32(i) / float32(count))
		side, lift := out.Cross(shape.Up).Scale(length*0.2), rise+float32(0.5*float32(i%2))
		edge := func(piece int, hand float32) shape.Corner {
			t := float32(piece) / 3
			at := from.Add(out.Scale(t * length)).Add(v(0, 0, length*t*(lift-float32(0.9*t)))).Add(side.Scale(hand))
			return shape.Corner{At: at, Normal: out.Scale(0.4).Add(shape.Up).Unit(), U: 0.5 + float32(hand/2), V: 1 - t}
		}
		for piece := range 3 {
			corners := []shape.Corner{edge(piece, -1), edge(piece, 1), edge(piece+1, 1), edge(piece+1, -1)}
			m.Faces = append(m.Faces, shape.Face{Corners: corners, Paint: paint, Clamped: true})
		}
	}
	m.Put(m.Reversed(), geom.Vec3{})
	return m
}

func (k plantMaker) ferns(frond shape.Paint) *shape.Mesh {
	m, dice := &shape.Mesh{}, k.seed.Dice()
	for i := range 3 {
		at := shape.Around(float32(i) / 3).Scale(dice.Range(0.8, 2.2))
		m.Add(fronds(frond, geom.Vec3{}, 6, dice.Range(0.9, 1.5), 0.9), shape.Placed(at.X, at.Y, -0.1, dice.Range(0, 360)))
	}
	return m
}

func (k plantMaker) palm(frond shape.Paint) id.Model {
	build := func(sides, count int) *shape.Mesh {
		bend := func(i int) geom.Vec3 { return v(0.1*float32(i*i), 0, float32(2.1*float32(i))-0.6) }
		m := fronds(frond, bend(4), count, 4, 0.45)
		for i := range 4 {
			m.Limb(k.Wood, sides, bend(i), bend(i+1), 0.27-float32(0.03*float32(i)), 0.28-float32(0.03*float32(i)))
		}
		return m
	}
	return k.standing(0.27, 7, build(6, 12), build(4, 8), build(3, 5))
}

// patch is a few crossed tufts, lit as the ground is.
func (k plantMaker) patch(paint shape.Paint, size float32) id.Model {
	m, dice := &shape.Mesh{}, k.seed.Fork(int(paint.Surface)).Dice()
	for range 9 {
		half := float32(size * dice.Range(0.7, 1.1))
		at, turn := v(dice.Range(-1.6, 1.6), dice.Range(-1.6, 1.6), half*0.85), dice.Range(0, 1)
		m.Card(paint, at, shape.Around(turn).Scale(half), v(0, 0, half))
		m.Card(paint, at, shape.Around(turn+0.25).Scale(half), v(0, 0, half))
	}
	return k.small(m.Edit(func(c *shape.Corner) { c.Normal = shape.Up }), 35)
}

func (k plantMaker) boulder() id.Model {
	m := &shape.Mesh{}
	m.Put(k.rock(1, 1.5, 1.3, 1.3), v(0, 0, 0.3))
	m.Put(k.rock(2, 0.7, 0.8, 0.6), v(1.1, 0.6, 0))
	return k.stock.Prop(stock.Prop{Parts: []stock.Part{k.stock.Part(m)}, Ball: geom.Sphere{Center: v(0, 0, 0.3), Radius: 1.3}})
}

func (k plantMaker) stones() *shape.Mesh {
	m := k.rock(3, 0.5, 0.4, 0.3)
	m.Put(k.rock(4, 0.25, 0.3, 0.2), v(0.7, 0.3, 0))
	return m
}

func (k plantMaker) toadstools() *shape.Mesh {
	m, red := &shape.Mesh{}, k.solid(0xCC3C2C)
	for i := range 3 {
		size := 1 - float32(0.25*float32(i))
		one := shape.Turn(k.Linen, 4, shape.Profile{{0.05, -0.3}, {0.04, 0.25}})
		one.Put(shape.Turn(red, 6, shape.Profile{{0, 0}, {0.19, 0}, {0.13, 0.1}, {0, 0.14}}), v(0, 0, 0.24))
		m.Put(one.Stretch(size, size, size), shape.Around(float32(i)/3).Scale(0.22))
	}
	return m
}
