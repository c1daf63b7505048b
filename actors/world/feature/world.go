package feature

import (
	"cmp"
	"strings"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/report"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/actors/world/objects"
	"acdream/content/text"
	"acdream/net/message"
)

// World is the State with the means to speak, for the length of one message. Nothing keeps one.
type World struct {
	*State
	Out kernel.Context
}

// Send gives the server an action. For one that has an answer, see Call.Ask.
func (w World) Send(m message.Message) {
	w.Stay.AskedAt = w.Now
	w.Out.Send(msg.Session, msg.ToServer{Message: m})
}

// Emit adds to the stream of events.
func (w World) Emit(e view.Event) {
	w.Log.Add(e)
	w.Out.Send(msg.Control, e)
}

// Print passes on words for the chat, a line at a time. The later lines of what
// someone says are marked, so that nobody can pass words off as the server's or another's.
func (w World) Print(channel view.Channel, words string) {
	lines := text.Lines(words)
	for i, line := range lines[:min(len(lines), report.MaxLines)] {
		if i > 0 && channel != view.System {
			line = "… " + line
		}
		w.Emit(view.Heard{Channel: channel, Text: line})
	}
}

// Find returns a command's target or, if there is none, nil and the command's end.
func (w World) Find(target command.Target) (*objects.Object, Status) {
	o := w.Objects.Get(cmp.Or(target.Object, w.Selected))
	if target.Object == 0 && target.Name != "" {
		o = w.Nearest(target.Name)
	}
	switch {
	case o != nil:
		return o, Running
	case target == command.Target{}:
		return nil, Fail(command.NotFound, "nothing is selected; click a door, a portal or a person first")
	}
	return nil, Failf(command.NotFound, "nothing named %.40q is in sight", target.Name)
}

// Nearest returns the shown object of that name that is nearest the player, or nil.
func (w World) Nearest(name string) (found *objects.Object) {
	self := w.Avatar.Body.Position
	focus, _ := w.Stream.Focus()
	least := float32(0)
	for _, block := range w.Land.NearestFirst(focus.Center) {
		for o := range w.Objects.In(block.ID) {
			if o.GUID == w.Stay.Player || !strings.EqualFold(o.Kind.Name, name) {
				continue
			}
			if d := o.Position.In(self.Cell.Landblock()).Origin.Sub(self.Origin).Len(); found == nil || d < least {
				found, least = o, d
			}
		}
	}
	return found
}
