package objects

import "iter"

// list is the objects in one landblock, hand or container, in the order in which
// they came. An object is in at most one list.
type list struct{ first, last handle }

type link struct{ previous, next handle }

func (s *store) enlist(l *list, h handle) {
	*s.link(h) = link{previous: l.last}
	if l.last == 0 {
		l.first = h
	} else {
		s.link(l.last).next = h
	}
	l.last = h
}

func (s *store) unlist(l *list, h handle) {
	gap := *s.link(h)
	if gap.previous == 0 {
		l.first = gap.next
	} else {
		s.link(gap.previous).next = gap.next
	}
	if gap.next == 0 {
		l.last = gap.previous
	} else {
		s.link(gap.next).previous = gap.previous
	}
}

// each yields a list's objects. The one in hand may be taken out meanwhile.
func (s *store) each(l list) iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		for h := l.first; h != 0; {
			o, next := s.at(h), s.link(h).next
			if !yield(o) {
				return
			}
			h = next
		}
	}
}
