package kernel

import (
	"fmt"
	"reflect"
	"time"
)

// Message is what actors send. It is a value that is never changed after it is
// sent, and holds no map, function or channel, because a journal takes its digest.
type Message interface {
	// About says what the message concerns, for searching a journal.
	About() Subject
}

// Subject is what a message concerns: a place, a thing, or a thing in a place.
// The program numbers both. The zero Subject is nothing in particular.
type Subject struct {
	Place    uint16
	HasPlace bool
	Thing    uint32 // zero for none
}

// Name returns the name of a message's type, as journals and logs show it.
func Name(m Message) string {
	t := reflect.TypeOf(m)
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t.Name()
}

// Tick is the input that advances its receiver's logical time.
type Tick struct{ Now time.Duration }

// Crashed tells an actor's overseer that the actor panicked. Unless Fatal is
// set, a fresh instance takes the next message.
type Crashed struct {
	Who    Address
	Lost   Message // the message in hand
	Reason string  `digest:"-"`
	Fatal  bool
}

// CrashOf returns the Crashed that a handler's panic has put in place of all that it sent.
func CrashOf(sent []Envelope) (crash Crashed, crashed bool) {
	if len(sent) == 1 {
		crash, crashed = sent[0].Message.(Crashed)
	}
	return crash, crashed && crash.Who == sent[0].From
}

func (Tick) About() Subject      { return Subject{} }
func (m Crashed) About() Subject { return m.Lost.About() }

// Step numbers the deliveries of a run, from 1.
type Step uint64

// Envelope is a message on its way.
type Envelope struct {
	From, To Address
	Seq      uint64 // counts the sender's messages, from 1
	Cause    Step   // the delivery whose handler sent it; 0 for an input
	Message  Message
}

// Renamed returns e with other addresses, that in a Crashed too.
func (e Envelope) Renamed(rename func(Address) Address) Envelope {
	e.From, e.To = rename(e.From), rename(e.To)
	if crash, ok := e.Message.(Crashed); ok {
		crash.Who = rename(crash.Who)
		e.Message = crash
	}
	return e
}

// Fault is what went wrong in a delivery for a reason that lies outside the
// actors. The zero Fault is none.
type Fault struct {
	Panic bool        // the handler is made to panic
	Read  ReadFailure // the handler's Attempt gives this
}

// Recorder is told of every delivery. In a live run that is from many goroutines.
type Recorder interface {
	// Delivered is called as a handler starts, or as a message leaves by an
	// edge, and numbers that step.
	Delivered(in Envelope) Step
	// Faulted is called before anything that the step sent is delivered.
	Faulted(step Step, fault Fault)
}

// Timing is how a step went. No replay depends on it.
type Timing struct {
	Took    time.Duration // by the handler; zero in a run with no clock
	Waiting int           // messages behind this one in the mailbox
}

// Timer is a Recorder that keeps timings too.
type Timer interface {
	// Timed is called after each handler.
	Timed(step Step, timing Timing)
}

// Vocabulary is what the runtime knows of a program's addresses and messages.
// Only a journal needs Inputs, and the rest is optional.
type Vocabulary struct {
	// Inputs lists what an edge may send beside Tick, under the name that journals
	// store. They store its exported fields by name too, so neither may change.
	Inputs map[string]Message
	// Fatal is the edge that is sent Crashed when an actor has crashed for good.
	Fatal Address

	// These give the words that logs, errors and a journal's lines use.
	AddressName func(Address) string
	SubjectText func(Subject) string
	OutcomeName func(outcome uint8) string
	// Detail names what a message carries, where that varies within its type.
	Detail func(Message) string
}

// NameOf returns the name of an address, or makes one of its number.
func (v *Vocabulary) NameOf(a Address) string {
	if v.AddressName != nil {
		if name := v.AddressName(a); name != "" {
			return name
		}
	}
	return fmt.Sprintf("address-%d", a)
}
