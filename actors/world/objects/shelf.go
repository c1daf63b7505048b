package objects

import "acdream/net/message"

// slot numbers a place on a shelf. Zero is none.
type slot uint32

// shelf holds what objects would otherwise point to, for as long as one of them refers to it.
type shelf[T Kind | message.Motion] struct {
	places []shelved[T] // by slot, from 1
	free   []slot
}

type shelved[T Kind | message.Motion] struct {
	value *T
	users uint32
}

// at returns what is in a slot, or nil.
func (s *shelf[T]) at(n slot) *T {
	if n == 0 {
		return nil
	}
	return s.places[n-1].value
}

// put makes ref refer to a value of its own, or to none if that is nil.
func (s *shelf[T]) put(ref *slot, value *T) {
	if s.release(ref); value == nil {
		return
	}
	if last := len(s.free) - 1; last >= 0 {
		*ref, s.free = s.free[last], s.free[:last]
	} else {
		s.places = append(s.places, shelved[T]{})
		*ref = slot(len(s.places))
	}
	s.places[*ref-1] = shelved[T]{value, 1}
}

// share makes ref refer to a slot that is in use.
func (s *shelf[T]) share(ref *slot, n slot) {
	s.places[n-1].users++
	s.release(ref)
	*ref = n
}

func (s *shelf[T]) release(ref *slot) {
	if *ref == 0 {
		return
	}
	p := &s.places[*ref-1]
	if p.users--; p.users == 0 {
		p.value, s.free = nil, append(s.free, *ref)
	}
	*ref = 0
}
