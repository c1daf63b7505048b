package streamer

import (
	"slices"
	"testing"

	"acdream/actors/msg"
	"acdream/actors/streamer/window"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/place"
)

const port, inland id.Landblock = 0x4040, 0x8080

func arrivingIn(block id.Landblock) msg.Focus {
	return msg.Focus{Center: block, Radius: 1, FarRadius: 2, Arriving: true, Arrival: place.In(block)}
}

// answerDat answers all that is asked of Dat, and nothing that is asked of Pak.
func (h *harness) answerDat() {
	for n := 0; n < len(h.open); {
		if h.open[n].To == msg.Dat {
			h.answer(n)
		} else {
			n++
		}
	}
}

func TestCollisionGoesAheadOfEveryMesh(t *testing.T) {
	h := newHarness(t)
	h.tell(arrivingIn(port))
	h.answerDat()
	if len(h.grounds) != 2 || h.grounds[0].Arrival == nil || h.grounds[1].Arrival != nil || h.grounds[1].ID != port || h.loads > 0 {
		t.Fatalf("with no asset in, World has %+v and %d landblocks", h.grounds, h.loads)
	}
	h.settle()
	if len(h.grounds) != 2 || h.loads != 9 || h.idle != 1 {
		t.Errorf("in the end it has %+v and %d landblocks", h.grounds, h.loads)
	}
}

func TestCollisionIsTakenBackIfItsLandblockDoesNotFollow(t *testing.T) {
	for name, interrupt := range map[string]func(*harness){
		"another teleport": func(h *harness) { h.move(msg.Focus{Center: inland}) },
		"quitting":         func(h *harness) { h.tell(msg.Unfocus{}) },
		"a failure":        func(h *harness) { h.outcomes[port] = msg.Failed },
	} {
		h := newHarness(t)
		h.tell(arrivingIn(port))
		for len(h.grounds) == 0 {
			h.answer(0)
		}
		interrupt(h)
		h.settle()
		if len(h.grounds) != 2 || h.grounds[1] != nil {
			t.Errorf("after %s World has been sent %+v", name, h.grounds)
		}
	}
}

func TestAnExpectedTeleportReadsNoAssetOfItsDestination(t *testing.T) {
	h := newHarness(t)
	h.move(msg.Focus{Center: port})
	before := h.ledger.Resources()
	expecting := msg.Focus{Center: port, Expecting: true, Expected: inland}
	if loads, _ := h.move(expecting); loads > 0 || h.ledger.Resources() == before {
		t.Errorf("loading ahead shows %d landblocks, and holds %+v", loads, h.ledger.Resources())
	}
	if h.move(msg.Focus{Center: port}); h.ledger.Resources() != before {
		t.Errorf("a teleport that never came leaves %+v, not %+v", h.ledger.Resources(), before)
	}
	h.move(expecting)
	h.move(msg.Focus{Center: inland})
	if slices.ContainsFunc(h.asked, func(job msg.Job) bool {
		wanted, ok := job.(msg.AssetJob)
		return ok && uint32(wanted.Ref.Key.ID) != uint32(wronglyForecast.ID)
	}) || h.has[inland] != landblock.Near {
		t.Errorf("the teleport asks for %+v", h.asked)
	}
}

func TestABorderThatIsLedToIsCrossedWithNothingToLoad(t *testing.T) {
	for _, lead := range []window.Lead{{East: 1}, {North: -1}, {East: -1, North: 1}} {
		h := newHarness(t)
		h.move(msg.Focus{Center: port, Radius: 2, FarRadius: 4, Lead: lead})
		next, _ := id.LandblockAt(port.X()+int(lead.East), port.Y()+int(lead.North))
		if h.move(msg.Focus{Center: next, Radius: 2, FarRadius: 4}); len(h.asked) > 0 || h.unloads > 0 {
			t.Errorf("crossing to %v asks for %d jobs, and unloads %d", next, len(h.asked), h.unloads)
		}
	}
}

func TestTheWindowFollowsACentreThatDoesNotCome(t *testing.T) {
	h := newHarness(t)
	h.move(msg.Focus{Center: inland})
	h.outcomes[port], h.stalled = msg.Absent, true
	if loads, _ := h.move(msg.Focus{Center: port, Radius: 1}); loads != 8 {
		t.Errorf("%d of the eight neighbours came", loads)
	}
}
