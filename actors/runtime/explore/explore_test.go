package explore_test

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"acdream/actors/runtime/explore"
	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/replay"
)

const (
	user kernel.Address = iota + 1
	network
)

const (
	store = kernel.FirstActor + iota
	relay
)

const inOrder explore.Invariant = "in-order"

type number struct{ N int }

func (number) About() kernel.Subject { return kernel.Subject{} }

type handler func(kernel.Context, kernel.Message)

func (h handler) Handle(ctx kernel.Context, m kernel.Message) { h(ctx, m) }

func role(a kernel.Address, h handler) kernel.Role {
	return kernel.Role{Address: a, Restarts: 99, New: func() kernel.Actor { return h }}
}

func ignore(kernel.Context, kernel.Message) {}

func passTo(to kernel.Address) handler {
	return func(ctx kernel.Context, m kernel.Message) { ctx.Send(to, m) }
}

// counting gives the numbers from 1 to 20, each to the actor that route names. The store must get them in order.
func counting(route func(n int) kernel.Address, more func(*explore.Run, *explore.Hooks)) explore.Config {
	var inputs []explore.Input
	for n := 1; n <= 20; n++ {
		inputs = append(inputs, explore.Input{From: user, To: route(n), Message: number{n}})
	}
	start := func(run *explore.Run) explore.Hooks {
		last := 0
		hooks := explore.Hooks{Delivered: func(e kernel.Envelope) {
			if m, ok := e.Message.(number); ok && e.To == store {
				if m.N < last {
					run.Fail(inOrder, "%d comes after %d", m.N, last)
				}
				last = m.N
			}
		}}
		if more != nil {
			more(run, &hooks)
		}
		return hooks
	}
	return explore.Config{
		Vocabulary: kernel.Vocabulary{Inputs: map[string]kernel.Message{"Number": number{}}},
		Roles:      []kernel.Role{role(store, ignore), role(relay, passTo(store))},
		Scenario:   func(uint64) explore.Scenario { return explore.Scenario{Name: "counting", Inputs: inputs, Start: start} },
	}
}

func allByRelay(int) kernel.Address { return relay }

// oneByRelay lets the later numbers overtake the seventh.
func oneByRelay(n int) kernel.Address {
	if n == 7 {
		return relay
	}
	return store
}

func search(t *testing.T, configs ...explore.Config) explore.Result {
	t.Helper()
	result, err := explore.Search(t.Context(), 1, 200, configs...)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func onlyFailure(t *testing.T, config explore.Config, want explore.Invariant) explore.Failure {
	t.Helper()
	failures := search(t, config).Failures
	if len(failures) != 1 || failures[0].Invariant != want {
		t.Fatalf("want %s broken, got %+v", want, failures)
	}
	return failures[0]
}

func TestARightProgramPassesUnderManyOrders(t *testing.T) {
	r := search(t, counting(allByRelay, nil))
	if r.Failed > 0 || r.Schedules != 200 || r.Steps != 200*40 || r.DistinctOrders() < 20 {
		t.Errorf("%d of %d failed, in %d steps and %d orders", r.Failed, r.Schedules, r.Steps, r.DistinctOrders())
	}
}

func TestARaceIsShrunkAndItsJournalReplays(t *testing.T) {
	type header struct {
		journal.Header
		Own string
	}
	config := counting(oneByRelay, nil)
	config.Header = func(h journal.Header) journal.ProgramHeader { return header{h, "ours"} }
	f := onlyFailure(t, config, inOrder)
	if len(f.Inputs) != 2 || f.Inputs[0] != "number{N:7} to address-9" || !strings.HasPrefix(f.Detail, "at step 3, 7 comes after") {
		t.Errorf("%s: %q", f.Detail, f.Inputs)
	}
	j, err := journal.FromBytes("failure", f.Journal, config.Vocabulary)
	if err != nil {
		t.Fatal(err)
	}
	var own header
	var got []int
	player := replay.New(replay.Config{Journal: j, Roles: config.Roles, Watch: func(e kernel.Envelope) {
		if e.To == store {
			got = append(got, e.Message.(number).N)
		}
	}})
	if err := errors.Join(player.Run(), j.DecodeHeader(&own)); err != nil || len(got) != 2 || slices.IsSorted(got) || own.Own != "ours" {
		t.Errorf("the store got %v, and the header is %+v: %v", got, own, err)
	}
}

func TestAFixedInputOutlastsShrinking(t *testing.T) {
	config := counting(oneByRelay, nil)
	first := &config.Scenario(0).Inputs[0]
	first.Fixed, first.Text = true, "the first"
	if f := onlyFailure(t, config, inOrder); len(f.Inputs) != 3 || f.Inputs[0] != "the first" {
		t.Errorf("%q", f.Inputs)
	}
}

func TestTheResultDoesNotDependOnTheGoroutines(t *testing.T) {
	config := counting(oneByRelay, nil)
	one, three := search(t, config), search(t, config, config, config)
	slices.Sort(one.Orders)
	slices.Sort(three.Orders)
	if !reflect.DeepEqual(one, three) {
		t.Errorf("one goroutine gave %+v\nthree gave %+v", one, three)
	}
}

func TestAFailureKeepsOnlyTheFaultsThatItNeeds(t *testing.T) {
	slow, panics, swaps := explore.FaultKind{Name: "slow", OneIn: 4}, explore.FaultKind{Name: "panics", OneIn: 4}, explore.FaultKind{Name: "swaps", OneIn: 4}
	config := counting(allByRelay, func(run *explore.Run, hooks *explore.Hooks) {
		var inFlight []kernel.Message
		check := hooks.Delivered
		hooks.Delivered = func(e kernel.Envelope) {
			check(e)
			if e.To == network {
				inFlight = append(inFlight, e.Message)
			}
		}
		hooks.Inject = func(next kernel.Envelope) kernel.Fault {
			if run.DrawFault(slow) {
				run.Stall(next.To)
				return kernel.Fault{}
			}
			return kernel.Fault{Panic: run.DrawFault(panics)}
		}
		hooks.Edges = []explore.Edge{{Address: network, Ready: func() bool { return len(inFlight) > 0 }, Move: func() {
			if len(inFlight) > 1 && run.DrawFault(swaps) {
				inFlight[0], inFlight[1] = inFlight[1], inFlight[0]
			}
			run.Send(network, store, inFlight[0])
			inFlight = inFlight[1:]
		}}}
	})
	config.Roles[1], config.Faults = role(relay, passTo(network)), []explore.FaultKind{slow, panics, swaps}
	if f := onlyFailure(t, config, inOrder); !slices.Equal(f.Faults, []string{"swaps"}) || len(f.Inputs) != 2 {
		t.Errorf("it needs %q and %q", f.Faults, f.Inputs)
	}
}

func TestAPanicThatNoOneInjectedIsAFailure(t *testing.T) {
	config := counting(allByRelay, nil)
	config.Roles[0] = role(store, func(_ kernel.Context, m kernel.Message) {
		if m == (number{13}) {
			panic("unlucky")
		}
	})
	if f := onlyFailure(t, config, explore.NoPanic); len(f.Inputs) != 1 || !strings.HasSuffix(f.Detail, "on number: unlucky") {
		t.Errorf("%s: %q", f.Detail, f.Inputs)
	}
}

func TestAMistakeInTheConfigIsAnError(t *testing.T) {
	hooked := func(use func(*explore.Run)) explore.Config {
		return counting(allByRelay, func(run *explore.Run, hooks *explore.Hooks) { hooks.AtRest = func() { use(run) } })
	}
	runs := 0
	for want, config := range map[string]explore.Config{
		"no Scenario":             {},
		"FirstActor":              {Scenario: counting(allByRelay, nil).Scenario, Roles: []kernel.Role{role(user, ignore)}},
		"from an edge to an":      counting(func(int) kernel.Address { return relay + 1 }, nil),
		"not among Config.Faults": hooked(func(run *explore.Run) { run.DrawFault(explore.FaultKind{Name: "other"}) }),
		"once and not again": hooked(func(run *explore.Run) {
			runs++
			if runs == 1 {
				run.Fail(inOrder, "by chance")
			}
		}),
	} {
		if _, err := explore.Search(t.Context(), 1, 1, config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAnInterruptReturnsWhatIsDone(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	config := counting(allByRelay, nil)
	config.Progress = func(done int) {
		if done == 5 {
			interrupt()
		}
	}
	if r, err := explore.Search(ctx, 1, 1000, config); !errors.Is(err, context.Canceled) || r.Schedules != 5 {
		t.Errorf("%d schedules, %v", r.Schedules, err)
	}
}
