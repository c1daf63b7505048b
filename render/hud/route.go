package hud

import (
	"acdream/actors/command"
	"acdream/actors/runtime/kernel"
	"acdream/render/input"
	"acdream/render/panels"
)

// Handle takes what the player has done, and returns what is asked of the program.
// The slice is good until the next call.
func (h *HUD) Handle(events []input.Event) []panels.Request {
	clear(h.requests)
	h.requests = h.requests[:0]
	h.routeRequests() // those of events, and of the last Draw
	for _, e := range events {
		h.routeInput(e)
		h.keepPlaces()
		h.routeRequests()
		h.layers.climb()
	}
	h.controls.Flush(func(m kernel.Message) { h.requests = append(h.requests, panels.Input{Message: m}) })
	wanted := h.ui.Icons.Wanted()
	if len(wanted) > 0 {
		h.requests = append(h.requests, panels.LoadIcons{IDs: wanted, Patches: h.context.Patches()})
	}
	return h.requests
}

// routeInput offers an event to what is shown, then to the keys of the command table, and then to the controls.
func (h *HUD) routeInput(e input.Event) {
	c := &h.context
	switch {
	case e.Kind == input.Close:
		c.Give(command.Quit{})
		return
	case e.Kind == input.KeyUp, e.Kind == input.ButtonUp, e.Kind == input.FocusLost:
		// A release reaches the controls whatever is open, so that no key sticks.
		h.steer(e)
	case e.Kind == input.MouseMove && h.Looking() && !c.InDialog:
		// A captured pointer points at nothing.
		h.steer(e)
		return
	}
	taken := h.ui.Handle(e, h.layers.react)
	if taken {
		return
	}
	typing := c.OnScreen || h.ui.Typing()
	if e.Kind == input.KeyDown && (!typing || e.Key >= input.KeyF1 && e.Key <= input.KeyF12) {
		h.routeKey(e.Key, e.Mods)
	}
	if c.Playing() && !c.InDialog && (!typing || e.Kind != input.KeyDown) {
		h.steer(e)
	}
}

// routeKey gives a key's command, unless that is World's and so is left to the controls.
func (h *HUD) routeKey(key input.Key, mods input.Mods) {
	c := &h.context
	given := c.Preferences().Keys.Command(key, mods)
	if given == nil {
		return
	}
	if by := command.PerformerOf(given); by == command.Screens || by == command.Client && c.Playing() {
		c.Give(given)
	}
}

func (h *HUD) steer(e input.Event) {
	given := h.controls.Handle(e)
	if given != nil {
		h.context.Give(given)
	}
}

// keepPlaces saves where a window has been dragged to, once it is let go.
func (h *HUD) keepPlaces() {
	if h.ui.Holding() {
		return
	}
	prefs := h.context.Preferences()
	if places, moved := h.layers.windows.places(prefs.Windows); moved {
		prefs.Windows = places
		h.context.Ask(panels.Prefer{Preferences: prefs})
	}
}

// routeRequests carries out what is for the HUD, which may ask for more, and passes on the rest.
func (h *HUD) routeRequests() {
	c := &h.context
	for routed := 0; routed < len(c.Asked); {
		routed++
		switch request := c.Asked[routed-1].(type) {
		case panels.Open:
			h.layers.open(request.Window)
		case panels.Close:
			h.layers.close(request.Window)
		case panels.Descend:
			h.layers.descend(request)
		case panels.Tell:
			h.Notify(request.Event)
		case panels.Confirm:
			h.Notify(request)
		case panels.Toast:
			h.Notify(request)
		case panels.Run:
			h.routeCommand(request.Command)
		case panels.Prefer:
			h.adopt(request.Preferences)
			h.requests = append(h.requests, request)
		default:
			h.requests = append(h.requests, request)
		}
	}
	clear(c.Asked) // one may hold a password
	c.Asked = c.Asked[:0]
}

func (h *HUD) routeCommand(given command.Command) {
	switch name, isPanel := given.(command.Panel); {
	case isPanel:
		h.layers.toggle(name)
	case command.PerformerOf(given) == command.Screens:
		h.layers.perform(given)
	default:
		h.requests = append(h.requests, panels.Run{Command: given})
	}
}
