package snapshot

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"reflect"
	"unsafe"
)

const (
	// maxGrowth is how many bytes of memory a byte of a snapshot may stand for, beyond the first mebibyte.
	maxGrowth = 256
	// maxDepth is how many interfaces may hold one another with no pointer between.
	maxDepth = 64
)

// Restore returns the value that Save was given. library may be nil if it was then.
func Restore[T any](data []byte, library *Library) (T, error) {
	var value, zero T
	r := restorer{rest: data, room: min(MaxBytes, 1<<20+maxGrowth*len(data))}
	if names := r.bytes(r.number(len(data))); len(names) > 0 {
		if library == nil {
			return zero, fmt.Errorf("%w, or needs a Library", ErrDamaged)
		}
		entries, err := Restore[[]entry](names, nil)
		if err == nil {
			r.lent, err = library.fetch(entries)
		}
		if err != nil {
			return zero, err
		}
	}
	r.readTables(one(reflect.ValueOf(&value).Elem()))
	for _, region := range r.regions {
		r.read(region, 0)
	}
	for _, m := range r.maps {
		r.readMap(m)
	}
	r.check(len(r.rest) == 0, "bytes follow its end")
	if r.err != nil {
		return zero, r.err
	}
	return value, nil
}

// restorer makes all regions and maps before it fills any. Its first error sticks, and later reads give zeros.
type restorer struct {
	rest []byte
	room int // bytes of memory
	err  error

	types   typeList
	regions []region
	maps    []reflect.Value
	lent    []reflect.Value
}

// check reports whether all is well so far.
func (r *restorer) check(holds bool, otherwise string) bool {
	if !holds {
		r.err = cmp.Or(r.err, fmt.Errorf("%w: %s", ErrDamaged, otherwise))
	}
	return r.err == nil
}

// number reads one that is less than limit.
func (r *restorer) number(limit int) int {
	n, size := binary.Uvarint(r.rest)
	if !r.check(size > 0 && n < uint64(limit), "a number is cut short or too large") {
		return 0
	}
	r.rest = r.rest[size:]
	return int(n)
}

func (r *restorer) bytes(n int) []byte {
	if !r.check(n <= len(r.rest), "it is cut short") {
		return nil
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

// allocate returns n zero values, or none if there is no room.
func (r *restorer) allocate(t reflect.Type, n int) region {
	r.room -= n * int(max(min(t.Size(), MaxBytes), 1))
	switch {
	case !r.check(r.room >= 0, "it would take too much memory"):
		return region{t: t}
	case n == 1:
		return one(reflect.New(t).Elem())
	}
	return region{reflect.MakeSlice(reflect.SliceOf(t), n, n).UnsafePointer(), t, n}
}

func (r *restorer) readTables(root region) {
	r.types.addAll(root.t)
	for range r.number(len(r.rest)) {
		r.types.addAll(linked().all[r.number(len(linked().all))])
	}
	r.regions = []region{root}
	for range r.number(len(r.rest)) {
		r.regions = append(r.regions, r.allocate(r.types.all[r.number(len(r.types.all))], r.number(MaxBytes)))
	}
	for range r.number(len(r.rest) + 1) {
		if t := r.types.all[r.number(len(r.types.all))]; r.check(t.Kind() == reflect.Map, "a map has another type") {
			r.maps = append(r.maps, reflect.MakeMap(t))
		}
	}
}

// readValue returns the zero Value after an error.
func (r *restorer) readValue(t reflect.Type, depth int) reflect.Value {
	made := r.allocate(t, 1)
	r.read(made, depth)
	if r.err != nil {
		return reflect.Value{}
	}
	return reflect.NewAt(t, made.at).Elem()
}

func (r *restorer) readMap(m reflect.Value) {
	for range r.number(len(r.rest) + 1) {
		key, value := r.readValue(m.Type().Key(), 0), r.readValue(m.Type().Elem(), 0)
		if r.check(key.Comparable(), "a map's key cannot be one") {
			m.SetMapIndex(key, value)
		}
	}
}

func (r *restorer) read(into region, depth int) {
	if !r.check(depth < maxDepth, "it is nested too deep") {
		return
	}
	for slot, at := range into.slots {
		switch slot.kind {
		case reflect.Uint8:
			copy(unsafe.Slice((*byte)(at), slot.size), r.bytes(int(slot.size)))
		case reflect.String:
			*(*string)(at) = string(r.bytes(r.number(len(r.rest))))
		case reflect.Pointer, reflect.Slice:
			r.readTarget(slot, at)
		case reflect.Map:
			if n := r.number(len(r.maps) + 1); n != isNil {
				r.set(slot, at, r.maps[n-1])
			}
		case reflect.Interface:
			if n := r.number(len(r.types.all) + 1); n != isNil {
				r.set(slot, at, r.readValue(r.types.all[n-1], depth+1))
			}
		}
		if r.err != nil {
			return
		}
	}
}

func (r *restorer) set(s slot, at unsafe.Pointer, v reflect.Value) {
	if r.err == nil && r.check(v.Type().AssignableTo(s.t), "a value has another type than its place") {
		s.value(at).Set(v)
	}
}

func (r *restorer) readTarget(s slot, at unsafe.Pointer) {
	first, offset := r.number(firstRegion+len(r.regions)), 0
	switch {
	case first == isNil:
		return
	case first == inLibrary:
		if n := r.number(len(r.lent)); r.err == nil {
			r.set(s, at, r.lent[n])
		}
		return
	case first >= firstRegion:
		offset = r.number(MaxBytes)
	}
	to := region{t: s.t.Elem(), n: 1}
	if s.kind == reflect.Slice {
		to.n = r.number(MaxBytes)
	}
	if first == isEmpty && r.check(to.size() == 0, "what is empty has a size") {
		to.at = unsafe.Pointer(new(struct{}))
	} else if first != isEmpty && r.check(to.size() > 0 && r.regions[first-firstRegion].holds(uintptr(offset), to.t, to.n), "a pointer points at nothing of its type") {
		to.at = unsafe.Add(r.regions[first-firstRegion].at, offset)
	}
	switch {
	case r.err != nil:
	case s.kind == reflect.Pointer:
		*(*unsafe.Pointer)(at) = to.at
	default:
		*(*sliceHeader)(at) = sliceHeader{to.at, to.n, to.n}
	}
}

type sliceHeader struct {
	data             unsafe.Pointer
	length, capacity int
}
