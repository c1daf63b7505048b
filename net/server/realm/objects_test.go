package realm

import (
	"slices"
	"testing"
	"time"

	"acdream/content/place"
	"acdream/net/message"
)

func TestGuidsAndBadObjects(t *testing.T) {
	w := newGame(t)
	c := w.join("Alice")
	for life := range message.Sequence(3) {
		_, err := w.Create(Object{ID: 7, Position: at(100, 100), Decay: time.Second})
		must(t, err)
		must(t, w.Delete(7))
		w.run(step)
		heard := c.expect("CreateObject DeleteObject")
		equal(t, "instances", [2]message.Sequence{heard[0].(*message.CreateObject).Physics.Sequences.Instance, heard[1].(*message.DeleteObject).Instance}, [2]message.Sequence{life, life})
	}
	_, err := w.Create(Object{ID: 7, Position: at(100, 100)})
	must(t, err)
	w.run(2 * time.Second)
	c.expect("CreateObject") // the decay of its earlier lives does not take it
	for _, bad := range []Object{{}, {ID: 7, Position: at(1, 1)}, {ID: firstPlayerID + 9, Position: at(1, 1)}, {Position: at(1, 1), Portal: &place.Position{}}} {
		if _, err := w.Create(bad); err == nil {
			t.Errorf("created %+v", bad)
		}
	}
	if slices.Contains([]error{w.Delete(firstPlayerID), w.Move(8, at(1, 1)), w.Move(7, place.Position{}), w.Teleport("bob", at(1, 1))}, nil) {
		t.Error("a call that makes no sense was accepted")
	}
}

func BenchmarkNew(b *testing.B) {
	for b.Loop() {
		newGame(b, baker, thing("well", at(90, 90)))
	}
}

func BenchmarkCreateMoveDelete(b *testing.B) {
	for _, size := range []struct {
		name  string
		count int
	}{{"1e3", 1000}, {"1e6", 1_000_000}} {
		b.Run(size.name, func(b *testing.B) {
			w := newGame(b, slices.Repeat([]Object{thing("pebble", at(100, 100))}, size.count)...)
			for b.Loop() {
				guid, err := w.Create(thing("pebble", at(100, 100)))
				if err != nil || w.Move(guid, at(200, 100)) != nil || w.Delete(guid) != nil {
					b.Fatal("a call failed")
				}
			}
		})
	}
}
