package hud

import (
	"fmt"
	"testing"

	"acdream/actors/command"
	"acdream/actors/view"
	"acdream/content/id"
	"acdream/content/rules"
	"acdream/render/input"
	"acdream/render/panels"
)

const self, firstLoaf id.Object = 0x50000001, 0x90000000

// carry fills the main pack with stacks named "Loaf 0" and so on.
func (p *player) carry(count int) {
	v := &view.Inventory{Packs: []view.Pack{{GUID: self}}}
	v.Items.Set(self, &view.Item{GUID: self, Item: rules.Item{ItemRoom: 102}})
	for i := range count {
		guid := firstLoaf + id.Object(i)
		v.Packs[0].Items = append(v.Packs[0].Items, guid)
		v.Items.Set(guid, &view.Item{GUID: guid, Name: fmt.Sprint("Loaf ", i), Item: rules.Item{Stack: 2, MaxStack: 9}})
	}
	p.view.Game.Inventory = v
}

func TestDraggingAStackOntoAnotherMergesThem(t *testing.T) {
	p := newPlayer(t)
	scenes["packs"](p)
	p.drag(p.find("Loaf 1"), p.find("Loaf 0"))
	loaf := command.Target{Object: firstLoaf + 1}
	p.hasAsked(panels.Run{Command: command.Select{Target: loaf}}, panels.Run{Command: command.Put{Target: loaf, Into: firstLoaf}})
}

func TestASearchShowsOnlyWhatMatches(t *testing.T) {
	p := newPlayer(t)
	scenes["packs"](p)
	p.clickOn("Search")
	p.typeIn("AF 99")
	p.find("Loaf 99")
	if _, shown := p.Locate("Loaf 0"); shown {
		t.Error("another loaf is shown")
	}
}

func TestAClickOnAWareLeavesTheKeyboardWithTheGame(t *testing.T) {
	p := newPlayer(t)
	scenes["shop"](p)
	p.clickOn("Pie")
	p.press(input.KeyEnter)
	p.typeIn("hello")
	p.press(input.KeyEnter)
	p.hasAsked(says("hello"))
}

func BenchmarkOpenPack(b *testing.B) {
	p := newPlayer(b)
	scenes["packs"](p)
	b.ReportAllocs()
	for b.Loop() {
		p.Handle(nil)
		p.Draw(p.view)
	}
}
