package client

import (
	"context"
	"errors"
	"time"

	"acdream/actors/msg"
	"acdream/actors/script"
)

var settle = script.Command{Verb: script.Settle}

// Do has the world carry out a command, and waits until it ends. On logical time
// the world also settles after it, and after each tick of it that loads
// anything, so that the result does not depend on how fast the disk is.
func (c *Client) Do(ctx context.Context, command script.Command) error {
	if !c.options.Logical || command.Verb == script.View {
		return c.do(ctx, command)
	}
	c.clock.mu.Lock()
	defer c.clock.mu.Unlock()
	var err error
	if command.Verb == script.Move || command.Verb == script.Wait {
		err = c.doInTicks(ctx, command)
	} else {
		err = c.do(ctx, command)
	}
	if err != nil || command.Verb == script.Settle {
		return err
	}
	return c.do(ctx, settle)
}

// Begin starts a command, and returns where its end will be told. It never blocks for long.
func (c *Client) Begin(command script.Command) (<-chan msg.Done, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lastID++
	if err := c.Send(msg.Command{ID: c.lastID, Command: command}); err != nil {
		return nil, err
	}
	answer := make(chan msg.Done, 1)
	c.waiting[c.lastID] = answer
	return answer, nil
}

func (c *Client) do(ctx context.Context, command script.Command) error {
	answer, err := c.Begin(command)
	if err != nil {
		return err
	}
	return c.end(ctx, answer)
}

func (c *Client) end(ctx context.Context, answer <-chan msg.Done) error {
	done, err := await(ctx, c, answer)
	if err == nil && done.Error != "" {
		err = errors.New(done.Error)
	}
	return err
}

func (c *Client) doInTicks(ctx context.Context, command script.Command) error {
	answer, err := c.Begin(command)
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
