package client

import (
	"context"
	"errors"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/report"
	"acdream/actors/runtime/kernel"
	"acdream/actors/script"
	"acdream/actors/view"
	"acdream/content/place"
	"acdream/tests/worlds"
)

// blank is a Display of empty pictures.
type blank struct{}

func (blank) Shot() (*image.NRGBA, error)       { return image.NewNRGBA(image.Rect(0, 0, 2, 2)), nil }
func (blank) Screenshot() (*image.NRGBA, error) { return image.NewNRGBA(image.Rect(0, 0, 3, 3)), nil }
func (blank) FillTiming(t *report.Timing)       { t.Frames = 7 }

func TestRuns(t *testing.T) {
	content := worlds.Conformance(t)
	plan := func(t *testing.T, lines ...string) Plan {
		home := t.TempDir()
		t.Chdir(home)
		t.Setenv("HOME", home)
		t.Setenv("USERPROFILE", home)
		parsed, err := script.Parse(strings.NewReader(strings.Join(lines, "\n")))
		if err != nil {
			t.Fatal(err)
		}
		return Plan{
			Client:  Options{Content: content, Workers: 1, View: msg.Configure{FOV: 60}},
			Opening: []command.Command{command.Teleport{Place: place.In(0xA9B4)}}, Script: parsed, Display: blank{},
		}
	}
	start := func(t *testing.T, p Plan) *Run {
		run, err := StartRun(t.Context(), p)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() {
			if err := run.Close(); err != nil {
				t.Error(err)
			}
		})
		return run
	}

	t.Run("a script saves files until it quits", func(t *testing.T) {
		last, err := Play(t.Context(), plan(t, "mark here", "shot a.png", "report a.json", "quit", "report b.json"))
		if err != nil || last.Timing.Frames != 7 {
			t.Fatalf("%+v, %v", last, err)
		}
		if files, _ := filepath.Glob("*"); strings.Join(files, " ") != "a.json a.png" {
			t.Errorf("it saved %v", files)
		}
	})

	t.Run("a failure names its line, and comes with a report", func(t *testing.T) {
		p := plan(t, "settle", "shot a.png")
		p.Display = nil
		if last, err := Play(t.Context(), p); last == nil || !errors.Is(err, errNoDisplay) || !strings.HasPrefix(err.Error(), "line 2: shot: ") {
			t.Errorf("%v, %v", last, err)
		}
	})

	t.Run("an interruption fails only a script that nobody watches", func(t *testing.T) {
		for _, inWindow := range []bool{false, true} {
			ctx, interrupt := context.WithCancel(t.Context())
			interrupt()
			p := plan(t, "wait 10m")
			p.InWindow = inWindow
			if last, err := Play(ctx, p); last == nil || errors.Is(err, context.Canceled) == inWindow {
				t.Errorf("in a window: %v; %v", inWindow, err)
			}
		}
	})

	t.Run("no command of the client's reaches World but for its picture", func(t *testing.T) {
		p, pilot := plan(t), &notingPilot{}
		p.Pilot = pilot
		p.Client.Inject = func(in kernel.Envelope) kernel.Fault {
			if m, ok := in.Message.(msg.Command); ok && command.PerformerOf(m.Command) == command.Client && m.Command.Verb() != "shot" {
				t.Errorf("Do has no case for %s", m.Command.Verb())
			}
			return kernel.Fault{}
		}
		run := start(t, p)
		if err := run.Follow(); err != nil {
			t.Fatal(err)
		}
		for row := range command.All() {
			if row.By != command.Client {
				continue
			}
			c, err := command.Parse(row.Example)
			if err != nil { // it cannot be typed
				c = row.Command
			}
			if _, err := run.Do(t.Context(), c); err != nil && !isLeaving(err) {
				t.Errorf("%s: %v", row.Verb(), err)
			}
		}
		if got := strings.Join(pilot.verbs, " "); got != "bot route" {
			t.Errorf("the pilot was given %q", got)
		}
	})

	t.Run("a player hears how each command went", func(t *testing.T) {
		p, told := plan(t), make(chan string, 1)
		p.Client.Listen = func(m kernel.Message) {
			if done, ok := m.(view.Done); ok && WasGiven(done.ID) {
				told <- done.Code.String()
			}
		}
		run := start(t, p)
		if err := errors.Join(run.Follow(), os.Mkdir("Pictures", 0o755), os.Mkdir("folder.json", 0o755)); err != nil {
			t.Fatal(err)
		}
		for c, want := range map[command.Command]string{
			command.Mark{}:                                         "not recorded",
			command.Report{Text: "a.json"}:                         `saved as "a.json"`,
			command.Report{Text: "folder.json"}:                    "nothing was saved",
			command.Screenshot{}:                                   filepath.Join("Pictures", "acdream-"),
			command.Select{Target: command.Target{Name: "Nobody"}}: "not-found",
		} {
			if err := run.Give(c, func(words string, _ error) { told <- words }); err != nil {
				t.Fatal(err)
			}
			if got := <-told; !strings.Contains(got, want) {
				t.Errorf("%#v: %q, want %q", c, got, want)
			}
		}
		if err := run.Give(command.ChangeWorld{}, nil); err != nil || !errors.Is(context.Cause(run.Context()), ErrChangeWorld) {
			t.Errorf("the run goes on: %v", err)
		}
	})
}

// notingPilot notes the verbs that it is given. The real one imports this package.
type notingPilot struct{ verbs []string }

func (p *notingPilot) Do(_ context.Context, _ *Run, c command.Command, _ bool) (string, error) {
	p.verbs = append(p.verbs, string(c.Verb()))
	return "", nil
}
func (*notingPilot) Hear(kernel.Message) {}
func (*notingPilot) Takes(string) bool   { return false }
func (*notingPilot) Yield()              {}
func (*notingPilot) Close()              {}
