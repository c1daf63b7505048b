package physics

import (
	"slices"
	"testing"

	"acdream/content/geom"
	"acdream/content/id"
)

const cottage, villa id.Object = 0x78080001, 0x78080002

// intrude runs a body that no house lets in.
func intrude(t *testing.T, s *Space, b *Body, x, y, seconds float32) {
	t.Helper()
	for range int(seconds/tick + 0.5) {
		b.BarredBy = s.HousesNear(b.BarredBy[:0], b.Position)
		run(t, s, b, x, y, tick)
	}
}

func TestABarrierOnTheLandIsAWallToStrangers(t *testing.T) {
	// The cottage has the cell from (48, 48) to (72, 72), and the villa one over the border.
	s := spaceOf(Plan{ID: home, Barriers: []Barrier{{home.Cell(19), cottage}}}, Plan{ID: east, Barriers: []Barrier{{east.Cell(3), villa}}})
	b := standing(t, s, 40, 50, 0)
	intrude(t, s, b, 4, 1, 4)
	wantAt(t, b.Position, 47.52, 54, 0)
	if !b.AtBarrier || !slices.Equal(b.BarredBy, []id.Object{cottage}) {
		t.Errorf("%+v", b)
	}
	s.Step(b, geom.V(4, 0, 0), 9, tick)
	intrude(t, s, b, 4, 0, 3)
	wantAt(t, b.Position, 47.52, 54, 0)

	// A guest walks in, and may walk out when no longer welcome.
	b.BarredBy = nil
	run(t, s, b, 4, 0, 1)
	intrude(t, s, b, 10, 0, 20)
	wantAt(t, b.Position, 191.52, 54, 0)
	intrude(t, s, b, -1, 0, 1)
	if b.AtBarrier {
		t.Error("still at the barrier")
	}
}

func TestABarrierClosesARoom(t *testing.T) {
	s := spaceOf(Plan{ID: home, Sealed: true, Barriers: []Barrier{{home.Cell(0x101), cottage}}, Cells: []CellPlan{
		chamber(0x100, geom.V(40, 40, 0), geom.V(50, 50, 3), map[int]uint16{eastSide: 0x101}),
		chamber(0x101, geom.V(50, 40, 0), geom.V(60, 50, 3), map[int]uint16{westSide: 0x100}),
	}})
	b := settled(t, s, inCell(0x100, 45, 45, 0))
	intrude(t, s, b, 4, 1, 3)
	wantAt(t, b.Position, 49.52, 48, 0)
	if !b.AtBarrier {
		t.Error("not at the barrier")
	}
}
