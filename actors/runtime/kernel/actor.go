// Package kernel says what an actor is, and runs one actor's handler on one
// message. Live runs, replays and explorations all deliver through a Cell, so an
// actor cannot tell them apart: they differ only in who picks the next message.
//
// The packages under actors/runtime know no game, and import nothing else of
// acdream. docs/runtime.md shows a whole program that is built on them.
package kernel

import (
	"fmt"
	"math/rand/v2"
	"time"

	"go.uber.org/zap"
)

// Address names an actor or an edge. An edge is a part of the outside world, such
// as a clock or a socket: what it sends is an input. Journals store these numbers.
type Address uint32

// Addresses below FirstActor are edges, and those from it up to MaxAddress are actors.
const (
	FirstActor Address = 8
	MaxAddress Address = 1 << 24
)

// IsEdge reports whether a is outside the actors.
func (a Address) IsEdge() bool { return a < FirstActor }

// Actor is a function of its state and one message. Handle uses no clock,
// goroutine, lock or global randomness, and lets no map's order reach a result.
type Actor interface {
	Handle(ctx Context, m Message)
}

// Describer is an Actor that can print its state for a developer.
type Describer interface {
	Describe() string
}

// Awaiter is an Actor that can say what it is waiting for, which explains a hang.
type Awaiter interface {
	// Awaits returns a few words on each such thing.
	Awaits() []string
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
	// Attempt runs a read of data that never changes, such as a file, at most once
	// for a message. A replay reads again what was read. A failure is journalled,
	// and a replay gets it back without the read being run.
	Attempt(read func() ReadFailure) ReadFailure
}

// ReadFailure is why a read failed. The zero ReadFailure is a read that worked.
type ReadFailure struct {
	Outcome uint8 // not zero; the program gives the numbers their meaning
	Reason  string
}

// Role is one actor of a run.
type Role struct {
	Address Address
	New     func() Actor
	// Overseer is sent Crashed when the actor panics and is replaced.
	Overseer Address
	// Child makes the actor a child of its overseer, which must come before it.
	Child bool
	// Restarts is how many panics the actor is replaced after. The next one is fatal.
	Restarts int
	// Rename, if set, lets a run have a second copy of actors that know each other by fixed addresses. It turns
	// an address as the actor knows it into the run's, and must be its own inverse. Address and Overseer are the run's.
	Rename func(Address) Address
}

// CheckRoles returns an error unless a run can have these actors.
func CheckRoles(roles []Role) error {
	seen := make(map[Address]bool, len(roles))
	for _, role := range roles {
		switch a := role.Address; {
		case a.IsEdge() || a > MaxAddress:
			return fmt.Errorf("no actor can have address %d: give it one from kernel.FirstActor (%d) to %d", a, FirstActor, MaxAddress)
		case seen[a]:
			return fmt.Errorf("two roles have address %d", a)
		case role.New == nil:
			return fmt.Errorf("the role at address %d has no New", a)
		case role.Child && !seen[role.Overseer]:
			return fmt.Errorf("the role at address %d is a child of %d, which does not come before it", a, role.Overseer)
		}
		seen[role.Address] = true
	}
	return nil
}
