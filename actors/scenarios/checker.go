package scenarios

import (
	"time"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/report"
	"acdream/actors/runtime/explore"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/content/asset"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/net/message"
	"acdream/render/scene"
)

// The game's invariants, beside explore.NoPanic and explore.ComesToRest.
const (
	// ObjectsKept: every object that the server believes the client knows is shown or parked, exactly once.
	ObjectsKept explore.Invariant = "objects-kept"
	// WindowLoaded: at rest, what is loaded is what the window wants.
	WindowLoaded explore.Invariant = "window-loaded"
	// AppliedInOrder: nothing is applied after its unload, or drawn before its upload.
	AppliedInOrder explore.Invariant = "applied-in-order"
	// FreedOnce: every resource is freed exactly once.
	FreedOnce explore.Invariant = "freed-once"
	// GroundLoaded: the player never stands on ground that has yet to load.
	GroundLoaded explore.Invariant = "ground-loaded"
	// RequestsAnswered: every request and command is answered.
	RequestsAnswered explore.Invariant = "requests-answered"
)

// checker sees every delivery of a run, and keeps its own account of what the actors should hold.
type checker struct {
	run    *explore.Run
	strict bool // no command has a reason to fail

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
	requests map[request]*openRequest
	commands map[command.ID]command.Verb // open
}

type focusAt struct {
	step  kernel.Step
	focus *msg.Focus // nil for none
}

type request struct {
	from, to kernel.Address
	ticket   msg.Ticket
}

// openRequest is a request with no answer yet.
type openRequest struct {
	job  msg.Job
	step kernel.Step
	lost bool // in its owner's crash
}

func newChecker(run *explore.Run, strict bool) *checker {
	return &checker{
		run: run, strict: strict, assets: map[asset.Key]bool{}, blocks: map[id.Landblock]*landblock.Landblock{},
		missed: map[id.Landblock]bool{}, created: map[id.Object]time.Duration{}, deleted: map[id.Object]bool{}, foci: []focusAt{{}},
		requests: map[request]*openRequest{}, commands: map[command.ID]command.Verb{},
	}
}

// report asks World directly, which is no step and so changes no journal.
func (c *checker) report() *report.Report {
	return c.run.Actor(msg.World).(interface{ Report() *report.Report }).Report()
}

func (c *checker) describe() string {
	if world, ok := c.run.Actor(msg.World).(kernel.Describer); ok {
		return world.Describe()
	}
	return "the world has crashed"
}

func (c *checker) delivered(in kernel.Envelope) {
	switch m := in.Message.(type) {
	case msg.Request:
		c.requests[request{in.From, in.To, m.Ticket}] = &openRequest{job: m.Job, step: c.run.Steps()}
	case msg.Answer:
		delete(c.requests, request{in.To, in.From, m.Ticket})
	case kernel.Crashed:
		c.crashed(in, m)
	case msg.Focus:
		c.foci = append(c.foci, focusAt{c.run.Steps(), &m})
	case msg.Unfocus:
		c.foci = append(c.foci, focusAt{step: c.run.Steps()})
	case view.Done:
		if _, open := c.commands[m.ID]; !open {
			c.run.Fail(RequestsAnswered, "command %d ends twice", m.ID)
		}
		if m.Code != command.OK && c.strict {
			c.run.Fail(RequestsAnswered, "command %d, %s, fails: %s", m.ID, c.commands[m.ID], m.Words)
		}
		delete(c.commands, m.ID)
	default:
		if in.To == msg.World {
			c.toWorld(in)
		}
	}
}

func (c *checker) crashed(in kernel.Envelope, m kernel.Crashed) {
	for r, f := range c.requests {
		f.lost = f.lost || r.to == m.Who && f.step <= in.Cause
	}
}

func (c *checker) toWorld(in kernel.Envelope) {
	switch m := in.Message.(type) {
	case kernel.Tick:
		c.now = max(c.now, m.Now)
	case msg.Configure:
		c.view = m
	case msg.Command:
		c.commands[m.ID] = m.Command.Verb()
		c.flown = c.flown || m.Command == command.View{Viewpoint: command.Flight} || m.Command == command.Fly{}
	case msg.SessionState:
		if c.phase = m.Phase; m.Phase != msg.InWorld {
			clear(c.created)
		}
	case msg.LandblockMissed:
		c.missed[m.ID] = true
	case msg.LandblockLoaded:
		delete(c.missed, m.Block.ID)
		c.checkWanted(m.Block, in.Cause)
	case msg.FromServer:
		c.fromServer(m)
	}
}

func (c *checker) fromServer(m msg.FromServer) {
	about := m.About()
	switch m := m.Message.(type) {
	case *message.CreateObject:
		delete(c.created, m.Object)
		if !c.deleted[m.Object] && about.HasPlace && m.Physics.Parent.Object == 0 && m.Weenie.Container == 0 {
			c.created[m.Object] = c.now
		}
	case *message.DeleteObject:
		delete(c.created, m.Object)
		c.deleted[m.Object] = true
	case *message.InventoryRemove, *message.InventoryContain, *message.SetParent, *message.UpdateObject:
		delete(c.created, msg.ObjectOf(about))
	}
}
