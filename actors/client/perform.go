package client

import (
	"context"
	"errors"
	"image"
	"os"
	"path/filepath"
	"strings"
	"time"

	"acdream/actors/view"
	"acdream/content/text"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/report"
	"acdream/content/dat"
	"acdream/content/output"
)

// The commands that end a run give these. Finish takes neither for a failure.
var (
	ErrQuit        = errors.New("the player has quit")
	ErrChangeWorld = errors.New("the player wants another world")
)

func isLeaving(err error) bool { return errors.Is(err, ErrQuit) || errors.Is(err, ErrChangeWorld) }

var errNoDisplay = errors.New("this run draws nothing, so it has no picture to save")

// Display is what a run needs of whatever draws it. Any goroutine may call it.
type Display interface {
	// Shot returns a picture of the world alone.
	Shot() (*image.NRGBA, error)
	// Screenshot returns all that the player sees.
	Screenshot() (*image.NRGBA, error)
	// FillTiming adds the times of the frames so far.
	FillTiming(*report.Timing)
}

// Do carries out a command and waits until it ends. Every command whose performer is
// command.Client is carried out here, be it from a script, a key or the chat.
// words is what a player would want to be told of it, if anything.
func (r *Run) Do(ctx context.Context, c command.Command) (words string, err error) {
	switch c := c.(type) {
	case command.Quit:
		return "", ErrQuit
	case command.ChangeWorld:
		return "", ErrChangeWorld
	case command.LogOff:
		return "", r.Client.ToSession(msg.LogOff{})
	case command.Bot:
		return r.fly(ctx, c, false)
	case command.Route:
		return r.fly(ctx, c, true)
	case command.Mark:
		words = "this moment is marked in the journal"
		if r.plan.Client.Recorder == nil {
			words = "this run is not recorded, so there is nothing to mark"
		}
		return words, r.Client.Send(msg.Mark(c))
	case command.Report:
		return saved(c.Text, r.saveReport(ctx, c))
	case command.Shot:
		return saved(c.Text, r.saveShot(ctx, c))
	case command.Screenshot:
		return saved(r.saveScreenshot())
	}
	return "", r.Client.Do(ctx, c)
}

// givenIDs keeps the ids of the commands that Give sends apart from those of Do.
const givenIDs command.ID = 1 << 32

// WasGiven reports whether a view.Done with this id ends a command that came through Give.
func WasGiven(id command.ID) bool { return id > givenIDs }

// Give is Do for a player's keys and chat: it never waits. World's commands end in a
// view.Done. Of the others tell hears what there is to say, perhaps later and on another
// goroutine. The error is the client's failure, never the command's.
func (r *Run) Give(c command.Command, tell func(words string, err error)) error {
	switch c := c.(type) {
	case command.Say:
		if line, typed := strings.CutPrefix(c.Text, "@"); typed && r.plan.Pilot != nil && r.plan.Pilot.Takes(line) {
			return nil
		}
	case command.Bot, command.Route:
		r.saving.Go(func() {
			if words, err := r.fly(r.ctx, c, false); err != nil {
				r.Tell(view.Heard{Text: text.Plain(err.Error())})
			} else if words != "" {
				r.Tell(view.Heard{Text: text.Plain(words) + "."})
			}
		})
		return nil
	}
	if command.PerformerOf(c) != command.Client {
		return r.Client.Send(msg.Command{ID: givenIDs + command.ID(r.lastGiven.Add(1)), Command: c})
	}
	if _, named := c.(command.Saver); named || c == (command.Screenshot{}) {
		r.saving.Go(func() { tell(r.Do(r.ctx, c)) })
		return nil
	}
	words, err := r.Do(r.ctx, c)
	if isLeaving(err) {
		r.leave(err)
		return nil
	}
	if words != "" {
		tell(words, nil)
	}
	return err
}

func saved(name string, err error) (string, error) {
	if err != nil {
		return "nothing was saved", err
	}
	return `saved as "` + name + `"`, nil
}

func (r *Run) report(ctx context.Context) (*report.Report, error) {
	var timing report.Timing
	if r.plan.Display != nil {
		r.plan.Display.FillTiming(&timing)
	}
	return r.Client.Report(ctx, timing)
}

func (r *Run) saveReport(ctx context.Context, c command.Report) error {
	state, err := r.report(ctx)
	if err != nil {
		return err
	}
	return output.Report.Write(dat.TidyPath(c.Text), state.Encode)
}

func (r *Run) saveShot(ctx context.Context, c command.Shot) error {
	if r.plan.Display == nil {
		return errNoDisplay
	}
	if err := r.Client.Do(ctx, c); err != nil {
		return err
	}
	picture, err := r.plan.Display.Shot()
	if err != nil {
		return err
	}
	return output.PNG.WritePicture(dat.TidyPath(c.Text), picture)
}

// saveScreenshot saves in the player's Pictures folder if there is one, and else in the home folder.
func (r *Run) saveScreenshot() (path string, err error) {
	if r.plan.Display == nil {
		return "", errNoDisplay
	}
	picture, err := r.plan.Display.Screenshot()
	if err != nil {
		return "", err
	}
	dir, err := os.UserHomeDir()
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(filepath.Join(dir, "Pictures")); err == nil && info.IsDir() {
		dir = filepath.Join(dir, "Pictures")
	}
	path = filepath.Join(dir, time.Now().Format("acdream-20060102-150405.000.png"))
	return path, output.Screenshot.WritePicture(path, picture)
}
