package replay

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/snapshot"
)

// Difference is the first handler that has sent something else than its journal says.
type Difference struct {
	Step    kernel.Step   // at which the handler ran
	Actor   string        // the name of the handler's actor
	Handled journal.Entry // the message that it had in hand
	// Recorded is nil if a message was added, and Now if one was removed. With both, one was changed.
	Recorded, Now *journal.Entry
	Message       kernel.Message // what Now stands for
}

func (d *Difference) Error() string {
	var text strings.Builder
	fmt.Fprintf(&text, "the replay differs at step %d, in what %s sent\n  handling: %v", d.Step, d.Actor, d.Handled)
	switch {
	case d.Now == nil:
		fmt.Fprintf(&text, "\n  removed:  %v", d.Recorded)
	case d.Recorded == nil:
		fmt.Fprintf(&text, "\n  added:    %v", d.Now)
	default:
		fmt.Fprintf(&text, "\n  changed:  %v\n  into:     %v", d.Recorded, d.Now)
	}
	if d.Now != nil {
		fmt.Fprintf(&text, "\n            %.600s", snapshot.Describe(d.Message))
	}
	return text.String()
}

// Check returns the Difference in what the handlers so far have sent, even if it has yet to be delivered, or nil.
func (p *Player) Check() error {
	if p.err != nil {
		return p.Err()
	}
	return p.firstDifference(p.next, nil)
}

// blame finds the Difference behind a step that could not be repeated. That step may be
// innocent, since one message more or less shifts the numbers of all that its sender sends later.
// taken is what was taken from an outbox for it, if anything. At the journal's end the step is zero.
func (p *Player) blame(step journal.Entry, taken *kernel.Envelope) error {
	if err := p.firstDifference(step, taken); err != nil {
		return err
	}
	// The journal's own numbers make no sense.
	return p.attribute(&Difference{Recorded: &step}, step.Cause)
}

func (p *Player) firstDifference(step journal.Entry, taken *kernel.Envelope) error {
	now, recorded := p.sim.Unsent(), p.undelivered(step)
	if taken != nil {
		now = append(now, *taken)
	}
	slices.SortFunc(now, func(x, y kernel.Envelope) int {
		return cmp.Or(cmp.Compare(x.Cause, y.Cause), cmp.Compare(x.Seq, y.Seq))
	})
	for len(now)+len(recorded) > 0 {
		cause := kernel.Step(1<<64 - 1)
		if len(now) > 0 {
			cause = now[0].Cause
		}
		if len(recorded) > 0 {
			cause = min(cause, recorded[0].Cause)
		}
		sent := prefix(now, func(e kernel.Envelope) bool { return e.Cause == cause })
		expected := prefix(recorded, func(e journal.Entry) bool { return e.Cause == cause })
		now, recorded = now[len(sent):], recorded[len(expected):]
		if d := p.compare(sent, expected, recorded); d != nil {
			return p.attribute(d, cause)
		}
	}
	return nil
}

func prefix[T any](all []T, belongs func(T) bool) []T {
	n := 0
	for n < len(all) && belongs(all[n]) {
		n++
	}
	return all[:n]
}

// undelivered returns what the journal says that the handlers so far have sent, and has yet to deliver, in the order of sending.
func (p *Player) undelivered(next journal.Entry) (all []journal.Entry) {
	cursor := p.config.Journal.CursorAt(p.cursor.Position)
	// The rest of a damaged journal is no evidence, as if it were cut off.
	for e, err := next, error(nil); err == nil; e, err = cursor.Next() {
		if !e.IsInput() && e.Cause <= p.sim.Steps() {
			all = append(all, e)
		}
	}
	slices.SortFunc(all, func(x, y journal.Entry) int { return cmp.Or(cmp.Compare(x.Cause, y.Cause), cmp.Compare(x.Seq, y.Seq)) })
	return all
}

// compare holds what one handler sent to its record. later is the record of the handlers after it.
func (p *Player) compare(sent []kernel.Envelope, expected, later []journal.Entry) *Difference {
	j := p.config.Journal
	for len(sent) > 0 {
		now := sent[0]
		switch {
		case len(expected) > 0 && p.matches(expected[0], now):
			expected = expected[1:]
		case (j.Header.Unfinished || j.Short != nil) && !numbered(expected, now) && !numbered(later, now):
			// The run may have ended before that one was delivered.
		default:
			return p.classify(sent, expected)
		}
		sent = sent[1:]
	}
	if len(expected) > 0 {
		return &Difference{Recorded: &expected[0]}
	}
	return nil
}

// numbered reports whether any of the entries has a message's number.
func numbered(entries []journal.Entry, m kernel.Envelope) bool {
	return slices.ContainsFunc(entries, func(e journal.Entry) bool { return e.From == m.From && e.Seq == m.Seq })
}

// classify says what has happened at the start of two lists whose first messages differ.
func (p *Player) classify(sent []kernel.Envelope, expected []journal.Entry) *Difference {
	d := &Difference{Now: new(p.config.Journal.Summarise(sent[0])), Message: sent[0].Message}
	switch {
	case len(expected) == 0, slices.ContainsFunc(sent[1:], func(now kernel.Envelope) bool { return p.alike(expected[0], now) }):
	case slices.ContainsFunc(expected[1:], func(e journal.Entry) bool { return p.alike(e, sent[0]) }):
		d = &Difference{Recorded: &expected[0]}
	default:
		d.Recorded = &expected[0]
	}
	return d
}

// attribute fills in the handler that ran at a step.
func (p *Player) attribute(d *Difference, step kernel.Step) error {
	d.Step = step
	for e, err := range p.config.Journal.Entries() {
		if err != nil {
			return err
		}
		if e.Step == step {
			d.Handled, d.Actor = e, p.name(e.To)
			break
		}
	}
	return d
}
