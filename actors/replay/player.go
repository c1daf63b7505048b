// Package replay runs a journal through the real handlers on one goroutine:
// exactly, in the recorded order, or from its inputs alone. It also makes a
// journal of a packet capture.
package replay

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"time"

	"go.uber.org/zap"

	"acdream/actors/journal"
	"acdream/actors/kernel"
	"acdream/actors/msg"
	"acdream/actors/report"
	"acdream/actors/sim"
)

// Config describes a replay.
type Config struct {
	Journal *journal.Journal
	Roles   []kernel.Role
	Log     *zap.Logger // optional
	// InputsOnly feeds the recorded inputs to the actors and checks nothing. A
	// renderer with no GL acknowledges in place of the recorded one, no fault is
	// repeated, and the actors come to rest after each input.
	InputsOnly bool
	// Exit, if set, takes each message that is sent to an edge.
	Exit func(kernel.Envelope)
	// Stop, once it is closed, ends the replay with ErrStopped.
	Stop <-chan struct{}
}

// ErrStopped is the error of a replay that was told to stop.
var ErrStopped = errors.New("the replay was interrupted")

// Player is a replay in progress.
type Player struct {
	config Config
	sim    *sim.Sim
	feeder *feeder // with InputsOnly
	cursor *journal.Cursor
	next   journal.Entry
	err    error // of reading next, or of the step before it
	last   journal.Entry

	quit     bool
	reported *report.Report
	crash    *msg.Crashed
	skipped  int
}

// New returns a player before the first step.
func New(config Config) *Player {
	p := &Player{config: config, cursor: config.Journal.Cursor()}
	run := sim.Config{Roles: config.Roles, Seed: config.Journal.Header.Seed, Log: config.Log, Exit: p.exit}
	if config.InputsOnly {
		p.feeder = newFeeder(run)
		p.sim = p.feeder.sim
	} else {
		p.sim = sim.New(run)
	}
	p.next, p.err = p.cursor.Next()
	return p
}

func (p *Player) exit(out kernel.Envelope) {
	switch m := out.Message.(type) {
	case msg.Reported:
		p.reported = m.Report
	case msg.Crashed:
		if m.Fatal {
			p.crash = &m
		}
	}
	if p.config.Exit != nil {
		p.config.Exit(out)
	}
}

// Last returns the last step that was played, which is zero at the start.
func (p *Player) Last() journal.Entry { return p.last }

// Err returns why the replay cannot go on, which may be a *Difference. It is
// nil at the journal's end.
func (p *Player) Err() error {
	if errors.Is(p.err, io.EOF) {
		return nil
	}
	return p.err
}

// Crash returns the fatal panic that the replay has met, or nil.
func (p *Player) Crash() *msg.Crashed { return p.crash }

// Skipped counts the inputs that InputsOnly left out, because this build does
// not know them or has no actor for them.
func (p *Player) Skipped() int { return p.skipped }

// Step plays the journal's next step, and reports whether there was one that worked.
func (p *Player) Step() bool {
	select {
	case <-p.config.Stop:
		p.err = cmp.Or(p.err, ErrStopped)
	default:
	}
	if p.err != nil {
		return false
	}
	if p.config.InputsOnly {
		p.err = p.feed(p.next)
	} else {
		p.err = p.repeat(p.next)
	}
	if p.err != nil {
		return false
	}
	p.last, p.quit = p.next, p.quit || p.next.IsInput() && p.next.Type == "Quit"
	if p.next, p.err = p.cursor.Next(); errors.Is(p.err, io.EOF) && p.config.Journal.Short == nil && !p.config.InputsOnly {
		p.checkNothingIsLeft()
	}
	return true
}

// RunUntil plays up to and including a step, or to the end if that comes first.
func (p *Player) RunUntil(step kernel.Step) error {
	for p.last.Step < step && p.Step() {
	}
	return p.Err()
}

// Run plays to the end.
func (p *Player) Run() error { return p.RunUntil(p.config.Journal.Steps) }

// AdvanceTo plays every step up to a logical time.
func (p *Player) AdvanceTo(now time.Duration) error {
	for p.next.Time <= now && p.Step() {
	}
	return p.Err()
}

func (p *Player) feed(e journal.Entry) error {
	if !e.IsInput() || e.From == msg.Render {
		return nil
	}
	m, err := e.Input()
	if errors.Is(err, journal.ErrUnknownInput) || !p.sim.Has(e.To) {
		p.skipped++
		return nil
	}
	if err == nil {
		err = p.feeder.feed(e.From, e.To, m)
	}
	if err != nil {
		return fmt.Errorf("%s, step %d: %w", p.config.Journal.Name, e.Step, err)
	}
	return nil
}
