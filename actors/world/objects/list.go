package objects

import (
	"iter"

	"acdream/content/id"
)

// list is the objects in one landblock, hand or container, in the order in which
// they came. An object is in at most one list.
type list struct {
	first, last handle
	len         int32
}

type link struct{ previous, next handle }

func (s *store) enlist(l *list, h handle) {
	s.links[h] = link{previous: l.last}
	if l.last == 0 {
		l.first = h
	} else {
		s.links[l.last].next = h
	}
	l.last = h
	l.len++
}

func (s *store) unlist(l *list, h handle) {
	gap := s.links[h]
	if gap.previous == 0 {
		l.first = gap.next
	} else {
		s.links[gap.previous].next = gap.next
	}
	if gap.next == 0 {
		l.last = gap.previous
	} else {
		s.links[gap.next].previous = gap.previous
	}
	l.len--
}

// each yields a list's objects. The one in hand may be taken out meanwhile.
func (s *store) each(l list) iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		for h := l.first; h != 0; {
			o, next := s.at(h), s.links[h].next
			if !yield(o) {
				return
			}
			h = next
		}
	}
}

// block is one landblock.
type block struct {
	list
	loaded bool
}

// grid holds the landblocks by x and y. A column is made at its first use.
type grid [256]*[256]block

func (g *grid) at(which id.Landblock) *block {
	if g[which.X()] == nil {
		g[which.X()] = new([256]block)
	}
	return &g[which.X()][which.Y()]
}

// occupied yields the landblocks in which anything stands, in order.
func (g *grid) occupied(yield func(id.Landblock) bool) {
	for x, column := range g {
		for y := 0; column != nil && y < len(column); y++ {
			if column[y].len > 0 && !yield(id.Landblock(x<<8|y)) {
				return
			}
		}
	}
}
