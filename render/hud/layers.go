package hud

import (
	"slices"

	"acdream/actors/command"
	"acdream/actors/runtime/kernel"
	"acdream/render/input"
	"acdream/render/panels"
	"acdream/render/screens"
	"acdream/render/ui"
)

// layers is what is shown. From the bottom: the fixed panels and the windows over
// the world, or else a screen; then the dialogs; and then the toast.
type layers struct {
	context *panels.Context
	all     []panels.Panel
	fixed   []panels.Panel // those that are no window
	windows windows
	screen  screens.Screen
	form    ui.Form // of the screen
	toaster panels.Toaster
	trail   []panels.Descend // the dialogs that have given way to others, outermost first
}

func (l *layers) setPanels(all []panels.Panel) {
	l.all, l.fixed = all, nil
	for _, p := range all {
		if w, isWindow := p.(panels.Window); isWindow {
			l.windows.set(w, w.Spec(l.context))
		} else {
			l.fixed = append(l.fixed, p)
		}
	}
}

func (l *layers) show(s screens.Screen) {
	l.screen, l.form, l.trail = s, ui.Form{}, nil
	l.windows.dialogs.CloseAll()
	l.tellContext()
	l.notify(panels.Interrupted{})
	if s != nil {
		s.Open(&l.form)
	}
}

func (l *layers) tellContext() {
	l.context.OnScreen, l.context.InDialog = l.screen != nil, !l.windows.dialogs.Empty()
}

func (l *layers) open(name command.Panel) {
	w := l.windows.named(name)
	if w == nil || w.panel.Spec(l.context).Unavailable {
		return
	}
	w.stack.Open(&w.Window)
	l.tellContext()
	if w.stack.Modal {
		l.notify(panels.Interrupted{})
	}
	l.notify(panels.Opened{Window: name})
}

func (l *layers) close(name command.Panel) {
	if w := l.windows.named(name); w != nil {
		w.stack.Close(&w.Window)
		l.tellContext()
	}
}

func (l *layers) descend(step panels.Descend) {
	l.close(step.From)
	l.open(step.To)
	l.trail = append(l.trail, step)
}

// climb goes back one step, if the dialog that was descended to has been closed in any way.
func (l *layers) climb() {
	if last := len(l.trail) - 1; last >= 0 && !l.isOpen(l.trail[last].To) {
		l.open(l.trail[last].From)
		l.trail = l.trail[:last]
	}
}

func (l *layers) isOpen(name command.Panel) bool {
	w := l.windows.named(name)
	return w != nil && w.isOpen()
}

func (l *layers) toggle(name command.Panel) {
	if l.isOpen(name) {
		l.close(name)
	} else {
		l.open(name)
	}
}

func (l *layers) notify(event kernel.Message) {
	for _, p := range l.all {
		if listener, ok := p.(panels.Listener); ok {
			listener.Notify(l.context, event)
		}
	}
}

func (l *layers) perform(given command.Command) {
	for _, p := range l.all {
		if performer, ok := p.(panels.Performer); ok {
			performer.Perform(l.context, given)
		}
	}
}

// react offers the event in hand from the top down.
func (l *layers) react() {
	c, u, w := l.context, l.context.UI, &l.windows
	switch {
	case c.InDialog:
		w.layout(c, &w.dialogs)
		if u.Pressed(input.KeyEscape) {
			w.dialogs.CloseTop()
		}
	case c.OnScreen:
		l.layoutScreen()
	default:
		w.layout(c, &w.others)
		u.Covered = w.others.Pointed(u) != nil
		for _, p := range slices.Backward(l.fixed) {
			p.Layout(c, u.Screen.Inset(panels.Margin, panels.Margin))
		}
		if c.Playing() && u.Pressed(input.KeyEscape) {
			closed := w.others.CloseTop()
			if !closed && c.Game != nil && c.Game.Targets.Selected != 0 {
				c.Give(command.Select{})
			} else if !closed {
				c.Ask(panels.Open{Window: panels.Menu})
			}
		}
	}
	l.tellContext()
}

// draw draws from the bottom up.
func (l *layers) draw() {
	c, u, w := l.context, l.context.UI, &l.windows
	for _, p := range l.all {
		if ticker, ok := p.(panels.Ticker); ok {
			ticker.Tick(c)
		}
	}
	if !c.OnScreen {
		u.Covered = c.InDialog || w.others.Pointed(u) != nil
		for _, p := range l.fixed {
			p.Layout(c, u.Screen.Inset(panels.Margin, panels.Margin))
		}
		u.Covered = c.InDialog
		w.layout(c, &w.others)
		u.Covered = false
	}
	if _, undimmed := l.screen.(screens.WorldShower); c.OnScreen && !undimmed || c.InDialog {
		u.Fill(u.Screen, ui.Night.Fade(0.45))
	}
	if c.InDialog {
		w.layout(c, &w.dialogs)
	} else if c.OnScreen {
		l.layoutScreen()
	}
	l.toaster.Draw(c)
}

func (l *layers) layoutScreen() {
	l.context.UI.Form(&l.form, func() { l.screen.Layout(l.context) })
}
