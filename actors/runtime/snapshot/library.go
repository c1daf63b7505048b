package snapshot

import (
	"fmt"
	"maps"
	"reflect"
	"unsafe"
	"weak"

	"acdream/actors/runtime/digest"
)

// Library knows large values that never change and can be had again, such as what was read from a
// file. A snapshot names them, and does not store them. A Library keeps none of them alive.
// It belongs to one goroutine.
type Library struct {
	load    func(name any) (parts []any, err error)
	types   map[reflect.Type]bool
	entries map[address]entry
	alive   map[partKey]address
	pruned  int // how many entries there were after the last pruning
}

// address is a typed pointer that does not keep its target alive.
type address struct {
	t  reflect.Type
	to weak.Pointer[byte]
}

// entry is how a snapshot names a value.
type entry struct {
	Name any
	Part int
}

type partKey struct {
	name uint64
	part int
}

// NewLibrary returns an empty Library. load gives again the parts that Add was given for a name.
func NewLibrary(load func(name any) (parts []any, err error)) *Library {
	return &Library{load: load, types: map[reflect.Type]bool{}, entries: map[address]entry{}, alive: map[partKey]address{}}
}

// Add notes the parts that a name stands for. The name is plain data, and each part is a pointer, which may be nil.
func (l *Library) Add(name any, parts []any) {
	key := digest.Of(name)
	for i, part := range parts {
		if v := reflect.ValueOf(part); !v.IsNil() {
			at := address{v.Type(), weak.Make((*byte)(v.UnsafePointer()))}
			l.types[at.t], l.entries[at], l.alive[partKey{key, i}] = true, entry{name, i}, at
		}
	}
	if len(l.entries) > 2*l.pruned+1024 {
		maps.DeleteFunc(l.entries, func(at address, _ entry) bool { return at.to.Value() == nil })
		maps.DeleteFunc(l.alive, func(_ partKey, at address) bool { return at.to.Value() == nil })
		l.pruned = len(l.entries)
	}
}

func (l *Library) find(t reflect.Type, p unsafe.Pointer) (entry, bool) {
	if l == nil || !l.types[t] {
		return entry{}, false
	}
	e, found := l.entries[address{t, weak.Make((*byte)(p))}]
	return e, found
}

// fetch returns the pointer for each entry. It loads only what is no longer in memory.
func (l *Library) fetch(entries []entry) ([]reflect.Value, error) {
	pointers, loaded := make([]reflect.Value, len(entries)), map[uint64][]any{}
	for i, e := range entries {
		key := digest.Of(e.Name)
		at := l.alive[partKey{key, e.Part}]
		if p := at.to.Value(); p != nil {
			pointers[i] = reflect.NewAt(at.t.Elem(), unsafe.Pointer(p))
			continue
		}
		if loaded[key] == nil {
			parts, err := l.load(e.Name)
			if err != nil {
				return nil, err
			}
			l.Add(e.Name, parts)
			loaded[key] = parts
		}
		if e.Part < 0 || e.Part >= len(loaded[key]) || reflect.ValueOf(loaded[key][e.Part]).IsNil() {
			return nil, fmt.Errorf("%w: %v has no part %d", ErrDamaged, e.Name, e.Part)
		}
		pointers[i] = reflect.ValueOf(loaded[key][e.Part])
	}
	return pointers, nil
}
