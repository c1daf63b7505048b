package panels

import (
	"image"
	"reflect"
	"testing"

	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/render/input"
	"acdream/render/scene"
	"acdream/render/settings"
	"acdream/render/ui"
)

const home id.Landblock = 0xA9B4

// rig shows one panel, with no frame around it, to a player who stands facing north.
type rig struct {
	t *testing.T
	*Context
	panel Panel
	room  ui.Rect
}

func newRig(t *testing.T, panel Panel) *rig {
	c := &Context{UI: &ui.UI{}, Mode: &Mode{}, Frame: Frame{
		Scene: &scene.Frame{Origin: home, Camera: scene.Camera{Motion: scene.Still(geom.At(geom.V(96, 96, 1))), FOV: 60}},
		Game: view.Filled(view.View{
			Inventory: &view.Inventory{Packs: make([]view.Pack, 1)},
			Player:    &view.Player{Online: true, Position: place.Outdoors(home, geom.At(geom.V(96, 96, 0)))},
		}),
	}}
	c.SetPreferences(settings.Default().Preferences)
	c.UI.Fit(image.Pt(1280, 720), 1, 1)
	return &rig{t: t, Context: c, panel: panel, room: c.UI.Screen}
}

func (r *rig) layout()              { r.panel.Layout(r.Context, r.room) }
func (r *rig) draw() *scene.Overlay { return r.UI.Draw(r.layout) }

func (r *rig) do(events ...input.Event) {
	for _, e := range events {
		r.UI.Handle(e, r.layout)
	}
	r.draw()
}

func (r *rig) notify(event kernel.Message) {
	r.panel.(Listener).Notify(r.Context, event)
	r.draw()
}

func (r *rig) press(key input.Key) {
	r.do(input.Event{Kind: input.KeyDown, Key: key}, input.Event{Kind: input.KeyUp, Key: key})
}

func (r *rig) typeIn(text string) {
	for _, letter := range text {
		r.do(input.Event{Kind: input.Text, Rune: letter})
	}
}

func (r *rig) click(at ui.Point) {
	for _, kind := range []input.Kind{input.ButtonDown, input.ButtonUp} {
		r.do(input.Event{Kind: kind, Button: input.LeftButton, X: at.X, Y: at.Y})
	}
}

// hasAsked checks all that was asked for since the last call.
func (r *rig) hasAsked(want ...Request) {
	r.t.Helper()
	if !reflect.DeepEqual(r.Asked, want) {
		r.t.Errorf("asked for %+v, want %+v", r.Asked, want)
	}
	r.Asked = nil
}
