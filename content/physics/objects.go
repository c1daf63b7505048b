package physics

import (
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
)

// Object is a live object that stands in the way.
type Object struct {
	Shape    *Shape
	Position place.Position
	Scale    float32 // 0 means 1
	// Pose has the frame of each part of a jointed Shape, with Scale already in its
	// origin. With none the parts are at rest.
	Pose     []geom.Frame
	Ethereal bool // lets everything through, as an open door does
	Door     bool
	Creature bool // lets the camera through
}

// SetObject adds or replaces a live object. Its landblock need not be loaded, and its Pose is copied.
func (s *Space) SetObject(guid id.Object, object Object) {
	o := s.objects.byID[guid]
	if o == nil {
		o = &liveObject{guid: guid}
		s.objects.byID[guid] = o
	}
	s.objects.set(o, object)
}

type staticKey struct {
	block id.Landblock
	key   int32
}

// SetStatic puts an object in the place of the Static with that Key, for one that
// moves its parts, turns or changes size.
func (s *Space) SetStatic(block id.Landblock, key int32, object Object) {
	o := s.objects.statics[staticKey{block, key}]
	if o == nil {
		o = &liveObject{static: true}
		s.objects.statics[staticKey{block, key}] = o
	}
	s.objects.set(o, object)
}

// ResetStatic undoes SetStatic.
func (s *Space) ResetStatic(block id.Landblock, key int32) {
	if o := s.objects.statics[staticKey{block, key}]; o != nil {
		s.objects.unlink(o)
		delete(s.objects.statics, staticKey{block, key})
	}
}

// MoveObject moves a live object, if there is one with that guid.
func (s *Space) MoveObject(guid id.Object, to place.Position) {
	if o := s.objects.byID[guid]; o != nil {
		o.Position = to
		s.objects.file(o)
	}
}

// SetEthereal says whether a live object lets things through, if there is one
// with that guid.
func (s *Space) SetEthereal(guid id.Object, ethereal bool) {
	if o := s.objects.byID[guid]; o != nil {
		o.Ethereal = ethereal
		s.objects.file(o)
	}
}

// RemoveObject forgets a live object.
func (s *Space) RemoveObject(guid id.Object) {
	if o := s.objects.byID[guid]; o != nil {
		s.objects.unlink(o)
		delete(s.objects.byID, guid)
	}
}

// tileSides are the sizes of the grids, in metres. Each divides a landblock.
var tileSides = [...]float32{6, 24, 192}

// objectGrid files each solid object under the tile of its origin, in the finest
// grid whose tiles are at least twice as wide as the object reaches. A search
// therefore looks at a few tiles, however many objects there are.
type objectGrid struct {
	byID    map[id.Object]*liveObject
	statics map[staticKey]*liveObject
	tiles   map[tile]*liveObject // the first of a list
	counts  [len(tileSides)]int
}

type tile struct{ grid, x, y int32 }

type liveObject struct {
	Object
	guid       id.Object
	static     bool    // it has no guid
	reach      float32 // metres from its origin, whichever way it is turned
	filed      bool
	tile       tile
	prev, next *liveObject
}

func tileAt(grid int, block id.Landblock, p geom.Vec3) tile {
	side := tileSides[grid]
	perBlock := int(place.LandblockSide / side)
	return tile{int32(grid), int32(block.X()*perBlock) + int32(geom.Floor(p.X/side)), int32(block.Y()*perBlock) + int32(geom.Floor(p.Y/side))}
}

func (g *objectGrid) set(o *liveObject, object Object) {
	object.Pose = append(o.Pose[:0], object.Pose...)
	o.Object = object
	g.file(o)
}

func (g *objectGrid) file(o *liveObject) {
	if o.Scale == 0 {
		o.Scale = 1
	}
	if o.Ethereal || !o.Shape.Solid() || !sane(o.Position.Frame) || !saneScale(o.Scale) {
		g.unlink(o)
		return
	}
	o.reach = o.farthest()
	grid := 0
	for grid < len(tileSides)-1 && 2*o.reach > tileSides[grid] {
		grid++
	}
	at := tileAt(grid, o.Position.Cell.Landblock(), o.Position.Origin)
	if o.filed && o.tile == at {
		return
	}
	g.unlink(o)
	o.filed, o.tile, o.next = true, at, g.tiles[at]
	if o.next != nil {
		o.next.prev = o
	}
	g.tiles[at] = o
	g.counts[grid]++
}

func (g *objectGrid) unlink(o *liveObject) {
	switch {
	case !o.filed:
		return
	case o.prev != nil:
		o.prev.next = o.next
	case o.next != nil:
		g.tiles[o.tile] = o.next
	default:
		delete(g.tiles, o.tile)
	}
	if o.next != nil {
		o.next.prev = o.prev
	}
	o.filed, o.prev, o.next = false, nil, nil
	g.counts[o.tile.grid]--
}

// visit calls f with each solid object that may reach into area, which is given
// from the corner of home.
func (g *objectGrid) visit(home id.Landblock, area box, f func(*liveObject)) {
	for grid, side := range tileSides {
		if g.counts[grid] == 0 {
			continue
		}
		origins := area.grow(float32(side / 2))
		first, last := tileAt(grid, home, origins.min), tileAt(grid, home, origins.max)
		for x := first.x; x <= last.x; x++ {
			for y := first.y; y <= last.y; y++ {
				for o := g.tiles[tile{first.grid, x, y}]; o != nil; o = o.next {
					origin := o.Position.In(home).Origin
					if area.overlaps(box{origin, origin}.grow(o.reach)) {
						f(o)
					}
				}
			}
		}
	}
}
