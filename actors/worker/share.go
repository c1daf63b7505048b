// Package worker spreads seeded work over many machines, through protoactor's
// remote. A coordinator cuts a range of seeds into shares, and gives each worker
// one at a time. The share of a worker that is lost goes to another.
//
// Nothing here runs inside a client, so the clock and goroutines are allowed.
package worker

import (
	"context"
	"fmt"
	"time"

	"github.com/fxamacker/cbor/v2"

	"acdream/actors/journal"
)

const (
	// MaxBytes bounds the settings of a share, and its result.
	MaxBytes = 256 << 20

	pingEvery = time.Second
	// silence is how long either end waits for a word before it takes the other for gone.
	silence = 20 * time.Second
)

// Seeds is a range of seeds.
type Seeds struct {
	First uint64
	Count int
}

// Kind names a kind of work, whose settings are an S and whose shares each give
// an R. Both travel as CBOR.
type Kind[S, R any] string

// Job is a Kind's work, as a worker holds it.
type Job struct {
	kind string
	run  func(ctx context.Context, settings []byte, seeds Seeds) ([]byte, error)
}

// Job returns the work that run does. What run finds, such as a broken
// invariant, belongs in its result: an error means that this worker cannot do
// the share, which then goes to another. A worker runs one share at a time.
func (k Kind[S, R]) Job(run func(context.Context, S, Seeds) (R, error)) Job {
	return Job{string(k), func(ctx context.Context, encoded []byte, seeds Seeds) ([]byte, error) {
		var settings S
		if err := cbor.Unmarshal(encoded, &settings); err != nil {
			return nil, fmt.Errorf("the settings are unreadable: %w", err)
		}
		result, err := run(ctx, settings, seeds)
		if err != nil {
			return nil, err
		}
		return encode("result", result)
	}}
}

func encode[T any](what string, value T) ([]byte, error) {
	data, err := cbor.Marshal(value)
	if err == nil && len(data) > MaxBytes {
		err = fmt.Errorf("%d bytes of %s are more than the %d that can be sent", len(data), what, MaxBytes)
	}
	return data, err
}

// Identity is what two machines must have in common for a seed to mean the same on both.
type Identity struct {
	Build   journal.Build
	Content journal.Content
}

// check says why a worker with this identity cannot work for a coordinator.
func (own Identity) check(coordinator Identity) error {
	if own.Build != coordinator.Build || own.Build.Executable == "" {
		return fmt.Errorf("it is another build: it has %v, and the coordinator %v; copy the same binary to both", own.Build, coordinator.Build)
	}
	if ours, theirs := own.Content, coordinator.Content; ours.Fingerprint != theirs.Fingerprint || ours.Iterations != theirs.Iterations {
		return fmt.Errorf("it has other DATs: %v, and the coordinator %v; start it with --dat-dir", ours, theirs)
	}
	return nil
}

// note is every message between a coordinator and a worker. Builds of any age
// must be able to refuse each other, so fields are only ever added.
type note struct {
	ID uint64 // of the share, among its coordinator's
	// With neither of these it is a ping, or the answer to one.
	Offer *offer `cbor:",omitempty"`
	End   *end   `cbor:",omitempty"`
}

type offer struct {
	Identity Identity
	Kind     string
	Settings []byte
	Seeds    Seeds
}

type end struct {
	Result  []byte
	Refusal string
}
