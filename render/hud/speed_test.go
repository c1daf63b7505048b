package hud

import (
	"errors"
	"runtime"
	"testing"

	"acdream/actors/view"
	"acdream/render/opengl"
	"acdream/render/window"
)

const mostDrawCalls = 5

// busy is a player in a crowd, with the chat open.
func busy(t testing.TB) *player {
	p := newPlayer(t)
	s := p.view.Game.Targets
	for i := len(s.Things); i < view.MaxThings; i++ {
		thing := s.Things[0]
		thing.To.X, thing.To.Y = 80+float32(i)/2, 104+float32(i%16)
		thing.From = thing.To
		s.Things = append(s.Things, thing)
	}
	scenes["chat"](p)
	return p
}

// drawCalls counts what GL is asked to draw for the HUD alone.
func drawCalls(p *player) int {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if runtime.GOOS == "darwin" {
		p.Skip("skipped: macOS makes GL contexts only on the main thread")
	}
	context, err := window.OpenOffscreen()
	if errors.Is(err, window.ErrUnavailable) {
		p.Skip("skipped:", err)
	} else if err != nil {
		p.Fatal(err)
	}
	defer context.Close()
	r, err := opengl.New(context.ProcAddress)
	if err != nil {
		p.Fatal(err)
	}
	defer r.Close()
	r.Draw(p.view.Frame, 1, 64, 36)
	bare := r.Stats().DrawCalls
	r.Overlay(p.Draw(p.view))
	r.Draw(p.view.Frame, 1, 64, 36)
	if err := errors.Join(append(r.Warnings(), r.Err())...); err != nil {
		p.Fatal(err)
	}
	return r.Stats().DrawCalls - bare
}

func TestTheHUDTakesFewDrawCalls(t *testing.T) {
	p := busy(t)
	scenes["overlay"](p)
	p.open(noPanel)
	scenes["map"](p)
	if n := drawCalls(p); n < 1 || n > mostDrawCalls {
		t.Errorf("%d draw calls", n)
	}
}

func BenchmarkFrame(b *testing.B) {
	p := busy(b)
	calls := drawCalls(p)
	frame := func() {
		p.Handle(nil)
		p.Draw(p.view)
	}
	if n := testing.AllocsPerRun(10, frame); n > 0 || calls > mostDrawCalls {
		b.Errorf("%v allocations and %d draw calls", n, calls)
	}
	b.ReportAllocs()
	for b.Loop() {
		frame()
	}
	b.ReportMetric(float64(calls), "draw-calls")
}
