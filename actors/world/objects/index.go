package objects

import (
	"maps"
	"slices"

	"acdream/content/id"
)

// Servers give out guids in runs, so neighbours share a page, and neighbouring
// pages a book. A million objects then need a map small enough to stay in the cache.
const (
	pageSize     = 16
	pagesPerBook = 16
	bookSize     = pageSize * pagesPerBook
)

type (
	page [pageSize]handle
	book [pagesPerBook]*page
)

// index finds a handle by its guid. It keeps no empty page or book.
type index struct {
	books map[id.Object]*book // by guid / bookSize

	// The last book that was looked up, or nil if there was none under that key.
	lastKey  id.Object
	lastBook *book
}

func newIndex() index { return index{books: map[id.Object]*book{}} }

func (x *index) book(guid id.Object) *book {
	if key := guid / bookSize; key != x.lastKey {
		x.lastKey, x.lastBook = key, x.books[key]
	}
	return x.lastBook
}

func (b *book) page(guid id.Object) **page { return &b[guid%bookSize/pageSize] }

func (x *index) find(guid id.Object) handle {
	if b := x.book(guid); b != nil {
		if p := *b.page(guid); p != nil {
			return p[guid%pageSize]
		}
	}
	return 0
}

func (x *index) put(guid id.Object, h handle) {
	if x.book(guid) == nil {
		x.lastBook = new(book)
		x.books[x.lastKey] = x.lastBook
	}
	p := x.lastBook.page(guid)
	if *p == nil {
		*p = new(page)
	}
	(*p)[guid%pageSize] = h
}

// take removes a guid that is there, and returns its handle.
func (x *index) take(guid id.Object) handle {
	b := x.book(guid)
	p := b.page(guid)
	h := (*p)[guid%pageSize]
	if (*p)[guid%pageSize] = 0; **p != (page{}) {
		return h
	}
	if *p = nil; *b == (book{}) {
		delete(x.books, x.lastKey)
		x.lastBook = nil
	}
	return h
}

// appendGUIDs appends every guid, in order.
func (x *index) appendGUIDs(guids []id.Object) []id.Object {
	for _, key := range slices.Sorted(maps.Keys(x.books)) {
		for n, p := range x.books[key] {
			for i := 0; p != nil && i < pageSize; i++ {
				if p[i] != 0 {
					guids = append(guids, key*bookSize+id.Object(n*pageSize+i))
				}
			}
		}
	}
	return guids
}
