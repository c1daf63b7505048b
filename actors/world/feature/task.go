package feature

import (
	"fmt"
	"time"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
)

// Task is a command that has yet to end. It is plain data.
type Task interface {
	// Timing says whether it may start while the player is in portal space.
	Timing(s *State) Timing
	// Start is called once.
	Start(c Call) Status
	// Poll is called after Start, and after each message that World then gets, ticks included, until the task ends.
	Poll(c Call, m kernel.Message) Status
}

// Call is the World as one task sees it.
type Call struct {
	World
	Age  time.Duration // since the task started, without the pauses of our process
	task taskID
}

// Status is how a task stands.
type Status struct {
	Ended bool
	command.Result
}

// The statuses other than failures.
var (
	Running   = Status{}
	Succeeded = Status{Ended: true}
)

// Fail ends a task with a code, and words for the player.
func Fail(code command.Code, words string) Status {
	return Status{Ended: true, Result: command.Result{Code: code, Words: words}}
}

// Failf is Fail with a format.
func Failf(code command.Code, format string, args ...any) Status {
	return Fail(code, fmt.Sprintf(format, args...))
}

// SucceedIf ends a task if done is true.
func SucceedIf(done bool) Status { return Status{Ended: done} }

// Timing is when a task may start.
type Timing uint8

// The timings. All but Anytime wait until a server has made the player, since it takes nothing before that.
const (
	// InWorld waits for the end of portal space.
	InWorld Timing = iota
	// InWorldUnlessStuck waits for it too, but not for long: the command may be a player's way out.
	InWorldUnlessStuck
	// InTurn waits only for the InWorldUnlessStuck commands before it, so that chat keeps its order.
	InTurn
	// InPortalSpace does not wait for the end of portal space.
	InPortalSpace
	Anytime
)

// Simple is to be embedded in a Task that starts InWorld, or that ends as it starts.
type Simple struct{}

func (Simple) Timing(*State) Timing             { return InWorld }
func (Simple) Poll(Call, kernel.Message) Status { return Succeeded }

// Ticket returns one for a request to Dat that no other task has.
func (c Call) Ticket() msg.Ticket { return msg.Ticket(c.task) }

// Finished is the Task of a command that Plan itself has carried out.
type Finished struct{ Simple }

func (Finished) Timing(*State) Timing { return Anytime }
func (Finished) Start(Call) Status    { return Succeeded }
