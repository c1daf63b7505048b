package streamer

import (
	"slices"
	"testing"

	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/content/asset"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/mesh"
	"acdream/content/terrain"
	"acdream/content/texture"
	"acdream/render/scene"
)

// harness plays World, Dat, Pak and the renderer to a streamer.
type harness struct {
	*testing.T
	cell *kernel.Cell
	logs *observer.ObservedLogs

	// What Dat says of a landblock, where that is not the usual.
	outcomes map[id.Landblock]msg.Outcome
	sealed   id.Landblock
	// stalled keeps the renderer from acknowledging.
	stalled      bool
	textureBytes int

	open      []kernel.Envelope // requests not yet answered
	asked     []msg.Job
	cancelled int
	missed    []msg.LandblockMissed
	grounds   []*landblock.Landblock
	ledger    scene.Ledger
	applied   uint64
	has       map[id.Landblock]landblock.Detail
	loads     int // of landblocks in full detail
	unloads   int // of any landblock
	idle      uint64
}

func newHarness(t *testing.T) *harness {
	core, logs := observer.New(zap.InfoLevel)
	h := &harness{T: t, logs: logs, outcomes: map[id.Landblock]msg.Outcome{}, has: map[id.Landblock]landblock.Detail{}, sealed: 0x01DF}
	h.cell = kernel.NewCell(msg.Vocabulary, kernel.Role{Address: msg.Streamer, New: func() kernel.Actor { return New() }}, 1, zap.New(core))
	h.tell(msg.Begin{Epoch: 1})
	return h
}

func (h *harness) tell(m kernel.Message) {
	h.Helper()
	sent, _ := h.cell.Deliver(1, kernel.Envelope{Message: m}, kernel.Fault{})
	for _, e := range sent {
		switch m := e.Message.(type) {
		case msg.Request:
			h.open, h.asked = append(h.open, e), append(h.asked, m.Job)
		case msg.Cancel:
			h.cancelled++ // the answer may be on its way already, so it still comes
		case msg.LandblockMissed:
			h.missed = append(h.missed, m)
		case msg.Ground:
			h.grounds = append(h.grounds, m.Block)
		case msg.Idle:
			h.idle = m.Demands
		case kernel.Crashed:
			h.Fatal(m.Reason)
		case msg.Change:
			h.apply(m.Apply())
		}
	}
}

func (h *harness) apply(change scene.Apply) {
	h.Helper()
	if err := h.ledger.Apply(change); err != nil {
		h.Fatal(err)
	}
	h.applied++
	switch change := change.(type) {
	case scene.Put:
		if h.has[change.Block.ID] = change.Block.Detail; change.Block.Detail == landblock.Near {
			h.loads++
		}
	case scene.Drop:
		delete(h.has, change.ID)
		h.unloads++
	}
}

// answer answers the nth open request.
func (h *harness) answer(n int) {
	h.Helper()
	r := h.open[n].Message.(msg.Request)
	h.open = slices.Delete(h.open, n, n+1)
	h.tell(msg.Answer{Ticket: r.Ticket, Job: r.Job, Result: h.result(r.Job)})
	if !h.stalled {
		h.tell(msg.Credit{Applied: h.applied})
	}
}

func (h *harness) settle() {
	h.Helper()
	for len(h.open) > 0 {
		h.answer(0)
	}
}

// move shifts the window, lets all settle, and returns how many landblocks came and went.
func (h *harness) move(focus msg.Focus) (loads, unloads int) {
	h.Helper()
	h.loads, h.unloads, h.asked = 0, 0, nil
	h.tell(focus)
	h.settle()
	return h.loads, h.unloads
}

func (h *harness) count(detail landblock.Detail) (n int) {
	for _, has := range h.has {
		if has == detail {
			n++
		}
	}
	return n
}

var wronglyForecast = asset.GfxObj(0x01000001)

// result gives each landblock a mesh of its own and one that all share. Each mesh
// has a texture, and detail levels that lead back to it.
func (h *harness) result(job msg.Job) msg.Result {
	switch job := job.(type) {
	case msg.LandblockJob:
		if outcome := h.outcomes[job.ID]; outcome != msg.Loaded {
			return msg.Result{Status: msg.Status{Outcome: outcome}}
		}
		block := &landblock.Landblock{ID: job.ID, Detail: job.Detail, Sealed: job.ID == h.sealed}
		if job.Detail == landblock.Near {
			block.Placements = []landblock.Placement{{Mesh: asset.GfxObj(0x01000000)}, {Mesh: asset.GfxObj(0x01010000 + id.GfxObj(job.ID))}}
		}
		return msg.Result{Block: block, Needs: block.Needs()}
	case msg.ArrivalJob:
		return msg.Result{Block: &landblock.Landblock{ID: job.At.Landblock, Detail: landblock.Near, Arrival: &job.At}}
	case msg.ForecastJob:
		return msg.Result{Needs: asset.Refs([]asset.Key{asset.GfxObj(0x01010000 + id.GfxObj(job.ID)), wronglyForecast})}
	case msg.AssetJob:
		key := job.Ref.Key
		if !key.Kind.IsMesh() {
			return msg.Result{Texture: &texture.Image{Levels: [][]byte{make([]byte, h.textureBytes)}}}
		}
		return msg.Result{Mesh: &mesh.Mesh{}, Needs: asset.Refs([]asset.Key{{Kind: asset.Texture, ID: key.ID}, key, asset.GfxObj(0x01000000)})}
	}
	return msg.Result{Region: &msg.Region{Art: &terrain.Art{}}}
}
