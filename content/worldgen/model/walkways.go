package model

import (
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/worldgen/shape"
	"acdream/content/worldgen/stock"
)

// Sizes in metres.
const (
	StairWidth  = 1.7
	StairLength = treads * going
	// A Flight rises at 39°, as the pieces of retail's outdoor stairs do.
	FlightLength, FlightRise = 2, 1.62
	// A Pier is as high as PierFlights flights.
	PierFlights  = 3
	PierHeight   = PierFlights * FlightRise
	PierSide     = 4
	BridgeLength = planks * plankWidth
	BridgeWidth  = 2

	treads, going      = 16, 0.32
	planks, plankWidth = 49, 0.2 // no retail Setup has more parts that collide
)

// Walkways holds what is walked up and over.
type Walkways struct {
	// Stairs climbs a Storey along +x, between y = 0 and StairWidth. It has a rail round the hole that it comes up through.
	Stairs id.Model
	// Flight is one of a chain of pieces that climb along +y.
	Flight id.Model
	Pier   id.Model
	// Bridge runs along x, with its deck at z = 0. It has no rail.
	Bridge id.Model
}

// walkwayMaker makes the Walkways.
type walkwayMaker struct{ *Kit }

func (k walkwayMaker) walkways() Walkways {
	pier := &shape.Mesh{}
	pier.Post(k.Stone, v(0, 0, -1), PierSide-0.3, PierSide-0.3, PierHeight+0.7)
	pier.Post(k.Flags, v(0, 0, PierHeight-0.3), PierSide, PierSide, 0.3)
	pier.Block(v(-PierSide/2, -PierSide/2, -1), v(PierSide/2, PierSide/2, PierHeight))
	return Walkways{k.stairs(), k.plain(k.flight()), k.plain(pier), k.bridge()}
}

// stairs has a part for each tread. Its sphere would bar the way, but a Setup whose parts have BSPs collides by those alone.
func (k walkwayMaker) stairs() id.Model {
	const riser, rails = Storey / treads, 4
	prop := stock.Prop{Ball: geom.Sphere{Center: v(StairLength/2, StairWidth/2, Storey/2), Radius: 1.5}}
	put := func(part stock.Part, frame geom.Frame) {
		prop.Parts, prop.Pose = append(prop.Parts, part), append(prop.Pose, frame)
	}
	m := &shape.Mesh{}
	m.Box(k.Timber, v(0.02, 0, 0), v(going, StairWidth, riser-0.05))
	m.Box(k.Boards, v(-0.02, 0, riser-0.05), v(going, StairWidth, riser))
	m.Block(geom.Vec3{}, v(going, StairWidth, riser))
	tread, rail := k.stock.Part(m), k.stock.Part(k.rail(StairLength/rails))
	for i := range treads {
		put(tread, geom.At(v(going, 0, riser).Scale(float32(i))))
	}
	for i := range rails {
		put(rail, shape.Placed(StairLength/rails*float32(i), -0.1, Storey, 0))
	}
	put(k.stock.Part(k.rail(StairWidth+0.1)), shape.Placed(-0.05, -0.1, Storey, 270))
	return k.stock.Prop(prop)
}

// rail runs along +x.
func (k walkwayMaker) rail(length float32) *shape.Mesh {
	const height, balusters = 1, 4
	m := &shape.Mesh{}
	m.Box(k.Timber, v(0, -0.05, height-0.08), v(length, 0.05, height))
	for i := range balusters {
		m.Post(k.Wood, v(length*(float32(i)+0.5)/balusters, 0, 0), 0.06, 0.06, height-0.08)
	}
	m.Block(v(0, -0.05, 0), v(length, 0.05, height))
	return m
}

// flight is drawn as steps, and walked on as a ramp. It reaches down to the ground from the top of a chain.
func (k walkwayMaker) flight() *shape.Mesh {
	const steps, half, depth = 8, 1.2, -PierHeight
	m := &shape.Mesh{}
	for i := range steps {
		from, top := float32(FlightLength*float32(i)/steps), float32(FlightRise*(float32(i)+0.5)/steps)
		m.Box(k.Stone, v(-half, from, depth), v(half, from+FlightLength/float32(steps), top))
	}
	m.Solid(v(half+half, 0, 0), v(-half, 0, depth), v(-half, FlightLength, depth), v(-half, FlightLength, FlightRise), v(-half, 0, 0))
	return m
}

// bridge has a part for each plank. Its cylinder counts for nothing, like the sphere of the stairs.
func (k walkwayMaker) bridge() id.Model {
	const half = BridgeWidth / 2
	m := &shape.Mesh{}
	m.Box(k.Wood, v(0.01, -half, -0.08), v(plankWidth-0.01, half, 0))
	for _, y := range []float32{-0.7, 0.7} {
		m.Box(k.Timber, v(0, y-0.12, -0.45), v(plankWidth, y+0.12, -0.08))
	}
	m.Block(v(0, -half, -0.45), v(plankWidth, half, 0))
	plank, prop := k.stock.Part(m), stock.Prop{Radius: half, Height: 2}
	for i := range planks {
		prop.Parts = append(prop.Parts, plank)
		prop.Pose = append(prop.Pose, geom.At(v(float32(plankWidth*float32(i))-BridgeLength/2, 0, 0)))
	}
	return k.stock.Prop(prop)
}
