// Package digest reduces a message, or any plain value, to 64 bits that are the
// same in every process on a little-endian processor.
//
// A pointer to a struct with a uint64 field named Hash counts as that field
// alone, so a mesh or a landblock costs eight bytes. A field tagged `digest:"-"`
// is left out. Maps, functions and channels have no stable form, so Check refuses them.
package digest

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"sync"
	"unsafe"

	"github.com/zeebo/xxh3"
)

// hashInPlace is the size from which plain memory, such as a frame's parts, is
// hashed where it lies. Copying it first costs more than the hash.
const hashInPlace = 4 << 10

// writer appends the value at p to out.
type writer func(out []byte, p unsafe.Pointer) []byte

var (
	writers sync.Map // reflect.Type to writer; a cache that no result depends on
	buffers = sync.Pool{New: func() any { return new([]byte) }}
)

// Of returns the digest of v. That of an interface includes its type's name.
func Of[T any](v T) uint64 {
	buffer := buffers.Get().(*[]byte)
	*buffer = writerOf(reflect.TypeFor[T]())((*buffer)[:0], unsafe.Pointer(&v))
	sum := xxh3.Hash(*buffer)
	buffers.Put(buffer)
	return sum
}

func writerOf(t reflect.Type) writer {
	if w, ok := writers.Load(t); ok {
		return w.(writer)
	}
	w := compile(t)
	writers.Store(t, w)
	return w
}

func compile(t reflect.Type) writer {
	if flat(t) {
		size := t.Size()
		return func(out []byte, p unsafe.Pointer) []byte { return append(out, unsafe.Slice((*byte)(p), size)...) }
	}
	switch t.Kind() {
	case reflect.String:
		return func(out []byte, p unsafe.Pointer) []byte { return appendString(out, *(*string)(p)) }
	case reflect.Array:
		run, n := compileRun(t.Elem()), t.Len()
		return func(out []byte, p unsafe.Pointer) []byte { return run(out, p, n) }
	case reflect.Slice:
		run := compileRun(t.Elem())
		return func(out []byte, p unsafe.Pointer) []byte {
			s := *(*[]byte)(p) // every slice header has this layout
			return run(binary.AppendUvarint(out, uint64(len(s))), unsafe.Pointer(unsafe.SliceData(s)), len(s))
		}
	case reflect.Struct:
		return compileStruct(t)
	case reflect.Pointer:
		return compilePointer(t.Elem())
	case reflect.Interface:
		return compileInterface(t)
	}
	return func(out []byte, _ unsafe.Pointer) []byte { return out }
}

func appendString(out []byte, s string) []byte {
	return append(binary.AppendUvarint(out, uint64(len(s))), s...)
}

// later defers compiling until first use, which lets a type contain itself.
func later(t reflect.Type) func() writer { return sync.OnceValue(func() writer { return writerOf(t) }) }

func compileRun(t reflect.Type) func(out []byte, p unsafe.Pointer, n int) []byte {
	size, element := int(t.Size()), later(t)
	if flat(t) {
		return func(out []byte, p unsafe.Pointer, n int) []byte {
			run := unsafe.Slice((*byte)(p), n*size)
			if len(run) >= hashInPlace {
				return binary.LittleEndian.AppendUint64(out, xxh3.Hash(run))
			}
			return append(out, run...)
		}
	}
	return func(out []byte, p unsafe.Pointer, n int) []byte {
		write := element()
		for i := range n {
			out = write(out, unsafe.Add(p, i*size))
		}
		return out
	}
}

func compileStruct(t reflect.Type) writer {
	type field struct {
		offset uintptr
		write  writer
	}
	var fields []field
	for f := range t.Fields() {
		if !skipped(f) {
			fields = append(fields, field{f.Offset, writerOf(f.Type)})
		}
	}
	return func(out []byte, p unsafe.Pointer) []byte {
		for _, f := range fields {
			out = f.write(out, unsafe.Add(p, f.offset))
		}
		return out
	}
}

func compilePointer(target reflect.Type) writer {
	offset, element := uintptr(0), later(target)
	if hash, ok := hashField(target); ok {
		offset, element = hash.Offset, later(hash.Type)
	}
	return func(out []byte, p unsafe.Pointer) []byte {
		to := *(*unsafe.Pointer)(p)
		if to == nil {
			return append(out, 0)
		}
		return element()(append(out, 1), unsafe.Add(to, offset))
	}
}

func compileInterface(t reflect.Type) writer {
	return func(out []byte, p unsafe.Pointer) []byte {
		held := reflect.NewAt(t, p).Elem().Elem()
		if !held.IsValid() {
			return append(out, 0)
		}
		// An interface's second word points to its value, unless the value may be a pointer itself.
		value := (*[2]unsafe.Pointer)(p)[1]
		if held.Type().Size() == unsafe.Sizeof(value) {
			copied := reflect.New(held.Type())
			copied.Elem().Set(held)
			value = copied.UnsafePointer()
		}
		return writerOf(held.Type())(appendString(out, held.Type().String()), value)
	}
}

func skipped(f reflect.StructField) bool { return f.Tag.Get("digest") == "-" }

func hashField(t reflect.Type) (reflect.StructField, bool) {
	if t.Kind() != reflect.Struct {
		return reflect.StructField{}, false
	}
	f, ok := t.FieldByName("Hash")
	return f, ok && len(f.Index) == 1 && f.Type.Kind() == reflect.Uint64
}

// flat reports whether every byte of a t is part of its value.
func flat(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return flat(t.Elem())
	case reflect.Struct:
		var size uintptr
		for f := range t.Fields() {
			if skipped(f) || !flat(f.Type) {
				return false
			}
			size += f.Type.Size()
		}
		return size == t.Size()
	}
	return t.Kind() >= reflect.Bool && t.Kind() <= reflect.Complex128
}

// Check returns an error if some part of a t would not reach its digest, though
// it is not tagged to be left out.
func Check(t reflect.Type) error { return check(t, map[reflect.Type]bool{}) }

func check(t reflect.Type, seen map[reflect.Type]bool) error {
	if seen[t] {
		return nil
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Map, reflect.Func, reflect.Chan, reflect.UnsafePointer:
		return fmt.Errorf("%v has no digest", t)
	case reflect.Pointer:
		if _, ok := hashField(t.Elem()); ok {
			return nil
		}
		return check(t.Elem(), seen)
	case reflect.Array, reflect.Slice:
		return check(t.Elem(), seen)
	case reflect.Struct:
		for f := range t.Fields() {
			if err := check(f.Type, seen); err != nil && !skipped(f) {
				return fmt.Errorf("%v.%s: %w", t, f.Name, err)
			}
		}
	}
	return nil
}
