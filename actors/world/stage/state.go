package stage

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

// StateChanged takes in an object's state at once. A Cast would miss a change
// that is undone within one tick.
func (s *Stage) StateChanged(o *objects.Object) {
	if f := s.live[o.GUID]; f != nil && f.object == o && f.serial == o.Serial {
		s.takeState(f, o.State)
	}
}

func (s *Stage) takeState(f *figure, state message.State) {
	changed := state ^ f.stateTaken
	if changed == 0 {
		return
	}
	f.stateTaken = state
	f.overlay.Ethereal = state&message.StateEthereal != 0
	f.overlay.Hidden = state&(message.StateNoDraw|message.StateHidden|message.StateCloaked) != 0
	if changed&message.StateLightingOn != 0 {
		f.overlay.Lit = state&message.StateLightingOn != 0
	}
	if changed&message.StateHidden == 0 {
		return
	}
	spec := model.Spec{Setup: f.kind.Model.Setup, Event: model.Event{Table: f.kind.ScriptTable, Entry: effectUnhide, Intensity: 1}}
	if state&message.StateHidden != 0 {
		spec.Event.Entry = effectHidden
	}
	s.wardrobe.giveBack(f.hiding)
	f.hiding = s.wardrobe.borrow(spec, spec.Key())
}

// playHiding plays a change of Hidden after the effects that the server called for.
// Unlike those it waits however long it takes, or the body would stay unseen.
func (s *Stage) playHiding(f *figure) {
	effect := f.hiding
	if effect == nil || !effect.answered || f.worn == nil || f.particles != nil && f.particles.Full() ||
		slices.ContainsFunc(s.cues, func(c cue) bool { return c.on == f.guid }) {
		return
	}
	f.hiding = nil
	plays := effect.model != nil && effect.model.Script != nil
	if effect.spec.Event.Entry == effectUnhide && (!plays || !effect.model.Script.Restyles) {
		f.overlay.Apply(record.Hook{Type: record.HookTransparent, Effect: record.Ramp{}})
	}
	if plays {
		s.start(f, effect)
	} else {
		s.wardrobe.giveBack(effect)
	}
}
