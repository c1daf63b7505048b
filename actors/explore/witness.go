package explore

import (
	"fmt"
	"time"

	"acdream/actors/host"
	"acdream/actors/kernel"
	"acdream/actors/msg"
	"acdream/actors/report"
	"acdream/actors/script"
	"acdream/actors/sim"
	"acdream/content/asset"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/net/message"
	"acdream/render/scene"
)

// Invariant names something that holds in every run.
type Invariant string

// The invariants.
const (
	// ObjectsKept: every object that the server believes the client knows is shown or parked, exactly once.
	ObjectsKept Invariant = "objects-kept"
	// WindowLoaded: at rest, what is loaded is what the window wants.
	WindowLoaded Invariant = "window-loaded"
	// AppliedInOrder: nothing is applied after its unload, or drawn before its upload.
	AppliedInOrder Invariant = "applied-in-order"
	// FreedOnce: every resource is freed exactly once.
	FreedOnce Invariant = "freed-once"
	// GroundLoaded: the player never stands on ground that has yet to load.
	GroundLoaded Invariant = "ground-loaded"
	// RequestsAnswered: every request and command is answered.
	RequestsAnswered Invariant = "requests-answered"
	// ComesToRest: the run comes to rest, in the world.
	ComesToRest Invariant = "comes-to-rest"
	// NoPanic: no actor panics unless it is made to.
	NoPanic Invariant = "no-panic"
)

type violation struct {
	invariant Invariant
	detail    string
}

// witness sees every delivery of a run, and keeps books of its own to hold the actors to.
type witness struct {
	sim      *sim.Sim
	recorder host.Recorder // optional
	step     kernel.Step
	order    uint64
	broken   *violation
	strict   bool // no command has a reason to fail

	// What the renderer holds.
	ledger  scene.Ledger
	applied uint64
	assets  map[asset.Key]bool
	blocks  map[id.Landblock]*landblock.Landblock

	// What World has been told.
	now      time.Duration
	view     msg.Configure
	phase    msg.Phase
	flown    bool // offline, a player who flies needs no ground
	missed   map[id.Landblock]bool
	created  map[id.Object]time.Duration // when, of those with a place of their own
	deleted  map[id.Object]bool          // a create may follow its own delete
	standing bool                        // the last frame was not in portal space

	foci     []focusAt // that Streamer has handled, oldest first
	requests map[request]*fate
	commands map[msg.CommandID]script.Verb // open
	injected map[kernel.Step]bool          // panics
}

type focusAt struct {
	step  kernel.Step
	focus *msg.Focus // nil for none
}

type request struct {
	from, to msg.Address
	ticket   msg.Ticket
}

// fate is that of a request with no answer yet.
type fate struct {
	job  msg.Job
	step kernel.Step
	lost bool // in its owner's crash
}

func newWitness(recorder host.Recorder) *witness {
	return &witness{
		recorder: recorder, assets: map[asset.Key]bool{}, blocks: map[id.Landblock]*landblock.Landblock{},
		missed: map[id.Landblock]bool{}, created: map[id.Object]time.Duration{}, deleted: map[id.Object]bool{}, foci: []focusAt{{}},
		requests: map[request]*fate{}, commands: map[msg.CommandID]script.Verb{}, injected: map[kernel.Step]bool{},
	}
}

func (w *witness) fail(invariant Invariant, format string, args ...any) {
	if w.broken == nil {
		w.broken = &violation{invariant, fmt.Sprintf("at step %d, ", w.step) + fmt.Sprintf(format, args...)}
	}
}

// report asks World directly, which is no step and so changes no journal.
func (w *witness) report() *report.Report {
	return w.sim.Actor(msg.World).(interface{ Report() *report.Report }).Report()
}

func (w *witness) describe() string {
	if world, ok := w.sim.Actor(msg.World).(msg.Describer); ok {
		return world.Describe()
	}
	return "the world has crashed"
}

// Faulted implements host.Recorder.
func (w *witness) Faulted(step kernel.Step, fault kernel.Fault) {
	if w.injected[step] = fault.Panic; w.recorder != nil {
		w.recorder.Faulted(step, fault)
	}
}

// Delivered implements host.Recorder.
func (w *witness) Delivered(in kernel.Envelope) kernel.Step {
	const fnvPrime = 0x100000001b3
	w.step++
	w.order = (w.order ^ uint64(in.From)<<32 ^ uint64(in.To)) * fnvPrime
	w.order ^= w.order >> 29
	if w.recorder != nil {
		w.recorder.Delivered(in)
	}
	switch m := in.Message.(type) {
	case msg.Request:
		w.requests[request{in.From, in.To, m.Ticket}] = &fate{job: m.Job, step: w.step}
	case msg.Answer:
		delete(w.requests, request{in.To, in.From, m.Ticket})
	case msg.Crashed:
		w.crashed(in, m)
	case msg.Focus:
		w.foci = append(w.foci, focusAt{w.step, &m})
	case msg.Unfocus:
		w.foci = append(w.foci, focusAt{step: w.step})
	case msg.Done:
		if _, open := w.commands[m.ID]; !open {
			w.fail(RequestsAnswered, "command %d ends twice", m.ID)
		}
		if m.Error != "" && w.strict {
			w.fail(RequestsAnswered, "command %d, %s, fails: %s", m.ID, w.commands[m.ID], m.Error)
		}
		delete(w.commands, m.ID)
	default:
		if in.To == msg.World {
			w.toWorld(in)
		}
	}
	return w.step
}

func (w *witness) crashed(in kernel.Envelope, m msg.Crashed) {
	if !w.injected[in.Cause] {
		w.fail(NoPanic, "%v has panicked on %s: %s", m.Who, msg.Name(m.Lost), m.Reason)
	}
	for r, f := range w.requests {
		f.lost = f.lost || r.to == m.Who && f.step <= in.Cause
	}
}

func (w *witness) toWorld(in kernel.Envelope) {
	switch m := in.Message.(type) {
	case msg.Tick:
		w.now = max(w.now, m.Now)
	case msg.Configure:
		w.view = m
	case msg.Command:
		w.commands[m.ID] = m.Command.Verb
		w.flown = w.flown || m.Command.Viewpoint == script.Flight
	case msg.SessionState:
		if w.phase = m.Phase; m.Phase != msg.InWorld {
			clear(w.created)
		}
	case msg.LandblockMissed:
		w.missed[m.ID] = true
	case msg.LandblockLoaded:
		delete(w.missed, m.Block.ID)
		w.checkWanted(m.Block, in.Cause)
	case msg.FromServer:
		w.fromServer(m)
	}
}

func (w *witness) fromServer(m msg.FromServer) {
	about := m.About()
	switch m := m.Message.(type) {
	case *message.CreateObject:
		delete(w.created, m.Object)
		if !w.deleted[m.Object] && about.HasLandblock && m.Physics.Parent.Object == 0 && m.Weenie.Container == 0 {
			w.created[m.Object] = w.now
		}
	case *message.DeleteObject:
		delete(w.created, m.Object)
		w.deleted[m.Object] = true
	case *message.InventoryRemove, *message.InventoryContain, *message.SetParent, *message.UpdateObject:
		delete(w.created, about.Object)
	}
}
