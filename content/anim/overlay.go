package anim

import (
	"acdream/content/geom"
	"acdream/content/record"
)

// maxFaded bounds the parts that hooks may fade one by one.
const maxFaded = 256

// ramp is a value on its way to end. The zero ramp stays at zero.
type ramp struct{ value, end, secondsLeft float32 }

func rampOf(start, end, seconds float32) (r ramp, ok bool) {
	if seconds <= 0 {
		start = end
	}
	return ramp{start, end, seconds}, geom.V(start, end, seconds).Finite()
}

func (r *ramp) advance(seconds float32) {
	if r.secondsLeft <= seconds {
		r.value, r.secondsLeft = r.end, 0
		return
	}
	r.value = geom.Lerp(r.value, r.end, seconds/r.secondsLeft)
	r.secondsLeft -= seconds
}

// Overlay is what the hooks of animations and scripts have done to an object.
// The zero Overlay has changed nothing. The server sets Ethereal and Hidden too,
// and the last word wins.
type Overlay struct {
	Ethereal bool      // can be walked through, as an open door can
	Hidden   bool      // is not drawn
	Spin     geom.Vec3 // radians about each axis: a second for a live object, and a tick for a static

	whole  ramp   // translucency
	parts  []ramp // translucency, where it differs from whole
	growth ramp   // the scale less one
}

// Apply takes in a hook. One that is no concern of an Overlay, or that makes no
// sense, changes nothing.
func (o *Overlay) Apply(hook record.Hook) {
	switch e := hook.Effect.(type) {
	case record.Switch:
		switch hook.Type {
		case record.HookEthereal:
			o.Ethereal = e.On != 0
		case record.HookNoDraw:
			o.Hidden = e.On != 0
		}
	case record.Ramp:
		if r, ok := rampOf(e.Start, e.End, e.Time); ok && hook.Type == record.HookTransparent {
			o.whole, o.parts = r, o.parts[:0]
		}
	case record.PartRamp:
		if r, ok := rampOf(e.Start, e.End, e.Time); ok && hook.Type == record.HookTransparentPart && uint32(e.Part) < maxFaded {
			for len(o.parts) <= int(e.Part) {
				o.parts = append(o.parts, o.whole)
			}
			o.parts[e.Part] = r
		}
	case record.Rescale:
		if r, ok := rampOf(o.growth.value, e.End-1, e.Time); ok && e.End >= 0 {
			o.growth = r
		}
	case record.Spin:
		if e.Omega.Finite() {
			o.Spin = e.Omega
		}
	}
}

// Advance moves fades and growth on by some seconds.
func (o *Overlay) Advance(seconds float32) {
	o.whole.advance(seconds)
	o.growth.advance(seconds)
	for i := range o.parts {
		o.parts[i].advance(seconds)
	}
}

// Opacity returns how much of a part shows, from 0 to 1.
func (o *Overlay) Opacity(part int) float32 {
	r := o.whole
	if part < len(o.parts) {
		r = o.parts[part]
	}
	if o.Hidden {
		return 0
	}
	return min(max(1-r.value, 0), 1)
}

// Scale returns the factor for the object's size.
func (o *Overlay) Scale() float32 { return 1 + o.growth.value }
