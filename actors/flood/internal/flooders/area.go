package flooders

import (
	"math/rand/v2"

	"acdream/content/dat"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/place"
	"acdream/content/terrain"
)

// Stops is the number of places that the observer goes round.
const Stops = 9

const (
	// firstStop is Holtburg's landblock, and the middle of the built-in island.
	firstStop id.Landblock = 0xA9B4
	// stopSpacing, in landblocks, is enough for one stop to unload when the observer is at the next.
	stopSpacing = 10
	// reach is how many landblocks from a stop count as near it.
	reach = 2
	// homeReach, in metres each way, stays well within a server's first sight.
	homeReach = 60
	mapSide   = 255
)

// stopPoint is a step short of the next landblock, so that walking north shifts the window.
var stopPoint = geom.V(96, place.LandblockSide-0.05, 0)

// Area knows the stops, and the ground round each.
type Area struct {
	homes  int
	ground [Stops][2*reach + 1][2*reach + 1]*terrain.Patch // nil where the DATs have none
}

func newArea(dats *dat.Set, homes int) (*Area, error) {
	loader, err := landblock.NewLoader(dats)
	if err != nil {
		return nil, err
	}
	a := &Area{homes: homes}
	for stop := range a.ground {
		for x := range a.ground[stop] {
			for y := range a.ground[stop][x] {
				// Where there is no ground, objects stand at height 0. The world reports why.
				if block, err := loader.Load(blockBy(stop, x-reach, y-reach), landblock.Far); err == nil {
					a.ground[stop][x][y] = block.Terrain
				}
			}
		}
	}
	return a, nil
}

// blockBy returns a landblock by its offset from a stop. The stops are a square of nine.
func blockBy(stop, east, north int) id.Landblock {
	offsets := [3]int{0, stopSpacing, -stopSpacing}
	block, _ := id.LandblockAt(firstStop.X()+offsets[stop%3]+east, firstStop.Y()+offsets[stop/3]+north)
	return block
}

// Stop returns the nth place at which the observer stands, going round and round.
func (a *Area) Stop(n int) place.Place { return standing(blockBy(n%Stops, 0, 0)) }

// Away returns a place by the nth stop from which no stop is in view.
func (a *Area) Away(n int) place.Place {
	return standing(blockBy(n%Stops, stopSpacing/2, stopSpacing/2))
}

func standing(block id.Landblock) place.Place {
	return place.Place{Landblock: block, Point: stopPoint, Rotation: geom.NoRotation, OnGround: true}
}

// spot returns a point on the ground, up to spread landblocks from a stop.
func (a *Area) spot(random *rand.Rand, stop, spread int) place.Position {
	bits := random.Uint64()
	draw := func(n int) int {
		part := bits & 0xFFFF
		bits >>= 16
		return int(part) * n >> 16
	}
	// Sixteenths of a metre are exact in a float.
	metres := func(span int) float32 { return float32(draw(span*16)) / 16 }
	var east, north int
	var x, y float32
	if a.homes > 0 {
		stop %= a.homes
		x, y = stopPoint.X-homeReach+float32(metres(2*homeReach)), place.LandblockSide-homeReach+float32(metres(homeReach))
	} else {
		east, north = draw(2*spread+1)-spread, draw(2*spread+1)-spread
		x, y = metres(place.LandblockSide), metres(place.LandblockSide)
	}
	var z float32
	if patch := a.ground[stop][east+reach][north+reach]; patch != nil {
		z, _ = patch.Ground(x, y)
	}
	return place.Outdoors(blockBy(stop, east, north), geom.At(geom.V(x, y, z)))
}

// anywhere returns a point at height 0, anywhere on the map.
func anywhere(random *rand.Rand) place.Position {
	block, _ := id.LandblockAt(random.IntN(mapSide), random.IntN(mapSide))
	return place.Outdoors(block, geom.At(geom.V(float32(random.IntN(place.LandblockSide)), float32(random.IntN(place.LandblockSide)), 0)))
}
