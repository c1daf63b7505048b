package replay

import (
	"fmt"

	"acdream/actors/runtime/digest"

	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
)

func (p *Player) name(a kernel.Address) string { return p.config.Journal.Vocabulary.NameOf(a) }

// repeat makes a recorded step again.
func (p *Player) repeat(e journal.Entry) error {
	if !e.To.IsEdge() && !p.sim.Has(e.To) {
		return fmt.Errorf("step %d of %s goes to %s, and this run has no such actor", e.Step, p.config.Journal.Name, p.name(e.To))
	}
	if e.IsInput() {
		m, err := e.Input()
		if err != nil {
			return fmt.Errorf("%s: %w", p.config.Journal.Name, err)
		}
		p.sim.Deliver(kernel.Envelope{From: e.From, To: e.To, Seq: e.Seq, Message: m}, e.Fault)
		return nil
	}
	in, ok := p.sim.Take(e.From, e.To)
	if !ok {
		return p.blame(e, nil)
	}
	if !p.matches(e, in) {
		return p.blame(e, &in)
	}
	p.sim.Deliver(in, e.Fault)
	return nil
}

// matches reports whether a message is the recorded one, in the same place among its sender's.
func (p *Player) matches(e journal.Entry, now kernel.Envelope) bool {
	return now.Seq == e.Seq && now.Cause == e.Cause && p.alike(e, now)
}

func (p *Player) alike(e journal.Entry, now kernel.Envelope) bool {
	if now.To != e.To || kernel.Name(now.Message) != e.Type {
		return false
	}
	if loose := p.config.MayDiffer; loose != nil && loose(e) {
		summary := p.config.Journal.Outline(now)
		return summary.Detail == e.Detail && summary.Subject == e.Subject
	}
	return digest.Of(now.Message) == e.Digest
}

// checkNothingIsLeft finds a message that the run never had. A run that was
// recorded to its end delivered all that was sent, unless it says otherwise.
func (p *Player) checkNothingIsLeft() {
	if len(p.sim.Ready()) > 0 && !p.config.Journal.Header.Unfinished {
		p.err = p.blame(journal.Entry{}, nil)
	}
}
