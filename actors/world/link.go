package world

import (
	"acdream/actors/msg"
	"acdream/content/patch"
	"acdream/render/scene"
)

// link is the world's side of its talk with Streamer and with the renderer.
type link struct {
	epoch uint32 // 0 before the first Begin
	begun bool   // Streamer has answered this epoch's Begin
	// demands counts what Streamer was asked in this epoch, and met what it has finished.
	demands, met uint64
	focus        msg.Focus
	focused      bool
	patches      *patch.Set // the server's

	ledger      scene.Ledger // of what was sent
	sent, acked uint64
	base        uint64 // sent, when this epoch's changes began
	resources   scene.Resources
}

func (l *link) begin(ctx msg.Context) {
	l.epoch++
	l.begun, l.demands, l.met, l.focused = false, 0, 0, false
	ctx.Send(msg.Streamer, msg.Begin{Epoch: l.epoch, Patches: l.patches})
}

func (l *link) demand(ctx msg.Context, demands ...msg.Message) {
	for _, m := range demands {
		if l.epoch == 0 {
			l.begin(ctx)
		}
		l.demands++
		ctx.Send(msg.Streamer, m)
	}
}

// apply sends a change to the renderer. One that the books refuse is a fault in
// the actors, and going on would corrupt what the renderer holds.
func (l *link) apply(ctx msg.Context, change scene.Apply) {
	if err := l.ledger.Apply(change); err != nil {
		panic(err)
	}
	l.sent++
	ctx.Send(msg.Render, msg.Apply{Change: change})
}

func (l *link) applied(ctx msg.Context, m msg.Applied) {
	l.acked, l.resources = m.Count, m.Resources
	if l.begun && l.acked > l.base {
		ctx.Send(msg.Streamer, msg.Credit{Applied: l.acked - l.base})
	}
}

// idle reports whether all that was asked for has been loaded and applied.
func (l *link) idle() bool { return l.met == l.demands && l.acked == l.sent }
