package worldgen

import (
	"cmp"

	"acdream/content/dat"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/worldgen/build"
	"acdream/content/worldgen/bulk"
	"acdream/content/worldgen/land"
	"acdream/content/worldgen/model"
	"acdream/content/worldgen/noise"
	"acdream/content/worldgen/shape"
	"acdream/content/worldgen/stock"
)

// The retail game's counts.
const (
	retailInfos        = 5346
	retailCells        = 734976
	retailEnvironments = 772
	retailRooms        = 3145
	largestDungeon     = 4213
	// retailScenery thins the island's plants to about 130 things in a landblock.
	retailScenery = 0.45
)

// Of the landblocks with cells, this many are hamlets and this many dungeons.
const hamlets, dungeons = 1500, 1900

// Of the dungeons, this many lie under open land: 212 in 1,571, as in the retail game.
const buriedDungeons = dungeons * 212 / 1571

// Steps of progress, each of about the same work.
const (
	mapSteps    = 22
	retailSteps = mapSteps + bulk.Ticks + id.WorldSide/8 + dungeons/100
)

// stops holds the places that benchmarks visit. Each has a town, level with the spot where they stand.
var stops = [...]struct {
	block  id.Landblock
	at     geom.Vec3
	square float32
}{
	{0xC95B, geom.V(14.8, 0.3, 12), 84},
	{0x3032, geom.V(83.3, 89.2, 133), 84},
	{0xF682, geom.V(145.7, 49.9, 58), 108},
	{0x0904, geom.V(11.4, 188.6, 87.7), 108},
	{0xA9B4, geom.V(84, 7.1, 94), 108},
	{0xC6A9, geom.V(96, 96, 42), 108},
}

// site is a landblock that is built on only when it is written, to bound memory.
type site struct {
	level       float32
	cells       int // in houses, at least
	statics     int
	props       int // the first of those that it draws its statics from
	overDungeon bool
}

// continent is a world of the Retail scale while it is being made.
type continent struct {
	*generator
	catalog *model.Catalog
	filler  *bulk.Filler
	dice    *noise.Dice
	houses  []build.Building
	sites   map[id.Landblock]site
	buried  []id.Landblock // the sites that have a dungeon under them
}

func (g *generator) retail(catalog *model.Catalog) error {
	c := &continent{generator: g, catalog: catalog, dice: g.seed.Fork(20).Dice(), sites: map[id.Landblock]site{}}
	var havens []geom.Vec3
	for _, stop := range stops {
		havens = append(havens, stop.at.Add(place.Offset(land.Home, stop.block)))
	}
	m := land.NewMap(g.seed, 0, id.WorldSide, land.Continent(g.seed, havens))
	g.advance(mapSteps)
	for i := range stops {
		c.town(m, i, havens[i])
	}
	c.houses = g.buildings(catalog)
	c.barrow(m)
	c.settle(m)
	tiles := build.NewTiles(g.stock, retailRooms-g.stock.Rooms(), retailEnvironments-g.stock.Count(stock.Environments))

	c.filler = bulk.New(g.stock, g.seed.Fork(21), func() { g.advance(1) })
	if err := cmp.Or(c.filler.Textures(g.files[dat.HighRes]), g.stock.Err()); err != nil {
		return err
	}
	c.filler.Models()
	if g.stock.Err() != nil {
		return g.stock.Err()
	}
	if err := c.filler.Rest(g.files[dat.Portal], g.files[dat.Language]); err != nil {
		return err
	}

	g.putMap(m, func(block id.Landblock) bool {
		c.populate(block)
		return !isDungeon(block) && !c.sites[block].overDungeon
	})
	decor := build.Decor{Invisible: catalog.Hole, Paints: c.filler.Paints, Props: c.filler.Props, Lamp: catalog.Chandelier, Marker: catalog.Markers[1]}
	for i, cells := range dungeonSizes(retailCells - g.cells) {
		if err := g.stock.Err(); err != nil {
			return err
		}
		// A stride that shares no factor with the count puts large and small side by side.
		block := dungeonAt(i * 7 % dungeons)
		maze := tiles.Maze(c.dice, cells, decor)
		if i%7 == 0 && len(c.buried) > 0 {
			over := c.buried[0]
			c.buried = c.buried[1:]
			g.block(over).Build(maze, geom.At(geom.V(0, 0, -30)))
			g.putBlock(over, m.Block(over))
			g.putBlock(block, m.Block(block))
		} else {
			g.block(block).Build(maze, geom.At(geom.Vec3{}))
			g.putSealed(block)
		}
		if i%100 == 99 {
			g.advance(1)
		}
	}
	return nil
}

// Sealed dungeons lie in the four westmost columns of the map, and then the four northmost rows.
const dungeonBand = 4

func dungeonAt(i int) id.Landblock {
	if i < dungeonBand*id.WorldSide {
		return id.Landblock(i/id.WorldSide<<8 | i%id.WorldSide)
	}
	i -= dungeonBand * id.WorldSide
	return id.Landblock((dungeonBand+i/dungeonBand)<<8 | (id.WorldSide - 1 - i%dungeonBand))
}

func isDungeon(block id.Landblock) bool {
	return block.X() < dungeonBand || block.Y() >= id.WorldSide-dungeonBand && block.X() < dungeonBand+(dungeons-dungeonBand*id.WorldSide)/dungeonBand
}

// spread returns count whole numbers that follow a curve of {rank in a thousand, value} points.
func spread(count int, curve ...[2]int) []int {
	values := make([]int, count)
	for i := range values {
		rank := i * 1000
		for rank > curve[1][0]*(count-1) {
			curve = curve[1:]
		}
		from, to := curve[0], curve[1]
		values[i] = from[1] + (to[1]-from[1])*(rank-from[0]*(count-1))/((to[0]-from[0])*(count-1))
	}
	return values
}

// dungeonSizes shares out cells so that, with the hamlets, the median landblock
// that has any has about 74 and the 95th in a hundred about 831, as in the retail game.
func dungeonSizes(cells int) []int {
	sizes := spread(dungeons, [2]int{0, 20}, [2]int{160, 74}, [2]int{500, 225}, [2]int{750, 440}, [2]int{910, 831}, [2]int{985, 1600}, [2]int{1000, 3300})
	sizes[dungeons-1] = largestDungeon
	for _, size := range sizes {
		cells -= size
	}
	// What is over or short goes to those between the two marks.
	middling := sizes[dungeons*4/10 : dungeons*85/100]
	for i := range middling {
		share := cells / (len(middling) - i)
		middling[i], cells = middling[i]+share, cells-share
	}
	return sizes
}

// town builds a stop's town of models that no other has, with suburbs all round it.
func (c *continent) town(m *land.Map, i int, spot geom.Vec3) {
	stop, seed := stops[i], c.seed.Fork(30+i)
	t := town{block: stop.block, level: land.Level(stop.at.Z), square: stop.square, rows: urban, lots: len(lots)}
	m.Flatten(geom.V(spot.X, spot.Y, t.level), place.CellSide, 300)
	t.ground(m)
	catalog := c.catalog.Repainted(seed)
	buildings := make([]build.Building, len(rows))
	for _, row := range t.rows {
		buildings[row] = build.Houses(c.stock, catalog, rows[row]...)
	}
	t.raise(c.block(t.block), catalog, buildings, seed)
	for j := range 9 {
		if suburb, _ := id.LandblockAt(t.block.X()+j/3-1, t.block.Y()+j%3-1); suburb != t.block {
			c.level(m, suburb, site{level: t.level, cells: 36, statics: 60, props: 1000 * i})
		}
	}
}

// barrow builds the island's barrow, for the wedge and for the cells beyond their landblock that it has.
func (c *continent) barrow(m *land.Map) {
	level := m.Height(barrowSite)
	m.Flatten(geom.V(barrowSite.X, barrowSite.Y, level), 2*place.CellSide, 60)
	frame := barrowFrame
	frame.Origin.Z = level
	c.block(barrowBlock).Build(build.Barrow(c.stock, c.catalog), frame)
	c.sites[barrowBlock] = site{level: level}
}

func middleOf(block id.Landblock) geom.Vec3 {
	return place.Offset(land.Home, block).Add(geom.V(place.LandblockSide/2, place.LandblockSide/2, 0))
}

func (c *continent) level(m *land.Map, block id.Landblock, s site) {
	m.Flatten(middleOf(block).Add(shape.Up.Scale(s.level)), 2*place.CellSide, 60)
	c.sites[block] = s
}

// settle picks the hamlets, and the landblocks that have only statics.
func (c *continent) settle(m *land.Map) {
	sizes := spread(hamlets-len(c.sites), [2]int{0, 1}, [2]int{500, 16}, [2]int{930, 68}, [2]int{1000, 110})
	for len(c.sites)+len(stops)+dungeons-buriedDungeons < retailInfos {
		block, _ := id.LandblockAt(c.dice.Below(id.WorldSide), c.dice.Below(id.WorldSide))
		if _, taken := c.sites[block]; taken || c.blocks[block] != nil || isDungeon(block) || !m.Dry(middleOf(block)) {
			continue
		}
		s := site{level: m.Height(middleOf(block)), statics: 2 + c.dice.Below(30), props: c.dice.Below(8000)}
		if len(sizes) > 0 {
			s.cells, sizes = sizes[0], sizes[1:]
		} else if len(c.buried) < buriedDungeons {
			s.overDungeon, c.buried = true, append(c.buried, block)
		}
		c.level(m, block, s)
	}
}

// populate builds on a site: a building in each of its sixteen level cells, as
// far as it needs them, and statics along the lanes between.
func (c *continent) populate(block id.Landblock) {
	s, ok := c.sites[block]
	if !ok {
		return
	}
	b := c.block(block)
	for lot := 0; lot < 16 && len(b.Cells) < s.cells; lot++ {
		b.Build(noise.Pick(c.dice, c.houses...).Plan, shape.Placed(float32(60+lot%4*24), float32(56+lot/4*24), s.level, 0))
	}
	props := c.filler.Props[s.props%(len(c.filler.Props)-120):][:120]
	for i := range s.statics {
		b.Stand(noise.Pick(c.dice, props...), shape.Placed(c.dice.Range(49, 143), float32(50+i%4*24), s.level, c.dice.Range(0, 360)))
	}
}
