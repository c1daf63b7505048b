package worldgen

import (
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/worldgen/build"
	"acdream/content/worldgen/land"
	"acdream/content/worldgen/model"
	"acdream/content/worldgen/noise"
	"acdream/content/worldgen/shape"
)

// The model.Paints that houses choose from.
const (
	cream, ochre, rose, white = 0, 1, 2, 3
	tile, slate, thatch, jade = 0, 1, 2, 3
)

// rows holds the kinds of building. The game has one building to an outdoor
// cell, so a close-built street needs two houses in each.
var rows = [...][]build.House{
	{{X: -4.4, Width: 9.2, Depth: 9.4, Form: build.TwoStorey, GableFront: true, Plaster: cream, Roof: tile}, {X: 5.1, Width: 6.8, Depth: 7.4, Stone: true, Plaster: white, Roof: slate, Shutter: 1}},
	{{Width: 15.6, Depth: 9.4, Form: build.TwoStorey, Stone: true, Plaster: ochre, Roof: tile, Shutter: 2}},
	{{X: -5.6, Width: 6.8, Depth: 8, GableFront: true, Plaster: rose, Roof: tile, Shutter: 3}, {X: 3.9, Width: 9.2, Depth: 9, Form: build.TwoStorey, Stone: true, GableFront: true, Plaster: white, Roof: slate, Shutter: 1}},
	{{X: -4.4, Width: 9.2, Depth: 8.8, Form: build.TwoStorey, Plaster: rose, Roof: jade}, {X: 5.1, Width: 6.8, Depth: 7.4, GableFront: true, Plaster: ochre, Roof: tile, Shutter: 1}},
	{{X: -4.4, Width: 9.2, Depth: 8.8, Form: build.Cellared, Stone: true, Plaster: cream, Roof: tile, Shutter: 2}, {X: 5.1, Width: 6.8, Depth: 8, GableFront: true, Plaster: white, Roof: jade, Shutter: 1}},
	{{X: -5.6, Width: 6.8, Depth: 7.4, Plaster: cream, Roof: slate, Shutter: 2}, {X: 3.9, Width: 9.2, Depth: 9.4, Form: build.TwoStorey, GableFront: true, Plaster: ochre, Roof: tile}},
	{{Width: 11.2, Depth: 8.8, Form: build.Cellared, Plaster: white, Roof: thatch}},
	{{X: -5, Width: 7.2, Depth: 7.4, Plaster: cream, Roof: thatch, Shutter: 2}, {X: 4.5, Width: 7, Depth: 8.4, Stone: true, GableFront: true, Plaster: ochre, Roof: thatch, Shutter: 1}},
	{{Width: 11.2, Depth: 9, Form: build.TwoStorey, Plaster: cream, Roof: thatch, Shutter: 3}},
	{{Width: 11.2, Depth: 9.4, Form: build.TwoStorey, Stone: true, GableFront: true, Plaster: white, Roof: slate, Shutter: 2}},
	{{X: -4.4, Width: 9.2, Depth: 8.8, Form: build.Cellared, Stone: true, Plaster: white, Roof: slate}, {X: 5.1, Width: 6.8, Depth: 7.4, Stone: true, GableFront: true, Plaster: cream, Roof: slate, Shutter: 2}},
}

// The rows that each sort of town is built of.
var (
	urban    = []int{1, 0, 3, 2, 5, 4, 9, 10}
	rural    = []int{8, 7, 6, 0}
	highland = []int{9, 10, 2}
)

// town is a paved square of one outdoor cell, and a street from each of its
// corners, like the sails of a mill. Its own space is centred on the square.
type town struct {
	name   string
	block  id.Landblock
	level  float32
	square float32 // the x and the y of its middle
	rows   []int
	lots   int // built along each street, up to len(lots)
}

var towns = [...]town{
	{"Lakemeet", land.Home, 38, 108, urban, 4},
	{"Saltmarket", 0xADB1, 5, 108, urban, 3},
	{"Oakhollow", 0xA4B1, 44, 108, rural, 2},
	{"Highfold", 0xA6B7, 74, 108, highland, 2},
	{"Westmere", 0x9DB6, 40, 108, rural, 3},
	{"Southwatch", 0xAAAA, 36, 108, urban, 2},
}

// lots holds the middles of the fronts along the north street, in the order in
// which they are built on. Each is in an outdoor cell of its own.
var lots = [...]geom.Frame{shape.Placed(-2, 17, 0, 0), shape.Placed(17, 24, 0, 90), shape.Placed(7, 48, 0, 270), shape.Placed(17, 48, 0, 90)}

// frame takes the town's own space to its landblock's.
func (t town) frame() geom.Frame { return geom.At(geom.V(t.square, t.square, t.level)) }

// quarter is frame for the quarter of the town that is turned from the north one.
func (t town) quarter(turns int) geom.Frame {
	return t.frame().Mul(shape.Placed(0, 0, 0, float32(90*turns)))
}

// world takes a point of the town's landblock to the map's space.
func (t town) world(p geom.Vec3) geom.Vec3 { return p.Add(place.Offset(land.Home, t.block)) }

func (t town) position(x, y, heading float32) place.Position {
	return place.Outdoors(t.block, t.frame().Mul(shape.Placed(x, y, 0, heading)))
}

// plot is a building's place in a landblock.
type plot struct {
	row   int
	frame geom.Frame
}

// plots returns the town's buildings. The seed picks those that are not on the square.
func (t town) plots(seed noise.Seed) (plots []plot) {
	dice := seed.Fork(int(t.block)).Dice()
	for i := range t.lots * 4 {
		row := t.rows[i%len(t.rows)]
		if i >= 8 {
			row = noise.Pick(dice, t.rows...)
		}
		plots = append(plots, plot{row, t.quarter(i % 4).Mul(lots[i/4])})
	}
	return plots
}

// builtHouse is a house in a town. Frame is its building's.
type builtHouse struct {
	build.House
	frame   geom.Frame
	doorway id.Cell
}

func (t town) houses(seed noise.Seed) (houses []builtHouse) {
	cell := uint16(id.FirstInterior)
	for _, p := range t.plots(seed) {
		for _, house := range rows[p.row] {
			houses = append(houses, builtHouse{house, p.frame, t.block.Cell(cell)})
			cell += house.Cells()
		}
	}
	return houses
}

// gate is where the town's nth street ends, in the map's space.
func (t town) gate(turns int) geom.Vec3 { return t.world(t.quarter(turns).Apply(geom.V(12, 84, 0))) }

// ground levels the town and paves it.
func (t town) ground(m *land.Map) {
	middle := t.world(t.frame().Origin)
	m.Flatten(middle, 61, 190)
	for turns := range 4 {
		m.Pave(t.world(t.quarter(turns).Apply(geom.V(12, 12, 0))), t.gate(turns))
	}
}

// The places of a town's two portals, in its own space. Each faces the square.
var portalSites = [...]geom.Frame{shape.Placed(1.5, 12, 0, 180), shape.Placed(-12.5, 2.5, 0, 90)}

// raise builds the town.
func (t town) raise(b *build.Block, c *model.Catalog, buildings []build.Building, seed noise.Seed) {
	for _, p := range t.plots(seed) {
		b.Build(buildings[p.row].Plan, p.frame)
		for _, top := range buildings[p.row].Chimneys {
			b.Stand(c.Smoker, p.frame.Mul(geom.At(top)))
		}
	}
	in := func(frame geom.Frame) func(id.Model, float32, float32, float32) {
		return func(model id.Model, x, y, heading float32) { b.Stand(model, frame.Mul(shape.Placed(x, y, 0, heading))) }
	}
	put, dice := in(t.frame()), seed.Fork(int(t.block)).Dice()
	put(c.Well, 0, 0, 20)
	put(c.Stalls[0], -6.5, 9.5, 170)
	put(c.Stalls[1], 14.3, 7, 265)
	put(c.Stalls[2], 2, -10.5, 355)
	put(c.Barrel, -8.9, 9.8, 0)
	put(c.Barrel, 14, 4.4, 0)
	put(c.Crate, 14.9, 3.9, 30)
	put(c.Crate, -0.6, -11, 10)
	put(c.Cart, -9.5, -7.5, 25)
	put(c.Brazier, 5.2, 11.5, 0)
	for _, site := range portalSites {
		b.Stand(c.Arch, t.frame().Mul(site))
	}
	for turns := range 4 {
		put = in(t.quarter(turns))
		put(c.Lamp, 7.6, 14.8, 0)
		put(c.Lamp, 15.9, 36.8, 0)
		put(c.Lamp, 8.1, 59, 0)
		put(c.Signpost, 16.2, 59.5, 200)
		put(c.Bunting, 12, 33.8, 0)
		if turns == 0 && t.lots > 2 {
			put(c.Belfry, 3, 32.6, 90)
		} else {
			put(c.Cherry, 5.2, 32.5, dice.Range(0, 360))
			put(c.Poppies, 3.5, 36, 0)
		}
		put(c.Bench, -3, 15.6, 0)
		put(c.Barrel, -10.4, 16.3, 0)
		put(c.Bush, 19.5, 35.8, 0)
		put(noise.Pick(dice, c.Oak, c.Elm, c.Maple), -6.5, 33.5, dice.Range(0, 360))
		put(noise.Pick(dice, c.Poplar, c.Birch), 25, 36, dice.Range(0, 360))
		// Behind the houses lies an orchard, or a paddock.
		for i := range 4 {
			along := 35 + float32(model.FenceLength*float32(i))
			put(c.Fence, along, 56, 0)
			put(c.Fence, 49, along+7, 90)
			if turns%2 == 0 {
				put(noise.Pick(dice, c.Cherry, c.Birch, c.Elm), 37+float32(8*float32(i%2)), 43+float32(9*float32(i/2)), dice.Range(0, 360))
			}
		}
		if turns%2 == 1 {
			put(c.Haystack, 46, 53, 0)
		}
		for _, lot := range lots[t.lots:] {
			garden := in(t.quarter(turns).Mul(lot))
			for i := range 4 {
				x := model.FenceLength * (float32(i) - 1.5)
				garden(c.Fence, x, 0, 0)
				garden(noise.Pick(dice, c.Lupins, c.Poppies, c.Daisies), x, 2.5, 0)
			}
			garden(c.Sunflowers, -5, 4.5, 0)
			garden(noise.Pick(dice, c.Cherry, c.Birch, c.Aspen), 2, 7, 0)
		}
	}
}
