package worldgen

import (
	"fmt"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/worldgen/build"
	"acdream/content/worldgen/land"
	"acdream/content/worldgen/model"
	"acdream/content/worldgen/noise"
	"acdream/content/worldgen/shape"
)

// The island's map has enough sea round it to fill the view from any beach.
const (
	islandFirst  id.Landblock = land.Home - 0x1E1E
	islandBlocks              = 61
)

// dungeonBlock lies in the far west of the world, as the retail game's dungeons do.
const dungeonBlock id.Landblock = 0x01D9

// The barrow's tunnel runs out of its landblock. The mine lies under the open land of its own.
const barrowBlock, mineBlock id.Landblock = 0xA7B3, 0xA6B8

// barrowFrame is where the barrow's doorway is in its landblock.
var barrowFrame = place.Outdoors(land.Home, geom.At(barrowSite.Add(geom.V(0, -9, 0)))).Frame

// Level places outside the towns, in the map's space. Each is the middle of an outdoor cell.
var (
	millSite   = geom.V(36, 252, 42)
	campSite   = geom.V(228, 156, land.LakeLevel+1)
	stonesSite = geom.V(-204, -156, 66)
	lightSite  = geom.V(1020, -540, 4)
	barrowSite = stonesSite.Add(geom.V(0, place.CellSide, 0))
	// One outdoor cell of even slope lies between the bridge and the hill.
	bridgeSite = geom.V(228, 36, 37)
	hillSite   = geom.V(228, -12, 47)
	// One outdoor cell of shore lies between the bank and the ford.
	bankSite = campSite.Add(geom.V(0, place.CellSide, 0))
	fordSite = geom.V(276, 180, land.LakeLevel)
)

// highways holds the towns that roads join.
var highways = [...][2]int{{0, 1}, {0, 2}, {0, 3}, {3, 4}, {2, 4}, {0, 5}}

func islandMap(seed noise.Seed) (*land.Map, error) {
	m := land.NewMap(seed, islandFirst, islandBlocks, land.Island(seed))
	for _, t := range towns {
		t.ground(m)
	}
	m.Flatten(millSite, 13, 110)
	m.Flatten(campSite, 13, 50)
	m.Flatten(stonesSite, 13, 210)
	m.Flatten(lightSite, 13, 30)
	m.Flatten(barrowSite, 13, 0)
	m.Flatten(barrowSite.Add(geom.V(place.CellSide, 0, 0)), 13, 0)
	m.Flatten(bridgeSite, 13, 50)
	m.Flatten(hillSite, 13, 70)
	m.Flatten(bankSite, 13, 0)
	m.Flood(fordSite, 13)
	m.Cover(campSite, 13, land.Meadow)
	m.Cover(lightSite, 13, land.Rock)
	for _, t := range towns {
		if t.lots > 2 {
			m.Cover(t.world(t.frame().Origin).Add(geom.V(-96, 96, 0)), 36, land.Field)
			m.Cover(t.world(t.frame().Origin).Add(geom.V(-108, 36, 0)), 24, land.Field)
		}
	}
	for _, pair := range highways {
		from, to := nearestGates(towns[pair[0]], towns[pair[1]])
		if !m.Road(from, to) {
			return nil, fmt.Errorf("this seed leaves no way from %s to %s: try another", towns[pair[0]].name, towns[pair[1]].name)
		}
	}
	return m, nil
}

func (g *generator) island(c *model.Catalog) error {
	m, err := islandMap(g.seed)
	if err != nil {
		return err
	}
	g.advance(1)

	buildings := g.buildings(c)
	for _, t := range towns {
		t.raise(g.block(t.block), c, buildings, g.seed)
	}
	g.landmarks(c)
	g.bridge(c)
	g.block(barrowBlock).Build(build.Barrow(g.stock, c), barrowFrame)
	g.block(mineBlock).Build(build.Mine(g.stock, c), geom.At(geom.Vec3{}))
	g.block(dungeonBlock).Build(build.Dungeon(g.stock, c), geom.At(geom.Vec3{}))
	g.advance(1)

	g.putSealed(dungeonBlock)
	g.putMap(m, func(id.Landblock) bool { return true })
	return nil
}

// buildings makes one of each of the rows.
func (g *generator) buildings(c *model.Catalog) (buildings []build.Building) {
	for _, houses := range rows {
		buildings = append(buildings, build.Houses(g.stock, c, houses...))
	}
	return buildings
}

func nearestGates(a, b town) (from, to geom.Vec3) {
	from, to = a.gate(0), b.gate(0)
	for i := range 16 {
		if f, t := a.gate(i%4), b.gate(i/4); f.Sub(t).Len() < from.Sub(to).Len() {
			from, to = f, t
		}
	}
	return from, to
}

// stand puts a model at an offset from a point of the map.
func (g *generator) stand(model id.Model, site geom.Vec3, x, y, heading float32) {
	at := place.Outdoors(land.Home, shape.Placed(site.X+x, site.Y+y, site.Z, heading))
	g.block(at.Cell.Landblock()).Stand(model, at.Frame)
}

func (g *generator) landmarks(c *model.Catalog) {
	g.stand(c.Windmill, millSite, 0, 0, 150)
	g.stand(c.Cart, millSite, 8, -5, 40)
	g.stand(c.Haystack, millSite, -9, -7, 0)
	g.stand(c.Haystack, millSite, -6, -10, 0)

	g.stand(c.Campfire, campSite, 0, 0, 0)
	g.stand(c.Tent, campSite, -5, 3, 120)
	g.stand(c.Bench, campSite, 0, -2.6, 0)
	g.stand(c.Crate, campSite, -4, -1.5, 20)
	g.stand(c.Birch, campSite, -8, 9, 0)
	lake := geom.V(campSite.X, campSite.Y, land.LakeLevel)
	g.stand(c.Jetty, lake, 35, 6, 90)
	g.stand(c.Boat, lake, 44, 10, 100)
	for _, at := range [...][2]float32{{27, 1}, {29, 2.5}, {26, 10}, {28, 11.5}, {25, 30}, {27, 32}, {30, 31}} {
		g.stand(c.Reeds, lake, at[0], at[1], 0)
	}
	g.stand(c.Boat, lake, 150, 90, 20)

	for i := range 9 {
		at := shape.Around(float32(i) / 9).Scale(8)
		g.stand(c.Menhir, stonesSite, at.X, at.Y, at.Heading())
	}
	g.stand(c.Crystal, stonesSite, 0, 0, 0)

	g.stand(c.Lighthouse, lightSite, 0, 0, 300)
	sea := geom.V(lightSite.X, lightSite.Y, 0)
	g.stand(c.Boat, sea, 20, -70, 60)
	g.stand(c.Boat, sea, 90, -40, 140)
	g.stand(c.Boat, sea, -10, -130, 10)
}

// pierX is how far east and west of bridgeSite the bridge's piers stand.
const pierX = (model.BridgeLength + model.PierSide) / 2

// bridge builds a footbridge with no rails. A chain of flights climbs to each end of it from the north.
func (g *generator) bridge(c *model.Catalog) {
	raised := func(z float32) geom.Vec3 { return bridgeSite.Add(geom.V(0, 0, z)) }
	g.stand(c.Bridge, raised(model.PierHeight), 0, 0, 0)
	for _, x := range [...]float32{-pierX, pierX} {
		g.stand(c.Pier, bridgeSite, x, 0, 0)
		for i := range model.PierFlights {
			foot := model.PierSide/2 + float32(model.FlightLength*(model.PierFlights-i))
			g.stand(c.Flight, raised(float32(model.FlightRise*float32(i))), x, foot, 180)
		}
	}
	g.stand(c.Signal, raised(model.PierHeight), pierX+1.6, -1.6, 0)
	g.stand(c.Fountain, bridgeSite, 0, 7, 0)
	g.stand(c.GiantToadstool, bridgeSite, -10.5, -7, 0)
	for _, x := range [...]float32{-4.2, 4.2} {
		g.stand(c.Sunflowers, bridgeSite, x, 4, 0)
		g.stand(c.Sunflowers, bridgeSite, x, 6, 0)
	}
	g.stand(c.Oak, hillSite, 4, 3, 0)
	g.stand(c.Bench, hillSite, -2, 9, 0)
}
