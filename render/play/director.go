package play

import (
	"context"
	"errors"
	"fmt"
	"image"
	"time"

	"go.uber.org/zap"

	"acdream/actors/client"
	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/report"
	"acdream/content/dat"
	"acdream/content/output"
)

// logOffPatience is somewhat more than ACE takes to let a character go.
const logOffPatience = 10 * time.Second

var errLoggedOff = errors.New("the server logged you off")

// direct plays, takes the last report, and logs off. The end of ctx is the
// player's wish to leave, and no error unless it cuts a headless script short.
func (r *run) direct(ctx context.Context) (*report.Report, error) {
	err := r.perform(ctx)
	mustFinish := r.Headless && r.Script != nil
	if wish, ok := errors.AsType[leaving](err); ok {
		r.next, err = Next(wish), nil
	} else if ctx.Err() != nil && errors.Is(err, context.Cause(ctx)) && !mustFinish {
		err = nil
	}
	patience, cancel := context.WithTimeout(context.Background(), logOffPatience)
	defer cancel()
	var last *report.Report
	if r.client.Err() == nil {
		var reportErr error
		last, reportErr = r.report(context.Background())
		err = errors.Join(err, reportErr)
	} else if err == nil { // it failed just as the run ended
		err = r.client.Err()
	}
	if state, _ := r.client.Session(); r.window != nil && state.Phase >= msg.InWorld {
		r.window.show(loggingOff())
	}
	return last, errors.Join(err, r.client.Disconnect(patience))
}

func (r *run) perform(ctx context.Context) error {
	if r.screens.Characters {
		return r.attend(ctx)
	}
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	if r.Account != nil {
		if err := r.logIn(ctx); err != nil {
			return err
		}
		watched := make(chan struct{})
		defer func() { end(nil); <-watched }()
		go func() {
			defer close(watched)
			_, err := r.client.AwaitSession(ctx, msg.AtCharacterList)
			if err == nil {
				err = errLoggedOff
			}
			end(err)
		}()
	}
	for _, c := range r.Opening {
		if err := r.do(ctx, c); err != nil {
			return err
		}
	}
	for _, line := range r.Script {
		if line.Command == (command.Quit{}) {
			return nil
		}
		if err := r.do(ctx, line.Command); err != nil {
			if errors.As(err, new(client.SessionError)) {
				return err
			}
			return fmt.Errorf("line %d: %s: %w", line.Number, line.Verb(), err)
		}
	}
	if r.Script != nil || r.Client.Logical {
		return nil
	}
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-r.client.Done():
		return r.client.Err()
	}
}

func (r *run) connect(ctx context.Context, account client.Account) error {
	r.Client.Log.Info("logging in", zap.Stringer("server", account.Server), zap.String("account", account.Name))
	return r.client.Connect(ctx, account)
}

func (r *run) logIn(ctx context.Context) error {
	if err := r.connect(ctx, *r.Account); err != nil {
		return err
	}
	_, err := r.client.AwaitSession(ctx, msg.InWorld)
	return err
}

func (r *run) do(ctx context.Context, c command.Command) error {
	switch c := c.(type) {
	case command.Mark:
		return r.client.Send(msg.Mark(c))
	case command.Report:
		state, err := r.report(ctx)
		if err != nil {
			return err
		}
		return output.Report.Write(dat.TidyPath(c.Text), state.Encode)
	case command.Shot:
		return r.shoot(ctx, c)
	}
	return r.client.Do(ctx, c)
}

func (r *run) shoot(ctx context.Context, shot command.Shot) error {
	if err := r.client.Do(ctx, shot); err != nil {
		return err
	}
	size := r.Size
	if !r.Headless {
		size = image.Point{}
	}
	picture, err := r.loop.Shot(size)
	if err != nil {
		return err
	}
	return output.PNG.WritePicture(dat.TidyPath(shot.Text), picture)
}

func (r *run) report(ctx context.Context) (*report.Report, error) {
	var timing report.Timing
	if r.loop != nil {
		r.loop.Frames.Fill(&timing)
	}
	return r.client.Report(ctx, timing)
}
