package replay

import (
	"errors"
	"fmt"

	"acdream/actors/kernel"
	"acdream/actors/msg"
	"acdream/actors/report"
)

// State is what an actor says of itself.
type State struct {
	Actor string `json:"actor"`
	State string `json:"state"`
}

// States describes each actor that can, as of the last step.
func (p *Player) States() []State {
	states := []State{}
	for _, role := range p.config.Roles {
		switch actor := p.sim.Actor(role.Address).(type) {
		case nil:
			states = append(states, State{role.Address.String(), "has crashed for good"})
		case msg.Describer:
			states = append(states, State{role.Address.String(), actor.Describe()})
		}
	}
	return states
}

// Report returns the report that the run ended with. If the replay has not come
// that far, or the run had none, World is asked for one. That is a step which
// the run did not have, so the replay then ends.
func (p *Player) Report() (*report.Report, error) {
	if p.reported != nil && (p.quit || p.last.Step == p.config.Journal.Steps && p.config.Journal.Short == nil) {
		return p.reported, nil
	}
	if p.sim.Actor(msg.World) == nil {
		return nil, errors.New("there is no report, because the world has crashed; stop before that with --until")
	}
	if p.err == nil {
		p.err = fmt.Errorf("the replay was ended after step %d, for its report", p.last.Step)
	}
	p.sim.Deliver(kernel.Envelope{From: msg.Control, To: msg.World, Message: msg.AskReport{}}, kernel.Fault{})
	var newest *report.Report
	for out, ok := p.sim.Take(msg.World, msg.Control); ok; out, ok = p.sim.Take(msg.World, msg.Control) {
		if m, ok := out.Message.(msg.Reported); ok {
			newest = m.Report
		}
	}
	if newest == nil {
		return nil, errors.New("the world gave no report")
	}
	return newest, nil
}
