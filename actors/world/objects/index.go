package objects

import (
	"iter"
	"maps"
	"slices"

	"acdream/content/id"
)

// Among a million objects, what a create costs is its cache misses. A map by guid
// and a map by landblock would each take several, so index and grid stand in for them.

// pageSize is how many guids share an entry of the map. Servers give them out in
// runs, so a page is mostly full, and the map is that much smaller and warmer.
const pageSize = 16

// index finds objects by guid.
type index struct {
	pages map[id.Object]*page
	len   int

	// The last page that was looked up, or nil if there was none under that key.
	lastKey  id.Object
	lastPage *page
}

type page [pageSize]*Object

func (x *index) page(guid id.Object) *page {
	if key := guid / pageSize; key != x.lastKey {
		x.lastKey, x.lastPage = key, x.pages[key]
	}
	return x.lastPage
}

func (x *index) get(guid id.Object) *Object {
	if page := x.page(guid); page != nil {
		return page[guid%pageSize]
	}
	return nil
}

// add enters an object whose guid is not yet there.
func (x *index) add(o *Object) {
	if x.page(o.GUID) == nil {
		x.lastPage = new(page)
		x.pages[x.lastKey] = x.lastPage
	}
	x.lastPage[o.GUID%pageSize], o.known = o, true
	x.len++
}

// remove takes out an object that is there.
func (x *index) remove(o *Object) {
	o.known = false
	x.len--
	if x.page(o.GUID)[o.GUID%pageSize] = nil; *x.lastPage == (page{}) {
		delete(x.pages, x.lastKey)
		x.lastPage = nil
	}
}

func (x *index) clear() {
	for _, page := range x.pages {
		for _, o := range page {
			if o != nil {
				o.known = false
			}
		}
	}
	*x = index{pages: map[id.Object]*page{}}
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
