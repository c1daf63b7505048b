package objects

import (
	"iter"
	"maps"
	"slices"

	"acdream/content/id"
)

// Among a million objects, what a create costs is its cache misses. A map by guid
// and a map by landblock would each take several, so these stand in for them.

// pageSize is how many guids share an entry of the map. Servers give them out in
// runs, so a page is mostly full, and the map is that much smaller and warmer.
const pageSize = 16

// index finds objects by guid.
type index struct {
	pages map[id.Object]*[pageSize]*Object
	len   int
}

func (x *index) get(guid id.Object) *Object {
	if page := x.pages[guid/pageSize]; page != nil {
		return page[guid%pageSize]
	}
	return nil
}

// add enters an object whose guid is not yet there.
func (x *index) add(o *Object) {
	page := x.pages[o.GUID/pageSize]
	if page == nil {
		page = new([pageSize]*Object)
		x.pages[o.GUID/pageSize] = page
	}
	page[o.GUID%pageSize] = o
	x.len++
}

func (x *index) remove(guid id.Object) {
	page := x.pages[guid/pageSize]
	if page == nil || page[guid%pageSize] == nil {
		return
	}
	x.len--
	if page[guid%pageSize] = nil; *page == [pageSize]*Object{} {
		delete(x.pages, guid/pageSize)
	}
}

func (x *index) guids() []id.Object {
	guids := make([]id.Object, 0, x.len)
	for _, key := range slices.Sorted(maps.Keys(x.pages)) {
		for _, o := range x.pages[key] {
			if o != nil {
				guids = append(guids, o.GUID)
			}
		}
	}
	return guids
}

// list is the objects in one landblock, hand or container, in no order. An
// object is in at most one list, and knows its slot there. A list holds guids,
// since pointers would send the collector all over the heap.
type list []id.Object

func (l list) with(o *Object) list {
	const firstSize = 16 // a cache line
	if l == nil {
		l = make(list, 0, firstSize)
	}
	o.slot = int32(len(l))
	return append(l, o.GUID)
}

func (x *index) without(l list, o *Object) list {
	last := len(l) - 1
	if last == 0 {
		return nil
	}
	l[o.slot], x.get(l[last]).slot = l[last], o.slot
	return l[:last]
}

func (x *index) each(l list) iter.Seq2[id.Object, *Object] {
	return func(yield func(id.Object, *Object) bool) {
		for _, guid := range l {
			if !yield(guid, x.get(guid)) {
				return
			}
		}
	}
}

// block is one landblock.
type block struct {
	objects list
	loaded  bool
}

// grid holds the landblocks by x and y. A column is made at its first use.
type grid [256]*[256]block

// at returns a landblock to change.
func (g *grid) at(which id.Landblock) *block {
	if g[which.X()] == nil {
		g[which.X()] = new([256]block)
	}
	return &g[which.X()][which.Y()]
}

func (g *grid) get(which id.Landblock) block {
	if column := g[which.X()]; column != nil {
		return column[which.Y()]
	}
	return block{}
}

// occupied yields the landblocks in which anything stands, in order.
func (g *grid) occupied(yield func(id.Landblock) bool) {
	for x, column := range g {
		for y := 0; column != nil && y < len(column); y++ {
			if len(column[y].objects) > 0 && !yield(id.Landblock(x<<8|y)) {
				return
			}
		}
	}
}
