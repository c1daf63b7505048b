package replay

import (
	"fmt"
	"strings"

	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
)

// Difference is where a replay parts from its journal.
type Difference struct {
	Step  kernel.Step
	Actor string // the name of the one whose handler sent something else
	// Recorded is nil if the journal has no such message, and Now if the replay has none.
	Recorded, Now *journal.Entry
	Message       kernel.Message // what Now stands for
}

func (d *Difference) Error() string {
	var text strings.Builder
	fmt.Fprintf(&text, "the replay differs at step %d, in what %s sent", d.Step, d.Actor)
	if d.Recorded != nil {
		fmt.Fprintf(&text, "\n  recorded: %v", d.Recorded)
	} else {
		text.WriteString("\n  recorded: nothing more")
	}
	if d.Now != nil {
		fmt.Fprintf(&text, "\n  now:      %v\n            %.600s", d.Now, fmt.Sprintf("%+v", d.Message))
	} else {
		text.WriteString("\n  now:      nothing")
	}
	return text.String()
}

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
		return &Difference{Step: e.Step, Actor: p.name(e.From), Recorded: new(e)}
	}
	if now := p.config.Journal.Summarise(in); !now.Same(e) || now.Seq != e.Seq || now.Cause != e.Cause {
		return &Difference{Step: e.Step, Actor: p.name(e.From), Recorded: new(e), Now: new(now), Message: in.Message}
	}
	p.sim.Deliver(in, e.Fault)
	return nil
}

// checkNothingIsLeft finds a message that the run never had. A run that was
// recorded to its end delivered all that was sent, unless it says otherwise.
func (p *Player) checkNothingIsLeft() {
	if ready := p.sim.Ready(); len(ready) > 0 && !p.config.Journal.Header.Unfinished {
		extra, _ := p.sim.Peek(ready[0])
		p.err = &Difference{Step: p.last.Step + 1, Actor: p.name(extra.From), Now: new(p.config.Journal.Summarise(extra)), Message: extra.Message}
	}
}
