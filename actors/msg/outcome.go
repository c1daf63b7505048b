package msg

import "acdream/actors/runtime/kernel"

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

// Failure returns the status of a read as the runtime has it.
func (s Status) Failure() kernel.ReadFailure {
	return kernel.ReadFailure{Outcome: uint8(s.Outcome), Reason: s.Reason}
}

// Attempt is kernel.Context.Attempt for a read of content. Any status but Loaded is a failure.
func Attempt(ctx kernel.Context, read func() Status) Status {
	failure := ctx.Attempt(func() kernel.ReadFailure { return read().Failure() })
	return Status{Outcome(failure.Outcome), failure.Reason}
}
