package flooders

import (
	"slices"
	"testing"

	"acdream/actors/msg"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/net/message"
	"acdream/net/server/realm"
	"acdream/tests/worlds"
)

// faithful is a world that does as it is told, with no landblock loaded.
type faithful struct {
	objects []msg.Counted
	deleted []id.Object
}

func (w *faithful) Create(guid id.Object, _ message.Sequence, at place.Position) {
	w.objects = append(w.objects, msg.Counted{GUID: guid, Cell: at.Cell, Origin: at.Origin, Indexed: true})
}

func (w *faithful) Move(guid id.Object, _, _ message.Sequence, to place.Position) {
	w.objects = slices.DeleteFunc(w.objects, func(o msg.Counted) bool { return o.GUID == guid })
	w.Create(guid, 0, to)
}

func (w *faithful) Delete(guid id.Object, _ message.Sequence) {
	w.objects = slices.DeleteFunc(w.objects, func(o msg.Counted) bool { return o.GUID == guid })
	w.deleted = append(w.deleted, guid)
}

func TestTheAuditFindsEachKindOfFault(t *testing.T) {
	plan := Plan{Spawns: 100, Actors: 3, Seed: 5, Pattern: Churn}
	g, err := New(plan, worlds.Conformance(t).DATs, nil)
	if err != nil {
		t.Fatal(err)
	}
	var world faithful
	for n := range plan.Actors {
		for g.Flooder(n).Step(plan.Spawns, &world) {
		}
	}
	var known []realm.Known
	for _, o := range world.objects {
		known = append(known, realm.Known{ID: o.GUID, Position: g.entry(o.GUID).position()})
	}
	type counts struct{ lost, duplicated, misplaced int }
	type list = []msg.Counted
	for name, c := range map[string]struct {
		spoil func(list) list
		want  counts
	}{
		"nothing":       {func(l list) list { return l }, counts{}},
		"a loss":        {func(l list) list { return l[1:] }, counts{lost: 1}},
		"a double":      {func(l list) list { return append(l, l[3]) }, counts{duplicated: 1}},
		"one for other": {func(l list) list { l[0] = l[1]; return l }, counts{lost: 1, duplicated: 1}},
		"a ghost":       {func(l list) list { return append(l, msg.Counted{GUID: world.deleted[0], Indexed: true}) }, counts{duplicated: 1}},
		"a stranger":    {func(l list) list { return append(l, msg.Counted{GUID: 0xFFFFFFFF, Indexed: true}) }, counts{duplicated: 1}},
		"an orphan":     {func(l list) list { l[2].Indexed = false; return l }, counts{duplicated: 1}},
		"a centimetre":  {func(l list) list { l[2].Origin.X += 0.01; return l }, counts{misplaced: 1}},
		"a wrong cell":  {func(l list) list { l[2].Cell++; return l }, counts{misplaced: 1}},
		"wrongly shown": {func(l list) list { l[2].Shown = true; return l }, counts{misplaced: 1}},
	} {
		census := msg.Census{Objects: c.spoil(slices.Clone(world.objects))}
		census.Known, census.Parked = len(census.Objects), len(census.Objects)
		sound := msg.Census{Objects: world.objects, Known: len(world.objects), Parked: len(world.objects)}
		wire, atFault := g.AuditClients([]ClientState{{Census: sound, Known: known}, {Census: census, Known: known}})
		for _, b := range []Tally{g.Audit(census), wire} {
			if got := (counts{b.Lost, b.Duplicated, b.Misplaced}); got != c.want || (b.Err() == nil) != (c.want == counts{}) ||
				b.Sent != 100 || b.Deleted != len(world.deleted) {
				t.Errorf("%s gave %+v", name, b)
			}
		}
		if (atFault == 1) != (c.want != counts{}) {
			t.Errorf("%s was blamed on client %d", name, atFault)
		}
	}
}
