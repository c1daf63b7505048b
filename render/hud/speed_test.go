package hud

import (
	"errors"
	"testing"

	"acdream/actors/view"
	"acdream/render/input"
	"acdream/render/opengl"
	"acdream/render/window"
	"acdream/tests/fixture"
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
	fixture.LockThreadForGL(p)
	context, err := window.OpenOffscreen()
	fixture.Needs(p, err)
	defer context.Close()
	r, err := opengl.New(context.ProcAddress)
	if err != nil {
		p.Fatal(err)
	}
	defer r.Close()
	r.Draw(p.view.Scene, 1, 64, 36)
	bare := r.Stats().DrawCalls
	r.Overlay(p.Draw(p.view))
	r.Draw(p.view.Scene, 1, 64, 36)
	if err := errors.Join(append(r.Warnings(), r.Err())...); err != nil {
		p.Fatal(err)
	}
	return r.Stats().DrawCalls - bare
}

func TestTheHUDTakesFewDrawCalls(t *testing.T) {
	p := busy(t)
	scenes["overlay"](p)
	p.press(input.KeyEscape)
	scenes["icon"](p)
	scenes["map"](p)
	if o := p.Draw(p.view); o.Map.Pixels == nil || o.Icons.Pixels == nil {
		t.Fatal("the map or the icon is not drawn")
	}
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
