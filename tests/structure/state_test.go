package structure

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"testing"

	"acdream/actors/msg"
	"acdream/actors/pool"
	"acdream/actors/roles"
	"acdream/tests/worlds"
)

// notState lists what an actor's type reaches that is no part of its state.
var notState = map[reflect.Type]string{
	reflect.TypeFor[pool.Loader](): "it only remembers what it has read",
}

// machinery returns the paths by which a t can hold a function or a channel.
func machinery(t reflect.Type, path string, seen map[reflect.Type]bool) (found []string) {
	if seen[t] || notState[t] != "" {
		return nil
	}
	switch t.Kind() {
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
		return []string{path + " is a " + t.String()}
	case reflect.Pointer, reflect.Slice, reflect.Array:
		return machinery(t.Elem(), path, seen)
	case reflect.Map:
		return append(machinery(t.Key(), path, seen), machinery(t.Elem(), path, seen)...)
	case reflect.Struct:
		seen[t] = true
		for f := range t.Fields() {
			// The library has room for a callback, which content/cache leaves nil.
			if f.Name != "onEvict" {
				found = append(found, machinery(f.Type, path+"."+f.Name, seen)...)
			}
		}
	}
	return found
}

func TestNoActorsStateHoldsAFunctionOrAChannel(t *testing.T) {
	for _, role := range roles.All(worlds.Conformance(t), 1) {
		for _, found := range machinery(reflect.TypeOf(role.New()), msg.AddressName(role.Address), map[reflect.Type]bool{}) {
			t.Error(found)
		}
	}
}

func TestAClosureIsFoundHoweverDeepItLies(t *testing.T) {
	type request struct {
		Next     *request
		Answered func()
	}
	type state struct{ Open map[int][]*request }
	found := machinery(reflect.TypeFor[state](), "state", map[reflect.Type]bool{})
	if len(found) != 1 || found[0] != "state.Open.Answered is a func()" {
		t.Errorf("found %q", found)
	}
}

// An actor's type does not show what its interfaces hold, so this reads every struct of the actors' packages.
func TestNoStructOfAnActorHoldsAFunctionOrAChannel(t *testing.T) {
	for _, p := range packages(t) {
		if !under(p.name(), fiveActors...) && p.name() != "actors/pool" {
			continue
		}
		for _, name := range p.GoFiles {
			files := token.NewFileSet()
			file, err := parser.ParseFile(files, filepath.Join(p.Dir, name), nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			for node := range ast.Preorder(file) {
				if declared, ok := node.(*ast.TypeSpec); ok && holdsMachinery(declared.Type) {
					t.Errorf("%v: %s holds a function or a channel", files.Position(declared.Pos()), declared.Name)
				}
			}
		}
	}
}

func holdsMachinery(declared ast.Expr) (found bool) {
	if _, ok := declared.(*ast.StructType); !ok {
		return false
	}
	ast.Inspect(declared, func(node ast.Node) bool {
		switch node.(type) {
		case *ast.FuncType, *ast.ChanType:
			found = true
		case *ast.InterfaceType:
			return false
		}
		return true
	})
	return found
}
