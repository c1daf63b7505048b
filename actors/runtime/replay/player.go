// Package replay runs a journal through the real handlers on one goroutine:
// exactly, in the recorded order, or from its inputs alone.
package replay

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"time"

	"go.uber.org/zap"

	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/sim"
)

// Config describes a replay.
type Config struct {
	Journal *journal.Journal
	Roles   []kernel.Role

	// The rest is optional.

	Log *zap.Logger
	// Exit takes each message that is sent to an edge.
	Exit func(kernel.Envelope)
	// Watch sees each delivery, before its handler runs.
	Watch func(kernel.Envelope)
	// Handled sees what each handler has done.
	Handled func(sim.Handling)
	// AtRest is called after each step that leaves no actor anything to send.
	AtRest func()
	// Recorder is told of each step.
	Recorder kernel.Recorder
	// MayDiffer picks the messages whose contents are not checked, only their types and their order.
	MayDiffer func(recorded journal.Entry) bool
	// Stop, once it is closed, ends the replay with ErrStopped.
	Stop <-chan struct{}
	// InputsOnly feeds the recorded inputs to the actors and checks nothing. No
	// fault is repeated, and the actors come to rest after each input.
	InputsOnly bool
	// StandIns, with InputsOnly, answer for the edges whose recorded inputs were
	// answers to the actors, and would make no sense if those now send something else.
	StandIns map[kernel.Address]StandIn
}

// StandIn takes a message to its edge, and may answer through run.Input.
type StandIn func(out kernel.Envelope, run *sim.Sim) error

// ErrStopped is the error of a replay that was told to stop.
var ErrStopped = errors.New("the replay was interrupted")

// Player is a replay in progress.
type Player struct {
	config Config
	sim    *sim.Sim
	cursor *journal.Cursor
	next   journal.Entry
	err    error // of reading next, or of the step before it
	last   journal.Entry

	standInErr error
	crash      *kernel.Crashed
	panicked   *Panic
	skipped    int
}

// New returns a player before the first step.
func New(config Config) *Player {
	p := &Player{config: config, cursor: config.Journal.Cursor()}
	p.err = kernel.CheckRoles(config.Roles)
	if p.err != nil {
		p.sim = sim.New(sim.Config{})
		return p
	}
	p.sim = sim.New(sim.Config{
		Vocabulary: config.Journal.Vocabulary, Roles: config.Roles, Seed: config.Journal.Header.Seed,
		Log: config.Log, Exit: p.exit, Watch: config.Watch, Handled: p.handled, Recorder: config.Recorder,
	})
	p.next, p.err = p.cursor.Next()
	return p
}

func (p *Player) exit(out kernel.Envelope) {
	if m, ok := out.Message.(kernel.Crashed); ok && m.Fatal {
		p.crash = &m
	}
	if standIn := p.config.StandIns[out.To]; standIn != nil && p.config.InputsOnly {
		p.standInErr = cmp.Or(p.standInErr, standIn(out, p.sim))
	}
	if p.config.Exit != nil {
		p.config.Exit(out)
	}
}

func (p *Player) handled(h sim.Handling) {
	if crash, own := h.Panic(); own && p.panicked == nil {
		p.panicked = &Panic{p.sim.Steps(), crash}
	}
	if p.config.Handled != nil {
		p.config.Handled(h)
	}
}

// Panic is a handler's panic that was not injected.
type Panic struct {
	Step kernel.Step
	kernel.Crashed
}

// Panic returns the first that the replay has met, or nil. Its actor may have been replaced, and the run have gone on.
func (p *Player) Panic() *Panic { return p.panicked }

// Sim returns the actors as they stand, to be read.
func (p *Player) Sim() *sim.Sim { return p.sim }

// Last returns the last step that was played, which is zero at the start.
func (p *Player) Last() journal.Entry { return p.last }

// Actor returns the instance at a, or nil if there is none or it has crashed for good.
func (p *Player) Actor(a kernel.Address) kernel.Actor { return p.sim.Actor(a) }

// Err returns why the replay cannot go on, which may be a *Difference. It is
// nil at the journal's end.
func (p *Player) Err() error {
	if errors.Is(p.err, io.EOF) {
		return nil
	}
	return p.err
}

// Crash returns the fatal panic that the replay has met, or nil.
func (p *Player) Crash() *kernel.Crashed { return p.crash }

// Skipped counts the inputs that InputsOnly left out, because this build does
// not know them or has no actor for them.
func (p *Player) Skipped() int { return p.skipped }

// Detach ends the replay, and hands over its actors as they stand, for steps that the run did not have.
func (p *Player) Detach() *sim.Sim {
	if p.err == nil {
		p.err = fmt.Errorf("the replay was ended after step %d", p.last.Step)
	}
	return p.sim
}

// Run plays to the end.
func (p *Player) Run() error { return p.RunUntil(p.config.Journal.Steps) }

// RunUntil plays up to and including a step, or to the end if that comes first.
func (p *Player) RunUntil(step kernel.Step) error {
	for p.err == nil && p.last.Step < step {
		p.step()
	}
	return p.Err()
}

// Next returns the step that comes next, until that is played, or nil if the replay cannot go on.
func (p *Player) Next() *journal.Entry {
	if p.err != nil {
		return nil
	}
	return &p.next
}

// AdvanceTo plays every step up to a logical time.
func (p *Player) AdvanceTo(now time.Duration) error {
	for p.err == nil && p.next.Time <= now {
		p.step()
	}
	return p.Err()
}

func (p *Player) step() {
	select {
	case <-p.config.Stop:
		p.err = ErrStopped
		return
	default:
	}
	if p.config.InputsOnly {
		p.err = p.feed(p.next)
	} else {
		p.err = p.repeat(p.next)
	}
	if p.err != nil {
		return
	}
	p.last = p.next
	if p.config.AtRest != nil && len(p.sim.Ready()) == 0 {
		p.config.AtRest()
	}
	p.next, p.err = p.cursor.Next()
	if errors.Is(p.err, io.EOF) && p.config.Journal.Short == nil && !p.config.InputsOnly {
		p.checkNothingIsLeft()
	}
}

// feed gives the actors a recorded input, and runs them to rest.
func (p *Player) feed(e journal.Entry) error {
	if !e.IsInput() || p.config.StandIns[e.From] != nil {
		return nil
	}
	m, err := e.Input()
	if errors.Is(err, journal.ErrUnknownInput) || !p.sim.Has(e.To) {
		p.skipped++
		return nil
	}
	if err == nil {
		err = p.sim.Input(e.From, e.To, m)
	}
	if err == nil {
		err = p.sim.Settle()
	}
	if failure := cmp.Or(p.standInErr, err); failure != nil {
		return fmt.Errorf("%s, step %d: %w", p.config.Journal.Name, e.Step, failure)
	}
	return nil
}
