package build

import (
	"slices"

	"acdream/content/geom"
	"acdream/content/worldgen/shape"
)

const (
	footing = -0.6 // how far walls reach below the ground
	beam    = 0.2  // the width of a frame's timbers
	proud   = 0.05 // and how far they stand out
)

func (b *builder) exterior(h House) {
	for floor := range h.floors() {
		for _, normal := range compass {
			b.facade(h, floor, normal)
		}
	}
	if h.Form == TwoStorey {
		low, high := h.extent(1)
		b.shell.Polygon(b.Timber, v(low.X, 0, storey), v(high.X, 0, storey), v(high.X, low.Y, storey), low)
		for i := range 9 {
			x := geom.Lerp(low.X+0.12, high.X-0.12, float32(i)/8)
			b.trim.Box(b.Timber, v(x-0.09, low.Y-0.08, storey-0.2), v(x+0.09, 0, storey))
		}
	}
	b.roof(h)
	b.porch(h)
}

func (b *builder) facade(h House, floor int, normal geom.Vec3) {
	w, paint, stone := h.face(floor, normal), b.Plasters[h.Plaster], h.Stone && floor == 0
	if stone {
		paint = b.Stone
	}
	var door []rect
	if floor == 0 && normal == south {
		door = []rect{h.doorway()}
	}
	for _, piece := range w.without(door...) {
		b.shell.Polygon(paint, w.corners(piece, 0)...)
		// The wall is solid to a depth that stops short of the rooms.
		b.trim.Solid(normal.Scale(thickness-0.05), w.corners(piece, 0.05-thickness)...)
	}
	if floor == 0 {
		for _, piece := range (rect{w.left - 0.1, w.right + 0.1, footing, 0.6}).without(door...) {
			w.relief(&b.shell, b.Rubble, piece, 0.1)
		}
	}

	windows := h.windows(floor, normal)
	for i, hole := range windows {
		w.picture(&b.shell, b.Window, hole, 0.03)
		b.frame(&b.trim, w, hole, 0.09)
		if stone || floor == 0 && normal != south {
			w.relief(&b.trim, b.Shutters[h.Shutter], rect{hole.left - 0.48, hole.left - 0.1, hole.low, hole.high}, 0.07)
			w.relief(&b.trim, b.Shutters[h.Shutter], rect{hole.right + 0.1, hole.right + 0.48, hole.low, hole.high}, 0.07)
		}
		if normal == south && (i+floor+h.Shutter)%3 != 0 {
			w.relief(&b.trim, b.Shutters[h.Shutter], rect{hole.left - 0.05, hole.right + 0.05, hole.low - 0.36, hole.low - 0.1}, 0.32)
			for _, u := range []float32{hole.left + 0.25, hole.right - 0.25} {
				b.trim.Card(b.Flowers, w.at(u, hole.low+0.1, 0.25), shape.Up.Cross(normal).Scale(0.36), v(0, 0, 0.25))
			}
		}
	}
	if !stone {
		b.framing(w, floor, append(windows, door...))
	}
}

// framing adds the posts, rails and braces of a timber-framed wall.
func (b *builder) framing(w wall, floor int, holes []rect) {
	low, high := w.low+beam, w.high-beam
	if floor == 0 {
		low = 0.6
	} else {
		w.relief(&b.shell, b.Timber, rect{w.left - proud, w.right + proud, w.low, low}, proud+0.02)
	}
	w.relief(&b.shell, b.Timber, rect{w.left - proud, w.right + proud, high, w.high}, proud+0.02)
	count := len(bays(w))
	edge := func(i int) float32 {
		return geom.Lerp(w.left+beam/2-proud, w.right-beam/2+proud, float32(i)/float32(count))
	}
	for i := range count + 1 {
		w.relief(&b.shell, b.Timber, rect{edge(i) - beam/2, edge(i) + beam/2, low, high}, proud)
	}
	for i := range count {
		bay := rect{edge(i), edge(i + 1), low, high}
		if !slices.ContainsFunc(holes, func(hole rect) bool { _, in := bay.overlap(hole); return in }) {
			b.brace(w, bay, i%2 == 0)
		} else if floor > 0 {
			bay.high = w.low + 0.95
			w.relief(&b.trim, b.Timber, rect{bay.left, bay.right, bay.high - 0.1, bay.high + 0.04}, proud-0.01)
			b.brace(w, bay, true)
			b.brace(w, bay, false)
		}
	}
}

// brace sets a timber across a panel, from one corner to the other.
func (b *builder) brace(w wall, panel rect, rising bool) {
	foot, head, out := panel.left, panel.right, float32(proud-0.02)
	if !rising {
		foot, head, out = head, foot, proud-0.03
	}
	w.raised(&b.trim, b.Timber, out, w.at(foot-0.1, panel.low, 0), w.at(foot+0.1, panel.low, 0), w.at(head+0.1, panel.high, 0), w.at(head-0.1, panel.high, 0))
}

// gabled returns a roof with its ridge along x, over walls whose tops are at
// z = 0 and reach half.X and half.Y from the origin. Its ridge is at half.Z.
func (b *builder) gabled(h House, half geom.Vec3, eave float32) *shape.Mesh {
	m, slopes := &shape.Mesh{}, &shape.Mesh{}
	drop := eave * half.Z / half.Y
	b.Gable(slopes, b.Roofs[h.Roof], v(half.X+eave, half.Y+eave, half.Z+drop), min(0.22, eave*0.5))
	m.Put(slopes, v(0, 0, -drop))
	for _, normal := range []geom.Vec3{east, west} {
		w := wallOf(v(-half.X, -half.Y, 0), half, normal, false)
		// The plaster is lowered so that it is shaded only at the peak.
		end := &shape.Mesh{}
		end.Polygon(b.Plasters[h.Plaster], w.at(w.left, 0, 0), w.at(w.right, 0, 0), w.at(0, half.Z, 0))
		m.Put(end.Edit(func(c *shape.Corner) { c.V = 0.7 - 0.65*c.At.Z/half.Z }), geom.Vec3{})
		if half.Z < 2 {
			continue
		}
		collar := float32(half.Z * 0.55)
		w.relief(m, b.Timber, rect{w.left * 0.45, w.right * 0.45, collar - beam, collar}, proud)
		w.relief(m, b.Timber, rect{-beam / 2, beam / 2, collar, half.Z}, proud)
		for _, u := range []float32{w.left * 0.3, w.right * 0.3} {
			w.relief(m, b.Timber, rect{u - beam/2, u + beam/2, 0, collar - beam}, proud)
		}
		w.picture(m, b.Window, rect{-0.42, 0.42, 0.35, 1.35}, 0.03)
	}
	return m
}

func (b *builder) roof(h House) {
	low, high := h.extent(h.floors() - 1)
	middle := v(h.X, geom.Lerp(low.Y, high.Y, 0.5), high.Z)
	half, heading := high.Sub(middle), float32(0)
	if h.GableFront {
		half, heading = v(half.Y, half.X, 0), 90
	}
	half.Z = float32(half.Y * 0.92)
	frame := geom.Frame{Origin: middle, Rotation: geom.FromHeading(heading)}
	b.shell.Add(b.gabled(h, half, 0.55), frame)
	loft := &shape.Mesh{}
	loft.Solid(v(half.X+half.X, 0, 0), v(-half.X, -half.Y, 0), v(-half.X, half.Y, 0), v(-half.X, 0, half.Z))
	b.trim.Add(loft, frame)

	if !h.GableFront {
		count := int(h.Width / 4.4)
		for i := range count {
			dormer := &shape.Mesh{}
			dormer.Box(b.Plasters[h.Plaster], v(-0.75, 0, 0.6), v(0.75, 2, 2.1))
			dormer.Picture(b.Window, v(0, -0.03, 1.55), v(0.45, 0, 0), v(0, 0, 0.48))
			dormer.Add(b.gabled(h, v(1.3, 0.75, 0.7), 0.25), shape.Placed(0, 1.3, 2.1, 90))
			b.shell.Put(dormer, v(geom.Lerp(low.X, high.X, (float32(i)+0.5)/float32(count)), low.Y+0.7, high.Z))
		}
	}

	top := v(high.X+0.25, hearthY, high.Z+half.Z+0.8)
	if h.GableFront {
		top.Z -= float32(half.Z * 0.45)
	}
	b.shell.Box(b.Rubble, v(high.X, hearthY-0.95, footing), v(high.X+0.8, hearthY+0.95, 2.3))
	b.trim.Block(v(high.X, hearthY-0.95, 0), v(high.X+0.8, hearthY+0.95, 2.3))
	b.shell.Box(b.Rubble, v(high.X-0.2, hearthY-0.55, 2.3), v(high.X+0.7, hearthY+0.55, top.Z-0.2))
	b.shell.Post(b.Stone, top.Sub(v(0, 0, 0.2)), 1.1, 1.3, 0.2)
	b.chimneys = append(b.chimneys, top)
}

// porch frames the door, and gives it a step, a lantern and some shelter.
func (b *builder) porch(h House) {
	w, door := h.face(0, south), h.doorway()
	x := geom.Lerp(door.left, door.right, 0.5)
	w.relief(&b.shell, b.Timber, rect{door.left - beam, door.left, 0, door.high}, 0.13)
	w.relief(&b.shell, b.Timber, rect{door.right, door.right + beam, 0, door.high}, 0.13)
	w.relief(&b.shell, b.Timber, rect{door.left - 0.3, door.right + 0.3, door.high, door.high + 0.24}, 0.16)
	step := rect{door.left - 0.35, door.right + 0.35, -0.2, Sill}
	w.relief(&b.trim, b.Flags, rect{step.left, step.right, step.low, Sill + 0.004}, 1.1)
	b.trim.Solid(south.Scale(1.1), w.corners(step, 0)...)
	if h.Form == TwoStorey {
		// A trade sign hangs from the corner.
		b.trim.Beam(b.Iron, v(w.left+0.3, 0, 2.95), v(w.left+0.3, -1.4, 2.95), 0.05)
		b.trim.Post(b.Shutters[(h.Shutter+1)%len(b.Shutters)], v(w.left+0.3, -0.85, 2.25), 0.06, 0.85, 0.64)
		b.trim.Put(shape.Ball(b.Gold, 0.21, 6).Stretch(0.3, 1, 1), v(w.left+0.3, -0.85, 2.57))
	} else if h.GableFront {
		b.trim.Add(b.gabled(h, v(0.4, 1, 0.6), 0.2), shape.Placed(x, -0.4, door.high+0.3, 90))
	}
	lantern := v(door.right+0.36, -0.22, 1.95)
	b.trim.Post(b.Lamplight, lantern, 0.15, 0.15, 0.24)
	b.trim.Post(b.Iron, lantern.Add(v(0, 0.06, 0.24)), 0.22, 0.34, 0.05)
}
