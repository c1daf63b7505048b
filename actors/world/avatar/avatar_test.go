package avatar

import (
	"fmt"
	"testing"
	"time"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/physics"
	"acdream/content/place"
	"acdream/content/rules"
	"acdream/content/terrain"
	"acdream/net/message"
)

const plain id.Landblock = 0x2020

// walker is an avatar in the middle of a flat landblock, facing north.
type walker struct {
	*Avatar
	now  time.Duration
	sent []string // the names of the messages for a server
	peak float32
}

func newWalker() *walker {
	space := physics.NewSpace()
	space.Add(physics.NewBlock(physics.Plan{ID: plain, Terrain: &terrain.Patch{}}))
	w := &walker{Avatar: New(space)}
	w.Online = true
	w.Place(place.Outdoors(plain, geom.At(geom.V(96, 96, 0))))
	return w
}

func nobody(id.Object) (place.Position, rules.Extent, bool) {
	return place.Position{}, rules.Extent{}, false
}

func (w *walker) pass(steps int) {
	for range steps {
		w.SteerAt(w.now)
		w.now += msg.TickLength
		w.Step(msg.TickSeconds, nil, 1, nobody)
		w.peak = max(w.peak, w.Body.Origin.Z)
		for _, m := range w.Outgoing(w.now, message.Echo{}) {
			w.sent = append(w.sent, message.Name(m))
		}
	}
}

func near(t *testing.T, what string, got, want, within float32) {
	t.Helper()
	if geom.Abs(got-want) > within {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestAPushOverridesTheKeysForItsTime(t *testing.T) {
	w := newWalker()
	w.Hold(msg.Steer{Forward: -1})
	w.Push(command.Forward, 30*msg.TickLength)
	w.pass(30)
	near(t, "a second's run", w.Body.Origin.Y, 100, 0.01)
	w.pass(5)
	if w.Body.Origin.Y >= 100 {
		t.Error("the held key did not take over again")
	}
}

func TestSkillSpeedsARunAndBurdenSlowsIt(t *testing.T) {
	for mobility, metres := range map[rules.Mobility]float32{{}: 4, {Run: 200}: 9.5, {Run: 200, Load: 1.5}: 6.75, {Run: 800}: 18} {
		w := newWalker()
		w.Mobility = mobility
		w.Hold(msg.Steer{Forward: 1})
		w.pass(30)
		near(t, fmt.Sprintf("a second's run with %+v", mobility), w.Body.Origin.Y-96, metres, 0.01)
	}
}

func TestAJumpIsChargedByHoldingItsKey(t *testing.T) {
	w := newWalker()
	w.Mobility.Jump = 300
	w.Hold(msg.Steer{Jump: true})
	w.pass(15)
	near(t, "the charge", w.Charge(), 0.5, 0.001)
	w.Jump(w.Charge())
	w.Hold(msg.Steer{})
	w.pass(60)
	near(t, "the height", w.peak, 0.5*(22.2*300/1600+0.05), 0.15)
	near(t, "the landing", w.Body.Origin.Z, 0, 0.01)
}

func TestTheDeadDoNotMove(t *testing.T) {
	w := newWalker()
	w.Dead = true
	w.Hold(msg.Steer{Forward: 1, Turn: 1})
	w.Jump(1)
	w.Face(90)
	w.pass(30)
	near(t, "the way gone", w.Body.Origin.Sub(geom.V(96, 96, 0)).Len()+w.peak+w.Heading(), 0, 0.01)
}

func TestAServerHearsOfChangesOfKeysAndOfPositionsOnceASecond(t *testing.T) {
	w := newWalker()
	w.pass(90)
	w.sent = nil
	w.Hold(msg.Steer{Right: 1})
	w.pass(75)
	w.Hold(msg.Steer{})
	w.pass(1)
	if got := fmt.Sprint(w.sent); got != "[MoveToState AutonomousPosition AutonomousPosition AutonomousPosition MoveToState]" { // at 0, 1 and 2 s
		t.Errorf("it sent %s", got)
	}
}

func TestOnlineFlightMovesOnlyTheCamera(t *testing.T) {
	w := newWalker()
	w.SetView(command.Flight)
	w.Hold(msg.Steer{Forward: 1})
	w.pass(30)
	if w.Body.Origin.Y != 96 || w.Eye().Origin.Y <= 97 {
		t.Errorf("the body is at %v, and the eye at %v", w.Body.Origin, w.Eye().Origin)
	}
}

func TestAnOrderThatCannotBeCarriedOutIsGivenUp(t *testing.T) {
	w := newWalker()
	w.Obey(&message.Motion{Type: message.MotionMoveToPosition, Goal: message.Goal{Cell: 0x01010001, Speed: 1, Flags: message.GoalCanWalk}})
	w.pass(15 * 30)
	if w.Order() == nil {
		t.Error("it has given up before a server would")
	}
	w.pass(6 * 30)
	if w.Order() != nil || w.State().Forward.Command != 0 {
		t.Errorf("it still does %+v", w.State())
	}
}
