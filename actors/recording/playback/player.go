// Package playback replays a journal of the game, and checks the invariants as it goes: to the
// report that it ended with, to any step, or to a renderer, with pause, speed and seeking.
package playback

import (
	"cmp"
	"errors"

	"go.uber.org/zap"

	"acdream/actors/client"
	"acdream/actors/invariants"
	"acdream/actors/msg"
	"acdream/actors/practice"
	"acdream/actors/recording"
	"acdream/actors/recording/checkpoints"
	"acdream/actors/report"
	"acdream/actors/runtime/explore"
	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/replay"
	"acdream/actors/runtime/sim"
)

// Config describes a replay. Its fields are as in replay.Config.
type Config struct {
	Journal   *recording.Journal
	Roles     []kernel.Role
	Log       *zap.Logger
	Exit      func(kernel.Envelope)
	Watch     func(kernel.Envelope)
	MayDiffer func(journal.Entry) bool
	Stop      <-chan struct{}
	// With InputsOnly, a renderer with no GL acknowledges in place of the recorded one.
	InputsOnly bool
	// Store, if set, takes checkpoints and gives them back. A run with guests has none.
	Store *checkpoints.Store
}

// Player is a replay in progress.
type Player struct {
	*replay.Player
	config Config
	Account
	seeker
	outgoing *outgoing // with InputsOnly
}

// Account is what a Player keeps beside the actors. It is plain data.
type Account struct {
	// Checker is nil with InputsOnly, and for a flood, which has an audit of its own.
	Checker   *invariants.Checker
	shown     shown
	quit      bool
	reported  *report.Report
	partnered bool // a scenario's second client has had a step
}

// New returns a player before the first step.
func New(config Config) *Player {
	config.Log = cmp.Or(config.Log, zap.NewNop())
	p := &Player{config: config, seeker: newSeeker(config)}
	p.restart()
	return p
}

func (p *Player) restart() {
	config, guests := p.config, p.config.Journal.Header.Guests.Kind
	renderers := map[kernel.Address]replay.StandIn{}
	for _, who := range msg.Clients {
		renderers[who.Address(msg.Render)] = new(client.Headless).Acknowledge
	}
	p.Player = replay.New(replay.Config{
		Journal: config.Journal.Journal, Roles: config.Roles, Log: config.Log, Exit: p.exit, Stop: config.Stop,
		Watch: p.watch, Handled: p.handled, AtRest: p.atRest, MayDiffer: config.MayDiffer,
		InputsOnly: config.InputsOnly, StandIns: renderers,
	})
	p.Account = Account{shown: newShown()}
	switch {
	case config.InputsOnly:
		p.outgoing = newOutgoing(config.Journal)
	case guests == "" || guests == practice.GuestKind:
		p.Checker = invariants.New(p.Sim(), guests == practice.GuestKind)
	}
}

// exit keeps a scenario's second client from the one renderer.
func (p *Player) exit(out kernel.Envelope) {
	if p.config.Exit != nil && msg.ClientOf(out.From, out.To) == msg.FirstClient {
		p.config.Exit(out)
	}
}

func (p *Player) watch(e kernel.Envelope) {
	if msg.ClientOf(e.From, e.To) == msg.FirstClient {
		p.watchFirstClient(e)
	} else {
		p.partnered = true
	}
	if p.Checker != nil {
		p.Checker.Delivered(e)
	}
	if p.config.Watch != nil {
		p.config.Watch(e)
	}
}

func (p *Player) watchFirstClient(e kernel.Envelope) {
	switch m := e.Message.(type) {
	case msg.Reported:
		p.reported = m.Report
	case msg.Quit:
		p.quit = true
	}
	p.shown.watch(e)
	if p.canSave {
		p.library.Watch(e)
	}
	if p.outgoing != nil {
		p.outgoing.watch(e, p.Last())
	}
}

func (p *Player) handled(h sim.Handling) {
	if p.Checker != nil {
		p.Checker.Handled(h)
	}
}

func (p *Player) atRest() {
	if p.Checker != nil {
		p.Checker.AtRest(p.Last().Step == p.config.Journal.Steps)
	}
}

// Broken returns the first invariant that the steps so far have broken, or nil. With InputsOnly it can only be a panic.
func (p *Player) Broken() *invariants.Violation {
	if p.Checker != nil {
		return p.Checker.Broken()
	}
	if crash := p.Panic(); crash != nil {
		return &invariants.Violation{Invariant: explore.NoPanic, Step: crash.Step, Detail: invariants.DescribePanic(crash.Crashed)}
	}
	return nil
}

// State is what an actor says of itself.
type State struct {
	Actor string `json:"actor"`
	State string `json:"state"`
}

// Plays reports whether an actor takes part in the run so far. In most scenarios, those of the second client never do.
func (p *Player) Plays(a kernel.Address) bool {
	return p.partnered || msg.ClientOf(a, a) == msg.FirstClient
}

// States describes each actor that can, as of the last step.
func (p *Player) States() []State {
	states := []State{}
	for _, role := range p.config.Roles {
		if !p.Plays(role.Address) {
			continue
		}
		switch actor := p.Actor(role.Address).(type) {
		case nil:
			states = append(states, State{msg.AddressName(role.Address), "has crashed for good"})
		case kernel.Describer:
			states = append(states, State{msg.AddressName(role.Address), actor.Describe()})
		}
	}
	return states
}

// Report returns the report that the run ended with. If the replay has not come
// that far, or the run had none, World is asked for one. That is a step which
// the run did not have, so the replay then ends.
func (p *Player) Report() (*report.Report, error) {
	j := p.config.Journal
	if p.reported != nil && (p.quit || p.Last().Step == j.Steps && j.Short == nil) {
		return p.reported, nil
	}
	if p.Actor(msg.World) == nil {
		return nil, errors.New("there is no report, because the world has crashed; stop before that with --until")
	}
	run := p.Detach()
	run.Deliver(kernel.Envelope{From: msg.Control, To: msg.World, Message: msg.AskReport{}}, kernel.Fault{})
	var newest *report.Report
	for out, ok := run.Take(msg.World, msg.Control); ok; out, ok = run.Take(msg.World, msg.Control) {
		if m, ok := out.Message.(msg.Reported); ok {
			newest = m.Report
		}
	}
	if newest == nil {
		return nil, errors.New("the world gave no report")
	}
	return newest, nil
}
