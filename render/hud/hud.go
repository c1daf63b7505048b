// Package hud routes between the program's window and all that is drawn over the world.
// Input, events and a frame go in, to the panels, a screen or the controls. An overlay
// and requests come out, for render/app to carry out. So whatever it does to the world
// is a recorded input. It has no window, file, clock or actor, and names no panel but the menu.
package hud

import (
	"image"

	"acdream/actors/runtime/kernel"
	"acdream/render/controls"
	"acdream/render/panels"
	"acdream/render/scene"
	"acdream/render/screens"
	"acdream/render/settings"
	"acdream/render/ui"
)

// HUD belongs to one goroutine.
type HUD struct {
	panels.Mode

	ui       ui.UI
	context  panels.Context
	layers   layers
	controls *controls.Controls
	requests []panels.Request // for the program
	// iconPatches is the AssetHash of the patches that the atlas was filled under.
	iconPatches uint64
}

// New returns a HUD that shows the world. clipboard may be nil.
func New(prefs settings.Preferences, clipboard func() string) *HUD {
	h := &HUD{controls: controls.New()}
	h.ui.Clipboard = clipboard
	h.context = panels.Context{UI: &h.ui, Mode: &h.Mode, IsOpen: h.layers.isOpen}
	h.layers.context = &h.context
	h.layers.setPanels(panels.New())
	h.adopt(prefs)
	// Input may come before the first frame.
	h.Draw(panels.Frame{Size: image.Pt(1280, 720), Scene: &scene.Frame{}})
	return h
}

// Show puts a screen in place of the world; nil goes back to the world.
func (h *HUD) Show(s screens.Screen) {
	h.controls.Release()
	h.layers.show(s)
}

// Forget drops what belonged to a run of the client, before the next begins.
func (h *HUD) Forget() {
	h.controls, h.context.Game = controls.New(), nil
	h.ui.Icons.Clear()
	h.layers.setPanels(panels.New())
	h.adopt(h.context.Preferences())
}

// Notify is the one entrance for events: a view.Event, a msg.Cache, or an event of package
// panels. A view.Done that failed is shown to the player, so pass on only those of the player's commands.
func (h *HUD) Notify(event kernel.Message) {
	switch event := event.(type) {
	case panels.Icons:
		if event.Patches.AssetHash() == h.iconPatches {
			h.ui.Icons.Put(event.Loaded)
		}
	case panels.Toast:
		h.layers.toaster.Show(&h.context, event)
	default:
		h.layers.notify(event)
	}
}

// Draw returns the overlay of a frame. It allocates nothing unless the picture has changed.
func (h *HUD) Draw(frame panels.Frame) *scene.Overlay {
	c := &h.context
	c.Frame, c.Took, h.ui.Now = frame, frame.Now-c.Now, frame.Now
	if hash := c.Patches().AssetHash(); hash != h.iconPatches {
		h.iconPatches = hash
		h.ui.Icons.Clear()
	}
	// The scale's own slider must not move from under the pointer.
	if !h.ui.Holding() {
		h.ui.Fit(frame.Size, frame.Density, float32(c.Preferences().Display.Scale))
	}
	return h.ui.Draw(h.layers.draw)
}

// Looking reports whether the mouse is turning the view, and so should be captured.
func (h *HUD) Looking() bool { return h.controls.Looking() }

// Locate returns the middle of the widget with that label as last drawn, in pixels.
func (h *HUD) Locate(label string) (image.Point, bool) { return h.ui.Locate(label) }

func (h *HUD) adopt(prefs settings.Preferences) {
	h.context.SetPreferences(prefs)
	h.layers.windows.place(prefs.Windows)
	h.controls.Keys, h.controls.Sensitivity, h.controls.InvertY = prefs.Keys, float32(prefs.Mouse.Sensitivity), prefs.Mouse.InvertY
}
