package ui

import (
	"image"
	"testing"
	"time"

	"acdream/render/input"
)

// rig shows one layout on a screen of 1000 by 700, and draws a frame after each event.
type rig struct {
	*testing.T
	UI
	layout func()
}

func newRig(t *testing.T, layout func(u *UI)) *rig {
	r := &rig{T: t}
	r.layout = func() { layout(&r.UI) }
	r.Fit(image.Pt(1000, 700), 1, 1)
	r.frame()
	return r
}

// frame returns the number of vertices drawn.
func (r *rig) frame() int {
	r.Now += 16 * time.Millisecond
	return len(r.Draw(r.layout).Vertices)
}

func (r *rig) do(e input.Event) (taken bool) {
	taken = r.Handle(e, r.layout)
	r.frame()
	return taken
}

func (r *rig) press(keys ...input.Key) {
	for _, key := range keys {
		r.do(input.Event{Kind: input.KeyDown, Key: key})
	}
}

func (r *rig) mouse(kind input.Kind, at image.Point) (taken bool) {
	return r.do(input.Event{Kind: kind, Button: input.LeftButton, X: float32(at.X), Y: float32(at.Y)})
}

func (r *rig) click(at image.Point) (taken bool) {
	taken = r.mouse(input.ButtonDown, at)
	r.mouse(input.ButtonUp, at)
	return taken
}

func (r *rig) dragMouse(from, to image.Point) {
	r.mouse(input.ButtonDown, from)
	r.mouse(input.MouseMove, to)
	r.mouse(input.ButtonUp, to)
}

func (r *rig) find(label string) image.Point {
	r.Helper()
	at, ok := r.Locate(label)
	if !ok {
		r.Fatalf("there is no %q", label)
	}
	return at
}
