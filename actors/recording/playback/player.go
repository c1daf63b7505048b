// Package playback replays a journal of the game: to the report that it ended
// with, or to a renderer, with pause, speed and seeking.
package playback

import (
	"errors"

	"go.uber.org/zap"

	"acdream/actors/client"
	"acdream/actors/msg"
	"acdream/actors/recording"
	"acdream/actors/report"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/replay"
)

// Config describes a replay. Its fields are as in replay.Config.
type Config struct {
	Journal *recording.Journal
	Roles   []kernel.Role
	Log     *zap.Logger
	Exit    func(kernel.Envelope)
	Stop    <-chan struct{}
	// With InputsOnly, a renderer with no GL acknowledges in place of the recorded one.
	InputsOnly bool
}

// Player is a replay in progress.
type Player struct {
	*replay.Player
	config   Config
	quit     bool
	reported *report.Report
}

// New returns a player before the first step.
func New(config Config) *Player {
	p := &Player{config: config}
	p.Player = replay.New(replay.Config{
		Journal: config.Journal.Journal, Roles: config.Roles, Log: config.Log, Exit: config.Exit, Watch: p.watch, Stop: config.Stop,
		InputsOnly: config.InputsOnly, StandIns: map[kernel.Address]replay.StandIn{msg.Render: new(client.Headless).Acknowledge},
	})
	return p
}

func (p *Player) watch(e kernel.Envelope) {
	switch m := e.Message.(type) {
	case msg.Reported:
		p.reported = m.Report
	case msg.Quit:
		p.quit = true
	}
}

// State is what an actor says of itself.
type State struct {
	Actor string `json:"actor"`
	State string `json:"state"`
}

// States describes each actor that can, as of the last step.
func (p *Player) States() []State {
	states := []State{}
	for _, role := range p.config.Roles {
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
