// Package msg is the vocabulary of the actors: who they are, what a handler may
// do, and every message that passes between them.
//
// A message is a value that is never changed after it is sent. It holds no map,
// function or channel, because a journal takes its digest. Large content is
// passed as a pointer to a struct with a Hash field, which stands for it there.
package msg

import (
	"math/rand/v2"
	"reflect"
	"time"

	"go.uber.org/zap"

	"acdream/content/id"
)

// Message is what actors send.
type Message interface {
	// About says what the message concerns, for searching a journal.
	About() Subject
}

// Subject is what a message concerns. The zero Subject is nothing in particular.
type Subject struct {
	Landblock    id.Landblock
	HasLandblock bool
	Object       id.Object
}

// At returns the subject of a message about one landblock.
func At(block id.Landblock) Subject { return Subject{Landblock: block, HasLandblock: true} }

// Name returns the name of a message's type, as journals and logs show it.
func Name(m Message) string {
	t := reflect.TypeOf(m)
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t.Name()
}

// Actor is a function of its state and one message. Handle uses no clock,
// goroutine, lock or global randomness, and lets no map's order reach a result.
type Actor interface {
	Handle(ctx Context, m Message)
}

// Describer is an Actor that can print its state for a developer.
type Describer interface {
	Describe() string
}

// Context is all that a handler sees of the world outside its actor.
type Context interface {
	// Sender returns who sent the message in hand.
	Sender() Address
	// Send delivers m after the handler returns, in order. A handler that
	// panics sends nothing.
	Send(to Address, m Message)
	// Now returns the logical time of the last Tick that this actor received.
	Now() time.Duration
	// After sends m to this actor at its first Tick that is delay or more from Now.
	After(delay time.Duration, m Message)
	// Rand returns this actor's seeded source of randomness.
	Rand() *rand.Rand
	// Log returns this actor's logger.
	Log() *zap.Logger
	// Attempt runs a read of the DATs or the pak, at most once for a message.
	// Any status but Loaded is journalled, and a replay gets it back without
	// the read being run.
	Attempt(read func() Status) Status
}

// Outcome is how a request for content ended.
type Outcome uint8

// The outcomes. Only Loaded comes with data. Journals store these numbers.
const (
	Loaded        Outcome = iota
	Absent                // the DATs have no such landblock: open sea
	Failed                // the DATs' records could not be read
	Missing               // the pak has no such key
	Corrupt               // the pak's bytes for the key are damaged
	Cancelled             // no longer wanted
	WorkerCrashed         // the worker panicked, which says nothing about the content
)

func (o Outcome) String() string {
	names := [...]string{"loaded", "absent", "failed", "missing", "corrupt", "cancelled", "worker-crashed"}
	if int(o) < len(names) {
		return names[o]
	}
	return "unknown"
}

// Status is an outcome with its reason in words.
type Status struct {
	Outcome Outcome
	// Reason may hold a path, which differs where a journal is replayed.
	Reason string `digest:"-"`
}

// Tick advances logical time. World and Session receive it from the Clock.
type Tick struct{ Now time.Duration }

// Crashed tells an actor's overseer that the actor panicked. Unless Fatal is
// set, a fresh instance takes the next message.
type Crashed struct {
	Who    Address
	Lost   Message // the message in hand
	Reason string  `digest:"-"`
	Fatal  bool
}

func (Tick) About() Subject      { return Subject{} }
func (m Crashed) About() Subject { return m.Lost.About() }
