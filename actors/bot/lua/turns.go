package lua

import (
	"context"
	"errors"
	"sync"
	"time"

	"acdream/actors/bot"
	"acdream/actors/command"
	"acdream/actors/view"
)

var errNoMoreTurns = errors.New("the bot has no more turns")

// Turns runs a script only within calls of Next, for a caller that keeps the game's time itself.
type Turns struct {
	source Source
	seed   uint64
	began  bool
	// The script and the caller take turns, so they share these.
	view *view.View
	now  time.Duration
	err  error

	commands chan command.Command
	results  chan error
	// Stop ends the script. It may be called again, and by any goroutine once Next no longer is.
	Stop func()
}

// InTurns starts nothing yet.
func (s Source) InTurns(seed uint64) *Turns {
	results := make(chan error)
	return &Turns{source: s, seed: seed, commands: make(chan command.Command), results: results, Stop: sync.OnceFunc(func() { close(results) })}
}

// Next gives the script the end of its last command, and returns its next. That is nil if it has ended.
func (t *Turns) Next(v *view.View, now time.Duration, last command.Result) (command.Command, error) {
	t.view, t.now = v, now
	if t.began {
		t.results <- last.Err()
	} else {
		t.began = true
		go t.play()
	}
	if c, more := <-t.commands; more {
		return c, nil
	}
	return nil, t.err
}

func (t *Turns) play() {
	defer close(t.commands)
	t.err = t.source.Run(context.Background(), bot.On(turnsGame{t}), Quiet{}, t.seed)
}

type turnsGame struct{ *Turns }

func (g turnsGame) View() *view.View   { return g.view }
func (g turnsGame) Now() time.Duration { return g.now }

func (g turnsGame) Do(_ context.Context, c command.Command) error {
	g.commands <- c
	if result, more := <-g.results; more {
		return result
	}
	return errNoMoreTurns
}
