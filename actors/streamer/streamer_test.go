package streamer

import (
	"math/rand/v2"
	"slices"
	"testing"

	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/render/scene"
)

func at(center id.Landblock) msg.Focus { return msg.Focus{Center: center, Radius: 2} }

func TestTheWindowFollows(t *testing.T) {
	for _, c := range []struct {
		name                     string
		from, to                 id.Landblock
		loads, unloads, resident int
	}{
		{"standing still", 0xA9B4, 0xA9B4, 0, 0, 25},
		{"one step east", 0xA9B4, 0xAAB4, 5, 0, 30},
		{"three steps east", 0xA9B4, 0xACB4, 15, 5, 35},
		{"a long jump", 0xA9B4, 0x3032, 25, 25, 25},
		{"into a corner", 0xA9B4, 0xFEFE, 9, 25, 9},
		{"onto an edge", 0xA9B4, 0x0080, 15, 25, 15},
	} {
		t.Run(c.name, func(t *testing.T) {
			h := newHarness(t)
			if loads, _ := h.move(at(c.from)); loads != 25 {
				t.Fatalf("%d landblocks at first", loads)
			}
			loads, unloads := h.move(at(c.to))
			if loads != c.loads || unloads != c.unloads || len(h.has) != c.resident {
				t.Errorf("%d loaded, %d unloaded and %d resident; want %+v", loads, unloads, len(h.has), c)
			}
			if c.loads == 0 && len(h.asked) > 0 {
				t.Errorf("it asked for %v", h.asked)
			}
		})
	}
}

func TestNearAndFarReplaceEachOtherWithNoGap(t *testing.T) {
	h := newHarness(t)
	h.move(msg.Focus{Center: 0xA9B4, Radius: 2, FarRadius: 8})
	if near, far := h.count(landblock.Near), h.count(landblock.Far); near != 25 || far != 264 {
		t.Fatalf("%d near and %d far", near, far)
	}
	// Only the western column, now 11 away, is ever dropped.
	if _, unloads := h.move(msg.Focus{Center: 0xACB4, Radius: 2, FarRadius: 8}); unloads != 17 {
		t.Errorf("%d landblocks were dropped", unloads)
	}
	if h.has[0xA7B4] != landblock.Far || h.has[0xAEB4] != landblock.Near {
		t.Errorf("behind is %v, and ahead %v", h.has[0xA7B4], h.has[0xAEB4])
	}
}

func TestTheNearestGoFirst(t *testing.T) {
	h := newHarness(t)
	h.move(msg.Focus{Center: 0xA9B4, Radius: 2, FarRadius: 4})
	last := 0
	for _, job := range h.asked {
		if job, ok := job.(msg.LandblockJob); ok {
			dx, dy := job.ID.X()-0xA9, job.ID.Y()-0xB4
			if dx*dx+dy*dy < last {
				t.Fatalf("%v was asked for after one that is farther", job.ID)
			}
			last = dx*dx + dy*dy
		}
	}
}

func TestWhatComesLateIsNeverApplied(t *testing.T) {
	h := newHarness(t)
	h.tell(at(0xA9B4))
	for h.has[0xA9B4] == 0 {
		h.answer(0)
	}
	flying := len(h.open)
	h.cancelled, h.loads = 0, 0
	h.tell(at(0x3032))
	cancelled := h.cancelled
	h.settle()
	if flying < maxFlying || cancelled != flying || h.loads != 25 || h.unloads != 1 || len(h.has) != 25 {
		t.Errorf("%d cancelled, %d loaded, %d unloaded", cancelled, h.loads, h.unloads)
	}
}

func TestTheCentresAssetsAreFetchedWhileDatBuildsIt(t *testing.T) {
	plain := newHarness(t)
	plain.move(at(0xA9B4))

	h := newHarness(t)
	h.tell(at(0xA9B4))
	isOther := func(e kernel.Envelope) bool {
		_, building := e.Message.(msg.Request).Job.(msg.LandblockJob)
		return !building
	}
	for slices.ContainsFunc(h.open, isOther) {
		h.answer(slices.IndexFunc(h.open, isOther))
	}
	if held := h.ledger.Resources(); held.Meshes != 3 || held.Textures != 3 || len(h.has) != 0 {
		t.Fatalf("before Dat has answered, the renderer holds %+v and %d landblocks", held, len(h.has))
	}
	h.settle()
	// The wrong guess is freed, and the right one is not fetched again.
	if got, want := h.ledger.Resources(), plain.ledger.Resources(); got != want || len(h.asked) != len(plain.asked)+2 {
		t.Errorf("%+v after %d requests; want %+v after %d and the wrong guess's two", got, len(h.asked), want, len(plain.asked))
	}
}

func TestASealedDungeonLoadsAlone(t *testing.T) {
	h := newHarness(t)
	h.move(at(0xA9B4))
	h.move(msg.Focus{Center: h.sealed, Indoors: true, Radius: 2, FarRadius: 8})
	for _, job := range h.asked {
		if job, ok := job.(msg.LandblockJob); ok && job.ID != h.sealed {
			t.Errorf("its neighbour %v was asked for", job.ID)
		}
	}
	if len(h.has) != 1 {
		t.Errorf("%d landblocks are loaded", len(h.has))
	}
	if loads, _ := h.move(msg.Focus{Center: 0xA9B4, Indoors: true, Radius: 2}); loads != 25 {
		t.Errorf("leaving for a house loaded %d landblocks", loads)
	}
}

func TestAMissedLandblockIsToldOnceAndTriedOnlyOnReturn(t *testing.T) {
	for outcome, want := range map[msg.Outcome]struct{ tries, lines int }{
		msg.Absent: {1, 0}, msg.Failed: {1, 1}, msg.WorkerCrashed: {maxTries, 1},
	} {
		t.Run(outcome.String(), func(t *testing.T) {
			const bad = 0xAAB5
			h := newHarness(t)
			h.outcomes[bad] = outcome
			tries := func(center id.Landblock) (n int) {
				h.move(at(center))
				for _, job := range h.asked {
					if job.About() == msg.At(bad) {
						n++
					}
				}
				return n
			}
			if n := tries(0xA9B4) + tries(0xAAB4) + tries(0xA9B4); n != want.tries || h.logs.Len() != want.lines {
				t.Errorf("%d tries and %d log lines, want %+v", n, h.logs.Len(), want)
			}
			if len(h.missed) != 1 || h.missed[0].Status.Outcome != outcome || len(h.has) != 29 {
				t.Errorf("World was told %v, and has %d landblocks", h.missed, len(h.has))
			}
			delete(h.outcomes, bad)
			if tries(0x3032); tries(0xA9B4) != 1 || h.has[bad] != landblock.Near {
				t.Error("it was not loaded on coming back")
			}
		})
	}
}

func TestAStalledRendererStopsTheReads(t *testing.T) {
	h := newHarness(t)
	h.stalled, h.textureBytes = true, 1<<20
	h.move(msg.Focus{Center: 0xA9B4, Radius: 8})
	if held := h.ledger.Resources().Bytes; held > maxUnappliedBytes+maxFlying*h.textureBytes || h.idle != 0 {
		t.Fatalf("%d bytes wait for the renderer", held)
	}
	h.stalled = false
	h.tell(msg.Credit{Applied: h.applied})
	if h.settle(); len(h.has) != 289 || h.idle != 1 {
		t.Errorf("%d landblocks once it went on", len(h.has))
	}
}

func TestAnyOrderOfAnswersEndsWithTheWindowAndFreesAll(t *testing.T) {
	for seed := range uint64(100) {
		random, h := rand.New(rand.NewPCG(seed, 0)), newHarness(t)
		var focus msg.Focus
		for range 8 {
			center, _ := id.LandblockAt(100+random.IntN(7), 100+random.IntN(7))
			focus = msg.Focus{Center: center, Radius: random.IntN(3), FarRadius: random.IntN(4), Indoors: random.IntN(3) == 0}
			h.tell(focus)
			for n := random.IntN(60); n > 0 && len(h.open) > 0; n-- {
				h.answer(random.IntN(len(h.open)))
			}
		}
		h.settle()
		visible := 0
		for block, detail := range h.has {
			d := block.Distance(focus.Center)
			if detail == landblock.Near && d <= focus.Radius {
				visible++
			}
			if detail == landblock.Near && d > focus.Radius+2 {
				t.Errorf("seed %d: %v is still resident", seed, block)
			}
		}
		if side := 2*focus.Radius + 1; visible != side*side || h.idle != 8 {
			t.Errorf("seed %d: %d visible, idle after %d demands", seed, visible, h.idle)
		}
		if h.tell(msg.Unfocus{}); h.ledger.Resources() != (scene.Resources{}) || len(h.ledger.Undo()) > 0 {
			t.Errorf("seed %d: the renderer is left with %+v", seed, h.ledger.Undo())
		}
	}
}

func TestWhatTwoPlacesShareStaysUploaded(t *testing.T) {
	h := newHarness(t)
	h.move(at(0xA9B4))
	one := h.ledger.Resources()
	h.move(at(0x3032))
	for _, job := range h.asked {
		if wanted, ok := job.(msg.AssetJob); ok && wanted.Ref.Key.ID == 0x01000000 {
			t.Errorf("%v was read again", wanted.Ref.Key)
		}
	}
	if got := h.ledger.Resources(); got != one {
		t.Errorf("it holds %+v, and one place takes %+v", got, one)
	}
}

func TestTeleportsThatNeverFinishLeaveNothingBehind(t *testing.T) {
	h := newHarness(t)
	h.move(at(0xA9B4))
	one := h.ledger.Resources()
	for i := range id.Landblock(8) {
		h.tell(at(0x1010 + 0x1000*i))
		for len(h.has) < 20 {
			h.answer(0)
		}
		if got := h.ledger.Resources(); got.Meshes > 2*one.Meshes {
			t.Fatalf("it holds %+v, and one place takes %+v", got, one)
		}
	}
}

func TestTheRestYieldToTheCentre(t *testing.T) {
	h := newHarness(t)
	h.move(at(0xA9B4))
	h.tell(at(0x3032))
	for h.has[0x3032] == 0 {
		for _, e := range h.open {
			if job, ok := e.Message.(msg.Request).Job.(msg.LandblockJob); ok && job.ID != 0x3032 {
				t.Fatalf("%v is being read", job.ID)
			}
		}
		h.answer(0)
	}
}

// A load that is dropped without being abandoned would stay for the rest of the run.
func TestNothingIsKeptOfLoadsThatFailedOrWereLeft(t *testing.T) {
	h := newHarness(t)
	h.outcomes[0x5051], h.outcomes[0x5150] = msg.Failed, msg.Absent
	h.move(msg.Focus{Center: 0x5050, Radius: 1, FarRadius: 2})
	h.tell(msg.Focus{Center: 0x6060, Radius: 1, FarRadius: 2})
	h.answer(0)
	h.tell(msg.Unfocus{})
	h.settle()
	a := h.cell.Actor().(*Actor)
	if len(a.loads)+a.unfinished+len(a.assets)+len(a.blocks) > 0 {
		t.Errorf("%d loads are kept: %s", len(a.loads), a.Describe())
	}
}
