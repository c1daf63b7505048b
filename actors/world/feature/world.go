package feature

import (
	"cmp"
	"strings"

	"acdream/content/id"

	"acdream/actors/msg"
	"acdream/actors/report"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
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
func (w World) Print(channel view.Channel, words string) { w.PrintFrom("", channel, words) }

// List prints some names after a heading.
func (w World) List(heading string, names []string) {
	w.Print(view.System, heading+": "+cmp.Or(strings.Join(names, ", "), "none")+".")
}

// PrintFrom is Print for what someone says.
func (w World) PrintFrom(speaker string, channel view.Channel, words string) {
	lines := text.Lines(words)
	for i, line := range lines[:min(len(lines), report.MaxLines)] {
		if i > 0 && channel != view.System {
			line = "… " + line
		}
		w.Emit(view.Heard{Channel: channel, Text: line, From: text.Plain(speaker)})
	}
}

// Forget drops objects that the server will say no more of.
func (w World) Forget(guids []id.Object) {
	for _, guid := range guids {
		w.Sight.Apply(w.Now, &message.InventoryRemove{Object: guid}, w.Land.Cell)
	}
}
