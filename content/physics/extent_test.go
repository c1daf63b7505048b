package physics

import (
	"testing"

	"acdream/content/geom"
	"acdream/content/record"
	"acdream/content/rules"
)

func TestAnExtentIsTheSetupsOwnSizeAndNotWhatCollides(t *testing.T) {
	chest := NewSetupShape(&record.Setup{Radius: 0.25, Height: 0.5, Spheres: []geom.Sphere{{Radius: 3}}}, nil).Extent(2)
	if chest != (rules.Extent{Radius: 0.5, Height: 1}) {
		t.Errorf("got %+v", chest)
	}
}
