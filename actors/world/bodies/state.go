package bodies

import (
	"slices"

	"acdream/actors/world/objects"
	"acdream/content/model"
	"acdream/content/record"
	"acdream/net/message"
)

// A server fades a recalling player out with an effect, and never fades them in.
// The client plays these entries of the script table by itself, as Hidden changes.
const (
	effectUnhide = 0x75
	effectHidden = 0x76
)

// StateChanged takes in an object's state at once. A Sync would miss a change
// that is undone within one tick.
func (s *Set) StateChanged(o *objects.Object) {
	if b := s.live[o.GUID]; b != nil && b.object.Serial == o.Serial {
		s.takeState(b, o.State)
	}
}

func (s *Set) takeState(b *body, state message.State) {
	changed := state ^ b.stateTaken
	if changed == 0 {
		return
	}
	b.stateTaken = state
	b.overlay.Ethereal = state&message.StateEthereal != 0
	b.overlay.Hidden = state&(message.StateNoDraw|message.StateHidden|message.StateCloaked) != 0
	if changed&message.StateLightingOn != 0 {
		b.overlay.Lit = state&message.StateLightingOn != 0
	}
	if changed&message.StateHidden == 0 {
		return
	}
	spec := model.Spec{Setup: b.object.Kind.Model.Setup, Event: model.Event{Table: b.object.Kind.ScriptTable, Entry: effectUnhide, Intensity: 1}}
	if state&message.StateHidden != 0 {
		spec.Event.Entry = effectHidden
	}
	s.models.release(b.hiding)
	b.hiding = s.models.acquire(spec, spec.Key())
}

// playHiding plays a change of Hidden after the effects that the server called for.
// Unlike those it waits however long it takes, or the body would stay unseen.
func (s *Set) playHiding(b *body) {
	effect := b.hiding
	if effect == nil || !effect.answered || b.current == nil || b.particles != nil && b.particles.Full() ||
		slices.ContainsFunc(s.pending, func(c pendingEffect) bool { return c.on == b.object.GUID }) {
		return
	}
	b.hiding = nil
	plays := effect.model != nil && effect.model.Script != nil
	if effect.spec.Event.Entry == effectUnhide && (!plays || !effect.model.Script.Restyles) {
		b.overlay.Apply(record.Hook{Type: record.HookTransparent, Effect: record.Ramp{}})
	}
	if plays {
		s.start(b, effect)
	} else {
		s.models.release(effect)
	}
}
