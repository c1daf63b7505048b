package client

import (
	"context"
	"errors"
	"time"

	"acdream/actors/command"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
)

// Pilot runs a player's bots and routes. Any goroutine may call it.
type Pilot interface {
	// Do carries out a command.Bot or a command.Route. With wait, it returns when what it starts has ended.
	Do(ctx context.Context, r *Run, c command.Command, wait bool) (words string, err error)
	Hear(event kernel.Message)
	// Takes reports whether a typed command, without its slash, is one that a bot has added.
	Takes(line string) bool
	// Yield stops the bots that move the player, and never waits.
	Yield()
	// Close stops them all.
	Close()
}

func (r *Run) fly(ctx context.Context, c command.Command, wait bool) (string, error) {
	if r.plan.Pilot == nil {
		return "", errors.New("this run has no bots")
	}
	return r.plan.Pilot.Do(ctx, r, c, wait)
}

// Tell passes on an event that is not World's.
func (r *Run) Tell(event view.Event) { r.plan.Client.Listen(event) }

// leaveInTime goes by the run's own clock, which may be a logical one.
func (r *Run) leaveInTime() {
	ticker := time.NewTicker(10 * time.Millisecond)
	defer ticker.Stop()
	for r.Client.Now() < r.plan.Duration {
		select {
		case <-ticker.C:
		case <-r.ctx.Done():
			return
		}
	}
	r.leave(ErrQuit)
}
