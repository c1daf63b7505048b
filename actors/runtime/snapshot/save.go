package snapshot

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"unsafe"
)

// Save returns a snapshot of a value. library may be nil.
func Save[T any](value T, library *Library) ([]byte, error) {
	s := saver{library: library, places: map[region]place{}, lent: map[region]int{}, mapNumbers: map[unsafe.Pointer]int{}}
	root := one(reflect.ValueOf(&value).Elem())
	s.types.addAll(root.t)
	s.pending = []region{root}
	for len(s.pending) > 0 && s.err == nil {
		last := len(s.pending) - 1
		r := s.pending[last]
		s.pending = s.pending[:last]
		s.survey(r)
	}
	if s.err != nil {
		return nil, s.err
	}
	s.arrange(root)
	var names []byte
	if len(s.entries) > 0 {
		names, s.err = Save(s.entries, nil)
	}
	s.number(len(names))
	s.out = append(s.out, names...)
	s.writeTables()
	for _, r := range s.regions {
		s.write(r)
	}
	for _, m := range s.maps {
		s.number(len(m.entries) / 2)
		for _, r := range m.entries {
			s.write(r)
		}
	}
	if len(s.out) > MaxBytes {
		return nil, fmt.Errorf("the snapshot would take %d bytes, and may take %d", len(s.out), MaxBytes)
	}
	return s.out, s.err
}

// saver first surveys all that can be reached, then decides which regions lie within others, and then writes.
type saver struct {
	library *Library
	err     error
	out     []byte

	types typeList
	held  []int // the executable's numbers for the types that interfaces brought in

	pending []region
	places  map[region]place // of all that is pointed to
	regions []region         // those that lie within no other

	maps       []savedMap
	mapNumbers map[unsafe.Pointer]int

	entries []entry
	lent    map[region]int // into entries
}

// place is where a region lies.
type place struct {
	region int
	offset uintptr
}

type savedMap struct {
	t       reflect.Type
	entries []region // each key, and then its value
}

// target returns what a pointer or a slice points to. Its address is nil if the slot is.
func target(s slot, at unsafe.Pointer) region {
	if s.kind == reflect.Pointer {
		return region{*(*unsafe.Pointer)(at), s.t.Elem(), 1}
	}
	header := (*sliceHeader)(at)
	return region{header.data, s.t.Elem(), header.length}
}

func (s *saver) survey(r region) {
	for slot, at := range r.slots {
		switch slot.kind {
		case reflect.Uint8, reflect.String:
		case reflect.Pointer, reflect.Slice:
			s.surveyTarget(slot, target(slot, at))
		case reflect.Map:
			s.surveyMap(slot.value(at))
		case reflect.Interface:
			if held := slot.value(at).Elem(); held.IsValid() {
				s.addHeld(held.Type())
				s.pending = append(s.pending, copyOf(held))
			}
		default:
			if !slot.value(at).IsNil() {
				s.err = fmt.Errorf("%v %w: it holds a %v", r.t, ErrNotPlain, slot.t)
			}
		}
	}
}

func (s *saver) surveyTarget(from slot, to region) {
	if to.at == nil || to.size() == 0 {
		return
	}
	_, placed := s.places[to]
	_, lent := s.lent[to]
	switch e, inLibrary := s.library.find(from.t, to.at); {
	case inLibrary && !lent:
		s.lent[to], s.entries = len(s.entries), append(s.entries, e)
	case !inLibrary && !placed:
		s.places[to], s.pending = place{}, append(s.pending, to)
	}
}

func (s *saver) surveyMap(m reflect.Value) {
	if _, known := s.mapNumbers[m.UnsafePointer()]; known || m.IsNil() {
		return
	}
	saved := savedMap{m.Type(), make([]region, 0, 2*m.Len())}
	for key, value := range m.Seq2() {
		saved.entries = append(saved.entries, copyOf(key), copyOf(value))
	}
	s.mapNumbers[m.UnsafePointer()], s.maps = len(s.maps), append(s.maps, saved)
	s.pending = append(s.pending, saved.entries...)
}

func (s *saver) addHeld(t reflect.Type) {
	if _, known := s.types.numbers[t]; known {
		return
	}
	number, found := linked().numbers[t]
	if !found {
		s.err = fmt.Errorf("%v %w: the executable does not list that type", t, ErrNotPlain)
	}
	s.held = append(s.held, number)
	s.types.addAll(t)
}

// arrange finds each region's place. In order of address, and the outer of two first, one can lie only within the last outer one.
func (s *saver) arrange(root region) {
	s.regions = []region{root}
	for _, r := range slices.SortedFunc(maps.Keys(s.places), outerFirst) {
		last := len(s.regions) - 1
		outer := s.regions[last]
		if offset := uintptr(r.at) - uintptr(outer.at); outer.holds(offset, r.t, r.n) {
			s.places[r] = place{last, offset}
		} else {
			s.places[r], s.regions = place{region: last + 1}, append(s.regions, r)
		}
	}
}

func outerFirst(x, y region) int {
	order := cmp.Or(cmp.Compare(uintptr(x.at), uintptr(y.at)), cmp.Compare(y.size(), x.size()))
	switch {
	case order != 0 || x == y:
		return order
	case x.holds(0, y.t, y.n):
		return -1
	}
	return 1
}

func (s *saver) number(n int) { s.out = binary.AppendUvarint(s.out, uint64(n)) }

func (s *saver) writeTables() {
	s.number(len(s.held))
	for _, number := range s.held {
		s.number(number)
	}
	s.number(len(s.regions) - 1)
	for _, r := range s.regions[1:] {
		s.number(s.types.numbers[r.t])
		s.number(r.n)
	}
	s.number(len(s.maps))
	for _, m := range s.maps {
		s.number(s.types.numbers[m.t])
	}
}

func (s *saver) write(r region) {
	for slot, at := range r.slots {
		switch slot.kind {
		case reflect.Uint8:
			s.out = append(s.out, unsafe.Slice((*byte)(at), slot.size)...)
		case reflect.String:
			s.number(len(*(*string)(at)))
			s.out = append(s.out, *(*string)(at)...)
		case reflect.Pointer, reflect.Slice:
			s.writeTarget(slot, target(slot, at))
		case reflect.Map:
			if number, known := s.mapNumbers[slot.value(at).UnsafePointer()]; known {
				s.number(number + 1)
			} else {
				s.number(isNil)
			}
		case reflect.Interface:
			if held := slot.value(at).Elem(); held.IsValid() {
				s.number(s.types.numbers[held.Type()] + 1)
				s.write(copyOf(held))
			} else {
				s.number(isNil)
			}
		}
	}
}

func (s *saver) writeTarget(from slot, to region) {
	switch entry, lent := s.lent[to]; {
	case to.at == nil:
		s.number(isNil)
		return
	case to.size() == 0:
		s.number(isEmpty)
	case lent && from.kind == reflect.Pointer:
		s.number(inLibrary)
		s.number(entry)
	default:
		place := s.places[to]
		s.number(firstRegion + place.region)
		s.number(int(place.offset))
	}
	if from.kind == reflect.Slice {
		s.number(to.n)
	}
}
