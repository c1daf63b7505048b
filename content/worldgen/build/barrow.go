package build

import (
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/worldgen/model"
	"acdream/content/worldgen/shape"
	"acdream/content/worldgen/stock"
)

// BarrowPortal is where a portal stands in the [Barrow], in the cell BarrowTombCell.
var BarrowPortal = shape.Placed(31.5, 16, -5, 270)

// BarrowTombCell counts from the barrow's first cell.
const BarrowTombCell = 7

// Barrow makes a mound whose doorway is at y = 0, and faces -y. A ramp leads down
// from it to a tunnel, which runs 34 m east under open land to a tomb.
func Barrow(s *stock.Stock, catalog *model.Catalog) Plan {
	const drop = 5
	b := &builder{Catalog: catalog}
	doorway := b.vault(-1, 0, 1, 0.6, Sill, 2.5)
	doorway.openings = []opening{{normal: north, rect: doorway.wall(north).rect, to: outdoors, outward: true}}
	b.vault(-2, 0.6, 2, 4, Sill, 3)
	b.ramp(b.passage(-2, 4, 2, 14, Sill, 3), drop+Sill)
	b.vault(-2, 14, 2, 18, -drop, 3)
	b.passage(2, 14, 12, 18, -drop, 3)
	b.passage(12, 14, 22, 18, -drop, 3)
	for _, r := range b.rooms {
		r.secluded = false
	}
	tomb := b.vault(22, 10, 34, 22, -drop, 4.4)
	tomb.furnish(b.Arch, BarrowPortal)
	tomb.furnish(b.Tomb, shape.Placed(26, 10, -drop, 0))
	tomb.furnish(b.Tomb, shape.Placed(26, 22, -drop, 180))
	tomb.furnish(b.LightShaft, shape.Placed(26, 20.5, -0.7, 0))
	tomb.furnish(b.Brazier, shape.Placed(30, 11.5, -drop, 0))
	b.hanging(tomb, v(29, 20, tomb.high.Z))
	plan := b.draft(s, ownFrames, len(b.rooms))

	near, portals := b.exits()
	b.mound(near, doorway.wall(north).mirrored())
	plan.shell = id.Model(s.Graded(stock.Level{Mesh: near, Reach: 3000, Portals: portals}).ID)
	return plan
}

// mound adds the outside of the barrow: a stone front round a doorway, and banks of turf.
func (b *builder) mound(m *shape.Mesh, doorway rect) {
	const half, height, length, bank = 2.6, 3.6, 14.6, 5
	front := wallOf(v(-half, 0, footing), v(half, length, height), south, false)
	for _, piece := range front.without(doorway) {
		m.Polygon(b.Rubble, front.corners(piece, 0)...)
		m.Solid(south.Scale(0.25), front.corners(piece, -0.25)...)
	}
	front.relief(m, b.Rock, rect{doorway.left - 0.6, doorway.left, footing, doorway.high}, 0.3)
	front.relief(m, b.Rock, rect{doorway.right, doorway.right + 0.6, footing, doorway.high}, 0.3)
	front.relief(m, b.Rock, rect{doorway.left - 0.9, doorway.right + 0.9, doorway.high, doorway.high + 0.7}, 0.45)

	// The banks can be walked up. Only their faces are solid, since the rooms are behind them.
	face := func(paint shape.Paint, points ...geom.Vec3) {
		m.Polygon(paint, points...)
		m.Barrier(points...)
	}
	top := [4]geom.Vec3{v(-half, 0, height), v(half, 0, height), v(half, length, height), v(-half, length, height)}
	foot := [4]geom.Vec3{v(-half-bank, 0, footing), v(half+bank, 0, footing), v(half+bank, length+bank, footing), v(-half-bank, length+bank, footing)}
	face(b.Turf, top[:]...)
	for i := 1; i < 4; i++ {
		face(b.Turf, foot[i], foot[(i+1)%4], top[(i+1)%4], top[i])
	}
	face(b.Rubble, foot[0], v(-half, 0, footing), top[0])
	face(b.Rubble, v(half, 0, footing), foot[1], top[1])
}
