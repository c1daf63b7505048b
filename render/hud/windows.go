package hud

import (
	"acdream/actors/command"
	"acdream/render/panels"
	"acdream/render/settings"
	"acdream/render/ui"
)

// windows joins the panels that are windows to the toolkit's frames, and to their places in the settings.
type windows struct {
	all             []*framed
	dialogs, others ui.Stack
}

// framed is a panel in its frame.
type framed struct {
	ui.Window
	panel panels.Window
	stack *ui.Stack
}

func (w *framed) isOpen() bool { return w.stack.Has(&w.Window) }

// set adds a panel. One that replaces another of its name takes over its frame, open or not.
func (ws *windows) set(panel panels.Window, spec panels.Spec) {
	w := ws.named(spec.Name)
	if w == nil {
		w = &framed{Window: ui.Window{Name: string(spec.Name)}, stack: &ws.others}
		if spec.Dialog {
			w.stack = &ws.dialogs
		}
		w.stack.Modal = spec.Dialog
		ws.all = append(ws.all, w)
	}
	w.panel = panel
}

func (ws *windows) named(name command.Panel) *framed {
	for _, w := range ws.all {
		if w.Name == string(name) {
			return w
		}
	}
	return nil
}

func (ws *windows) layout(c *panels.Context, stack *ui.Stack) {
	for _, w := range ws.all {
		if stack.Has(&w.Window) {
			w.Spec = w.panel.Spec(c).WindowSpec
		}
	}
	stack.Layout(c.UI, func(frame *ui.Window, room ui.Rect) { ws.named(command.Panel(frame.Name)).panel.Layout(c, room) })
}

// place puts each window where the settings say.
func (ws *windows) place(saved settings.Windows) {
	for _, w := range ws.all {
		w.Place = ui.Place(saved[w.Name])
	}
}

// places returns saved with each window where it is now, and whether any was elsewhere.
func (ws *windows) places(saved settings.Windows) (now settings.Windows, moved bool) {
	for _, w := range ws.all {
		if place := settings.Place(w.Place); place != saved[w.Name] {
			saved, moved = saved.With(w.Name, place), true
		}
	}
	return saved, moved
}
