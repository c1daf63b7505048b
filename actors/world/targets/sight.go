package targets

import (
	"slices"

	"acdream/actors/view"
	"acdream/content/geom"
	"acdream/content/physics"
	"acdream/content/place"
)

// sightLinesPerView bounds the cost of a crowd: the other things keep their last answer until their turn.
const sightLinesPerView = 2

// screen marks the things with a name to show that a wall or a hill hides. last may be nil.
func (f *Feature) screen(space *physics.Space, eye place.Position, list []view.Thing, last *view.Targets) {
	var known []view.Thing
	if last != nil {
		known = last.Things
	}
	look := func(t *view.Thing) { t.Screened = !space.Sees(eye, t.To.Add(geom.Vec3{Z: t.Height}), t.GUID) }
	var waiting []*view.Thing
	for i := range list {
		t := &list[i]
		if !t.InSight || t.Kind < view.Portal {
			continue
		}
		was := slices.IndexFunc(known, func(k view.Thing) bool { return k.GUID == t.GUID && k.InSight })
		if was < 0 {
			look(t)
			continue
		}
		t.Screened = known[was].Screened
		waiting = append(waiting, t)
	}
	for range min(len(waiting), sightLinesPerView) {
		f.turn++
		look(waiting[f.turn%len(waiting)])
	}
}
