package watch

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"sync/atomic"

	"acdream/actors/client"
	"acdream/actors/flood/runner"
	"acdream/actors/msg"
	"acdream/actors/runtime/host"
	"acdream/render/input"
	"acdream/render/loop"
)

var errClosed = fmt.Errorf("the window was closed before the flood had ended: %w", context.Canceled)

// Flood runs a flood, and shows what its observer sees. It must be called on the main thread.
func Flood(ctx context.Context, options runner.Options, size image.Point) (summary *runner.Summary, err error) {
	screen, err := loop.OpenWindow("acdream flood", size, options.Client.Log)
	if err != nil {
		return nil, err
	}
	defer screen.Close()
	var observer atomic.Pointer[client.Client]
	options.Client.Render, options.Started = screen.Feed.Take, observer.Store
	ctx, leave := context.WithCancelCause(ctx)
	defer leave(nil)
	hooks := loop.Hooks{
		Applied: func(m msg.Applied) error {
			if err := observer.Load().Applied(m); !errors.Is(err, host.ErrStopped) {
				return err
			}
			return nil
		},
		Frame: func(events []input.Event) error {
			if slices.ContainsFunc(events, func(e input.Event) bool { return e.Kind == input.Close }) {
				leave(errClosed)
			}
			return nil
		},
	}
	err = screen.RunBeside(ctx, hooks, func(ctx context.Context) (err error) {
		summary, err = runner.Run(ctx, options)
		return err
	})
	if summary != nil {
		screen.Frames.Fill(&summary.Timing)
	}
	return summary, err
}
