package pilot

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"acdream/actors/bot"
	"acdream/actors/command"
	"acdream/content/dat"
	"acdream/content/output"
	"acdream/content/place"
	"acdream/content/route"
	"acdream/content/rules"
)

// stopGap is how far apart the stops of a recorded route are, in metres.
const stopGap = 8

func routeJob(c command.Route) (job, error) {
	path := dat.TidyPath(c.Text)
	if c.Do == command.RecordRoute {
		return job{run: func(ctx context.Context, f *flight) error { return record(ctx, f, path) }}, output.Route.Check(path)
	}
	file, err := os.Open(path)
	if err != nil {
		return job{}, err
	}
	r, err := route.Read(file)
	if err := errors.Join(err, file.Close()); err != nil {
		return job{}, fmt.Errorf("%s: %w", path, err)
	}
	return job{run: func(ctx context.Context, f *flight) error { return walk(ctx, f, r) }}, nil
}

// record only watches, and saves when it is stopped.
func record(ctx context.Context, f *flight, path string) error {
	var way []place.Position
	note := func(gap float32) {
		if v := f.View(); v != nil && !v.Player.InPortalSpace {
			at := v.Player.Position
			if len(way) == 0 || way[len(way)-1].In(at.Cell.Landblock()).Origin.Sub(at.Origin).Len() >= gap {
				way = append(way, at)
			}
		}
	}
	ticker := time.NewTicker(time.Second / 10)
	defer ticker.Stop()
	for ctx.Err() == nil {
		note(stopGap)
		select {
		case <-ticker.C:
		case <-ctx.Done():
		}
	}
	note(1)
	return output.Route.Write(path, func(to io.Writer) error { return route.Write(to, way) })
}

func walk(ctx context.Context, f *flight, r route.Route) error {
	for {
		if r.Kind == route.Follow {
			if err := f.bot.Do(ctx, "goto "+r.Leader); err != nil && !errors.As(err, new(bot.Failure)) {
				return err
			}
		}
		for i, stop := range r.Stops {
			if err := visit(ctx, f, stop); err != nil {
				return fmt.Errorf("stop %d: %w", i+1, err)
			}
		}
		if r.Kind == route.Once {
			return nil
		}
		if r.Kind == route.Linear {
			slices.Reverse(r.Stops)
		}
		if err := f.bot.Do(ctx, "wait 300ms"); err != nil {
			return err
		}
	}
}

func visit(ctx context.Context, f *flight, stop route.Stop) error {
	switch stop.Action {
	case route.Recall:
		if err := f.Do(ctx, command.Cast{Spell: command.Spell{ID: rules.SpellID(stop.Number)}}); err != nil {
			return err
		}
		return f.bot.Do(ctx, "wait 3s", "settle")
	case route.Pause:
		return f.Do(ctx, command.Wait{Duration: time.Duration(max(0, stop.Number)) * time.Millisecond})
	case route.Chat: // as a stranger's script may, and no more
		c, err := command.ParseChat(stop.Text, true)
		if err != nil {
			return err
		} else if command.PerformerOf(c) != command.World {
			return fmt.Errorf("a route may not give the command %q", c.Verb())
		}
		return f.Do(ctx, c)
	case route.Vendor, route.Portal, route.Talk:
		return f.bot.Do(ctx, "goto "+stop.Text, "use "+stop.Text, "wait 1s", "settle")
	case route.Jump:
		return f.bot.Do(ctx, fmt.Sprintf("face %.1f", stop.Number), "move forward 100ms", fmt.Sprintf("jump %.2f", stop.Power), "wait 1500ms")
	default:
		return f.Do(ctx, command.Goto{Place: &stop.Place})
	}
}
