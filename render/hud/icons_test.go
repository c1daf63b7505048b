package hud

import (
	"image"
	"slices"
	"testing"

	"acdream/content/id"
	"acdream/content/patch"
	"acdream/render/panels"
	"acdream/render/scene"
	"acdream/render/ui"
)

const bakersIcon = 0x06000001

// selectIcon selects the baker, and waits until the HUD has asked for the baker's icon.
func (p *player) selectIcon() {
	targets := p.view.Game.Targets
	targets.Selected, targets.Things[0].Icon.Image = baker, bakersIcon
	p.do()
	p.do()
}

func (p *player) seesAnIcon() bool {
	return slices.ContainsFunc(p.Draw(p.view).Vertices, func(v scene.OverlayVertex) bool { return v.Source == scene.FromIcons })
}

func TestAnIconIsLoadedOnceAndAgainUnderOtherPatches(t *testing.T) {
	p, wanted := newPlayer(t), []ui.IconID{bakersIcon}
	loaded := []ui.Icon{ui.NewIcon(bakersIcon, image.NewGray(image.Rect(0, 0, 32, 32)))}
	p.selectIcon()
	p.Notify(panels.Icons{Loaded: loaded})
	p.selectIcon()
	p.hasAsked(panels.LoadIcons{IDs: wanted})
	if !p.seesAnIcon() {
		t.Error("the icon is not drawn")
	}

	patches := (*patch.Set)(nil).With(patch.Change{Revision: &patch.Revision{Iteration: 1, Purged: []id.Record{bakersIcon}}})
	p.view.Game.Patches = patches
	p.selectIcon()
	p.hasAsked(panels.LoadIcons{IDs: wanted, Patches: patches})
	p.Notify(panels.Icons{Loaded: loaded})
	if p.seesAnIcon() {
		t.Error("an icon from before the patch is drawn")
	}
	p.Notify(panels.Icons{Loaded: loaded, Patches: patches})
	if !p.seesAnIcon() {
		t.Error("the patched icon is not drawn")
	}
}
