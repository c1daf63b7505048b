package objects

import (
	"maps"
	"slices"

	"acdream/content/id"
)

// pageSize is how many guids in a row share a page.
const pageSize = 32

// index finds objects by guid. A server gives out guids in runs, so a map of pages is far
// smaller than one of objects, and among a million a lookup seldom waits for memory.
type index struct {
	pages map[id.Object]*[pageSize]*Object // by guid / pageSize; none is empty
	count int
}

func newIndex() index { return index{pages: map[id.Object]*[pageSize]*Object{}} }

func (x *index) get(guid id.Object) *Object {
	if page := x.pages[guid/pageSize]; page != nil {
		return page[guid%pageSize]
	}
	return nil
}

// add takes an object whose guid is not in use.
func (x *index) add(o *Object) {
	page := x.pages[o.GUID/pageSize]
	if page == nil {
		page = new([pageSize]*Object)
		x.pages[o.GUID/pageSize] = page
	}
	page[o.GUID%pageSize] = o
	x.count++
}

func (x *index) remove(guid id.Object) {
	page := x.pages[guid/pageSize]
	if page == nil || page[guid%pageSize] == nil {
		return
	}
	page[guid%pageSize] = nil
	x.count--
	if *page == [pageSize]*Object{} {
		delete(x.pages, guid/pageSize)
	}
}

// guids returns those in use, in order.
func (x *index) guids() []id.Object {
	guids := make([]id.Object, 0, x.count)
	for _, number := range slices.Sorted(maps.Keys(x.pages)) {
		for _, o := range x.pages[number] {
			if o != nil {
				guids = append(guids, o.GUID)
			}
		}
	}
	return guids
}
