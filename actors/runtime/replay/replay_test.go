package replay_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"

	"acdream/actors/runtime/host"
	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/replay"
)

const (
	user    kernel.Address = 1
	list                   = kernel.FirstActor
	readers                = 4 // they follow the list
)

type item struct{ N uint64 }

func (item) About() kernel.Subject { return kernel.Subject{} }

var vocabulary = kernel.Vocabulary{Inputs: map[string]kernel.Message{"Item": item{}}}

// keeper holds what it is sent, in order of arrival.
type keeper struct{ items []kernel.Message }

func (k *keeper) Handle(_ kernel.Context, m kernel.Message) { k.items = append(k.items, m) }

// reader passes on each item with some chance added, unless its read fails.
type reader struct{ added uint64 }

func (r reader) Handle(ctx kernel.Context, m kernel.Message) {
	if failure := ctx.Attempt(func() kernel.ReadFailure { return kernel.ReadFailure{} }); failure.Outcome == 0 {
		ctx.Send(list, item{m.(item).N + ctx.Rand().Uint64N(1000) + r.added})
	}
}

func roles(k *keeper, added uint64) []kernel.Role {
	all := []kernel.Role{{Address: list, New: func() kernel.Actor { return k }}}
	for n := range kernel.Address(readers) {
		all = append(all, kernel.Role{Address: list + 1 + n, New: func() kernel.Actor { return reader{added} }})
	}
	return all
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// live gives each reader 100 items from a goroutine of its own, and fails one read in ten.
func live(t *testing.T, k *keeper) *journal.Journal {
	var file bytes.Buffer
	recorder, err := journal.NewRecorder(&file, vocabulary, journal.Header{Seed: 9}, journal.Options{})
	must(t, err)
	h, err := host.Start(host.Config{Roles: roles(k, 0), Seed: 9, Recorder: recorder, Inject: func(e kernel.Envelope) (fault kernel.Fault) {
		if e.To != list && e.Message.(item).N%10 == 0 {
			fault.Read.Outcome = 1
		}
		return fault
	}})
	must(t, err)
	var users sync.WaitGroup
	for r := range kernel.Address(readers) {
		users.Go(func() {
			for n := range uint64(100) {
				if err := h.Input(user, list+1+r, item{n}); err != nil {
					t.Error(err)
				}
			}
		})
	}
	users.Wait()
	must(t, errors.Join(h.Stop(), recorder.Close()))
	j, err := journal.FromBytes("live", file.Bytes(), vocabulary)
	must(t, err)
	return j
}

func TestAReplayRepeatsALiveRunsOrderChancesAndFaults(t *testing.T) {
	var was, again keeper
	must(t, replay.New(replay.Config{Journal: live(t, &was), Roles: roles(&again, 0)}).Run())
	if len(was.items) != 90*readers || !slices.Equal(was.items, again.items) {
		t.Errorf("the run had %v\nand the replay %v", was.items, again.items)
	}
}

func TestChangedCodeDiffersButRunsFromTheInputs(t *testing.T) {
	j := live(t, new(keeper))
	err := replay.New(replay.Config{Journal: j, Roles: roles(new(keeper), 1)}).Run()
	if d, ok := errors.AsType[*replay.Difference](err); !ok || d.Recorded.To != list || d.Now.Digest == d.Recorded.Digest {
		t.Errorf("got %v", err)
	}
	var k keeper
	must(t, replay.New(replay.Config{Journal: j, Roles: roles(&k, 1), InputsOnly: true}).Run())
	if len(k.items) != 100*readers {
		t.Errorf("with no faults the list got %d items", len(k.items))
	}
}

func TestRolesAreCheckedBeforeTheFirstStep(t *testing.T) {
	err := replay.New(replay.Config{Journal: live(t, new(keeper)), Roles: []kernel.Role{{Address: list}}}).Run()
	if err == nil || !strings.Contains(err.Error(), "has no New") {
		t.Errorf("got %v", err)
	}
}
