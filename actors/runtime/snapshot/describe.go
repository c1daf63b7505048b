package snapshot

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"unsafe"
)

// Describe returns all that a value holds, for people and for other programs.
//
// A pointer to a struct with a uint64 field named Hash stands for content, as in a
// digest, and shows only that. What is pointed to twice is shown once, where it is
// nearest the root, and elsewhere as "→" and that path.
func Describe[T any](value T) *Tree {
	root := &Tree{}
	d := describer{homes: map[region]string{}, pending: []subject{{root, "", reflect.ValueOf(&value).Elem()}}}
	// Breadth first, so that a linked list which a map also holds is not shown ever deeper.
	for len(d.pending) > 0 {
		next := d.pending[0]
		d.pending = d.pending[1:]
		d.describe(next)
	}
	return root
}

// Summariser is something large that never changes. A pointer to it is described by a few words.
type Summariser interface{ Summary() string }

type describer struct {
	homes   map[region]string
	pending []subject
}

// subject is a value, which has an address, and its place in the tree.
type subject struct {
	tree  *Tree
	path  string
	value reflect.Value
}

func addressable(v reflect.Value) reflect.Value {
	copied := copyOf(v)
	return reflect.NewAt(copied.t, copied.at).Elem()
}

func (d *describer) add(to subject, name string, value reflect.Value) {
	child := &Tree{Name: name}
	to.tree.Children = append(to.tree.Children, child)
	d.pending = append(d.pending, subject{child, join(to.path, name), value})
}

func (d *describer) describe(s subject) {
	v, t := s.value, s.tree
	switch v.Kind() {
	case reflect.Struct:
		t.Kind = Record
		for f := range v.Type().Fields() {
			if !skipped(f) && f.Name != "_" && f.Type.Size() > 0 && f.Type.Kind() != reflect.Func {
				d.add(s, f.Name, reflect.NewAt(f.Type, unsafe.Add(v.Addr().UnsafePointer(), f.Offset)).Elem())
			}
		}
	case reflect.Array, reflect.Slice:
		d.describeList(s)
	case reflect.Map:
		d.describeMap(s)
	case reflect.Interface:
		if !v.IsNil() {
			held := addressable(v.Elem())
			t.Type = typeName(held.Type())
			d.describe(subject{t, s.path, held})
		}
	case reflect.Pointer:
		if !v.IsNil() {
			d.describePointer(s)
		}
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
	default:
		t.Kind, t.Text = scalar(v)
	}
}

func typeName(t reflect.Type) string {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return cmp.Or(t.Name(), t.String())
}

func scalar(v reflect.Value) (Kind, string) {
	if named, ok := reflect.TypeAssert[fmt.Stringer](v); ok {
		return Word, named.String()
	}
	switch text := fmt.Sprint(v); {
	case v.Kind() == reflect.String:
		return Text, text
	case v.CanComplex(), v.CanFloat() && v.Float()-v.Float() != 0: // JSON has no NaN or infinity
		return Word, text
	default:
		return Number, text
	}
}

func (d *describer) describePointer(s subject) {
	if large, ok := reflect.TypeAssert[Summariser](s.value); ok {
		s.tree.Kind, s.tree.Text = Word, large.Summary()
		return
	}
	to := s.value.Elem()
	if to.Kind() == reflect.Struct {
		if f, ok := to.Type().FieldByName("Hash"); ok && len(f.Index) == 1 && f.Type.Kind() == reflect.Uint64 {
			s.tree.Kind, s.tree.Text = Word, fmt.Sprintf("%s#%016x", to.Type().Name(), to.Field(f.Index[0]).Uint())
			return
		}
	}
	if home, shown := d.homes[one(to)]; shown && to.Type().Size() > 0 {
		s.tree.Kind, s.tree.Text = Word, "→"+home
		return
	}
	d.homes[one(to)] = s.path
	d.describe(subject{s.tree, s.path, to})
}

// describeList shows an array of pointers, which is mostly a sparse table, by the indices that are in use.
func (d *describer) describeList(s subject) {
	v, element := s.value, s.value.Type().Elem()
	if element == reflect.TypeFor[byte]() {
		s.tree.Kind, s.tree.Text = Word, hex.EncodeToString(v.Bytes())
		return
	}
	sparse := v.Kind() == reflect.Array && element.Kind() == reflect.Pointer
	s.tree.Kind = List
	if sparse {
		s.tree.Kind = Record
	}
	for i := range v.Len() {
		if !sparse || !v.Index(i).IsNil() {
			d.add(s, strconv.Itoa(i), v.Index(i))
		}
	}
}

func (d *describer) describeMap(s subject) {
	type entry struct {
		name  string
		value reflect.Value
	}
	var entries []entry
	for key, value := range s.value.Seq2() {
		tree := Describe(key.Interface())
		tree.Type = ""
		entries = append(entries, entry{cmp.Or(tree.Text, tree.String()), addressable(value)})
	}
	slices.SortFunc(entries, func(x, y entry) int {
		return cmp.Or(cmp.Compare(len(x.name), len(y.name)), cmp.Compare(x.name, y.name))
	})
	s.tree.Kind = Record
	for _, e := range entries {
		d.add(s, e.name, e.value)
	}
}
