package server

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/net/message"
)

var baker = Object{Name: "Baker", Position: at(108, 100), Life: &Life{
	Route: []place.Position{at(108, 130)}, Pace: 4, Lines: []string{"Bread!", "Buns!"},
	Wields: []Wielded{{Name: "Peel", Location: 1, Placement: 1}},
}}

func TestTeleloc(t *testing.T) {
	w := newWorld(t, Config{})
	c := w.join("alice")
	heard := c.say("@teleloc 0xA9B40001 [84 7 -3] 1 0 0 0").expect("PlayerTeleport UpdatePosition SetState UpdatePosition")
	last := heard[3].(*message.UpdatePosition)
	equal(t, "place, on the ground and in the right cell", last.Position, at(84, 7))
	equal(t, "sequences", [3]message.Sequence{heard[0].(*message.PlayerTeleport).Sequence, last.Teleport, last.Sequence}, [3]message.Sequence{1, 1, 2})
	equal(t, "state", heard[2].(*message.SetState).State, stateInPortal)
	c.walk(at(100, 100)).expect("")
	c.do(&message.LoginComplete{}).expect("SetState")
	c.walk(at(900, 100)).walk(place.Position{Cell: town.Cell(0x41)}).expect("")
	c.say("@teleloc nowhere").say("@dance").expect("SystemText SystemText")
	c.say("@help").expectLines(help...)
	c.say("@who").expectLines("In the world: Alice.")
	equal(t, "home", c.say("@home").self(), Player{firstPlayerID, at(100, 100), true})
}

func TestPlayersSeeAndHearEachOther(t *testing.T) {
	w := newWorld(t, Config{})
	alice := w.join("alice")
	bob := w.enter("bob").do(&message.LoginComplete{})
	bob.expectCreates("Alice", "Bob")
	alice.expect("CreateObject SetState")

	alice.do(&message.MoveToState{
		Hold: message.HoldRun, Position: at(101, 100), Grounded: true,
		Forward: message.Key{Command: message.RawWalkForward, Speed: 1}, Turn: message.Key{Command: message.RawTurnLeft, Speed: 1},
	})
	alice.do(&message.Jump{Velocity: geom.V(0, 1, 4), Position: at(101, 100)})
	for _, c := range []*client{alice, bob} {
		m := c.expect("UpdateMotion UpdatePosition UpdateVector")[0].(*message.UpdateMotion)
		equal(t, "motion", [2]message.Drive{m.Motion.Forward, m.Motion.Turn}, [2]message.Drive{{Command: message.CommandRunForward, Speed: runRate}, {Command: message.CommandTurnRight, Speed: -1.5}})
		equal(t, "an echo", m.Motion.Autonomous && m.Sequence == 1 && m.ServerControl == 0, true)
	}
	alice.say("hello").do(&message.Emote{Text: "bows"})
	bob.expectLines(`Alice says, "hello"`, "Alice bows")
	alice.walk(at(197, 100)).heard = nil
	alice.say("far").do(&message.Tell{To: "BOB", Text: "psst"}).do(&message.Tell{To: "Carol"})
	alice.expectLines(`Alice says, "far"`, `You tell Bob, "psst"`, "That person is not online.")
	bob.expectLines(`Alice tells you, "psst"`)
	alice.do(&message.LogOff{})
	bob.expect("UpdateMotion DeleteObject")
}

func TestDoor(t *testing.T) {
	w := newWorld(t, Config{}, Object{Name: "Door", Position: at(110, 100), Door: true})
	c := w.join("alice")
	use := &message.Use{Object: firstDynamicID}
	swings := func(kinds string, to message.Command) {
		t.Helper()
		equal(t, "motion", one[*message.UpdateMotion](c).Motion.Forward.Command, to)
		equal(t, "ethereal", one[*message.SetState](c).State&message.StateEthereal != 0, to == message.CommandOn)
		c.expect(kinds)
	}
	equal(t, "order", one[*message.UpdateMotion](c.do(use)).Motion.Type, message.MotionMoveToObject)
	w.run(errandTime)
	equal(t, "a use that timed out", one[*message.UseDone](c).Notice, 0)
	c.expect("UpdateMotion UseDone")

	c.do(use).expect("UpdateMotion")
	c.do(&message.Jump{}).expect("UseDone UpdateVector")
	c.do(use).expect("UpdateMotion")
	c.do(&message.MoveToState{Position: at(100, 100)}).expect("UseDone UpdateMotion UpdatePosition")

	c.do(use).expect("UpdateMotion")
	// Reach is 2 m and both radii, in three dimensions.
	below := at(106.7, 100)
	below.Origin.Z = -1
	c.walk(below)
	w.run(time.Second)
	c.expect("UpdatePosition")
	c.walk(at(106.7, 100))
	w.run(errandPoll)
	swings("UpdatePosition UseDone UpdateMotion SetState", message.CommandOn)
	for _, to := range []message.Command{message.CommandOff, message.CommandOn} {
		equal(t, "order", one[*message.UpdateMotion](c.walk(at(107, 100)).do(use)).Motion.Type, message.MotionTurnToObject)
		c.heard = nil
		w.run(2 * time.Second)
		swings("UseDone UpdateMotion SetState", to)
	}
	w.run(doorOpenTime)
	swings("UpdateMotion SetState", message.CommandOff)
	equal(t, "a use of nothing", one[*message.UseDone](c.do(&message.Use{Object: 5})).Notice, 0)
}

func TestPortal(t *testing.T) {
	w := newWorld(t, Config{}, Object{Name: "Portal", Position: at(103, 100), Portal: new(in(hall))})
	c := w.join("alice")
	equal(t, "order", one[*message.UpdateMotion](c.do(&message.Use{Object: firstDynamicID})).Motion.Type, message.MotionMoveToPosition)
	c.walk(at(101.7, 100))
	w.run(errandPoll)
	equal(t, "after use", c.self().Position.Cell, hall)
	equal(t, "after passing by", c.teleport(at(100, 102)).walk(at(107, 102)).self().Position, at(107, 102))
	equal(t, "after leaving it", c.teleport(at(103, 100)).walk(at(107, 100)).self().Position, at(107, 100))
	equal(t, "after running through", c.walk(at(100, 100)).self().Position.Cell, hall)
}

func TestTownsperson(t *testing.T) {
	w := newWorld(t, Config{}, baker)
	w.run(time.Minute)
	equal(t, "timers with nobody there", w.timers.Len(), 0)
	c := w.enter("alice")
	held := all[*message.CreateObject](c)[2]
	equal(t, "holder", held.Physics.Parent, message.Attachment{Object: firstDynamicID, Location: 1})
	c.do(&message.LoginComplete{}).expectKnown("Baker", "Peel")

	c.heard = nil
	c.say("hello").do(&message.Tell{To: "baker", Text: "hi"}).walk(at(106, 100)).do(&message.Use{Object: firstDynamicID})
	w.run(4 * time.Second)
	greetings := slices.DeleteFunc(all[*message.UpdateMotion](c), func(m *message.UpdateMotion) bool { return m.Object == firstPlayerID })
	equal(t, "turn", greetings[0].Motion.Goal.Target, firstPlayerID)
	equal(t, "gesture", greetings[len(greetings)-1].Motion.Gestures[0].Command, commandWave)
	c.expectLines(`Alice says, "hello"`, `Baker says, "Bread!"`, `You tell Baker, "hi"`, `Baker tells you, "Buns!"`, `Baker tells you, "Bread!"`)
	w.run(attentionSpan + 16*time.Second)
	motions, positions := all[*message.UpdateMotion](c), all[*message.UpdatePosition](c)
	equal(t, "goal", motions[0].Motion.Goal.Origin, at(108, 130).Origin)
	equal(t, "at the end", motions[1].Motion.Forward.Command, message.CommandReady)
	equal(t, "positions on 30 m at 2 m/s", len(positions), 15)
	equal(t, "last cell", positions[14].Position.Cell, at(108, 130).Cell)

	c.heard = nil
	must(t, w.Delete(firstDynamicID))
	w.run(time.Minute)
	c.expect("DeleteObject DeleteObject")
}

func TestGuidsAndBadObjects(t *testing.T) {
	w := newWorld(t, Config{})
	c := w.join("alice")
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

func TestAFloodIsPacedAndLosesNothing(t *testing.T) {
	const count = 200_000 // more than the transport would hold
	w := newWorld(t, Config{})
	c := w.join("alice")
	for i := range count {
		guid, err := w.Create(thing("one of a great many", at(float32(50+i%100), 100)))
		must(t, err)
		switch i % 7 {
		case 0:
			must(t, w.Move(guid, at(100, float32(i%190))))
		case 1:
			must(t, w.Delete(guid))
		}
	}
	equal(t, "a backlog past the transport's", w.Backlog() > 16<<20, true)
	sent := 0
	w.lose = func(Output) bool { sent++; return sent%10 == 0 }
	for w.run(step); !w.Idle(); w.run(step) {
		must(t, c.conn.Err())
	}
	told := map[id.Object]place.Position{}
	for _, m := range c.heard {
		switch m := m.(type) {
		case *message.CreateObject:
			equal(t, "doubled", told[m.Object], place.Position{})
			told[m.Object] = m.Physics.Position
		case *message.UpdatePosition:
			told[m.Object] = m.Position
		case *message.DeleteObject:
			delete(told, m.Object)
		}
	}
	known := w.Known("alice")
	equal(t, "told and known", [2]int{len(told), len(known)}, [2]int{171_428, 171_428})
	for _, k := range known {
		if told[k.ID] != k.Position {
			t.Fatalf("%v is at %v, and the client was told %v", k.ID, k.Position, told[k.ID])
		}
	}
}

func TestAHundredPlayersKnowEachOther(t *testing.T) {
	const count = 100
	w := newWorld(t, Config{})
	for i := range count {
		w.enter(fmt.Sprint("player", i))
	}
	w.run(3 * time.Second)
	equal(t, "idle", w.Idle(), true)
	for _, c := range w.clients {
		equal(t, "sent and known", [2]int{len(all[*message.CreateObject](c)), len(w.Known(c.account))}, [2]int{count, count - 1})
	}
}

func BenchmarkNew(b *testing.B) {
	for b.Loop() {
		newWorld(b, Config{}, baker, thing("well", at(90, 90)))
	}
}

func BenchmarkCreateMoveDelete(b *testing.B) {
	for _, size := range []struct {
		name  string
		count int
	}{{"1e3", 1000}, {"1e6", 1_000_000}} {
		b.Run(size.name, func(b *testing.B) {
			w := newWorld(b, Config{}, slices.Repeat([]Object{thing("pebble", at(100, 100))}, size.count)...)
			for b.Loop() {
				guid, err := w.Create(thing("pebble", at(100, 100)))
				if err != nil || w.Move(guid, at(200, 100)) != nil || w.Delete(guid) != nil {
					b.Fatal("a call failed")
				}
			}
		})
	}
}
