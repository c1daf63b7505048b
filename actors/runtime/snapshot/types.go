package snapshot

import (
	"reflect"
	"sync"
	"unsafe"
)

// The linker lists a pointer to each named type, and each type that has no name. Go keeps these two
// functions for libraries that read that list. It spares a program the registering of its types.

//go:linkname typelinks reflect.typelinks
func typelinks() (sections []unsafe.Pointer, offsets [][]int32)

//go:linkname rtypeOff reflect.rtypeOff
func rtypeOff(section unsafe.Pointer, offset int32) unsafe.Pointer

// typeList numbers types.
type typeList struct {
	all     []reflect.Type
	numbers map[reflect.Type]int
}

// add reports whether the type is new.
func (l *typeList) add(t reflect.Type) bool {
	if _, known := l.numbers[t]; known {
		return false
	}
	if l.numbers == nil {
		l.numbers = map[reflect.Type]int{}
	}
	l.numbers[t], l.all = len(l.all), append(l.all, t)
	return true
}

// addAll adds a type and all that it is made of, in an order that depends on the type alone.
func (l *typeList) addAll(t reflect.Type) {
	isNew := l.add(t)
	if !isNew {
		return
	}
	switch t.Kind() {
	case reflect.Map:
		l.addAll(t.Key())
		l.addAll(t.Elem())
	case reflect.Pointer, reflect.Slice, reflect.Array:
		l.addAll(t.Elem())
	case reflect.Struct:
		for _, s := range slotsOf(t) {
			if s.t != nil {
				l.addAll(s.t)
			}
		}
	}
}

// linked is every type of the executable that an interface can hold.
var linked = sync.OnceValue(func() (list typeList) {
	sections, offsets := typelinks()
	for i, section := range sections {
		for _, offset := range offsets[i] {
			var empty any
			(*[2]unsafe.Pointer)(unsafe.Pointer(&empty))[0] = rtypeOff(section, offset) // an interface's first word is its type
			t := reflect.TypeOf(empty)
			list.add(t)
			if t.Kind() == reflect.Pointer {
				list.add(t.Elem())
			}
		}
	}
	return list
})
