package explore

import (
	"cmp"
	"fmt"
	"math/rand/v2"

	"acdream/actors/runtime/replay"

	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/sim"
)

// Hooks is how a program takes part in one run. Each is optional.
type Hooks struct {
	// Delivered sees every step: each message as an actor is about to handle it, or as it reaches an edge.
	Delivered func(kernel.Envelope)
	// Handled sees what each handler has done.
	Handled func(sim.Handling)
	// AtRest is called whenever nothing is on its way, and so at the end of the run too.
	AtRest func()
	// Inject says what goes wrong as an actor handles a message. If it calls
	// Run.Stall for that actor, the message waits.
	Inject func(next kernel.Envelope) kernel.Fault
	// Edges are parts of the outside world that answer the actors, such as a network.
	Edges []Edge
	// Driver, if set, gives the inputs in place of the usual one, which gives
	// each at any moment after the one before it.
	Driver Driver

	// Followed is called after the last step of Scenario.Follow, and told whether the actors are at rest.
	Followed func(atRest bool)
	// Resume may give the state at a step of Scenario.Follow, which spares the steps up to it.
	// The hooks must then take up their own state as of that step.
	Resume func() (state replay.State, ok bool)
}

// Edge is a part of the outside world that is scheduled as an actor is.
type Edge struct {
	Address kernel.Address
	Ready   func() bool // reports whether it has something to do
	Move    func()      // does one such thing, as a rule through Run.Send
}

// Driver gives a scenario's inputs, and lets time pass between them.
type Driver interface {
	// Ready reports whether it may move although others can. It always moves when they cannot.
	Ready() bool
	// Move makes one move, and reports whether the run goes on.
	Move() bool
}

// Run is one schedule in progress.
type Run struct {
	trial
	hooks    Hooks
	sim      *sim.Sim
	recorder kernel.Recorder // optional
	random   *rand.Rand
	schedule
	faults injector
	given  int // inputs

	twin      twin
	following bool

	order  uint64 // a hash of who has sent to whom
	broken Invariant
	detail string
	err    error // of the exploring, as opposed to the explored
}

// trial is all that decides a run.
type trial struct {
	config    *Config
	scenario  Scenario
	seed      uint64 // of the actors
	orderSeed uint64 // of the schedule, and of when faults happen
	kept      []int  // the scenario's inputs that shrinking has left
	odds      []int  // by kind of fault; zero is never
}

func (c *Config) trial(seed uint64) trial {
	t := trial{config: c, scenario: c.Scenario(seed), seed: seed, orderSeed: seed, odds: chooseFaults(c.Faults, seed)}
	if j := t.scenario.Follow.Journal; j != nil {
		t.seed = j.Header.Seed
	}
	t.kept = make([]int, len(t.scenario.Inputs))
	for i := range t.kept {
		t.kept[i] = i
	}
	return t
}

// play runs the trial to its end, or to the first broken invariant. recorder may be nil.
func (t trial) play(recorder kernel.Recorder) *Run {
	r := &Run{trial: t, recorder: recorder, random: stream(t.orderSeed, orderStream), twin: newTwin(t.config, t.orderSeed)}
	r.faults = injector{random: stream(t.orderSeed, faultStream), counts: make([]int, len(t.odds))}
	r.schedule = newSchedule(r.random, t.config, len(t.kept))
	var player *replay.Player
	if f := t.scenario.Follow; f.Journal != nil {
		player = replay.New(replay.Config{
			Journal: f.Journal, Roles: t.config.Roles, MayDiffer: f.MayDiffer, Recorder: observer{r}, Handled: r.handled, AtRest: r.atRest,
		})
		r.sim, r.following = player.Sim(), true
	} else {
		r.sim = sim.New(sim.Config{Vocabulary: t.config.Vocabulary, Roles: t.config.Roles, Seed: t.seed, Recorder: observer{r}, Handled: r.handled})
	}
	if t.scenario.Start != nil {
		r.hooks = t.scenario.Start(r)
	}
	if r.hooks.Driver == nil {
		r.hooks.Driver = plainDriver{r}
	}
	if player != nil {
		r.follow(player)
	}
	for more := true; more && !r.over(); {
		r.restoreTwin()
		more = !r.over() && r.move()
	}
	return r
}

func (r *Run) atRest() {
	if r.hooks.AtRest != nil {
		r.hooks.AtRest()
	}
}

func (r *Run) handled(h sim.Handling) {
	if crash, own := h.Panic(); own {
		r.Fail(NoPanic, "%s has panicked on %s: %s", r.config.Vocabulary.NameOf(crash.Who), kernel.Name(crash.Lost), crash.Reason)
	}
	r.checkTwin(h)
	if r.hooks.Handled != nil {
		r.hooks.Handled(h)
	}
}

func (r *Run) over() bool { return r.err != nil || r.broken != "" }

// Fail ends the run, because an invariant is broken. Only the first call counts.
func (r *Run) Fail(invariant Invariant, format string, args ...any) {
	if r.broken == "" {
		r.broken, r.detail = invariant, fmt.Sprintf("at step %d, ", r.Steps())+fmt.Sprintf(format, args...)
	}
}

// Abort ends the whole search with err, unless that is nil. It is for a fault in the hooks themselves.
func (r *Run) Abort(err error) { r.err = cmp.Or(r.err, err) }

// Actor returns the instance at a, for the hooks to read. It is nil if the actor has crashed for good.
func (r *Run) Actor(a kernel.Address) kernel.Actor { return r.sim.Actor(a) }

// Steps returns the number of the last step.
func (r *Run) Steps() kernel.Step { return r.sim.Steps() }

// Rand returns the run's seeded randomness, which is the only kind that hooks may use.
func (r *Run) Rand() *rand.Rand { return r.random }

// Send puts a message from an edge into an actor's mailbox.
func (r *Run) Send(from, to kernel.Address, m kernel.Message) { r.Abort(r.sim.Input(from, to, m)) }

// NextInput returns the index, in Scenario.Inputs, of the input that Give would give.
// Shrinking leaves some out.
func (r *Run) NextInput() (index int, ok bool) {
	if r.given == len(r.kept) {
		return 0, false
	}
	return r.kept[r.given], true
}

// Give gives the next input, if there is one. Only a Driver calls it.
func (r *Run) Give() {
	index, ok := r.NextInput()
	if !ok {
		return
	}
	r.given++
	if in := r.scenario.Inputs[index]; in.Message != nil {
		r.Send(in.From, in.To, in.Message)
	}
}

// plainDriver ends the run when all inputs are given and nothing is on its way.
type plainDriver struct{ run *Run }

func (d plainDriver) Ready() bool {
	_, left := d.run.NextInput()
	return left
}

func (d plainDriver) Move() bool {
	if !d.Ready() {
		return !d.run.AtRest()
	}
	d.run.Give()
	return true
}

// observer is the kernel.Recorder through which a run sees its own steps.
type observer struct{ *Run }

func (o observer) Delivered(in kernel.Envelope) kernel.Step {
	const fnvPrime = 0x100000001b3
	o.order = (o.order ^ uint64(in.From)<<32 ^ uint64(in.To)) * fnvPrime
	o.order ^= o.order >> 29
	if o.recorder != nil {
		o.recorder.Delivered(in)
	}
	if o.hooks.Delivered != nil {
		o.hooks.Delivered(in)
	}
	return o.Steps()
}

func (o observer) Faulted(step kernel.Step, fault kernel.Fault) {
	if o.recorder != nil {
		o.recorder.Faulted(step, fault)
	}
}

func (o observer) Timed(step kernel.Step, timing kernel.Timing) {
	if timer, ok := o.recorder.(kernel.Timer); ok {
		timer.Timed(step, timing)
	}
}
