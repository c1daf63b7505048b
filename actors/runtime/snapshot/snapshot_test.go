package snapshot

import (
	"errors"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

type shape interface{ sides() int }

type square struct{ side float32 }
type polygon []int

func (square) sides() int     { return 4 }
func (p *polygon) sides() int { return len(*p) }

type node struct {
	name       string
	prev, next *node
}

type state struct {
	flag         bool
	ring         node // its own neighbours point into the state
	shapes       []shape
	byName, same map[string]*node
	window, all  []int32
	third        *int32
	empty, none  []string
	random       *rand.Rand
	nothing      func()
	scratch      []int `snapshot:"-"`
}

func sample() *state {
	s := &state{flag: true, shapes: []shape{square{2}, &polygon{1, 2, 3}, nil}, all: []int32{1, 2, 3, 4}, empty: []string{}, none: nil, scratch: []int{1}}
	other := &node{"other", &s.ring, &s.ring}
	s.ring = node{"ring", other, other}
	s.byName = map[string]*node{"other": other, "nobody": nil}
	s.same, s.window, s.third, s.random = s.byName, s.all[1:3], &s.all[2], rand.New(rand.NewPCG(1, 2))
	return s
}

func copyThrough[T any](t *testing.T, value T, library *Library) T {
	t.Helper()
	data, err := Save(value, library)
	if err != nil {
		t.Fatal(err)
	}
	restored, err := Restore[T](data, library)
	if err != nil {
		t.Fatal(err)
	}
	return restored
}

func TestWhatWasSharedIsSharedAgain(t *testing.T) {
	was := sample()
	s := copyThrough(t, was, nil)
	if diff := cmp.Diff(was, s, cmp.AllowUnexported(state{}, node{}, square{}), cmpopts.IgnoreFields(state{}, "random", "scratch")); diff != "" {
		t.Error(diff)
	}
	*s.third, s.same["new"] = 30, nil
	if s.all[2] != 30 || s.window[1] != 30 || was.all[2] != 3 || len(s.byName) != 3 || len(was.byName) != 2 {
		t.Errorf("a change shows as %v, %v and %v", s.all, s.window, s.byName)
	}
	if s.ring.next.next != &s.ring || s.byName["other"] != s.ring.prev {
		t.Error("the ring is broken")
	}
	if s.scratch != nil || s.random.Uint64() != was.random.Uint64() {
		t.Error("the scratch was saved, or the randomness was not")
	}
}

func TestAFunctionIsRefusedUnlessItIsLeftOut(t *testing.T) {
	if _, err := Save(map[int]any{1: &state{nothing: func() {}}}, nil); !errors.Is(err, ErrNotPlain) {
		t.Errorf("got %v", err)
	}
	type actor struct {
		count int
		read  func() int `snapshot:"-"`
	}
	fresh := actor{read: func() int { return 7 }}
	byValue := Keep[any](copyThrough(t, actor{3, fresh.read}, nil), fresh).(actor)
	byPointer := Keep(copyThrough(t, &actor{3, fresh.read}, nil), &fresh)
	if byValue.count != 3 || byValue.read() != 7 || byPointer.count != 3 || byPointer.read() != 7 {
		t.Errorf("got %v and %v", byValue, byPointer)
	}
}

type picture struct{ pixels [1 << 16]byte }

func TestALibraryLoadsOnlyWhatIsGone(t *testing.T) {
	loads := 0
	load := func(name any) ([]any, error) {
		loads++
		return []any{(*node)(nil), &picture{pixels: [1 << 16]byte{name.(byte)}}}, nil
	}
	library := NewLibrary(load)
	parts, _ := load(byte(7))
	library.Add(byte(7), parts)
	wall := []*picture{parts[1].(*picture), parts[1].(*picture)}
	data, err := Save(wall, library)
	if err != nil || len(data) > 100 {
		t.Fatalf("%d bytes: %v", len(data), err)
	}
	if again, err := Restore[[]*picture](data, library); err != nil || again[0] != wall[0] || loads != 1 {
		t.Errorf("with the picture in memory: %d loads, %v", loads, err)
	}
	runtime.KeepAlive(wall)
	if again, err := Restore[[]*picture](data, NewLibrary(load)); err != nil || again[0].pixels[0] != 7 || again[0] != again[1] || loads != 2 {
		t.Errorf("in a new library: %d loads, %v", loads, err)
	}
}

func FuzzRestore(f *testing.F) {
	data, err := Save(sample(), nil)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(data)
	f.Add(data[:len(data)/2])
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := Restore[*state](data, nil)
		if err != nil && !errors.Is(err, ErrDamaged) {
			t.Fatal(err)
		}
		if _, err := Save(s, nil); err != nil {
			t.Fatal("what was restored cannot be saved:", err)
		}
	})
}
