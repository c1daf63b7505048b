// Package invariants is what must hold in every run of the game. A Checker sees each step,
// keeps its own account of what the actors should hold, and compares. It decides by the steps
// alone and changes nothing, so an exploration and the replay of its journal come to one verdict.
package invariants

import (
	"fmt"
	"time"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/practice"
	"acdream/actors/runtime/explore"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/sim"
	"acdream/actors/world/feature"
	"acdream/content/id"
	"acdream/net/message"
)

// The game's invariants, beside those of package explore. docs/debugging.md says what each holds.
const (
	ObjectsKept      explore.Invariant = "objects-kept"
	PossessionsKept  explore.Invariant = "possessions-kept"
	NewsInOrder      explore.Invariant = "news-in-order"
	BodiesMatch      explore.Invariant = "bodies-match"
	SolidsMatch      explore.Invariant = "solids-match"
	WindowLoaded     explore.Invariant = "window-loaded"
	AppliedInOrder   explore.Invariant = "applied-in-order"
	FreedOnce        explore.Invariant = "freed-once"
	GroundLoaded     explore.Invariant = "ground-loaded"
	RequestsAnswered explore.Invariant = "requests-answered"
	RightContent     explore.Invariant = "right-content"
	ProtocolOrder    explore.Invariant = "protocol-order"
)

// Run is what a Checker reads of a run beside its steps.
type Run interface {
	Actor(kernel.Address) kernel.Actor
	Steps() kernel.Step
}

// Violation is a broken invariant.
type Violation struct {
	Invariant explore.Invariant `json:"invariant"`
	Step      kernel.Step       `json:"step"`
	Detail    string            `json:"detail"`
}

func (v *Violation) Error() string {
	return fmt.Sprintf("the replay breaks %s: at step %d, %s", v.Invariant, v.Step, v.Detail)
}

// Checker checks one run. It is plain data, so it goes into a checkpoint with the run.
type Checker struct {
	facts
	renderer renderer
	content  content
	commands commands
	objects  objects
	bodies   bodies
	trips    trips
	session  session
	progress progress

	auditAt time.Duration
}

// facts is what more than one part of a Checker needs.
type facts struct {
	run    Run `snapshot:"-"`
	broken *Violation

	scripted bool // the run is a scenario's
	strict   bool // and nothing in it has yet given a command or the connection a reason to fail
	faulted  bool // a read has failed, or an actor has crashed

	// What World has been told.
	now       time.Duration
	view      msg.Configure
	phase     msg.Phase
	player    id.Object
	overheard bool
	flown     bool // offline, a player who flies needs no ground
	previewed bool // a character that is being made has been shown, which stands nowhere
	quit      bool
	missed    map[id.Landblock]bool
}

// New returns a Checker for a run that has yet to begin. scripted says that it is one of explore's scenarios.
func New(run Run, scripted bool) *Checker {
	return &Checker{
		facts:    facts{run: run, scripted: scripted, strict: scripted, missed: map[id.Landblock]bool{}},
		renderer: newRenderer(), content: newContent(), commands: commands{}, objects: objects{told: map[id.Object]*told{}, deleted: map[id.Object]*deletion{}},
	}
}

// Attach gives a Checker that was restored from a checkpoint its run.
func (c *Checker) Attach(run Run) { c.run = run }

// Now returns the logical time.
func (c *Checker) Now() time.Duration { return c.now }

// Broken returns the first violation, or nil. After one, nothing more is checked.
func (c *Checker) Broken() *Violation { return c.broken }

func (f *facts) fail(invariant explore.Invariant, format string, args ...any) {
	if f.broken == nil {
		f.broken = &Violation{invariant, f.run.Steps(), fmt.Sprintf(format, args...)}
	}
}

// world returns World's state, to be read, or nil if it has crashed.
func (f *facts) world() *feature.State {
	if world, ok := f.run.Actor(msg.World).(interface{ State() *feature.State }); ok {
		return world.State()
	}
	return nil
}

// server returns nil for a run that has none among its actors.
func (f *facts) server() *practice.Server {
	if server, _ := f.run.Actor(msg.Server).(*practice.Server); server.Open() {
		return server
	}
	return nil
}

// Delivered takes each step, before any handler runs.
func (c *Checker) Delivered(in kernel.Envelope) {
	f := &c.facts
	f.note(in)
	c.progress.delivered(f, in)
	c.renderer.delivered(f, in)
	c.content.delivered(f, in)
	c.commands.delivered(f, in)
	c.session.delivered(f, in)
	if in.To == msg.World {
		c.objects.toWorld(f, in.Message)
		c.trips.toWorld(f, in.Message)
		c.bodies.toWorld(f, in.Message)
	}
}

// Handled takes what a handler has done.
func (c *Checker) Handled(h sim.Handling) {
	f := &c.facts
	if crash, own := h.Panic(); own {
		f.fail(explore.NoPanic, "%s", DescribePanic(crash))
	}
	if f.broken != nil || f.world() == nil {
		return
	}
	switch h.In.To {
	case msg.World:
		c.trips.handled(f, h)
		c.bodies.handled(f, h, &c.renderer)
	case msg.Session:
		c.session.handled(f, h)
	case msg.Dat, msg.Pak:
		c.content.handled(f, h)
	}
	if _, tick := h.In.Message.(kernel.Tick); tick {
		c.checkForHang()
	}
}

// DescribePanic words the detail of explore.NoPanic.
func DescribePanic(crash kernel.Crashed) string {
	return fmt.Sprintf("%s has panicked on %s: %s", msg.AddressName(crash.Who), kernel.Name(crash.Lost), crash.Reason)
}

func (f *facts) note(in kernel.Envelope) {
	switch m := in.Message.(type) {
	case msg.Act:
		f.strict = f.strict && !m.Disrupts
	case kernel.Crashed:
		f.faulted = true
	case msg.Worked:
		f.faulted = f.faulted || m.Result.Outcome != msg.Loaded && m.Result.Outcome != msg.Absent
	case kernel.Tick:
		if in.To == msg.World || f.scripted {
			f.now = max(f.now, m.Now)
		}
	}
	if in.To == msg.World {
		f.noteForWorld(in.Message)
	}
}

func (f *facts) noteForWorld(m kernel.Message) {
	switch m := m.(type) {
	case msg.Configure:
		f.view = m
	case msg.Overhear:
		f.overheard = true
	case msg.Quit:
		f.quit = true
	case msg.Command:
		_, previews := m.Command.(command.Preview)
		f.previewed = f.previewed || previews
		f.flown = f.flown || m.Command == command.View{Viewpoint: command.Flight} || m.Command == command.Fly{}
	case msg.SessionState:
		f.phase = m.Phase
	case msg.LandblockMissed:
		f.missed[m.ID] = true
	case msg.LandblockLoaded:
		delete(f.missed, m.Block.ID)
	case msg.FromServer:
		if made, ok := m.Message.(*message.PlayerCreate); ok {
			f.player = made.Object
		}
	}
}

// endsStay reports whether World forgets a server's world on a message.
func (f *facts) endsStay(m kernel.Message) bool {
	state, ok := m.(msg.SessionState)
	return ok && state.Phase != msg.InWorld && state.Phase != msg.LoggingOff && !f.overheard
}

// auditEvery spaces the costlier checks of a run at rest, in logical time. Each thousand objects add as much again.
const auditEvery = 2 * time.Second

// AtRest is called when no message between the actors is on its way. With last, it spares no check.
func (c *Checker) AtRest(last bool) {
	f, world := &c.facts, c.world()
	if f.broken != nil || world == nil || !c.renderer.acknowledged() {
		return
	}
	c.content.atRest(f)
	if !world.Stream.Idle() {
		f.fail(explore.ComesToRest, "nothing is on its way, and loading has not ended. %s", c.Stall())
	}
	switch {
	case f.quit:
		c.renderer.checkEmpty(f)
		c.commands.checkEnded(f)
	case last || f.now >= c.auditAt:
		c.auditAt = f.now + auditEvery*time.Duration(1+world.Objects.Len()/1000)
		c.renderer.audit(f, world)
		c.objects.audit(f, world, &c.renderer)
		c.session.audit(f)
	}
}
