// Package streaming keeps World's books with Streamer and with the renderer: what it
// has asked of the one, what it has sent the other, and how far each has come.
package streaming

import (
	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/content/id"
	"acdream/content/patch"
	"acdream/render/scene"
)

// Link is the books. The zero Link has asked for nothing.
type Link struct {
	// Patches is the server's, under which all content is loaded.
	Patches *patch.Set
	// Resources is what the renderer last said that it holds.
	Resources scene.Resources

	epoch        uint32 // counts the times that Streamer has been started
	begun        bool   // it has answered this epoch's Begin
	demands, met uint64
	focus        msg.Focus
	focused      bool

	ledger      scene.Ledger // of what was sent
	sent, acked uint64
	base        uint64 // changes sent before this epoch

	fetched map[id.Landblock]demand
}

// demand names one of the demands made of Streamer. The zero demand is met.
type demand struct {
	epoch  uint32
	number uint64
}

// Started reports whether anything has been asked of Streamer.
func (l *Link) Started() bool { return l.epoch != 0 }

// Begin starts Streamer from nothing.
func (l *Link) Begin(ctx kernel.Context) {
	l.epoch++
	l.begun, l.demands, l.met, l.focused = false, 0, 0, false
	ctx.Send(msg.Streamer, msg.Begin{Epoch: l.epoch, Patches: l.Patches})
}

// Receive takes in a message from Streamer, and reports whether it belongs to this epoch.
func (l *Link) Receive(m kernel.Message) bool {
	switch m := m.(type) {
	case msg.Begun:
		l.begun, l.base = m.Epoch == l.epoch, l.sent
	case msg.Idle:
		if l.begun {
			l.met = m.Demands
		}
	}
	oldEpoch.ReachIf(!l.begun)
	return l.begun
}

// Demand sends Streamer messages that its Idle counts.
func (l *Link) Demand(ctx kernel.Context, demands ...kernel.Message) {
	for _, m := range demands {
		if !l.Started() {
			l.Begin(ctx)
		}
		l.demands++
		ctx.Send(msg.Streamer, m)
	}
}

// Focus returns where the window was last put, and whether Streamer still knows that.
func (l *Link) Focus() (focus msg.Focus, current bool) { return l.focus, l.focused }

// SetFocus tells Streamer where the window lies, unless it knows.
func (l *Link) SetFocus(ctx kernel.Context, focus msg.Focus) {
	if !l.focused || focus != l.focus {
		l.Demand(ctx, focus)
		l.focus, l.focused = focus, true
	}
}

// RepeatFocus makes the next SetFocus send even the same window, so that Streamer says again what will not come.
func (l *Link) RepeatFocus() { l.focused = false }

// Apply sends a change to the renderer. One that the books refuse is a fault in
// the actors, and going on would corrupt what the renderer holds.
func (l *Link) Apply(ctx kernel.Context, change scene.Apply) {
	if err := l.ledger.Apply(change); err != nil {
		panic(err)
	}
	l.sent++
	ctx.Send(msg.Render, msg.Apply{Change: change})
}

// Undo returns the changes that take back all that the renderer holds.
func (l *Link) Undo() []scene.Apply { return l.ledger.Undo() }

// Applied passes the renderer's acknowledgement on to Streamer, as credit.
func (l *Link) Applied(ctx kernel.Context, m msg.Applied) {
	l.acked, l.Resources = m.Count, m.Resources
	if l.begun && l.acked > l.base {
		ctx.Send(msg.Streamer, msg.Credit{Applied: l.acked - l.base})
	}
}

// Progress returns how many changes the renderer has applied, and how many it was sent.
func (l *Link) Progress() (applied, sent uint64) { return l.acked, l.sent }

// Idle reports whether all that was asked for has been loaded and applied.
func (l *Link) Idle() bool { return l.met == l.demands && l.acked == l.sent }

// Fetched takes in a server's answer about a landblock, and has Streamer load it if it came.
func (l *Link) Fetched(ctx kernel.Context, m msg.LandblockFetched) {
	if l.fetched == nil {
		l.fetched = map[id.Landblock]demand{}
	}
	l.fetched[m.ID] = demand{}
	if m.Set != nil {
		l.Patches = m.Set
		l.Demand(ctx, m)
		l.fetched[m.ID] = demand{l.epoch, l.demands}
	}
}

// Fetching reports whether the server has answered about a landblock, and whether what it sent is still being loaded.
func (l *Link) Fetching(block id.Landblock) (answered, loading bool) {
	d, answered := l.fetched[block]
	return answered, d.epoch == l.epoch && l.met < d.number
}

// ForgetFetches is for the end of a stay in the world. The next may ask again.
func (l *Link) ForgetFetches() { l.fetched = nil }
