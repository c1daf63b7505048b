package bodies

import (
	"acdream/content/id"
	"acdream/content/place"
)

// Audited is what a check of the invariants may know of a live object's body.
type Audited struct {
	Dressed  bool   // it has its model, or knows that there is none
	ModelKey uint64 // of that
	At       place.Position
	Moved    float32 // metres, in the last step
	Tangible bool    // its model is solid, and no hook has made it otherwise
}

// Audit returns the bodies of the live objects. It changes nothing.
func (s *Set) Audit() map[id.Object]Audited {
	all := make(map[id.Object]Audited, len(s.live))
	for guid, b := range s.live {
		a := Audited{Dressed: b.current != nil, At: b.at, Moved: b.was.In(b.at.Cell.Landblock()).Origin.Sub(b.at.Origin).Len()}
		if a.Dressed {
			a.ModelKey = b.current.key
			a.Tangible = b.shape().Solid() && b.drawnScale() > 0 && !b.overlay.Ethereal && !b.isOwn && b.particles == nil
		}
		all[guid] = a
	}
	return all
}
