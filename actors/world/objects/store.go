package objects

import "acdream/content/id"

// Among a million objects, what a create costs is its cache misses and the
// collector's. So objects lie in a few large chunks, and are listed by number.

// handle numbers a place for an object. Zero is none.
type handle uint32

const chunkSize = 256

// store holds the objects. Its memory is that of the most it has held, and it never copies them to grow.
type store struct {
	// Chunks are slices, not pointers to arrays, whose nil check would read a fresh page
	// before it is written. Linux then faults twice, and interrupts the other processors.
	chunks [][]Object
	links  [][]link   // apart from the objects, so that they take little of the cache
	extras [][]Extras // a chunk is nil until one of its objects has some
	newest handle
	free   []handle
	index  index
}

func newStore() store { return store{index: newIndex()} }

func (s *store) len() int { return int(s.newest) - len(s.free) }

func (s *store) at(h handle) *Object { return &s.chunks[h/chunkSize][h%chunkSize] }

func (s *store) link(h handle) *link { return &s.links[h/chunkSize][h%chunkSize] }

func (s *store) get(guid id.Object) *Object {
	if h := s.index.find(guid); h != 0 {
		return s.at(h)
	}
	return nil
}

// add makes an object for a guid that has none.
func (s *store) add(guid id.Object) *Object {
	var h handle
	var life uint8
	if last := len(s.free) - 1; last >= 0 {
		h, s.free = s.free[last], s.free[:last]
		life = s.at(h).Life + 1
	} else {
		s.newest++
		if h = s.newest; int(h/chunkSize) == len(s.chunks) {
			s.chunks, s.links = append(s.chunks, make([]Object, chunkSize)), append(s.links, make([]link, chunkSize))
			s.extras = append(s.extras, nil)
		}
	}
	o := s.at(h)
	*o = Object{GUID: guid, Life: life, handle: h} // all of it, so that no fresh page is read first
	s.index.put(guid, h)
	return o
}

// remove takes out an object that is there. Its fields stay readable until the next add.
func (s *store) remove(guid id.Object) { s.free = append(s.free, s.index.take(guid)) }

func (s *store) guids() []id.Object { return s.index.appendGUIDs(make([]id.Object, 0, s.len())) }
