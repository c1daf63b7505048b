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

// Client is a Checker's account of one client. It sees that client's steps, with the addresses that its actors know.
type Client struct {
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

// facts is what more than one part of a Client needs.
type facts struct {
	run    Run `snapshot:"-"`
	who    msg.Client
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

func newClient(run Run, who msg.Client, scripted bool) *Client {
	return &Client{
		facts:    facts{run: run, who: who, scripted: scripted, strict: scripted, missed: map[id.Landblock]bool{}},
		renderer: newRenderer(), content: newContent(), commands: commands{}, objects: objects{told: map[id.Object]*told{}, deleted: map[id.Object]*deletion{}},
	}
}

func (f *facts) fail(invariant explore.Invariant, format string, args ...any) {
	if f.broken != nil {
		return
	}
	if f.who == msg.Partner {
		format = "for the partner, " + format
	}
	f.broken = &Violation{invariant, f.run.Steps(), fmt.Sprintf(format, args...)}
}

// name returns what a journal calls one of the client's actors or edges.
func (f *facts) name(a kernel.Address) string { return msg.AddressName(f.who.Address(a)) }

// world returns World's state, to be read, or nil if it has crashed.
func (f *facts) world() *feature.State {
	if world, ok := f.run.Actor(f.who.Address(msg.World)).(interface{ State() *feature.State }); ok {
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

func (c *Client) delivered(in kernel.Envelope) {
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

// deliveredToOther takes from the other client's step what concerns both: what the server is told, and that the scenario goes on.
func (c *Client) deliveredToOther(in kernel.Envelope) {
	if in.To == msg.Server {
		c.note(in)
	}
	if in.From == msg.Control {
		c.progress.inputAt = c.now
	}
}

func (c *Client) handled(h sim.Handling) {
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

func (c *Client) atRest(last bool) {
	f, world := &c.facts, c.world()
	if f.broken != nil || world == nil || !c.renderer.acknowledged() {
		return
	}
	c.content.atRest(f)
	if !world.Stream.Idle() {
		f.fail(explore.ComesToRest, "nothing is on its way, and loading has not ended. %s", c.stall())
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
