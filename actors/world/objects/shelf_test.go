package objects

import (
	"math/rand/v2"
	"reflect"
	"strconv"
	"testing"

	"acdream/content/id"
	"acdream/net/message"
)

func TestEachObjectKeepsItsOwnKindAndMotionAndNoneOutlivesIt(t *testing.T) {
	type told struct {
		name   string
		setup  id.Setup
		motion *message.Motion
	}
	random, table, want := rand.New(rand.NewPCG(7, 8)), NewTable(), map[id.Object]told{}
	const guids = 12
	for step := range message.Sequence(10000) {
		switch guid := id.Object(1 + random.IntN(guids)); random.IntN(3) {
		case 0:
			m := spawn(guid, town)
			m.Weenie.Name, m.Physics.Setup = strconv.Itoa(random.IntN(3)), id.Setup(random.IntN(3))
			m.Physics.Sequences.Movement, m.Physics.Motion = step, []*message.Motion{nil, {}}[random.IntN(2)]
			table.Apply(m)
			want[guid] = told{m.Weenie.Name, m.Physics.Setup, m.Physics.Motion}
		case 1:
			m := &message.UpdateMotion{Object: guid, Sequence: step}
			table.Apply(m)
			if was, known := want[guid]; known {
				want[guid] = told{was.name, was.setup, &m.Motion}
			}
		default:
			table.Apply(&message.DeleteObject{Object: guid})
			delete(want, guid)
		}
		for guid, want := range want {
			o := table.Get(guid)
			if got := (told{table.KindOf(o).Name, table.KindOf(o).Model.Setup, table.MotionOf(o)}); got != want {
				t.Fatalf("step %d: %v is %+v, want %+v", step, guid, got, want)
			}
		}
	}
	for guid := range want {
		table.Apply(&message.DeleteObject{Object: guid})
	}
	expectEmpty(t, &table.kinds.shelf, guids)
	expectEmpty(t, &table.motions, guids)
}

func expectEmpty[T Kind | message.Motion](t *testing.T, s *shelf[T], mostPlaces int) {
	t.Helper()
	if len(s.free) != len(s.places) || len(s.places) > mostPlaces {
		t.Errorf("%T has %d places, of which %d are free", s, len(s.places), len(s.free))
	}
	for _, p := range s.places {
		if p.value != nil {
			t.Errorf("%T still holds %+v", s, p)
		}
	}
}

func TestAnObjectHoldsNoPointer(t *testing.T) {
	var check func(path string, of reflect.Type)
	check = func(path string, of reflect.Type) {
		switch kind := of.Kind(); {
		case kind == reflect.Struct:
			for field := range of.Fields() {
				check(path+"."+field.Name, field.Type)
			}
		case kind > reflect.Complex128:
			t.Errorf("%s is a %v, which the collector may have to read", path, kind)
		}
	}
	check("Object", reflect.TypeFor[Object]())
}
