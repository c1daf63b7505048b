package replay_test

import (
	"slices"
	"testing"
	"time"

	"acdream/actors/msg"
	"acdream/actors/report"
	"acdream/actors/script"
	"acdream/actors/world"
	"acdream/tests/worlds"
)

func TestAScriptPlaysTheFirstTenMinutesAndReplaysExactly(t *testing.T) {
	lines, err := script.Load("../../docs/examples/first-ten-minutes.txt")
	must(t, err)
	content := worlds.BuiltIn(t)
	s := newSimulated(t, content, nearView)
	for _, line := range lines {
		s.commands++
		s.give(msg.Control, msg.World, msg.Command{ID: s.commands, Command: line.Command})
		for s.done.ID != s.commands && s.now < 10*time.Minute {
			s.tick()
		}
		if s.done.ID != s.commands || s.done.Err() != nil {
			t.Fatalf("line %d, after %v: %+v", line.Number, s.now, s.done)
		}
	}
	live := s.sim.Actor(msg.World).(*world.Actor).Report()
	if c := live.Character; c.Level < 2 || c.Vitae != 1 || !slices.ContainsFunc(c.Items, func(i report.Item) bool { return i.Name == "Mail Shirt" && i.Wielder != nil }) {
		t.Errorf("the newcomer has become %+v", c)
	}
	for _, line := range []string{"Field Rat: 4 of 4.", "You kill Skeleton."} {
		if !slices.Contains(live.Chat, line) {
			t.Errorf("the chat lacks %q", line)
		}
	}
	expectSame(t, live, replayed(t, content, s.journal(), false))
}
