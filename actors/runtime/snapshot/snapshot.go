// Package snapshot saves plain data and restores it, unexported fields and all. What was
// shared is shared again: two pointers to one value, a pointer into a slice, a cycle.
// Only the executable that wrote a snapshot can read it.
//
// A field tagged `snapshot:"-"` is left out, and comes back as zero. A function or a channel
// that is not nil cannot be saved. A slice comes back with no spare capacity.
//
// A snapshot is these parts, with each number as an unsigned LEB128:
//
//	names    the size of a snapshot of the Library's names that it uses, and that snapshot
//	types    their count, and the executable's number for each that an interface holds
//	regions  their count, and the type and length of each run of memory that is pointed to
//	maps     their count, and the type of each
//	values   those of the root and of each region, and then the entries of each map
package snapshot

import (
	"errors"
	"reflect"
	"sync"
	"unsafe"
)

// MaxBytes bounds a snapshot, and the memory that restoring one may take.
const MaxBytes = 1 << 30

var (
	// ErrNotPlain means a value that holds a function or a channel.
	ErrNotPlain = errors.New("is not plain data")
	// ErrDamaged means bytes that Save did not write for this type.
	ErrDamaged = errors.New("the snapshot is damaged")
)

// The first number of a pointer.
const (
	isNil = iota
	isEmpty
	inLibrary
	firstRegion
)

// slot is a part of a value that is saved in one way. A slot of kind reflect.Uint8 is plain bytes.
type slot struct {
	offset, size uintptr
	kind         reflect.Kind
	t            reflect.Type
}

var slotCache sync.Map // reflect.Type to []slot

// slotsOf flattens a type's structs and arrays.
func slotsOf(t reflect.Type) []slot {
	if slots, ok := slotCache.Load(t); ok {
		return slots.([]slot)
	}
	slots := appendSlots(nil, t, 0)
	slotCache.Store(t, slots)
	return slots
}

func appendSlots(slots []slot, t reflect.Type, offset uintptr) []slot {
	switch kind, last := t.Kind(), len(slots)-1; {
	case kind == reflect.Struct:
		for f := range t.Fields() {
			if !skipped(f) {
				slots = appendSlots(slots, f.Type, offset+f.Offset)
			}
		}
	case kind == reflect.Array:
		for i := range uintptr(t.Len()) {
			slots = appendSlots(slots, t.Elem(), offset+i*t.Elem().Size())
		}
	case kind > reflect.Complex128:
		slots = append(slots, slot{offset, t.Size(), kind, t})
	case last >= 0 && slots[last].kind == reflect.Uint8 && slots[last].offset+slots[last].size == offset:
		slots[last].size += t.Size()
	default:
		slots = append(slots, slot{offset, t.Size(), reflect.Uint8, nil})
	}
	return slots
}

func skipped(f reflect.StructField) bool { return f.Tag.Get("snapshot") == "-" }

// region is n values of one type in a row.
type region struct {
	at unsafe.Pointer
	t  reflect.Type
	n  int
}

func one(v reflect.Value) region { return region{v.Addr().UnsafePointer(), v.Type(), 1} }

// copyOf returns a region that holds a value which has no address.
func copyOf(v reflect.Value) region {
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return one(copied)
}

func (r region) size() uintptr { return r.t.Size() * uintptr(r.n) }

// slots yields each slot of each value, with its address.
func (r region) slots(yield func(slot, unsafe.Pointer) bool) {
	slots := slotsOf(r.t)
	if len(slots) == 1 && slots[0].kind == reflect.Uint8 && slots[0].size == r.t.Size() {
		yield(slot{size: r.size(), kind: reflect.Uint8}, r.at)
		return
	}
	for i := range uintptr(r.n) {
		for _, s := range slots {
			if !yield(s, unsafe.Add(r.at, i*r.t.Size()+s.offset)) {
				return
			}
		}
	}
}

// holds reports whether n values of type t lie at an offset in r, and are saved with it.
func (r region) holds(offset uintptr, t reflect.Type, n int) bool {
	if offset >= r.size() {
		return false
	}
	if r.t == t {
		return offset%t.Size() == 0 && n <= r.n-int(offset/t.Size())
	}
	offset %= r.t.Size()
	switch r.t.Kind() {
	case reflect.Array:
		return region{t: r.t.Elem(), n: r.t.Len()}.holds(offset, t, n)
	case reflect.Struct:
		for f := range r.t.Fields() {
			if offset >= f.Offset && offset < f.Offset+f.Type.Size() {
				return !skipped(f) && region{t: f.Type, n: 1}.holds(offset-f.Offset, t, n)
			}
		}
	}
	return false
}

func (s slot) value(at unsafe.Pointer) reflect.Value { return reflect.NewAt(s.t, at).Elem() }

// Keep returns restored, with the left-out fields of its own struct taken from fresh. So an
// actor can hold what it was built with, such as a file. Both must be of one type.
func Keep[T any](restored, fresh T) T {
	to, from := reflect.ValueOf(restored), reflect.ValueOf(fresh)
	if !to.IsValid() || !from.IsValid() || to.Type() != from.Type() {
		return restored
	}
	if to.Kind() == reflect.Pointer {
		copySkipped(one(to.Elem()), one(from.Elem()))
		return restored
	}
	copied := copyOf(to)
	copySkipped(copied, copyOf(from))
	kept, _ := reflect.TypeAssert[T](reflect.NewAt(copied.t, copied.at).Elem())
	return kept
}

func copySkipped(to, from region) {
	if to.t.Kind() != reflect.Struct {
		return
	}
	for f := range to.t.Fields() {
		if field := (slot{t: f.Type}); skipped(f) {
			field.value(unsafe.Add(to.at, f.Offset)).Set(field.value(unsafe.Add(from.at, f.Offset)))
		}
	}
}
