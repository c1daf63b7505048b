package objects

import (
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/net/message"
)

// Extras is the part of an object that is zero while it rests in view, in a place of its own.
// It lies apart, so that such an object takes two fifths less memory.
type Extras struct {
	Velocity, Omega geom.Vec3
	Parent          message.Attachment
	Container       id.Object

	outOfView     bool
	outOfViewAtMs uint32 // wraps, so only differences count
}

// ExtrasOf returns the rest of an object of the table.
func (t *Table) ExtrasOf(o *Object) Extras {
	if !o.hasExtras {
		return Extras{}
	}
	return *t.all.extrasOf(o)
}

// extrasOf returns an object's Extras to be changed, and makes them if it has none.
func (s *store) extrasOf(o *Object) *Extras {
	chunk := &s.extras[o.handle/chunkSize]
	if *chunk == nil {
		*chunk = make([]Extras, chunkSize)
	}
	extras := &(*chunk)[o.handle%chunkSize]
	if !o.hasExtras {
		o.hasExtras, *extras = true, Extras{} // the last object here may have left its own
	}
	return extras
}

func (t *Table) setVectors(o *Object, velocity, omega geom.Vec3) {
	if o.hasExtras || velocity != (geom.Vec3{}) || omega != (geom.Vec3{}) {
		extras := t.all.extrasOf(o)
		extras.Velocity, extras.Omega = velocity, omega
	}
}

// bringIntoView reports whether the object was out of view.
func (t *Table) bringIntoView(o *Object) (was bool) {
	if o.hasExtras {
		extras := t.all.extrasOf(o)
		was, extras.outOfView = extras.outOfView, false
	}
	return was
}
