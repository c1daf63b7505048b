package objects

import (
	"maps"
	"slices"

	"acdream/content/id"
)

// Servers give out guids in runs, so neighbours share a page, neighbouring pages a book, and
// neighbouring books a case. A million objects then need a map small enough to stay in the cache.
const (
	pageSize     = 16
	pagesPerBook = 16
	booksPerCase = 64
	bookSize     = pageSize * pagesPerBook
	caseSize     = bookSize * booksPerCase
)

type (
	page     [pageSize]handle
	book     [pagesPerBook]*page
	bookcase [booksPerCase]*book
)

// index finds a handle by its guid. It keeps no empty page, book or case.
type index struct {
	cases map[id.Object]*bookcase // by guid / caseSize

	// The last case that was looked up, or nil if there was none under that key.
	lastKey  id.Object
	lastCase *bookcase
}

func newIndex() index { return index{cases: map[id.Object]*bookcase{}} }

func (x *index) bookcase(guid id.Object) *bookcase {
	if key := guid / caseSize; key != x.lastKey {
		x.lastKey, x.lastCase = key, x.cases[key]
	}
	return x.lastCase
}

func (c *bookcase) book(guid id.Object) **book { return &c[guid%caseSize/bookSize] }

func (b *book) page(guid id.Object) **page { return &b[guid%bookSize/pageSize] }

func (x *index) find(guid id.Object) handle {
	if c := x.bookcase(guid); c != nil {
		if b := *c.book(guid); b != nil {
			if p := *b.page(guid); p != nil {
				return p[guid%pageSize]
			}
		}
	}
	return 0
}

func (x *index) put(guid id.Object, h handle) {
	if x.bookcase(guid) == nil {
		x.lastCase = new(bookcase)
		x.cases[x.lastKey] = x.lastCase
	}
	b := x.lastCase.book(guid)
	if *b == nil {
		*b = new(book)
	}
	p := (*b).page(guid)
	if *p == nil {
		*p = new(page)
	}
	(*p)[guid%pageSize] = h
}

// take removes a guid that is there, and returns its handle.
func (x *index) take(guid id.Object) handle {
	c := x.bookcase(guid)
	b := c.book(guid)
	p := (*b).page(guid)
	h := (*p)[guid%pageSize]
	if (*p)[guid%pageSize] = 0; **p != (page{}) {
		return h
	}
	if *p = nil; **b != (book{}) {
		return h
	}
	if *b = nil; *c == (bookcase{}) {
		delete(x.cases, x.lastKey)
		x.lastCase = nil
	}
	return h
}

// appendGUIDs appends every guid, in order.
func (x *index) appendGUIDs(guids []id.Object) []id.Object {
	for _, key := range slices.Sorted(maps.Keys(x.cases)) {
		for n, b := range x.cases[key] {
			if b != nil {
				guids = b.appendGUIDs(guids, key*caseSize+id.Object(n*bookSize))
			}
		}
	}
	return guids
}

func (b *book) appendGUIDs(guids []id.Object, first id.Object) []id.Object {
	for n, p := range b {
		for i := 0; p != nil && i < pageSize; i++ {
			if p[i] != 0 {
				guids = append(guids, first+id.Object(n*pageSize+i))
			}
		}
	}
	return guids
}
