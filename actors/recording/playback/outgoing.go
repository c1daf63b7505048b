package playback

import (
	"fmt"

	"acdream/actors/msg"
	"acdream/actors/recording"
	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/snapshot"
)

// Parting is the first place at which a replay from the inputs deals otherwise with the server than the run did.
// The recorded datagrams after it answer what the run sent, so they may not fit.
type Parting struct {
	// After is the last step of the journal that had been fed.
	After   kernel.Step `json:"after"`
	Seconds float64     `json:"seconds"`
	// Either is empty if there was nothing more.
	Recorded string `json:"recorded"`
	Now      string `json:"now"`
}

func (p Parting) String() string {
	orNothing := func(text string) string {
		if text == "" {
			return "nothing more"
		}
		return text
	}
	return fmt.Sprintf("This build first sends the server something else after step %d, at %.3fs. The recorded answers may not fit from there on.\n"+
		"  recorded: %s\n  now:      %.600s", p.After, p.Seconds, orNothing(p.Recorded), orNothing(p.Now))
}

// outgoing compares two streams with the journal's: World's actions, and the phases of the
// connection, which stand for what Session sends by itself. Datagrams would differ by their timing alone.
type outgoing struct {
	journal *recording.Journal
	cursors map[string]*journal.Cursor // by the type of message
	parting *Parting
}

var outgoingTypes = [...]string{kernel.Name(msg.ToServer{}), kernel.Name(msg.SessionState{})}

func newOutgoing(j *recording.Journal) *outgoing {
	o := &outgoing{journal: j, cursors: map[string]*journal.Cursor{}}
	for _, name := range outgoingTypes {
		o.cursors[name] = j.Cursor()
	}
	return o
}

// next returns the next recorded message of a type. The replay itself reports a damaged journal.
func (o *outgoing) next(name string) (e journal.Entry, found bool) {
	for cursor := o.cursors[name]; ; {
		e, err := cursor.Next()
		if err != nil || e.Type == name && !e.To.IsEdge() && msg.ClientOf(e.From, e.To) == msg.FirstClient {
			return e, err == nil
		}
	}
}

func (o *outgoing) watch(now kernel.Envelope, last journal.Entry) {
	name := kernel.Name(now.Message)
	if o.parting != nil || o.cursors[name] == nil || now.To.IsEdge() {
		return
	}
	recorded, found := o.next(name)
	if !found && o.journal.Short != nil || found && recorded.Same(o.journal.Summarise(now)) {
		return
	}
	o.parting = &Parting{After: last.Step, Seconds: last.Time.Seconds(), Now: snapshot.Describe(now.Message).String()}
	if found {
		o.parting.Recorded = describeStep(recorded)
	}
}

func describeStep(e journal.Entry) string {
	return fmt.Sprintf("step %d, at %.3fs: %v", e.Step, e.Time.Seconds(), e)
}

// Parting returns nil unless the replay is InputsOnly, and has sent the server something else. Call it once, when that has ended.
func (p *Player) Parting() *Parting {
	o := p.outgoing
	if o == nil {
		return nil
	}
	for _, name := range outgoingTypes {
		if e, left := o.next(name); left && o.parting == nil && e.Step <= p.Last().Step {
			o.parting = &Parting{After: e.Step - 1, Seconds: e.Time.Seconds(), Recorded: describeStep(e)}
		}
	}
	return o.parting
}
