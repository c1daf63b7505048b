package client

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"acdream/content/patch"
	"acdream/content/sound"

	"go.uber.org/zap"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/report"
	"acdream/actors/runtime/kernel"
	"acdream/actors/script"
	"acdream/actors/view"
)

// logOffPatience is somewhat more than ACE takes to let a character go.
const logOffPatience = 10 * time.Second

var errLoggedOff = errors.New("the server logged you off")

// Plan describes a run.
type Plan struct {
	// Client's Logical is set by the run: one that is offline and in no window has no wall clock.
	Client Options
	// Account is whom to play as. With none, the run is offline.
	Account *Account
	// Opening is carried out first: offline, it must put the player somewhere.
	Opening []command.Command
	// Script, unless it is nil, ends the run when it ends.
	Script []script.Line
	// Display takes the run's pictures. With none, a command that saves one fails.
	Display Display
	// InWindow says that a player watches, who may leave before the script ends.
	InWindow bool
	// Pilot, if set, runs bots. Bot is one to start after the Opening: with no Script and no window, the run ends with it.
	Pilot Pilot
	Bot   string
	// Duration, unless zero, ends the run after that much of its time.
	Duration time.Duration
	// Tape, if set, gets the run's sounds when it is closed.
	Tape *sound.Tape
}

// TakesPictures reports whether the Opening or the Script needs a Display.
func (p Plan) TakesPictures() bool {
	isShot := func(c command.Command) bool { return c.Verb() == command.Shot{}.Verb() }
	return slices.ContainsFunc(p.Opening, isShot) || slices.ContainsFunc(p.Script, func(l script.Line) bool { return isShot(l.Command) })
}

// Run is a client that carries out a Plan, and the commands that a player gives
// meanwhile. Its steps are StartRun, Follow, Finish and Close; Play takes all four.
type Run struct {
	Client *Client

	plan      Plan
	ctx       context.Context
	leave     context.CancelCauseFunc
	saving    sync.WaitGroup
	lastGiven atomic.Uint64
	sounds    []view.Sounded // for the Tape
}

// Play is a whole run. It lasts until the script ends, the server ends it or ctx ends.
// The report is of the world just before that, and may come with an error.
func Play(ctx context.Context, plan Plan) (*report.Report, error) {
	run, err := StartRun(ctx, plan)
	if err != nil {
		return nil, err
	}
	last, err := run.Finish(run.Follow())
	return last, errors.Join(err, run.Close())
}

// StartRun starts the client of a run. The end of ctx is the player's wish to leave.
func StartRun(ctx context.Context, plan Plan) (*Run, error) {
	if plan.Client.Log == nil {
		plan.Client.Log = zap.NewNop()
	}
	log, listen := plan.Client.Log, plan.Client.Listen
	plan.Client.Logical = !plan.InWindow && plan.Account == nil
	r := &Run{}
	plan.Client.Listen = func(m kernel.Message) {
		if sounded, ok := m.(view.Sounded); ok && plan.Tape != nil {
			r.sounds = append(r.sounds, sounded)
		}
		if heard, ok := m.(view.Heard); ok {
			log.Named("chat").Info(heard.Text)
		}
		if plan.Pilot != nil {
			plan.Pilot.Hear(m)
		}
		if listen != nil {
			listen(m)
		}
	}
	side := 2*plan.Client.View.Radius + 1
	log.Info("streaming", zap.Int("radius", plan.Client.View.Radius), zap.String("window", fmt.Sprintf("%dx%[1]d", side)),
		zap.Int("landblocks", side*side), zap.Int("far_radius", plan.Client.View.FarRadius))
	started, err := Start(plan.Client)
	if err != nil {
		return nil, err
	}
	r.Client, r.plan = started, plan
	r.ctx, r.leave = context.WithCancelCause(ctx)
	if plan.Duration > 0 {
		r.saving.Go(r.leaveInTime)
	}
	return r, nil
}

// Context ends when the player wishes to leave. Its cause may be ErrQuit or ErrChangeWorld.
func (r *Run) Context() context.Context { return r.ctx }

// Connect starts to log in, as Client.Connect does, and says so in the log.
func (r *Run) Connect(ctx context.Context, account Account) error {
	r.plan.Client.Log.Info("logging in", zap.Stringer("server", account.Server), zap.String("account", account.Name))
	return r.Client.Connect(ctx, account)
}

// Follow logs in, and carries out the Opening and the Script. With no Script, a run on
// the wall clock goes on until the player leaves. The result is for Finish.
func (r *Run) Follow() error {
	ctx, end := context.WithCancelCause(r.ctx)
	var watching sync.WaitGroup
	defer watching.Wait()
	defer end(nil)
	if r.plan.Account != nil {
		if err := r.enterWorld(ctx); err != nil {
			return err
		}
		watching.Go(func() { end(r.awaitLogOff(ctx)) })
	}
	for _, c := range r.plan.Opening {
		if _, err := r.Do(ctx, c); err != nil {
			return err
		}
	}
	if r.plan.Bot != "" {
		alone := r.plan.Script == nil && !r.plan.InWindow
		if _, err := r.fly(ctx, command.Bot{Do: command.StartBot, Text: r.plan.Bot}, alone); err != nil || alone {
			return err
		}
	}
	for _, line := range r.plan.Script {
		_, err := r.Do(ctx, line.Command)
		if errors.As(err, new(SessionError)) {
			return err
		} else if err != nil {
			return fmt.Errorf("line %d: %s: %w", line.Number, line.Verb(), err)
		}
	}
	if r.plan.Script != nil || r.plan.Client.Logical {
		return nil
	}
	_, err := await[struct{}](ctx, r.Client, nil)
	return err
}

func (r *Run) enterWorld(ctx context.Context) error {
	if err := r.Connect(ctx, *r.plan.Account); err != nil {
		return err
	}
	_, err := r.Client.AwaitSession(ctx, msg.InWorld)
	return err
}

// awaitLogOff returns why the character is no longer in the world.
func (r *Run) awaitLogOff(ctx context.Context) error {
	if _, err := r.Client.AwaitSession(ctx, msg.AtCharacterList); err != nil {
		return err
	}
	return errLoggedOff
}

// Finish takes the last report, and logs off. ending is why the run has ended. The player's
// wish to leave is no error, unless it cuts short a script that runs in no window.
func (r *Run) Finish(ending error) (last *report.Report, err error) {
	interrupted := r.ctx.Err() != nil && errors.Is(ending, context.Cause(r.ctx))
	mustFinish := r.plan.Script != nil && !r.plan.InWindow
	if !isLeaving(ending) && (!interrupted || mustFinish) {
		err = ending
	}
	if r.plan.Pilot != nil {
		r.plan.Pilot.Close()
	}
	patience, cancel := context.WithTimeout(context.Background(), logOffPatience)
	defer cancel()
	if r.Client.Err() == nil {
		var reportErr error
		last, reportErr = r.report(context.Background())
		err = errors.Join(err, reportErr)
	} else if err == nil { // it failed just as the run ended
		err = r.Client.Err()
	}
	return last, errors.Join(err, r.Client.Disconnect(patience))
}

// Close waits for the files that are being saved, and stops the client. No command may be given from then on.
func (r *Run) Close() error {
	r.leave(nil)
	r.saving.Wait()
	err := r.Client.Close()
	if r.plan.Tape != nil {
		r.fillTape()
	}
	return err
}

func (r *Run) fillTape() {
	var records *patch.View
	var bank *sound.Bank
	for _, s := range r.sounds {
		if records == nil || s.Patches != records.Patches {
			records = &patch.View{DATs: r.plan.Client.Content.DATs, Patches: s.Patches}
			bank = sound.NewBank(records, func(err error) { r.plan.Client.Log.Warn(err.Error()) })
		}
		if voice, sounds := bank.Voice(s.Cue); sounds {
			r.plan.Tape.Add(s.At, voice)
		}
	}
	r.plan.Tape.EndRun(r.Client.Now())
}
