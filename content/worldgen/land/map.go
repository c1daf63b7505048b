// Package land shapes the ground: heights, terrain types, level sites and
// roads. Its x and y are metres from the south-west corner of [Home].
package land

import (
	"slices"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/record"
	"acdream/content/worldgen/noise"
)

// Home is the landblock of the first town.
const Home id.Landblock = 0xA9B4

const spacing = place.CellSide

// Ground is a terrain type. The numbers are the retail game's, since physics
// knows water by its number.
type Ground uint8

// The terrain types that maps use.
const (
	Rock     Ground = 0x00
	Grass    Ground = 0x01
	Forest   Ground = 0x03
	Field    Ground = 0x05
	Dirt     Ground = 0x07
	Meadow   Ground = 0x09
	Sand     Ground = 0x0A
	Scree    Ground = 0x0E
	Snow     Ground = 0x0F
	Lake     Ground = 0x11
	Shallows Ground = 0x12
	Deep     Ground = 0x14
)

// Growth picks the scenery of a vertex: it is the index into each terrain type's scene types.
type Growth uint8

// The kinds of growth.
const (
	Bare Growth = iota
	Lawn
	Open
	Broadleaf
	Birchwood
	Autumn
	Pinewood
	Alpine
	Stony
	Shore
	Growths
)

// Heights is the Region's height table: fine in the lowlands, and coarser higher up.
var Heights = func() (table [256]float32) {
	for i := range table {
		table[i] = float32(i + max(0, i-100) + 2*max(0, i-175))
	}
	return table
}()

// heightIndex returns the highest entry of the table that is not above metres.
func heightIndex(metres float32) uint8 {
	i, exact := slices.BinarySearch(Heights[:], metres)
	if !exact {
		i = max(0, i-1)
	}
	return uint8(i)
}

// Level returns the height that ground can have which is nearest below metres.
func Level(metres float32) float32 { return Heights[heightIndex(metres)] }

// Relief gives the height of a point, and its distance inland from the nearest
// shore, which is negative on water.
type Relief func(x, y float32) (height, inland float32)

type vertex struct {
	height, inland float32
	ground         Ground
	growth         Growth
	road, tended   bool
}

// Map is a square of landblocks.
type Map struct {
	First    id.Landblock // the south-west one
	Blocks   int          // along each side
	seed     noise.Seed
	corner   geom.Vec3
	side     int
	vertices []vertex
}

// NewMap samples a relief.
func NewMap(seed noise.Seed, first id.Landblock, blocks int, relief Relief) *Map {
	m := &Map{First: first, Blocks: blocks, seed: seed, corner: place.Offset(Home, first), side: blocks*8 + 1}
	m.vertices = make([]vertex, m.side*m.side)
	for i := range m.vertices {
		m.vertices[i].height, m.vertices[i].inland = relief(m.metres(i))
	}
	return m
}

func (m *Map) metres(index int) (x, y float32) {
	return m.corner.X + float32(index/m.side*spacing), m.corner.Y + float32(index%m.side*spacing)
}

func (m *Map) index(column, row int) int {
	return max(0, min(m.side-1, column))*m.side + max(0, min(m.side-1, row))
}

func (m *Map) nearest(p geom.Vec3) int {
	p = p.Sub(m.corner)
	return m.index(int(p.X/spacing+0.5), int(p.Y/spacing+0.5))
}

// within visits the vertices of the square that reaches reach metres from centre.
func (m *Map) within(centre geom.Vec3, reach float32, visit func(v *vertex, dx, dy float32)) {
	diagonal := geom.V(reach, reach, 0)
	low, high := m.nearest(centre.Sub(diagonal)), m.nearest(centre.Add(diagonal))
	for column := low / m.side; column <= high/m.side; column++ {
		for row := low % m.side; row <= high%m.side; row++ {
			x, y := m.metres(m.index(column, row))
			visit(&m.vertices[m.index(column, row)], geom.Abs(x-centre.X), geom.Abs(y-centre.Y))
		}
	}
}

// Flatten levels the square that reaches reach metres from centre at centre's
// height, and keeps trees off it. The land round it slopes to meet it over the
// next skirt metres, and water outside the square stays as it is.
func (m *Map) Flatten(centre geom.Vec3, reach, skirt float32) {
	m.within(centre, reach+skirt, func(v *vertex, dx, dy float32) {
		away := noise.Hypot(max(0, dx-reach), max(0, dy-reach))
		switch {
		case away == 0:
			*v = vertex{height: centre.Z, inland: max(v.inland, 60), ground: Grass, growth: Lawn, road: v.road, tended: true}
		case v.inland > 0 && !v.tended:
			v.height = geom.Lerp(v.height, centre.Z, noise.Step(min(skirt, away+v.inland), 0, away))
		}
	})
}

// Cover gives dry land in a square a terrain type, with no scenery.
func (m *Map) Cover(centre geom.Vec3, reach float32, ground Ground) {
	m.within(centre, reach, func(v *vertex, _, _ float32) {
		if v.inland > 0 {
			v.ground, v.growth, v.tended = ground, Bare, true
		}
	})
}

// Flood makes a square part of a lake, whose surface is at centre's height.
func (m *Map) Flood(centre geom.Vec3, reach float32) {
	m.within(centre, reach, func(v *vertex, _, _ float32) { *v = vertex{height: centre.Z, ground: Lake, tended: true} })
}

// Height returns the height of the vertex nearest to a point.
func (m *Map) Height(p geom.Vec3) float32 { return Level(m.vertices[m.nearest(p)].height + 0.5) }

// Dry reports whether a point is well inland.
func (m *Map) Dry(p geom.Vec3) bool { return m.vertices[m.nearest(p)].inland > 100 }

// Block returns the terrain of one of the map's landblocks.
func (m *Map) Block(block id.Landblock) (terrain record.LandBlock) {
	for i := range record.Posts {
		column, row := (block.X()-m.First.X())*8+i/record.PostsPerSide, (block.Y()-m.First.Y())*8+i%record.PostsPerSide
		v, road := m.vertices[m.index(column, row)], uint8(0)
		if !v.tended {
			v.ground, v.growth = m.wild(column, row)
		}
		if v.road {
			road = 1
		}
		terrain.Terrain[i], terrain.Heights[i] = record.MakeTerrainWord(road, uint8(v.ground), uint8(v.growth)), heightIndex(v.height+0.5)
	}
	return terrain
}

// wild returns what lies and grows where nobody tends the land.
func (m *Map) wild(column, row int) (Ground, Growth) {
	v := m.vertices[m.index(column, row)]
	switch {
	case v.inland <= 0 && v.height > 0:
		return Lake, Bare
	case v.inland < -130:
		return Deep, Bare
	case v.inland <= 0:
		return Shallows, Bare
	case v.height < 2.5:
		return Sand, Shore
	case v.inland < 16:
		return Sand, Bare
	}
	height := func(dx, dy int) float32 { return m.vertices[m.index(column+dx, row+dy)].height }
	slope := noise.Hypot(height(1, 0)-height(-1, 0), height(0, 1)-height(0, -1)) / (2 * spacing)
	x, y := m.metres(m.index(column, row))
	patch := m.seed.Fork(1).Fractal(x, y, 170, 2)
	altitude := v.height + float32(28*patch)
	switch {
	case altitude > 235+float32(60*max(0, slope-0.6)):
		return Snow, Bare
	case slope > 0.72 || altitude > 195:
		return Rock, Stony
	case altitude > 160:
		return Scree, Alpine
	}
	woods := m.seed.Fork(2).Fractal(x, y, 520, 3)
	kind := m.seed.Fork(3).Fractal(x, y, 640, 2)
	switch {
	case woods < 0.04-float32(0.4*noise.Step(60, 110, altitude)) && patch > 0.1:
		return Meadow, Open
	case woods < 0.04-float32(0.4*noise.Step(60, 110, altitude)):
		return Grass, Open
	case altitude > 80:
		return Forest, Pinewood
	case kind > 0.28:
		return Forest, Autumn
	case kind < -0.28:
		return Forest, Birchwood
	}
	return Forest, Broadleaf
}
