package objects

import (
	"maps"
	"slices"

	"acdream/content/id"
)

// Among a million objects, what a create costs is its cache misses and the
// collector's. So objects lie in a few large chunks, and are listed by number.

// handle numbers a place for an object. Zero is none.
type handle uint32

const (
	chunkSize = 256
	// pageSize is how many guids share an entry of the map. Servers give them out in
	// runs, so a page is mostly full, and the map is that much smaller and warmer.
	pageSize = 16
)

type page [pageSize]handle

// store holds the objects, and finds them by guid. Its memory is that of the most it has held.
type store struct {
	chunks []*[chunkSize]Object
	links  []link // by handle; apart from the objects, so that they take little of the cache
	newest handle
	free   []handle
	pages  map[id.Object]*page

	// The last page that was looked up, or nil if there was none under that key.
	lastKey  id.Object
	lastPage *page
}

func newStore() store { return store{pages: map[id.Object]*page{}} }

func (s *store) len() int { return int(s.newest) - len(s.free) }

func (s *store) at(h handle) *Object { return &s.chunks[h/chunkSize][h%chunkSize] }

func (s *store) page(guid id.Object) *page {
	if key := guid / pageSize; key != s.lastKey {
		s.lastKey, s.lastPage = key, s.pages[key]
	}
	return s.lastPage
}

func (s *store) find(guid id.Object) handle {
	if page := s.page(guid); page != nil {
		return page[guid%pageSize]
	}
	return 0
}

func (s *store) get(guid id.Object) *Object {
	if h := s.find(guid); h != 0 {
		return s.at(h)
	}
	return nil
}

// add makes an object for a guid that has none.
func (s *store) add(guid id.Object) (o *Object) {
	var h handle
	if last := len(s.free) - 1; last >= 0 {
		h, s.free = s.free[last], s.free[:last]
		o = s.at(h)
		*o = Object{Life: o.Life + 1}
	} else {
		s.newest++
		if h = s.newest; int(h/chunkSize) == len(s.chunks) {
			s.chunks = append(s.chunks, new([chunkSize]Object))
			s.links = append(s.links, make([]link, chunkSize)...)
		}
		o = s.at(h)
	}
	if s.page(guid) == nil {
		s.lastPage = new(page)
		s.pages[s.lastKey] = s.lastPage
	}
	o.GUID, o.handle, s.lastPage[guid%pageSize] = guid, h, h
	return o
}

// remove takes out an object that is there. It stays readable until the next add.
func (s *store) remove(guid id.Object) {
	s.free = append(s.free, s.find(guid))
	if s.lastPage[guid%pageSize] = 0; *s.lastPage == (page{}) {
		delete(s.pages, s.lastKey)
		s.lastPage = nil
	}
}

func (s *store) guids() []id.Object {
	guids := make([]id.Object, 0, s.len())
	for _, key := range slices.Sorted(maps.Keys(s.pages)) {
		for i, h := range s.pages[key] {
			if h != 0 {
				guids = append(guids, key*pageSize+id.Object(i))
			}
		}
	}
	return guids
}
