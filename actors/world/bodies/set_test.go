package bodies_test

import (
	"testing"
	"time"

	"acdream/actors/msg"
	"acdream/actors/world/bodies"
	"acdream/actors/world/objects"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/model"
	"acdream/content/physics"
	"acdream/content/place"
	"acdream/net/message"
	"acdream/render/scene"
	"acdream/tests/worlds"
)

const (
	town     = id.Landblock(0xA9B4)
	humanoid = 0x02003255
	motions  = 0x09007C54
	ground   = 61.519
)

// set is a Set in the conformance world's town, with models loaded on the spot.
type set struct {
	testing.TB
	*bodies.Set
	table  *objects.Table
	block  *landblock.Landblock
	models *model.Loader
	wanted int
}

func newSet(t testing.TB) *set {
	dats := worlds.Conformance(t).DATs
	land, err := landblock.NewLoader(dats)
	if err != nil {
		t.Fatal(err)
	}
	block, err := land.Load(town, landblock.Near)
	if err != nil {
		t.Fatal(err)
	}
	space := physics.NewSpace()
	space.Add(block.Collision)
	return &set{TB: t, Set: bodies.New(space), table: objects.NewTable(), block: block, models: model.NewLoader(dats, land)}
}

func at(x, y float32) place.Position { return place.Outdoors(town, geom.At(geom.V(x, y, ground))) }

func (s *set) spawn(guid id.Object, where place.Position, motion *message.Motion) {
	s.table.Apply(&message.CreateObject{Object: guid, Physics: message.Physics{Setup: humanoid, MotionTable: motions, Position: where, Motion: motion}})
}

func (s *set) ticks(n int) *scene.Frame {
	frame := &scene.Frame{Origin: town}
	for range n {
		s.Sync(nil, []*landblock.Landblock{s.block}, s.table)
		s.serve()
		s.Advance(float32(msg.TickLength.Seconds()), at(96, 96))
		frame.Swaps = nil
		s.Draw(frame)
	}
	return frame
}

func (s *set) serve() {
	for _, demand := range s.Demands() {
		want, ok := demand.(msg.WantModel)
		if !ok {
			s.wanted--
			continue
		}
		m, err := s.models.Load(want.Spec)
		if s.wanted++; err != nil {
			s.Fatal(err)
		}
		s.Ready(msg.ModelReady{Handle: want.Handle, Model: m})
	}
}

func TestStaticsAnimateAndBurnAndEveryModelIsGivenBack(t *testing.T) {
	s := newSet(t)
	s.spawn(1, at(90, 90), nil)
	particles, turning := 0, 0
	for _, part := range s.ticks(30).Parts {
		switch part.Mesh.ID {
		case 0x0100045F:
			particles++
		case 0x0100051E: // the windmill's sail
			if part.From.Rotation != part.To.Rotation {
				turning++
			}
		}
	}
	if particles == 0 || turning == 0 {
		t.Errorf("%d particles, and %d sails that turn", particles, turning)
	}
	s.Clear()
	if s.serve(); s.wanted != 0 {
		t.Errorf("%d models were never released", s.wanted)
	}
}

func TestCreaturesFollowOrders(t *testing.T) {
	s := newSet(t)
	goal := at(96, 90)
	s.spawn(1, at(90, 90), &message.Motion{Type: message.MotionMoveToPosition, Goal: message.Goal{
		Cell: goal.Cell, Origin: goal.Origin, Flags: message.GoalCanWalk | message.GoalFinalHeading, Speed: 1, Heading: 200,
	}})
	s.spawn(2, at(96, 80), &message.Motion{Type: message.MotionTurnToObject, Goal: message.Goal{Target: 3}})
	s.spawn(3, at(90, 80), nil)
	s.ticks(240)
	if walker, _, _ := s.Find(1); walker.Origin.Sub(goal.Origin).Len() > 0.3 || geom.Abs(walker.Rotation.Heading()-200) > 1 {
		t.Errorf("the walker is at %v, facing %v", walker.Origin, walker.Rotation.Heading())
	}
	if turner, _, _ := s.Find(2); geom.Abs(turner.Rotation.Heading()-270) > 1 {
		t.Errorf("the turner faces %v", turner.Rotation.Heading())
	}
}

func TestACorrectionIsMadeSmoothlyAndALeapAtOnce(t *testing.T) {
	s := newSet(t)
	s.spawn(1, at(90, 90), nil)
	s.ticks(2)
	x := func(after int) float32 { s.ticks(after); p, _, _ := s.Find(1); return p.Origin.X }
	s.table.Apply(&message.UpdatePosition{Object: 1, Position: at(92, 90), Sequence: 1})
	if first, last := x(1), x(60); first <= 90 || first > 90.5 || last != 92 {
		t.Errorf("it went to %v, and ended at %v", first, last)
	}
	s.table.Apply(&message.UpdatePosition{Object: 1, Position: at(60, 90), Sequence: 2})
	if got := x(1); got != 60 {
		t.Errorf("after a leap it is at %v", got)
	}
}

// BenchmarkAnimatedTick reports what a tick with 1,000 animated objects costs,
// as a multiple of one with 100. The target is at most 12.
func BenchmarkAnimatedTick(b *testing.B) {
	var sets [2]*set
	for i, count := range []int{100, 1000} {
		sets[i] = newSet(b)
		sets[i].block = &landblock.Landblock{ID: town} // no statics, which would flatter the ratio
		for n := range count {
			sets[i].spawn(id.Object(n+1), at(70+float32(n%32), 60+float32(n/32)), &message.Motion{Turn: message.Drive{Command: message.CommandTurnRight, Speed: 1}})
		}
		sets[i].ticks(3)
	}
	var spent [2]time.Duration
	for b.Loop() {
		for i, s := range sets {
			began := time.Now()
			s.ticks(1)
			spent[i] += time.Since(began)
		}
	}
	b.ReportMetric(float64(spent[1])/float64(spent[0]), "x-for-10x-objects")
	b.ReportMetric(float64(spent[1].Microseconds())/float64(b.N), "µs/tick-of-1000")
}

// The table gives a forgotten object's memory to the next.
func TestABodyEndsWithItsObjectsLife(t *testing.T) {
	for _, next := range []id.Object{1, 2} {
		s := newSet(t)
		s.spawn(1, at(90, 90), nil)
		s.ticks(2)
		s.table.Apply(&message.DeleteObject{Object: 1})
		s.spawn(next, at(92, 90), nil)
		s.ticks(1)
		if got, _, _ := s.Find(next); got.Origin.X != 92 {
			t.Errorf("object %v begins at %v", next, got.Origin)
		}
		if _, _, ghost := s.Find(3 - next); ghost {
			t.Errorf("object %v has a body", 3-next)
		}
	}
}

func TestTheNearestOfACrowdHaveTheBodiesOnBothSidesOfALandblocksEdge(t *testing.T) {
	const rows, columns = 100, 300
	s := newSet(t)
	east, _ := id.LandblockAt(town.X()+1, town.Y())
	blocks := []*landblock.Landblock{{ID: town}, {ID: east}}
	spot := func(n int) place.Position { return at(42+float32(n/rows), 50+float32(n%rows)) }
	for n := range rows * columns {
		s.spawn(id.Object(n+2), spot(n), nil)
	}
	s.spawn(1, at(0, 0), nil)
	for _, x := range []float32{190, 214, 70} {
		self := &bodies.Self{Object: s.table.Get(1), Position: at(x, 100)}
		for range 8 {
			s.Sync(self, blocks, s.table)
		}
		farthestWith, nearestWithout := float32(0), float32(1e9)
		for n := range rows * columns {
			d := spot(n).In(town).Origin.Sub(self.Position.In(town).Origin).Len()
			if s.Has(id.Object(n + 2)) {
				farthestWith = max(farthestWith, d)
			} else {
				nearestWithout = min(nearestWithout, d)
			}
		}
		if s.Len() != bodies.Max || farthestWith > nearestWithout+0.01 {
			t.Errorf("at %v there are %d bodies as far as %v m, and none at %v m", x, s.Len(), farthestWith, nearestWithout)
		}
	}
}
