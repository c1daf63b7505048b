package online

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/roles"
	"acdream/actors/world"
	"acdream/content/geom"
	"acdream/content/physics"
	"acdream/content/place"
	"acdream/content/worldgen"
	"acdream/net/server/island"
	"acdream/net/server/realm"
	"acdream/tests/worlds"
)

// stroll returns where a walker gets to by blundering about, which is thus within reach.
func stroll(space *physics.Space, from physics.Body, random *rand.Rand) place.Position {
	b, end := from, from.Position
	b.PassesDoors, b.PassesCreatures = true, true
	for range 4 + random.IntN(16) {
		wish := geom.FromHeading(360 * random.Float32()).Rotate(geom.V(0, 4, 0))
		for range 2 + random.IntN(14) {
			if space.Step(&b, wish, 0, 0.25); !b.OnGround {
				return end
			}
			end = b.Position
		}
	}
	return end
}

func TestGotoReachesWhatCanBeReached(t *testing.T) {
	goals := 5 // from each start
	if os.Getenv("ACDREAM_LONG") != "" {
		goals = 50
	}
	town := island.Population(worldgen.NewAtlas(0))
	town.Objects = slices.DeleteFunc(town.Objects, func(o realm.Object) bool { return o.Portal != nil || o.Life != nil && o.Life.Foe != nil })
	for _, w := range []struct {
		name    string
		content func(testing.TB) *roles.Content
		people  realm.Population
		starts  []string
	}{
		{"built-in", worlds.BuiltIn, town, []string{"0xA9B40025 [116 109 38]", "A9B4 137.4 89 38.08", "01D9", "AAB4 54 176 32.65", "A6B7", "A6B8 20 -52 0", "ADB1"}},
		{"conformance", worlds.Conformance, realm.Population{}, []string{"A9B4", "A7B7", "04A6"}},
	} {
		t.Run(w.name, func(t *testing.T) {
			p, random, missed := newNetwork(t, w.content(t), w.people).join("one"), rand.New(rand.NewPCG(1, 1)), 0
			var walked float32
			for _, start := range w.starts {
				for i := range goals {
					if i%5 == 0 {
						p.do("teleport "+start, "settle")
					}
					state := p.sim.Actor(msg.World).(*world.Actor).State()
					from := state.Avatar.Body
					goal := stroll(state.Land.Space, from, random)
					walked += goal.In(from.Cell.Landblock()).Origin.Sub(from.Origin).Len()
					p.give(command.Goto{Place: new(goal.Place())})
					p.until("the walk's end", 5*time.Minute, func() bool { return p.done != nil })
					if at := state.Avatar.Body.Position; p.done.Err() != nil || goal.In(at.Cell.Landblock()).Origin.Sub(at.Origin).Len() > 2 {
						missed++
						t.Logf("from %s to %s it got to %s: %v", from.Loc(), goal.Loc(), at.Loc(), p.done.Err())
					}
				}
			}
			if t.Logf("%d of %d were missed, %.0f m away in all", missed, goals*len(w.starts), walked); missed*100 > goals*len(w.starts) || walked < float32(5*goals*len(w.starts)) {
				t.Fail()
			}
		})
	}
}

func TestGotoOpensDoorsCrossesBordersAndKnowsWhenThereIsNoWay(t *testing.T) {
	town := island.Population(worldgen.NewAtlas(0))
	town.Objects = slices.DeleteFunc(town.Objects, func(o realm.Object) bool { return o.Life != nil && o.Life.Foe != nil })
	p := newNetwork(t, worlds.BuiltIn(t), town).join("one")
	walk := func(to string) (words string) {
		c, err := command.Parse("goto " + to)
		p.check(err)
		p.give(c)
		return p.end(5 * time.Minute)
	}
	for _, to := range []string{"A9B4 137.4 89 38.08", "Greeter", "A7B3"} {
		if words := walk(to); words != "" {
			t.Errorf("to %s: %s, at %s", to, words, p.view.Player.Position.Loc())
		}
	}
	p.do("teleport 01D9", "settle")
	if words := walk("0x01D90100 [150 -150 40]"); words != "there is no way there" {
		t.Errorf("into the rock: %q", words)
	}
	p.atSea = true
	p.do("teleport 2020", "settle")
	if words := walk("2021"); !strings.Contains(words, "open sea") {
		t.Errorf("to a landblock that never comes: %q", words)
	}
}
