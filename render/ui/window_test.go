package ui

import (
	"image"
	"testing"

	"acdream/render/input"
)

func TestAWindowStaysOnTheScreenAndAboveItsLeastSize(t *testing.T) {
	var stack Stack
	w := &Window{Spec: WindowSpec{Title: "Pack", Size: Point{300, 200}, Least: Point{200, 100}}}
	stack.Open(w)
	r := newRig(t, func(u *UI) { stack.Layout(u, func(*Window, Rect) {}) })
	r.dragMouse(r.find("Resize window"), image.Point{})
	r.dragMouse(r.find("Move window"), image.Pt(5000, 5000))
	least := w.Spec.Framed(w.Spec.Least)
	want := Rect{1000 - least.X, 700 - least.Y, least.X, least.Y}
	if got := w.Box(r.Screen); got != want {
		t.Fatalf("it is at %v, want %v", got, want)
	}
	if got := w.Box(Rect{W: 400, H: 300}); got.X+got.W != 400 || got.Y+got.H != 300 {
		t.Errorf("on a smaller screen it is at %v", got)
	}
	if got := w.Box(r.Screen); got != want {
		t.Errorf("back on the first screen it is at %v, want %v", got, want)
	}
}

func TestOnlyTheTopWindowGetsAClickAndAClickRaisesOne(t *testing.T) {
	var stack Stack
	for name, at := range map[string]Point{"left": {100, 100}, "right": {300, 100}} {
		stack.Open(&Window{Name: name, Spec: WindowSpec{Title: name, Size: Point{300, 200}, At: at}})
	}
	var clicked string
	r := newRig(t, func(u *UI) {
		stack.Layout(u, func(w *Window, room Rect) {
			if u.Button(room, "Use") {
				clicked = w.Name
			}
		})
	})
	overlap := image.Pt(380, 250)
	for name, own := range map[string]image.Point{"left": {150, 250}, "right": {600, 250}} {
		r.click(own)
		clicked = ""
		r.click(overlap)
		if clicked != name {
			t.Errorf("with %s raised, %q got the click", name, clicked)
		}
	}
	if !r.click(image.Pt(105, 250)) || r.click(image.Pt(900, 600)) {
		t.Error("a frame must take a click, and the space around it none")
	}
}

type coin int

func (coin) Draw(v *Canvas, pointer Point) { v.Disc(pointer, 4, Ink) }

type gem struct{ coin }

func TestADropNeedsADragOfTheRightType(t *testing.T) {
	purse, slot, ring := Rect{0, 0, 50, 50}, Rect{0, 0, 200, 50}, Rect{300, 0, 50, 50}
	var dropped []coin
	r := newRig(t, func(u *UI) {
		Drag(u, purse, coin(7))
		if c, ok := Drop[coin](u, slot); ok {
			dropped = append(dropped, c)
		}
		if _, ok := Drop[gem](u, ring); ok {
			t.Error("a coin was taken for a gem")
		}
	})
	from, to := image.Pt(25, 25), image.Pt(150, 25)
	r.dragMouse(from, from.Add(image.Pt(dragSlack, 0)))
	r.dragMouse(from, image.Pt(325, 25))
	r.mouse(input.ButtonDown, from)
	r.mouse(input.MouseMove, to)
	r.press(input.KeyEscape)
	r.mouse(input.ButtonUp, to)
	if len(dropped) > 0 {
		t.Errorf("a click, a miss or a cancelled drag dropped %v", dropped)
	}
	r.dragMouse(from, to)
	if len(dropped) != 1 || dropped[0] != 7 || r.Holding() {
		t.Errorf("a drag dropped %v", dropped)
	}
}

func TestATooltipShowsAfterAPauseUntilAKeyIsPressed(t *testing.T) {
	r := newRig(t, func(u *UI) { u.Tip(Rect{100, 100, 50, 50}, "A loaf") })
	r.mouse(input.MouseMove, image.Pt(120, 120))
	if r.frame() > 0 {
		t.Error("it shows at once")
	}
	r.Now += TipDelay
	if r.frame() == 0 {
		t.Error("it does not show")
	}
	r.press(input.KeyW)
	if r.frame() > 0 {
		t.Error("it stays after a key")
	}
}
