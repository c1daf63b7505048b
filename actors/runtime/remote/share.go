// Package remote spreads seeded work over many machines, through protoactor's own
// remote package. A coordinator cuts a range of seeds into shares, and gives each
// machine one at a time. The share of a machine that is lost goes to another.
//
// Nothing here runs inside an actor, so the clock and goroutines are allowed.
package remote

import (
	"context"
	"fmt"
	"time"

	"github.com/fxamacker/cbor/v2"

	"acdream/actors/runtime/journal"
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

// Job is a Kind's work, as a machine holds it.
type Job struct {
	kind string
	run  func(ctx context.Context, settings []byte, seeds Seeds) ([]byte, error)
}

// Job returns the work that run does. What run finds, such as a broken
// invariant, belongs in its result: an error means that this machine cannot do
// the share, which then goes to another. A machine runs one share at a time.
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

// identity is what two machines must have in common for a seed to mean the same on both.
type identity struct{ Build journal.Build }

func thisIdentity() identity { return identity{journal.ThisBuild()} }

// check says why a machine with this identity cannot work for a coordinator.
func (own identity) check(coordinator identity) error {
	if own.Build != coordinator.Build || own.Build.Executable == "" {
		return fmt.Errorf("it is another build: it has %v, and the coordinator %v; copy the same binary to both", own.Build, coordinator.Build)
	}
	return nil
}

// note is every message between a coordinator and a machine. Builds of any age
// must be able to refuse each other, so fields are only ever added.
type note struct {
	ID uint64 // of the share, among its coordinator's
	// With neither of these it is a ping, or the answer to one.
	Offer *offer `cbor:",omitempty"`
	End   *end   `cbor:",omitempty"`
}

type offer struct {
	Identity identity
	Kind     string
	Settings []byte
	Seeds    Seeds
}

type end struct {
	Result  []byte
	Refusal string
}
