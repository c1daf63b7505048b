// Package hud is the screens: all that is drawn over the world, and what keys
// and clicks do there. It is plain code with no window, file, clock or actor.
// Events and a View go in; an overlay and Requests come out, for render/app to
// carry out. So whatever it does to the world is a recorded input.
package hud

import (
	"image"
	"time"

	"acdream/actors/command"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/render/controls"
	"acdream/render/input"
	"acdream/render/scene"
	"acdream/render/settings"
	"acdream/render/ui"
)

// margin is the space between the window's edge and what stands at it.
const margin = 14

// View is what one frame shows.
type View struct {
	Size    image.Point // of the window, in pixels
	Density float32     // of the display
	Now     time.Duration
	Frame   *scene.Frame
	Game    *view.View // nil until there is a world
	Between float32    // how far the frame's tick has gone, from 0 to 1
}

// Screen is a page that stands in place of the world, until it has given an Answer.
type Screen interface {
	// Name says which screen it is, for the window's title.
	Name() string
	// open returns the widget that has the keyboard at first.
	open() (focus int)
	layout(h *HUD)
}

// panel is what may be open over a screen or the world.
type panel uint8

const (
	noPanel panel = iota
	menuPanel
	settingsPanel
	graphicsPanel
	controlsPanel
	mapPanel
)

// HUD is the state of the screens. It belongs to one goroutine.
type HUD struct {
	// Abilities says which of the menu's entries there is someone to carry out.
	Abilities struct{ LogOff, ChangeWorld bool }
	// Timeline makes this the HUD of a replay, which gives the world no input.
	Timeline *Timeline

	ui       ui.UI
	view     View
	prefs    settings.Preferences
	controls *controls.Controls
	requests []Request

	screen   Screen
	panel    panel
	menus    menus
	chat     chat
	world    world
	atlas    atlas
	overlay  overlay
	timeline timeline

	toast   string
	toastAt time.Duration
}

// New returns a HUD that shows the world. clipboard may be nil.
func New(prefs settings.Preferences, clipboard func() string) *HUD {
	h := &HUD{controls: controls.New()}
	h.ui.Clipboard = clipboard
	h.adopt(prefs)
	// Events may come before the first frame.
	h.Draw(View{Size: image.Pt(1280, 720), Frame: &scene.Frame{}})
	return h
}

// Show puts a screen in place of the world; nil goes back to the world.
func (h *HUD) Show(s Screen) {
	h.screen, h.chat.open = s, false
	h.controls.Release()
	h.open(noPanel)
}

// Forget drops what belonged to a run of the client, before the next begins.
func (h *HUD) Forget() {
	h.chat, h.world, h.atlas, h.overlay.gauges = chat{}, world{}, atlas{picture: h.atlas.picture}, gauges{}
	h.controls, h.view.Game = controls.New(), nil
	h.adopt(h.prefs)
}

// Toast shows a few words for a while, on any screen.
func (h *HUD) Toast(words string) { h.toast, h.toastAt = words, h.view.Now }

// Looking reports whether the mouse is turning the view, and so should be captured.
func (h *HUD) Looking() bool { return h.controls.Looking() }

// Locate returns the middle of the widget with that label as last drawn, in pixels.
func (h *HUD) Locate(label string) (image.Point, bool) { return h.ui.Locate(label) }

// Handle takes what the player has done, and returns what is asked for. The
// slice is good until the next call.
func (h *HUD) Handle(events []input.Event) []Request {
	clear(h.requests)
	h.requests = h.requests[:0]
	for _, e := range events {
		h.handle(e)
	}
	h.controls.Flush(func(m kernel.Message) { h.ask(Input{m}) })
	h.askForGauges()
	h.askForChart()
	return h.requests
}

func (h *HUD) handle(e input.Event) {
	switch e.Kind {
	case input.Close:
		h.ask(Run{command.Quit{}})
		return
	case input.KeyUp, input.ButtonUp, input.FocusLost:
		// A release reaches the controls whatever is open, so that no key sticks.
		h.run(h.controls.Handle(e))
	}
	if h.ui.Handle(e, h.layout) {
		return
	}
	typing := h.chat.open || h.screen != nil
	if e.Kind == input.KeyDown && (!typing || e.Key >= input.KeyF1 && e.Key <= input.KeyF12) {
		h.act(h.prefs.Keys.Command(e.Key))
	}
	if h.playing() && h.panel == noPanel && (!typing || e.Kind != input.KeyDown) {
		h.run(h.controls.Handle(e))
	}
}

// playing reports whether there is a world that takes the player's input.
func (h *HUD) playing() bool { return h.screen == nil && h.Timeline == nil }

// act carries out a key's command, unless that is for the controls.
func (h *HUD) act(c command.Command) {
	switch {
	case c == nil || command.PerformerOf(c) == command.World:
	case c == command.OverlayPanel:
		h.overlay.shown = !h.overlay.shown
	case h.Timeline != nil:
	case c == command.ControlsPanel:
		h.toggle(controlsPanel)
	case c == command.FullScreen{}:
		prefs := h.prefs
		prefs.Display.FullScreen = !prefs.Display.FullScreen
		h.prefer(prefs)
	case !h.playing():
	case command.PerformerOf(c) == command.Client:
		h.run(c)
	case c == command.MapPanel:
		h.toggle(mapPanel)
	case c == command.SelectNext{} && h.panel == noPanel:
		h.selectNext()
	}
}

// run asks for a command, unless it is nil.
func (h *HUD) run(c command.Command) {
	if c != nil {
		h.ask(Run{c})
	}
}

func (h *HUD) toggle(p panel) {
	if h.panel == p {
		p = noPanel
	}
	h.open(p)
}

func (h *HUD) open(p panel) {
	h.panel, h.menus.binding, h.chat.open = p, "", false
	if h.ui.Focus(0); p == noPanel && h.screen != nil {
		h.ui.Focus(h.screen.open())
	}
}

func (h *HUD) ask(r Request) { h.requests = append(h.requests, r) }

func (h *HUD) adopt(prefs settings.Preferences) {
	h.prefs, h.menus.keyNames = prefs, nil
	h.controls.Keys, h.controls.Sensitivity, h.controls.InvertY = prefs.Keys, float32(prefs.Mouse.Sensitivity), prefs.Mouse.InvertY
}

func (h *HUD) prefer(prefs settings.Preferences) {
	h.adopt(prefs)
	h.ask(Prefer{prefs})
}

// Draw returns the overlay of a frame. It allocates nothing unless the picture has changed.
func (h *HUD) Draw(next View) *scene.Overlay {
	h.overlay.clock(next.Now - h.view.Now)
	h.view = next
	// The scale's own slider must not move from under the pointer.
	if !h.ui.Dragging() {
		h.ui.Fit(next.Size, next.Density, float32(h.prefs.Display.Scale))
	}
	return h.ui.Draw(h.layout)
}

func (h *HUD) layout() {
	if h.screen == nil && (h.panel == noPanel || h.ui.Drawing()) {
		h.layoutWorld()
	}
	if h.screen != nil || h.panel != noPanel {
		h.ui.Fill(h.ui.Screen, ui.Night.Fade(0.45))
	}
	switch h.panel {
	case menuPanel:
		h.layoutMenu()
	case settingsPanel:
		h.layoutSettings()
	case graphicsPanel:
		h.layoutGraphics()
	case controlsPanel:
		h.layoutControls()
	case mapPanel:
		h.layoutMap()
	default:
		if h.screen != nil {
			h.screen.layout(h)
		}
	}
	if h.panel != noPanel && h.ui.Pressed(input.KeyEscape) {
		h.open(noPanel)
	}
	h.drawToast()
}

func (h *HUD) drawToast() {
	u := &h.ui
	// Longer words stay longer.
	left := 3*time.Second + time.Duration(len(h.toast))*60*time.Millisecond - (h.view.Now - h.toastAt)
	if h.toast == "" || left <= 0 {
		return
	}
	width, fade := min(u.Width(ui.Body, h.toast), 520), float32(left.Seconds())*2
	height := u.Height(ui.Body, h.toast, width)
	room := ui.Rect{X: (u.Screen.W - width) / 2, Y: 62, W: width, H: height}
	u.Round(room.Inset(-14, -8), ui.Radius, ui.Raised.Fade(fade))
	u.Paragraph(&room, ui.Body, ui.Ink.Fade(fade), h.toast)
}
