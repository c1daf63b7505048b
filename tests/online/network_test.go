package online

import (
	"math/rand/v2"
	"net/netip"
	"slices"
	"testing"
	"time"

	"acdream/content/landblock"

	"acdream/actors/client"
	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/report"
	"acdream/actors/roles"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/sim"
	"acdream/actors/view"
	"acdream/actors/world"
	"acdream/content/id"
	"acdream/content/patch/store"
	"acdream/content/place"
	"acdream/net/message"
	"acdream/net/server"
	"acdream/net/server/realm"
	"acdream/render/scene"
)

// network is a server and its clients, with no sockets and one logical clock.
type network struct {
	testing.TB
	content *roles.Content
	server  *server.Server
	players []*player
	now     time.Duration
	lag     time.Duration        // of each datagram, each way
	flying  []flight             // oldest first
	faults  *rand.Rand           // if set, loses a tenth of the datagrams and delays another
	atSea   bool                 // where there is no landblock to load
	ground  *landblock.Landblock // whose collision has gone ahead of it
}

// flight is a datagram on its way.
type flight struct {
	due     time.Duration
	deliver func()
}

type player struct {
	*network
	account  string
	address  netip.AddrPort
	sim      *sim.Sim
	renderer client.Headless
	frame    *scene.Frame
	view     *view.View
	state    msg.SessionState
	done     *view.Done
	sent     []message.Message // from World to the server
	held     map[string]uint64 // by the renderer
	store    *store.Store      // of patches, if the content has a folder for them
	kept     int               // changes that were added to it
}

func newNetwork(t testing.TB, content *roles.Content, population realm.Population, changes ...func(*server.Config)) *network {
	config, err := server.ConfigFor(content.DATs, nil)
	config.Population = population
	for _, change := range changes {
		change(&config)
	}
	r := &network{TB: t, content: content}
	r.check(err)
	r.server, err = server.New(config)
	r.check(err)
	return r
}

func (r *network) check(err error) {
	if r.Helper(); err != nil {
		r.Fatal(err)
	}
}

// connect starts a client and its login.
func (r *network) connect(account string) *player {
	p := &player{network: r, account: account, held: map[string]uint64{}, address: netip.AddrPortFrom(netip.MustParseAddr("127.0.0.1"), uint16(50000+len(r.players)))}
	p.sim = sim.New(sim.Config{Vocabulary: msg.Vocabulary, Roles: roles.All(r.content, 1), Exit: p.exit, Recorder: p})
	r.players = append(r.players, p)
	r.check(p.sim.Input(msg.Control, msg.World, msg.Configure{Radius: 2, FOV: 60}))
	p.logIn()
	return p
}

func (p *player) logIn() {
	login := msg.Login{Account: p.account, Dats: message.VersionsOf(p.content.DATs), Enter: true}
	if p.content.PatchDir != "" {
		var err error
		p.store, login.Patches, err = store.Open(p.content.PatchDir, "realm", p.content.DATs)
		p.check(err)
	}
	p.check(p.sim.Input(msg.Control, msg.Session, login))
}

func (r *network) join(account string) *player {
	p := r.connect(account)
	p.do("settle")
	return p
}

func (p *player) Faulted(kernel.Step, kernel.Fault) {}

func (p *player) Delivered(e kernel.Envelope) kernel.Step {
	switch m := e.Message.(type) {
	case msg.Ground:
		p.ground = m.Block
	case msg.ToServer:
		p.sent = append(p.sent, m.Message)
		if _, ok := m.Message.(*message.LoginComplete); ok && !p.atSea && !p.hasGround() {
			p.Error("LoginComplete went out before the destination's collision had loaded")
		}
	}
	return 0
}

func (p *player) hasGround() bool {
	r := p.report()
	under := r.Player.Cell.Landblock()
	return p.ground != nil && p.ground.ID == under || slices.Contains(r.Landblocks.Resident, under)
}

func (p *player) exit(e kernel.Envelope) {
	switch m := e.Message.(type) {
	case msg.Transmit:
		p.carry(func() { p.server.Receive(p.now, p.address, m.Datagram) })
	case msg.Apply:
		p.hold(m.Change)
		applied, err := p.renderer.Apply(m)
		p.check(err)
		p.check(p.sim.Input(msg.Render, msg.World, applied))
	case msg.Draw:
		p.frame, p.view = m.Frame, m.View
	case msg.SessionState:
		p.state = m
	case msg.KeepPatch:
		p.kept++
		p.check(p.store.Add(p.Context(), m.Change))
	case view.Done:
		p.done = &m
	case kernel.Crashed:
		p.Fatal(m.Reason)
	}
}

func (r *network) carry(deliver func()) {
	fate := -1
	if r.faults != nil {
		fate = r.faults.IntN(10)
	}
	switch {
	case fate == 0:
	case fate == 1:
		r.flying = append(r.flying, flight{r.now + time.Second/5, deliver})
	case r.faults != nil || r.lag == 0 && len(r.flying) == 0:
		deliver()
	default:
		r.flying = append(r.flying, flight{r.now + r.lag, deliver})
	}
}

func (r *network) tick() {
	r.now += msg.TickLength
	for ; len(r.flying) > 0 && r.flying[0].due <= r.now; r.flying = r.flying[1:] {
		r.flying[0].deliver()
	}
	for _, out := range r.server.Tick(r.now) {
		r.carry(func() {
			r.check(r.players[out.To.Port()-50000].sim.Input(msg.Socket, msg.Session, msg.Datagram{Data: out.Data}))
		})
	}
	for _, p := range r.players {
		r.check(p.sim.Input(msg.Clock, msg.Session, kernel.Tick{Now: r.now}))
		r.check(p.sim.Input(msg.Clock, msg.World, kernel.Tick{Now: r.now}))
		r.check(p.sim.Settle())
	}
}

func (r *network) pass(d time.Duration) {
	for end := r.now + d; r.now < end; {
		r.tick()
	}
}

// do runs lines of script.
func (p *player) do(lines ...string) {
	p.Helper()
	for _, line := range lines {
		if words := p.try(line); words != "" {
			p.Fatalf("%q: %s", line, words)
		}
	}
}

// try runs a line of script, and returns why it failed.
func (p *player) try(line string) (words string) {
	p.Helper()
	c, err := command.Parse(line)
	p.check(err)
	p.give(c)
	return p.end(command.Length(c))
}

func (p *player) give(c command.Command) {
	p.done = nil
	p.check(p.sim.Input(msg.Control, msg.World, msg.Command{Command: c}))
}

// end waits for the command that was given last.
func (p *player) end(length time.Duration) (words string) {
	p.Helper()
	for end := p.now + length + time.Minute; p.done == nil; p.tick() {
		if p.now > end {
			p.Fatalf("a command did not end: %+v", p.state)
		}
	}
	return p.done.Words
}

func (p *player) goTo(to place.Position) {
	p.Helper()
	p.do("teleport "+to.Loc(), "settle")
}

func (p *player) report() *report.Report { return p.sim.Actor(msg.World).(*world.Actor).Report() }

func (p *player) object(guid id.Object) (view.Object, bool) {
	objects := p.report().Objects
	if i := slices.IndexFunc(objects, func(o view.Object) bool { return o.GUID == guid }); i >= 0 {
		return objects[i], true
	}
	return view.Object{}, false
}

// agrees checks that the client knows what the server believes that it knows, and no more.
func (p *player) agrees() []view.Object {
	p.Helper()
	r := p.report()
	var client, believed []id.Object
	for _, o := range r.Objects {
		if o.GUID != r.Player.GUID {
			client = append(client, o.GUID)
		}
	}
	for _, known := range p.server.Realm.Known(p.account) {
		believed = append(believed, known.ID)
	}
	carried, _ := p.server.Realm.Possessions(p.account)
	for _, item := range carried {
		believed = append(believed, item.ID)
	}
	slices.Sort(believed)
	believed = slices.Compact(believed)
	if !slices.Equal(client, believed) {
		p.Errorf("the client knows %v,\nand the server believes %v", client, believed)
	}
	return r.Objects
}

func shown(objects []view.Object) (guids []id.Object) {
	for _, o := range objects {
		if o.Shown {
			guids = append(guids, o.GUID)
		}
	}
	return guids
}
