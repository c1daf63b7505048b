package ui

import (
	"image"
	"slices"
	"testing"
)

func TestTheAtlasLoadsEachIconOnceAndEvictsOnlyWhatIsNotShown(t *testing.T) {
	first, count := IconID(1), IconID(MaxIcons+10)
	r := newRig(t, func(u *UI) {
		for id := first; id < first+count; id++ {
			u.Icon(Rect{W: IconSide, H: IconSide}, id)
		}
	})
	picture := image.NewNRGBA(image.Rect(0, 0, IconSide, IconSide))
	settle := func() (loaded []IconID) {
		for range 4 {
			var icons []Icon
			for _, id := range r.Icons.Wanted() {
				icons, loaded = append(icons, NewIcon(id, picture)), append(loaded, id)
			}
			r.Icons.Put(icons)
			r.frame()
		}
		return loaded
	}
	if loaded := settle(); len(loaded) != MaxIcons {
		t.Fatalf("%d icons on the screen made %d loads, want %d", count, len(loaded), MaxIcons)
	}
	first, count = MaxIcons-1, 4
	if loaded, want := settle(), []IconID{MaxIcons + 1, MaxIcons + 2}; !slices.Equal(loaded, want) {
		t.Errorf("after scrolling it loaded %v, want %v", loaded, want)
	}
	for id := first; id < first+count; id++ {
		if !r.Icons.Ready(id) {
			t.Errorf("icon %d is not ready", id)
		}
	}
}
