package world_test

import (
	"testing"
	"time"

	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/content/id"
	"acdream/content/rules"
	"acdream/net/message"
)

const firstItem id.Object = 0x90000000

// laden returns a player with so many stacks, in packs of 100.
func laden(count id.Object) *lone {
	l := newLone()
	l.logIn()
	l.findSea()
	create := func(guid, in id.Object, item rules.Item) {
		l.hear(&message.CreateObject{Object: guid, Weenie: message.Weenie{Name: "Thing", Container: in, Item: item}})
	}
	for i := range count {
		pack := firstItem - 1 - i/100
		if i%100 == 0 {
			create(pack, myself, rules.Item{ItemRoom: 100})
		}
		create(firstItem+i, pack, rules.Item{Stack: 1, MaxStack: 1000})
	}
	l.pass(time.Second)
	return l
}

// BenchmarkItemChange resizes a stack and then moves it, each as far as the frame that shows it.
func BenchmarkItemChange(b *testing.B) {
	players := [...]*lone{laden(100), laden(1000)}
	var took [2]time.Duration
	for n := 1; b.Loop(); n++ {
		for i, l := range players {
			began, guid, size := time.Now(), firstItem+id.Object(n%100), uint32(2+n%900)
			for _, m := range []message.Message{
				&message.SetStackSize{Stamp: uint8(1 + n/100), Object: guid, Size: size}, &message.InventoryContain{Object: guid, Container: firstItem - 1},
			} {
				l.sent = l.sent[:0]
				l.hear(m)
				l.now += msg.TickLength
				l.give(msg.Clock, kernel.Tick{Now: l.now})
			}
			took[i] += time.Since(began)
			if v := sentBy[msg.Draw](l)[0].View.Inventory; v.Items.Get(guid).Count() != int(size) || v.Pack(firstItem - 1).Items[0] != guid {
				b.Fatal("the change does not show")
			}
		}
	}
	ratio := float64(took[1]) / float64(took[0])
	if b.ReportMetric(ratio, "1000/100"); ratio > 2 {
		b.Errorf("a change among 1,000 items costs %.2f times one among 100", ratio)
	}
}
