package objects

import (
	"math/rand/v2"
	"slices"
	"testing"

	"acdream/content/appearance"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/record"
	"acdream/net/message"
)

const town, field = id.Cell(0xA9B40019), id.Cell(0xAAB40001)

func spot(cell id.Cell, x float32) place.Position {
	return place.Position{Cell: cell, Frame: geom.At(geom.V(x, 0, 0))}
}

func spawn(guid id.Object, cell id.Cell) *message.CreateObject {
	return &message.CreateObject{Object: guid, Physics: message.Physics{Position: spot(cell, 0)}}
}

func TestAnEarlySpawnIsParkedUntilItsOwnLandblockLoads(t *testing.T) {
	table := NewTable()
	expect := func(when string, shown bool, parked int) {
		t.Helper()
		if table.Shown(table.Get(1)) != shown || table.Parked() != parked {
			t.Errorf("%s: shown is %v, with %d parked", when, !shown, table.Parked())
		}
	}
	table.Apply(spawn(1, town))
	table.Apply(spawn(2, town))
	table.SetLoaded(field.Landblock(), true)
	expect("with another landblock", false, 2)
	table.Apply(&message.DeleteObject{Object: 2})
	table.Apply(&message.UpdatePosition{Object: 1, Position: spot(town, 5), Sequence: 1})
	table.SetLoaded(town.Landblock(), true)
	expect("with its own", true, 0)
	if table.Len() != 1 || table.Get(1).Position.Origin.X != 5 {
		t.Error("an update or a delete did not reach a parked object")
	}
	table.SetLoaded(town.Landblock(), false)
	expect("after an unload", false, 1)
}

func TestStaleUpdatesAreIgnoredAcrossTheWrap(t *testing.T) {
	table := NewTable()
	first := spawn(1, town)
	first.Physics.Sequences = message.Sequences{Instance: 3, Position: 0xFFFE}
	table.Apply(first)
	for _, c := range []struct {
		instance, sequence message.Sequence
		x, want            float32
	}{{3, 0xFFFF, 1, 1}, {3, 1, 2, 2}, {3, 0xFFFF, 3, 2}, {3, 1, 4, 2}, {2, 2, 5, 2}, {3, 2, 6, 6}} {
		table.Apply(&message.UpdatePosition{Object: 1, Position: spot(town, c.x), Instance: c.instance, Sequence: c.sequence})
		if got := table.Get(1).Position.Origin.X; got != c.want {
			t.Errorf("after %+v it is at %v", c, got)
		}
	}
	table.Apply(first)
	table.Apply(&message.DeleteObject{Object: 1, Instance: 2})
	if o := table.Get(1); o == nil || o.Position.Origin.X != 6 {
		t.Error("a repeated create, or a delete of an earlier life, was obeyed")
	}
}

func TestThingsArePickedUpWieldedAndDropped(t *testing.T) {
	table := NewTable()
	table.SetLoaded(town.Landblock(), true)
	table.Apply(spawn(1, town))
	table.Apply(spawn(2, town))
	sword := table.Get(2)
	for _, c := range []struct {
		message       message.Message
		placed, shown bool
	}{
		{&message.Pickup{Object: 2, Position: 1}, false, false},
		{&message.SetParent{Parent: 1, Child: 2, Location: 1, ChildPosition: 2}, false, true},
		{&message.UpdatePosition{Object: 2, Position: spot(town, 1), Sequence: 3}, true, true},
		{&message.SetParent{Parent: 1, Child: 2, Location: 1, ChildPosition: 4}, false, true},
	} {
		if table.Apply(c.message); sword.Placed() != c.placed || table.Shown(sword) != c.shown {
			t.Errorf("after %T: placed %v, shown %v", c.message, sword.Placed(), table.Shown(sword))
		}
	}
	if table.Apply(&message.DeleteObject{Object: 1}); table.Len() != 0 {
		t.Error("the sword outlived its wielder")
	}
}

func TestTheBooksBalanceUnderAnyMessages(t *testing.T) {
	random, table := rand.New(rand.NewPCG(3, 4)), NewTable()
	cells := []id.Cell{town, field, 0}
	for step := range 20000 {
		a, b, cell, seq := id.Object(1+random.IntN(8)), id.Object(1+random.IntN(8)), cells[random.IntN(3)], message.Sequence(step)
		table.SetLoaded(cells[random.IntN(2)].Landblock(), random.IntN(2) == 0)
		table.Apply([]message.Message{
			spawn(a, cell), spawn(b, cell), &message.DeleteObject{Object: a}, &message.Pickup{Object: a, Position: seq},
			&message.UpdatePosition{Object: a, Position: spot(cell, 0), Sequence: seq},
			&message.SetParent{Parent: a, Child: b, ChildPosition: seq}, &message.InventoryContain{Object: a, Container: b},
		}[random.IntN(7)])
		placed, parked := 0, 0
		for _, guid := range table.GUIDs() {
			if o := table.Get(guid); o.Placed() {
				if placed++; !table.Shown(o) {
					parked++
				}
			}
		}
		listed := 0
		for _, block := range table.Landblocks() {
			for o := range table.In(block) {
				if listed++; table.Get(o.GUID) != o || o.Position.Cell.Landblock() != block {
					t.Fatalf("step %d: %v lists %+v", step, block, o)
				}
			}
		}
		for holder := range id.Object(9) {
			for o := range table.HeldBy(holder) {
				if table.Get(o.GUID) != o || o.Parent.Object != holder {
					t.Fatalf("step %d: %v lists %+v", step, holder, o)
				}
			}
		}
		if listed != placed || parked != table.Parked() {
			t.Fatalf("step %d: %d placed and %d listed; %d parked and %d counted", step, placed, listed, parked, table.Parked())
		}
	}
}

func TestObjectsShareOnlyWhatIsAlike(t *testing.T) {
	table, named := NewTable(), spawn(3, town)
	named.Weenie.Name = "Another"
	for _, m := range []message.Message{spawn(1, town), spawn(2, town), named} {
		table.Apply(m)
	}
	kind := func(guid id.Object) *Kind { return table.Get(guid).Kind }
	if kind(1) != kind(2) || kind(1).Name == "Another" || kind(3).Name != "Another" {
		t.Errorf("the kinds are %+v, %+v and %+v", kind(1), kind(2), kind(3))
	}
	table.Apply(&message.SetAppearance{Object: 2, Sequence: 1, Appearance: appearance.Desc{Parts: []record.PartChange{{Part: 1}}}})
	if first, second := kind(1), kind(2); !first.Model.Appearance.IsZero() || second.Model.Appearance.IsZero() || second.ModelKey != second.Model.Key() {
		t.Errorf("after one changed its looks, they are %+v and %+v", first, second)
	}
}

func TestPastTheLimitCreatesAreRefusedAndCounted(t *testing.T) {
	table := NewTable()
	table.SetLimit(2)
	for _, m := range []message.Message{spawn(1, town), spawn(2, town), spawn(3, town), spawn(2, field), &message.DeleteObject{Object: 1}, spawn(4, town)} {
		table.Apply(m)
	}
	if !slices.Equal(table.GUIDs(), []id.Object{2, 4}) || table.Refused() != 1 || table.Get(2).Position.Cell != field {
		t.Errorf("it holds %v, and refused %d", table.GUIDs(), table.Refused())
	}
}

func TestALandingEndsAFlightAndNotASpin(t *testing.T) {
	table, up := NewTable(), geom.V(0, 0, 1)
	table.Apply(spawn(1, town))
	table.Apply(&message.UpdateVector{Object: 1, Velocity: up, Omega: up, Sequence: 1})
	table.Apply(&message.UpdatePosition{Object: 1, Position: spot(field, 0), Velocity: up, Grounded: true, Sequence: 1})
	if o := table.Get(1); o.Velocity != (geom.Vec3{}) || o.Omega != up {
		t.Errorf("a spinning object that has landed is %+v", o)
	}
}

func TestAFamilyMovesWholeToAnotherTable(t *testing.T) {
	from, to := NewTable(), NewTable()
	for guid := range id.Object(4) {
		from.Apply(spawn(1+guid, town))
	}
	from.Apply(&message.SetParent{Parent: 1, Child: 2, Location: 1, ChildPosition: 1})
	from.Apply(&message.InventoryContain{Object: 3, Container: 2})
	to.Insert(from.Remove(from.Get(1)))
	if !slices.Equal(from.GUIDs(), []id.Object{4}) || from.Parked() != 1 || to.Len() != 3 || to.Parked() != 1 {
		t.Fatalf("%v stayed, and %v moved", from.GUIDs(), to.GUIDs())
	}
	if to.Apply(&message.DeleteObject{Object: 1}); to.Len() != 0 {
		t.Errorf("%v outlived their holder", to.GUIDs())
	}
}
