package online

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"acdream/content/id"
	"acdream/net/server/realm"
	"acdream/tests/worlds"
)

const well, corpse, rat id.Object = 0x80000001, 0x80000002, 0x80000003

var (
	square, faraway = spot(0xA9B40025, 96, 96, 61.52), spot(0x00000025, 96, 96, 25.3)

	table     = realm.Look{Setup: 0x0200322E}
	theWell   = realm.Object{ID: well, Name: "Well", Look: table, Position: spot(0xA9B4001D, 90, 98, 61.52)}
	theCorpse = realm.Object{ID: corpse, Name: "Corpse", Look: table, Position: spot(0xA9B4001D, 92, 104, 61.52)}
	theRat    = realm.Object{ID: rat, Name: "Rat", Look: table, Position: spot(0xA9B4001D, 92, 100, 61.52), Life: &realm.Life{}}
)

// arrive waits for the end of portal space, and no longer.
func (p *player) arrive() {
	p.Helper()
	p.pass(p.lag + 100*time.Millisecond)
	p.do("face 0")
}

// The corpse is deleted just before the return, when the server may have forgotten it and
// says nothing, or just after, when its delete may overtake its create.
func TestATripOfAnyLengthLeavesNoGhostAndLosesNothing(t *testing.T) {
	t.Parallel()
	content := worlds.Conformance(t)
	for i, seconds := range []float64{0.3, 0.9, 2, 19.9, 22, 24.8, 25.2, 25.6, 27, 28.2, 30, 39.9, 41} {
		for j, others := range [][]realm.Object{{}, {theWell, theRat}} {
			for _, deleteLate := range []bool{false, true} {
				lag := time.Duration((i+j)%3) * 300 * time.Millisecond
				t.Run(fmt.Sprintf("%v s, %d others, late %t, lag %v", seconds, len(others), deleteLate, lag), func(t *testing.T) {
					p := newNetwork(t, content, realm.Population{Start: square, Objects: append([]realm.Object{theCorpse}, others...)}).join("one")
					p.lag = lag
					p.check(p.server.Realm.Teleport("one", faraway))
					p.pass(time.Duration(seconds * float64(time.Second)))
					if !deleteLate {
						p.check(p.server.Realm.Delete(corpse))
					}
					p.check(p.server.Realm.Teleport("one", square))
					if deleteLate {
						p.pass(500 * time.Millisecond)
						p.check(p.server.Realm.Delete(corpse))
					}
					p.arrive()
					if got := shown(p.agrees()); len(got) != 1+len(others) || slices.Contains(got, corpse) {
						t.Errorf("%v are shown", got)
					}
				})
			}
		}
	}
}

func TestUpdatesAboutWhatIsOutOfViewDoNotKeepItKnown(t *testing.T) {
	t.Parallel()
	p := newNetwork(t, worlds.Conformance(t), realm.Population{Start: square, Objects: []realm.Object{theWell}}).join("one")
	p.check(p.server.Realm.Teleport("one", faraway))
	for second := range 29 {
		p.check(p.server.Realm.Move(well, spot(0xA9B4001D, 90, 98+float32(second)/10, 61.52)))
		p.pass(time.Second)
	}
	if known := p.agrees(); len(known) != 1 {
		t.Errorf("the client has %+v", known)
	}
}

func TestPortalSpaceLastsUntilTheServerHasFinished(t *testing.T) {
	t.Parallel()
	p := newNetwork(t, worlds.Conformance(t), realm.Population{Start: faraway, Objects: []realm.Object{theWell}}).join("one")
	p.lag = 200 * time.Millisecond
	p.check(p.server.Realm.Teleport("one", square))
	// ACE makes the objects of a landblock that it had to load some time after the player has come.
	p.pass(realm.CreateDelay - 100*time.Millisecond)
	_, err := p.server.Realm.Create(theCorpse)
	p.check(err)
	p.arrive()
	if got := shown(p.agrees()); len(got) != 3 {
		t.Errorf("%v are shown", got)
	}
	if self, _ := p.server.Realm.Player("one"); self.InPortal {
		t.Error("the server still ignores the player's moves")
	}
}
