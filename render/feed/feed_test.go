package feed

import (
	"testing"
	"time"

	"acdream/actors/msg"
	"acdream/content/id"
	"acdream/render/scene"
)

func TestChangesKeepTheirOrderAndOnlyTheNewestFrameCounts(t *testing.T) {
	const count = 20000
	f := New()
	go func() {
		for n := range count {
			f.Take(msg.Draw{Frame: &scene.Frame{Time: time.Duration(n)}})
			f.Take(msg.Apply{Change: scene.Drop{ID: id.Landblock(n)}})
		}
	}()
	for n := 0; n < count; {
		if change := f.Next(); change == nil {
			<-f.Wake()
		} else if n++; change != (scene.Drop{ID: id.Landblock(n - 1)}) {
			t.Fatalf("change %d is %v", n-1, change)
		}
	}
	if f.Next() != nil || f.Newest().Time != count-1 {
		t.Errorf("the newest frame is %d", f.Newest().Time)
	}
}
