package panels

import (
	"slices"
	"testing"
	"time"

	"acdream/actors/command"
	"acdream/actors/view"
	"acdream/content/id"
	"acdream/net/message"
	"acdream/render/input"
	"acdream/render/ui"
)

// push clicks a widget, and reports whether there is one.
func (r *rig) push(label string) bool {
	r.draw()
	at, found := r.UI.Locate(label)
	if found {
		r.click(ui.Point{X: float32(at.X), Y: float32(at.Y)})
	}
	return found
}

func TestATradeCannotBeAcceptedJustAfterAChange(t *testing.T) {
	panel := &trade{}
	r := newRig(t, panel)
	r.IsOpen = func(command.Panel) bool { return true }
	for revision := range uint32(2) {
		r.Game.Trade = &view.Trade{Partner: 2, Name: "Mara", Revision: revision + 1, Theirs: view.TradeSide{Items: []view.Item{{GUID: 9, Name: "Pebble"}}}}
		panel.Tick(r.Context)
		if r.Asked = nil; r.push("Accept") {
			t.Fatal("it can be accepted at once")
		}
		r.Now += 2 * time.Second
		r.push("Accept")
		r.hasAsked(Run{command.Order{Topic: command.Barter, Phrase: "accept", Number: revision + 1}})
	}
}

func TestThePeopleWindowGivesItsOrders(t *testing.T) {
	panel := &people{}
	r := newRig(t, panel)
	r.Game.Character.Sheet, r.Game.Player.GUID = &view.Sheet{}, 1
	r.Game.Fellowship.Fellowship = message.Fellowship{Name: "Pair", Leader: 1, Members: []message.Fellow{{Object: 1, Name: "Tam"}, {Object: 2, Name: "Mara"}}}
	panel.field.Set("Mara")
	r.push("Squelch")
	r.hasAsked(Run{command.Order{Topic: command.Squelch, Target: command.Target{Name: "Mara"}}})
	r.push("Fellowship")
	r.push("Mara")
	r.push("Dismiss")
	r.hasAsked(Run{command.Order{Topic: command.Fellowship, Phrase: "dismiss", Target: command.Target{Object: id.Object(2)}}})
}

func TestTheChatsTabsFilterAndItsNamesCanBeClicked(t *testing.T) {
	p := newChatter(t)
	prefs := p.Preferences()
	prefs.Chat.Trade, prefs.Chat.Timestamps, p.Clock = false, true, time.Date(2026, 1, 1, 9, 5, 0, 0, time.UTC)
	p.SetPreferences(prefs)
	p.notify(view.Heard{Channel: view.Market, Text: "[Trade] wares"})
	p.notify(view.Heard{Channel: view.Speech, Text: `Mara says, "hello"`, From: "Mara"})
	p.push("Copy")
	p.push("World")
	p.push("Copy")
	p.hasAsked(Copy{`09:05 Mara says, "hello"`}, Copy{"09:05 [Trade] wares"})
	p.push("Talk")
	name := ui.Point{X: ui.Gap + p.UI.Width(ui.Body, "09:05 Ma"), Y: p.room.H - ui.Row - 16}
	p.click(name)
	p.typeIn("hi")
	p.press(input.KeyEnter)
	if want := (Run{command.Tell{Name: "Mara", Text: "hi"}}); !slices.Contains(p.Asked, Request(want)) {
		t.Errorf("a click on the name led to %+v", p.Asked)
	}
}
