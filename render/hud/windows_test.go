package hud

import (
	"image"
	"testing"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/render/input"
	"acdream/render/panels"
	"acdream/render/settings"
)

func TestAWindowsPlaceIsSavedOnceAndRestored(t *testing.T) {
	p := newPlayer(t)
	p.open(panels.Settings)
	done, title, way := p.find("Done"), p.find("Move window"), image.Pt(-200, -60)
	p.drag(title, title.Add(way))
	corner, growth := p.find("Resize window"), image.Pt(90, 40)
	p.drag(corner, corner.Add(growth))
	if len(p.asked) != 2 {
		t.Fatalf("two drags asked for %v", p.asked)
	}
	saved := p.asked[1].(panels.Prefer).Preferences

	next := newPlayer(t)
	next.HUD = New(saved, nil)
	next.open(panels.Settings)
	if got, want := next.find("Done"), done.Add(way).Add(growth); got != want {
		t.Errorf("at the next start Done is at %v, want %v", got, want)
	}
	next.clickOn("Reset")
	next.hasAsked(panels.Prefer{Preferences: settings.Default().Preferences})
	if got := next.find("Done"); got != done {
		t.Errorf("after Reset it is at %v, want %v", got, done)
	}
}

func TestTheGameGoesOnAroundAWindowButNotADialog(t *testing.T) {
	p := newPlayer(t)
	p.view.Game.Targets.Selected = baker
	p.view.Now = 0 // too soon for the overlay to measure
	p.press(input.KeyF3)
	p.clickOn("Move window")
	p.do(down(input.KeyW))
	p.do(up(input.KeyW))
	p.clickAt(image.Pt(900, 360))
	p.hasAsked(panels.Input{Message: msg.Steer{Forward: 1}}, panels.Input{Message: msg.Steer{}}, panels.Run{Command: command.Select{}})

	p.press(input.KeyEscape)
	p.hasAsked(panels.Run{Command: command.Select{}})
	p.view.Game.Targets.Selected = 0
	p.press(input.KeyEscape)
	p.do(down(input.KeyW))
	p.clickAt(image.Pt(900, 360))
	p.hasAsked()
	p.clickOn("Close window")
	if p.isOpen(panels.Menu) || !p.isOpen(command.OverlayPanel) {
		t.Error("the cross did not close the menu alone")
	}
}

func TestEveryPanelOfTheTableHasAWindow(t *testing.T) {
	p := newPlayer(t)
	for row := range command.All() {
		if name, isPanel := row.Command.(command.Panel); isPanel && p.layers.windows.named(name) == nil {
			t.Errorf("panels.New has no window named %q", name)
		}
	}
}

func TestDraggingOneControlOntoAnotherSwapsTheirKeys(t *testing.T) {
	p, want := newPlayer(t), settings.Default().Preferences
	p.press(input.KeyF1)
	p.drag(p.find("Map"), p.find("Run forward"))
	want.Keys = want.Keys.With(command.MapPanel.Verb(), input.KeyW, input.KeyArrowUp).With(command.HoldForward.Verb(), input.KeyM)
	p.press(input.KeyJ) // no command is left waiting for a key
	p.hasAsked(panels.Prefer{Preferences: want})
}
