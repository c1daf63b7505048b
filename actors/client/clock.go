package client

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
)

// clock has at most one tick on its way to World, so a slow world gets fewer
// and longer ticks, and never a growing mailbox.
type clock struct {
	mu     sync.Mutex // held for the whole of a command on logical time
	now    time.Duration
	ticked chan msg.Ticked
	latest atomic.Int64 // the time of World's last tick
}

// Now returns how much time has passed in the run.
func (c *Client) Now() time.Duration { return time.Duration(c.clock.latest.Load()) }

func (c *Client) tick(ctx context.Context, now time.Duration) (msg.Ticked, error) {
	c.clock.latest.Store(int64(now))
	if err := c.host.Input(msg.Clock, msg.World, kernel.Tick{Now: now}); err != nil {
		return msg.Ticked{}, err
	}
	return await(ctx, c, c.clock.ticked)
}

func (c *Client) followWallClock() {
	start := time.Now()
	ticker := time.NewTicker(msg.TickLength)
	defer ticker.Stop()
	var worldDue time.Duration
	for worldFree := true; ; {
		select {
		case <-c.Done():
			return
		case <-c.clock.ticked:
			worldFree = true
		case <-ticker.C:
			// Rounding keeps a tick that wakes a little early from being lost.
			tick := kernel.Tick{Now: time.Since(start).Round(msg.TickLength)}
			var err error
			// The connection is kept alive even while World is busy.
			if c.socket.Load() != nil && c.host.Load(msg.Session).Depth < maxBacklog {
				err = c.host.Input(msg.Clock, msg.Session, tick)
			}
			if worldFree && tick.Now >= worldDue && err == nil {
				c.clock.latest.Store(int64(tick.Now))
				worldDue = tick.Now + time.Duration(1+c.options.SkipFrames)*msg.TickLength
				worldFree, err = false, c.host.Input(msg.Clock, msg.World, tick)
			}
			if err != nil {
				c.fail(err)
			}
		}
	}
}
