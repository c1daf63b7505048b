package realm

import (
	"errors"

	"acdream/content/geom"
	"acdream/content/physics"

	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/place"
	"acdream/content/rules"
)

// Land is what a realm needs to know of the world's shape.
type Land interface {
	// Room describes an interior cell. For one that does not exist it returns the zero Room.
	Room(id.Cell) Room
	// Sealed reports whether a landblock is a dungeon, and so has no neighbours.
	Sealed(id.Landblock) bool
	// Resolve finds a place's cell, and its height if it has none.
	Resolve(place.Place) place.Position
	// Extent returns the size by which reach to a thing is measured.
	Extent(setup id.Setup, scale float32) rules.Extent
	// Stand returns the nearest clear spot on the ground or the floor.
	Stand(place.Position) place.Position
	// Walk returns where a level way leads a walker, whom walls and trees turn aside.
	Walk(from place.Position, way geom.Vec3) place.Position
	// Sees reports whether no wall or hill lies between two points.
	Sees(from, to place.Position) bool
}

// Room is what can be seen from an interior cell.
type Room struct {
	SeenOutside bool
	Visible     []id.Cell
}

// flatLand is a plain at height 0, with no rooms, on which everything has the size of the game's human.
type flatLand struct{}

func (flatLand) Room(id.Cell) Room        { return Room{} }
func (flatLand) Sealed(id.Landblock) bool { return false }

func (flatLand) Sees(_, _ place.Position) bool         { return true }
func (flatLand) Stand(p place.Position) place.Position { return p }

func (flatLand) Walk(from place.Position, way geom.Vec3) place.Position {
	from.Origin = from.Origin.Add(way)
	if from.Cell.Interior() {
		return from
	}
	return place.Outdoors(from.Cell.Landblock(), from.Frame)
}

func (flatLand) Extent(_ id.Setup, scale float32) rules.Extent {
	return rules.Extent{Radius: 0.679 * scale, Height: 1.835 * scale}
}

func (flatLand) Resolve(p place.Place) place.Position {
	if p.OnGround {
		p.Point.Z = 0
	}
	return p.Position()
}

// NewLand returns the Land that a loader reads. It keeps what it has loaded,
// and may serve many realms on one goroutine. log may be nil.
func NewLand(loader *landblock.Loader, log func(line string)) Land {
	return &datLand{loader: loader, log: log, space: physics.NewSpace(), loaded: map[id.Landblock]*landblock.Landblock{}}
}

// maxLoaded bounds the landblocks that a datLand keeps.
const maxLoaded = 256

// datLand takes a landblock that is absent or corrupt for a flat one.
type datLand struct {
	loader *landblock.Loader
	log    func(string)
	space  *physics.Space
	loaded map[id.Landblock]*landblock.Landblock
	order  []id.Landblock // the oldest first
}

func (d *datLand) block(which id.Landblock) *landblock.Landblock {
	if b, ok := d.loaded[which]; ok {
		return b
	}
	b, err := d.loader.Load(which, landblock.Near)
	if err != nil && !errors.Is(err, landblock.ErrAbsent) && d.log != nil {
		d.log(err.Error())
	}
	if len(d.order) == maxLoaded {
		delete(d.loaded, d.order[0])
		d.space.Remove(d.order[0])
		d.order = d.order[1:]
	}
	if b != nil {
		d.space.Add(b.Collision)
	}
	d.loaded[which], d.order = b, append(d.order, which)
	return b
}

func (d *datLand) Room(which id.Cell) Room {
	if b := d.block(which.Landblock()); b != nil {
		if cell := b.Cell(which); cell != nil {
			return Room{cell.SeenOutside, cell.Visible}
		}
	}
	return Room{}
}

func (d *datLand) Sealed(which id.Landblock) bool {
	b := d.block(which)
	return b != nil && b.Sealed
}

func (d *datLand) Resolve(p place.Place) place.Position {
	if b := d.block(p.Landblock); b != nil {
		return b.Resolve(p)
	}
	return flatLand{}.Resolve(p)
}

func (d *datLand) Extent(setup id.Setup, scale float32) rules.Extent {
	// A Setup that cannot be read is a point, here as in the client, which reports the fault.
	shape, _ := d.loader.Shape(id.Model(setup))
	return shape.Extent(scale)
}

// surround loads all that could be met within some metres of a point, so that an answer does not depend on what was loaded before.
func (d *datLand) surround(p place.Position, metres float32) {
	const overhang = 40 // of a building or a tunnel, beyond its landblock
	d.block(p.Cell.Landblock())
	for corner := 0; corner < 4 && !d.Sealed(p.Cell.Landblock()); corner++ {
		way := geom.V(float32(corner%2*2-1), float32(corner/2*2-1), 0).Scale(min(metres+overhang, place.LandblockSide/2))
		d.block(place.Outdoors(p.Cell.Landblock(), geom.At(p.Origin.Add(way))).Cell.Landblock())
	}
}

func (d *datLand) Stand(p place.Position) place.Position {
	d.surround(p, 0)
	spot := p.Place()
	spot.OnGround = !p.Cell.Interior()
	body := physics.Body{Position: d.Resolve(spot)}
	d.space.Settle(&body)
	return body.Position
}

func (d *datLand) Walk(from place.Position, way geom.Vec3) place.Position {
	const stride, seconds = 0.5, 0.1
	d.surround(from, way.Len())
	body, strides := physics.Body{Position: from, OnGround: true}, int(way.Len()/stride)+1
	for range strides {
		d.space.Step(&body, way.Scale(1/float32(seconds*float32(strides))), 0, seconds)
	}
	return body.Position
}

func (d *datLand) Sees(from, to place.Position) bool {
	d.surround(from, offset(from, to).Len())
	return d.space.Sees(from, to.In(from.Cell.Landblock()).Origin, 0)
}
