package realm

import (
	"errors"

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
	return &datLand{loader: loader, log: log, loaded: map[id.Landblock]*landblock.Landblock{}}
}

// maxLoaded bounds the landblocks that a datLand keeps.
const maxLoaded = 256

// datLand takes a landblock that is absent or corrupt for a flat one.
type datLand struct {
	loader *landblock.Loader
	log    func(string)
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
		d.order = d.order[1:]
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
