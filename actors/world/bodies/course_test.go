package bodies_test

import (
	"testing"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/net/message"
)

func chase(target id.Object, flags message.GoalFlags) *message.Motion {
	return &message.Motion{Type: message.MotionMoveToObject, Goal: message.Goal{
		Target: target, Flags: flags | message.GoalCanRun | message.GoalUseSpheres, Distance: 0.6, Speed: 1, RunRate: 1,
	}}
}

func (s *set) where(guid id.Object) geom.Vec3 {
	at, _, _ := s.Find(guid)
	return at.Origin
}

func TestTheSamePositionAgainHoldsAChaserBack(t *testing.T) {
	s := newSet(t)
	s.spawn(1, at(90, 90), chase(2, 0))
	s.spawn(2, at(90, 110), nil)
	for i := range message.Sequence(20) {
		s.ticks(6)
		s.table.Apply(&message.UpdatePosition{Object: 1, Position: at(90, 90), Sequence: i + 1, Grounded: true})
	}
	if got := s.where(1); got.Y > 91.5 {
		t.Errorf("after 4 s of getting nowhere it is at %v", got)
	}
}

func TestAChaserDoesNotGoThroughAWall(t *testing.T) {
	s := newSet(t)
	room := s.block.Cells[0]
	for _, portal := range room.Portals {
		if portal.To != 0 {
			continue
		}
		// The two stand either side of the wall, beside the door.
		in := portal.Plane.Normal
		spot := portal.Polygon[0].Lerp(portal.Polygon[2], 0.5).Add(in.Cross(geom.V(0, 0, 1.6)))
		outside, inside := spot.Sub(in.Scale(2)), spot.Add(in.Scale(2.5))
		s.spawn(1, at(outside.X, outside.Y), chase(2, 0))
		s.spawn(2, at(inside.X, inside.Y), nil)
		s.ticks(90)
		if depth := portal.Plane.Distance(s.where(1)); depth > -0.3 || depth < -1 {
			t.Errorf("it is %v m into the house", depth)
		}
		return
	}
	t.Fatal("the first room has no door")
}

func TestAFighterSticksToItsTargetForASecond(t *testing.T) {
	for name, motion := range map[string]*message.Motion{"a blow": {Sticky: 2}, "a charge": chase(2, message.GoalSticky)} {
		t.Run(name, func(t *testing.T) {
			s := newSet(t)
			s.spawn(2, at(90, 91), nil)
			s.ticks(2)
			s.spawn(1, at(90, 90), motion)
			s.ticks(2)
			s.table.Apply(&message.UpdatePosition{Object: 2, Position: at(93, 91), Sequence: 1})
			s.ticks(60)
			fighter, extent, _ := s.Find(1)
			way := s.where(2).Sub(fighter.Origin)
			if gap := way.Len() - 2*extent.Radius; geom.Abs(gap-0.3) > 0.05 || geom.Abs(way.Heading()-fighter.Rotation.Heading()) > 2 {
				t.Errorf("it is %v m off, facing %v and not %v", gap, fighter.Rotation.Heading(), way.Heading())
			}
			s.table.Apply(&message.UpdatePosition{Object: 2, Position: at(96, 91), Sequence: 2})
			if s.ticks(30); s.where(1) != fighter.Origin {
				t.Errorf("it went on to %v", s.where(1))
			}
		})
	}
}

func TestAThingThatAppearsUnderAFloorComesToLieOnIt(t *testing.T) {
	s := newSet(t)
	cell, floor, _ := s.block.Collision.Entrance()
	indoors := at(floor.X, floor.Y)
	indoors.Cell, indoors.Origin = cell, floor
	outdoors := at(90, 90)
	outdoors.Origin.Z, _ = s.block.Terrain.Ground(90, 90)
	for i, c := range []struct {
		message.Physics
		depth float32
	}{{message.Physics{Position: outdoors}, 0.1}, {message.Physics{Position: outdoors}, 2}, {message.Physics{Position: indoors}, 0.1}} {
		guid, want := id.Object(i+1), c.Position.Origin
		c.Position.Origin.Z -= c.depth
		c.Setup, c.State, c.Velocity = humanoid, message.StateGravity, geom.V(0, 0, -0.1)
		s.table.Apply(&message.CreateObject{Object: guid, Physics: c.Physics})
		if s.ticks(60); s.where(guid).Sub(want).Len() > 0.02 {
			t.Errorf("from %v m under %v it went to %v", c.depth, want, s.where(guid))
		}
	}
}

func TestAFrozenCreatureStaysPut(t *testing.T) {
	s := newSet(t)
	s.spawn(1, at(90, 90), chase(2, 0))
	s.spawn(2, at(90, 110), nil)
	s.table.Apply(&message.SetState{Object: 1, State: message.StateFrozen, Sequence: 1})
	if s.ticks(30); s.where(1) != at(90, 90).Origin {
		t.Errorf("it went to %v", s.where(1))
	}
}
