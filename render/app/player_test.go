package app

import (
	"context"
	"errors"
	"image"
	"io"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"acdream/render/audio"

	"go.uber.org/goleak"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"acdream/actors/client"
	"acdream/actors/msg"
	"acdream/actors/report"
	"acdream/actors/runtime/kernel"
	"acdream/render/feed"
	"acdream/render/input"
	"acdream/render/loop"
	"acdream/render/panels"
	"acdream/render/scene"
	"acdream/render/settings"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// fakeSurface is a window with no display and no GL. It lays out the real HUD.
type fakeSurface struct {
	events  chan input.Event
	fail    chan error
	stopped chan struct{}
	title   atomic.Value

	changes chan scene.Apply
	feed    *feed.Feed
	ledger  client.Headless
	resets  int
	vsync   bool
}

func (s *fakeSurface) RunBeside(ctx context.Context, hooks loop.Hooks, work func(context.Context) error) error {
	ctx, stopWork := context.WithCancelCause(ctx)
	ended := make(chan error, 1)
	go func() { ended <- work(ctx) }()
	var err error
	for err == nil && len(ended) == 0 {
		select {
		case err = <-s.fail:
		case e := <-s.events:
			err = s.frame(hooks, e)
		case <-time.After(5 * time.Millisecond):
			err = s.frame(hooks)
		}
	}
	close(s.stopped)
	stopWork(err)
	return errors.Join(err, <-ended)
}

func (s *fakeSurface) frame(hooks loop.Hooks, events ...input.Event) error {
	if err := hooks.Frame(events); err != nil {
		return err
	}
	for len(s.changes) > 0 {
		applied, err := s.ledger.Apply(msg.Apply{Change: <-s.changes})
		if err := errors.Join(err, hooks.Applied(applied)); err != nil {
			return err
		}
	}
	newest := s.feed.Newest()
	if newest == nil {
		newest = &feed.Frame{Frame: &scene.Frame{InPortalSpace: true}}
	}
	hooks.Overlay(newest, 1)
	return nil
}

func (s *fakeSurface) Reset() error {
	s.empty()
	s.resets++
	return nil
}

func (s *fakeSurface) empty() {
	changes := make(chan scene.Apply, 1<<14) // more than the streamer has credit for
	s.changes, s.feed, s.ledger = changes, feed.New(func(change scene.Apply) { changes <- change }), client.Headless{}
}

func (s *fakeSurface) View(world *feed.Frame, between float32) panels.Frame {
	return panels.Frame{Size: image.Pt(1280, 720), Density: 1, Scene: world.Frame, Game: world.View, Between: between}
}

func (s *fakeSurface) Attach() (func(kernel.Message), client.Display) { return s.feed.Take, nil }
func (s *fakeSurface) Stopped() <-chan struct{}                       { return s.stopped }
func (s *fakeSurface) SetTitle(title string)                          { s.title.Store(title) }
func (s *fakeSurface) SetVSync(on bool)                               { s.vsync = on }
func (*fakeSurface) Gauges() panels.Gauges                            { return panels.Gauges{} }
func (*fakeSurface) SetQuality(scene.Quality) error                   { return nil }
func (*fakeSurface) SetFullScreen(bool)                               {}
func (*fakeSurface) CaptureCursor(bool)                               {}
func (*fakeSurface) Speakers(io.Reader) (io.Closer, error)            { return nil, audio.ErrNoDevice }
func (*fakeSurface) SetClipboard(string)                              {}
func (*fakeSurface) Clipboard() string                                { return "" }

// player sits at a window of the test's own.
type player struct {
	*testing.T
	surface *fakeSurface
	lobby   *lobby
	logs    *observer.ObservedLogs
	ended   chan struct{}
	err     error
}

// privateHome gives the test an empty home folder, which is also the current one.
func privateHome(t *testing.T) string {
	home := t.TempDir()
	t.Chdir(home)
	for _, variable := range []string{"HOME", "USERPROFILE", "XDG_STATE_HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(variable, home)
	}
	return home
}

func start(t *testing.T, options Options) *player {
	core, logs := observer.New(zap.DebugLevel)
	options.Plan.Client = client.Options{Log: zap.New(core), Workers: 1, View: msg.Configure{FOV: 50}}
	options.Settings = settings.Open("settings.toml")
	p := &player{T: t, logs: logs, ended: make(chan struct{})}
	p.surface = &fakeSurface{events: make(chan input.Event), fail: make(chan error, 1), stopped: make(chan struct{})}
	p.surface.empty()
	p.lobby = newLobby(p.surface, options)
	go func() {
		defer close(p.ended)
		p.err = p.lobby.serve(t.Context())
	}()
	t.Cleanup(func() { <-p.ended })
	return p
}

func (p *player) until(what string, done func() bool) {
	p.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.Fatalf("gave up waiting for %s, at %q; the log: %v", what, p.surface.title.Load(), p.logs.All())
		}
	}
}

func (p *player) sees(screen string) {
	p.Helper()
	p.until(screen, func() bool { return p.surface.title.Load() == title+": "+screen })
}

func (p *player) seesTheWorld() {
	p.Helper()
	p.until("the world", func() (in bool) {
		p.lobby.window.call(func(f *frontEnd) { in = f.inWorld && f.run != nil })
		shown := p.surface.title.Load()
		return in && (shown == title || shown == "Alice - "+title)
	})
}

func (p *player) reads(words string) {
	p.Helper()
	p.until(words, func() bool { return p.logs.FilterMessageSnippet(words).Len() > 0 })
}

func (p *player) send(events ...input.Event) {
	for _, e := range events {
		select {
		case p.surface.events <- e:
		case <-p.surface.stopped:
		}
	}
}

func (p *player) press(key input.Key) {
	p.send(input.Event{Kind: input.KeyDown, Key: key}, input.Event{Kind: input.KeyUp, Key: key})
}

func (p *player) typeLine(text string) {
	for _, r := range text {
		p.send(input.Event{Kind: input.Text, Rune: r})
	}
	p.press(input.KeyEnter)
}

func (p *player) chat(words ...string) {
	p.press(input.KeyEnter)
	p.typeLine(strings.Join(words, " "))
}

func (p *player) click(label string) {
	p.Helper()
	var at image.Point
	p.until(label, func() (found bool) {
		p.lobby.window.call(func(f *frontEnd) { at, found = f.hud.Locate(label) })
		return found
	})
	for _, kind := range []input.Kind{input.MouseMove, input.ButtonDown, input.ButtonUp} {
		p.send(input.Event{Kind: kind, Button: input.LeftButton, X: float32(at.X), Y: float32(at.Y)})
	}
}

// end waits for the window to close.
func (p *player) end() (*report.Report, error) {
	<-p.ended
	return p.lobby.last, p.err
}

func (p *player) closeWindow() *report.Report {
	p.Helper()
	p.send(input.Event{Kind: input.Close})
	last, err := p.end()
	check(p.T, err)
	return last
}
