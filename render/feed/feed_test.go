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
	changes := make(chan scene.Apply, count)
	f := New(func(change scene.Apply) { changes <- change })
	go func() {
		for n := range count {
			f.Take(msg.Draw{Frame: &scene.Frame{Time: time.Duration(n)}})
			f.Take(msg.Apply{Change: scene.Drop{ID: id.Landblock(n)}})
		}
	}()
	for n := range count {
		if change := <-changes; change != (scene.Drop{ID: id.Landblock(n)}) {
			t.Fatalf("change %d is %v", n, change)
		}
	}
	if len(changes) > 0 || f.Newest().Time != count-1 {
		t.Errorf("the newest frame is %d", f.Newest().Time)
	}
}
