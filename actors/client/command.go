package client

import (
	"context"
	"time"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/view"
)

var settle = command.Settle{}

// Do has the world carry out a command, and waits until it ends. One that does not work gives a
// command.Failure. On logical time the world also settles after it, and after each tick of
// it that loads anything, so that the result does not depend on how fast the disk is.
func (c *Client) Do(ctx context.Context, asked command.Command) error {
	if _, isView := asked.(command.View); isView || !c.options.Logical {
		return c.do(ctx, asked)
	}
	c.clock.mu.Lock()
	defer c.clock.mu.Unlock()
	var err error
	if _, timed := asked.(command.Timed); timed {
		err = c.doInTicks(ctx, asked)
	} else {
		err = c.do(ctx, asked)
	}
	if err != nil || asked == settle {
		return err
	}
	return c.do(ctx, settle)
}

// Begin starts a command, and returns where its end will be told. It never blocks for long.
func (c *Client) Begin(asked command.Command) (<-chan view.Done, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lastID++
	if err := c.Send(msg.Command{ID: c.lastID, Command: asked}); err != nil {
		return nil, err
	}
	answer := make(chan view.Done, 1)
	c.waiting[c.lastID] = answer
	return answer, nil
}

func (c *Client) do(ctx context.Context, asked command.Command) error {
	answer, err := c.Begin(asked)
	if err != nil {
		return err
	}
	return c.end(ctx, answer)
}

func (c *Client) end(ctx context.Context, answer <-chan view.Done) error {
	done, err := await(ctx, c, answer)
	if err != nil {
		return err
	}
	return done.Err()
}

func (c *Client) doInTicks(ctx context.Context, asked command.Command) error {
	answer, err := c.Begin(asked)
	if err != nil {
		return err
	}
	// A tick of no length waits for World to take the command, which may end at once.
	for step := time.Duration(0); ; step = msg.TickLength {
		c.clock.now += step
		ticked, err := c.tick(ctx, c.clock.now)
		if err == nil && ticked.Busy {
			err = c.do(ctx, settle)
		}
		if err != nil {
			return err
		}
		if len(answer) > 0 {
			return c.end(ctx, answer)
		}
	}
}
