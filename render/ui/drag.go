package ui

import (
	"acdream/content/geom"
	"acdream/render/input"
)

// dragSlack is how far the pointer may move during a click before that becomes a drag.
const dragSlack = 5

// Payload is something that can be dragged. A place that it can be dropped on names the type that it takes.
type Payload interface {
	// Draw draws it at the pointer.
	Draw(v *Canvas, pointer Point)
}

type drag struct {
	payload Payload // from the press, before it is known to be a drag
	from    Point
	moving  bool
}

// Drag lets payload be dragged from box. It takes no click, so call it before a button in the same place.
func Drag[T Payload](u *UI, box Rect, payload T) {
	if u.isClick(box) {
		u.drag = drag{payload: payload, from: u.Pointer}
	}
}

// Dragged returns what is being dragged, if it is a T.
func Dragged[T Payload](u *UI) (payload T, ok bool) {
	if !u.drag.moving {
		return payload, false
	}
	payload, ok = u.drag.payload.(T)
	return payload, ok
}

// Drop returns the T that has just been dropped on box. It outlines box while a T is held over it.
func Drop[T Payload](u *UI, box Rect) (payload T, dropped bool) {
	held, ok := Dragged[T](u)
	if !ok || !u.Over(box) {
		return payload, false
	}
	u.Outline(box, Radius, Green)
	if u.Event.Kind != input.ButtonUp || u.Event.Button != input.LeftButton {
		return payload, false
	}
	u.Take()
	return held, true
}

func (d *drag) follow(pointer Point) {
	if d.payload != nil && max(geom.Abs(pointer.X-d.from.X), geom.Abs(pointer.Y-d.from.Y)) > dragSlack {
		d.moving = true
	}
}

func (d *drag) draw(v *Canvas, pointer Point) {
	if d.moving {
		d.payload.Draw(v, pointer)
	}
}
