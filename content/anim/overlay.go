package anim

import (
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/record"
)

// maxHookedParts bounds the parts that hooks may change one by one.
const maxHookedParts = 256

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

// partRamps is a value for each part.
type partRamps struct {
	whole ramp
	parts []ramp // as far as some part differs from whole
}

func (p *partRamps) setWhole(r ramp) { p.whole, p.parts = r, p.parts[:0] }

func (p *partRamps) setPart(part int32, r ramp) {
	if uint32(part) >= maxHookedParts {
		return
	}
	for len(p.parts) <= int(part) {
		p.parts = append(p.parts, p.whole)
	}
	p.parts[part] = r
}

func (p *partRamps) advance(seconds float32) {
	p.whole.advance(seconds)
	for i := range p.parts {
		p.parts[i].advance(seconds)
	}
}

func (p *partRamps) of(part int) float32 {
	if part < len(p.parts) {
		return p.parts[part].value
	}
	return p.whole.value
}

// Look is what hooks have done to one part. The zero Look has changed nothing.
type Look struct {
	Translucency float32    // 1 is unseen
	Luminosity   float32    // the light that it has of itself, 0 to 1
	Dimness      float32    // the share of outside light that it no longer gives back
	Slide        [2]float32 // texture widths and heights a second
	GfxObj       id.GfxObj  // drawn in place of its own, unless zero
}

// looks holds every part's Look.
type looks struct {
	translucency, luminosity, dimness, slideU, slideV partRamps
	gfxObjs                                           []id.GfxObj
}

// Overlay is what the hooks of animations and scripts have done to an object.
// The zero Overlay has changed nothing. The server sets Ethereal, Hidden and Lit
// too, and the last word wins.
type Overlay struct {
	Ethereal bool      // can be walked through, as an open door can
	Hidden   bool      // is not drawn
	Lit      bool      // its Setup's lights are on
	Spin     geom.Vec3 // radians about each axis: a second for a live object, and a tick for a static

	// The scale is hooked, plus the object's own times what replaced leaves of it.
	hooked, replaced ramp
	looks            *looks // nil until a hook needs it, as for most objects none does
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
		case record.HookSetLight:
			o.Lit = e.On != 0
		}
	case record.Rescale:
		if r, ok := rampOf(o.hooked.value, e.End, e.Time); ok && e.End >= 0 {
			o.hooked = r
			o.replaced, _ = rampOf(o.replaced.value, 1, e.Time)
		}
	case record.Spin:
		if e.Omega.Finite() {
			o.Spin = e.Omega
		}
	case record.Ramp, record.PartRamp, record.Scroll, record.PartScroll, record.ReplacePart:
		if o.looks == nil {
			o.looks = &looks{}
		}
		o.looks.apply(hook)
	}
}

func (l *looks) apply(hook record.Hook) {
	switch e := hook.Effect.(type) {
	case record.Ramp:
		if property, r, ok := l.rampOf(hook.Type, e); ok {
			property.setWhole(r)
		}
	case record.PartRamp:
		if property, r, ok := l.rampOf(hook.Type, record.Ramp{Start: e.Start, End: e.End, Time: e.Time}); ok {
			property.setPart(e.Part, r)
		}
	case record.Scroll:
		if geom.V(e.U, e.V, 0).Finite() {
			l.slideU.setWhole(ramp{value: e.U})
			l.slideV.setWhole(ramp{value: e.V})
		}
	case record.PartScroll:
		if geom.V(e.U, e.V, 0).Finite() {
			l.slideU.setPart(e.Part, ramp{value: e.U})
			l.slideV.setPart(e.Part, ramp{value: e.V})
		}
	case record.ReplacePart:
		for len(l.gfxObjs) <= int(e.Part) {
			l.gfxObjs = append(l.gfxObjs, 0)
		}
		l.gfxObjs[e.Part] = e.GfxObj
	}
}

// rampOf returns what a hook changes, and how.
func (l *looks) rampOf(hook record.HookType, e record.Ramp) (property *partRamps, r ramp, ok bool) {
	switch hook {
	case record.HookLuminous, record.HookLuminousPart:
		property = &l.luminosity
	case record.HookDiffuse, record.HookDiffusePart:
		property, e.Start, e.End = &l.dimness, 1-e.Start, 1-e.End
	default:
		property = &l.translucency
	}
	r, ok = rampOf(e.Start, e.End, e.Time)
	return property, r, ok
}

// Advance moves fades and growth on by some seconds.
func (o *Overlay) Advance(seconds float32) {
	o.hooked.advance(seconds)
	o.replaced.advance(seconds)
	if l := o.looks; l != nil {
		l.translucency.advance(seconds)
		l.luminosity.advance(seconds)
		l.dimness.advance(seconds)
	}
}

// Restyled reports whether any part may have a Look other than the zero one.
func (o *Overlay) Restyled() bool { return o.looks != nil }

// SwapsParts reports whether any part has been given another mesh.
func (o *Overlay) SwapsParts() bool { return o.looks != nil && len(o.looks.gfxObjs) > 0 }

// Restore takes back every part's Look.
func (o *Overlay) Restore() { o.looks = nil }

// Look returns how a part is drawn.
func (o *Overlay) Look(part int) Look {
	l := o.looks
	if l == nil {
		return Look{}
	}
	share := func(p *partRamps) float32 { return min(max(p.of(part), 0), 1) }
	look := Look{
		Translucency: share(&l.translucency), Luminosity: share(&l.luminosity), Dimness: share(&l.dimness),
		Slide: [2]float32{l.slideU.of(part), l.slideV.of(part)},
	}
	if part < len(l.gfxObjs) {
		look.GfxObj = l.gfxObjs[part]
	}
	return look
}

// Scale returns the scale of an object that has some of its own. A hook replaces that, and does not multiply it.
func (o *Overlay) Scale(own float32) float32 {
	return float32(own*(1-o.replaced.value)) + o.hooked.value
}
