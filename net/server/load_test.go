package server

import (
	"fmt"
	"testing"
	"time"

	"acdream/content/id"
	"acdream/content/place"
	"acdream/net/message"
	"acdream/net/server/realm"
)

func TestAFloodIsPacedAndLosesNothing(t *testing.T) {
	const count = 200_000 // more than the transport would hold
	w := newWorld(t, Config{})
	c := w.join("alice")
	for i := range count {
		guid, err := w.Realm.Create(realm.Object{Name: "one of a great many", Position: at(float32(50+i%100), 100)})
		must(t, err)
		switch i % 7 {
		case 0:
			must(t, w.Realm.Move(guid, at(100, float32(i%190))))
		case 1:
			must(t, w.Realm.Delete(guid))
		}
	}
	equal(t, "a backlog past the transport's", w.Backlog() > 16<<20, true)
	sent := 0
	w.lose = func(Output) bool { sent++; return sent%10 == 0 }
	for w.run(step); !w.Idle(); w.run(step) {
		must(t, c.conn.Err())
	}
	told := map[id.Object]place.Position{}
	for _, m := range c.heard {
		switch m := m.(type) {
		case *message.CreateObject:
			equal(t, "doubled", told[m.Object], place.Position{})
			told[m.Object] = m.Physics.Position
		case *message.UpdatePosition:
			told[m.Object] = m.Position
		case *message.DeleteObject:
			delete(told, m.Object)
		}
	}
	known := w.Realm.Known("alice")
	equal(t, "told and known", [2]int{len(told), len(known)}, [2]int{171_428, 171_428})
	for _, k := range known {
		if told[k.ID] != k.Position {
			t.Fatalf("%v is at %v, and the client was told %v", k.ID, k.Position, told[k.ID])
		}
	}
}

func TestAHundredPlayersKnowEachOther(t *testing.T) {
	const count = 100
	w := newWorld(t, Config{})
	for i := range count {
		w.enter(fmt.Sprint("player", i))
	}
	w.run(3 * time.Second)
	equal(t, "idle", w.Idle(), true)
	for _, c := range w.clients {
		equal(t, "sent and known", [2]int{len(all[*message.CreateObject](c)), len(w.Realm.Known(c.account))}, [2]int{count, count - 1})
	}
}

func TestCreatesThatAreHeldBackCountAsBacklog(t *testing.T) {
	w := newWorld(t, Config{}, realm.Object{Position: at(900, 100)})
	w.join("alice").teleport(at(901, 100))
	w.run(realm.CreateDelay - 2*step)
	equal(t, "idle, or no backlog", w.Idle() || w.Backlog() == 0, false)
	w.run(3 * time.Second)
	equal(t, "idle afterwards", w.Idle(), true)
}
