package realm

import (
	"cmp"
	"time"

	"acdream/content/place"
	"acdream/net/message"
)

// earshot is how far speech carries, in metres, as on ACE.
const earshot = 96

func (w *world) send(p *player, all ...message.Message) {
	for _, m := range all {
		w.clients.Send(p.ID, m)
	}
}

// inform sends a player a line of the server's own.
func (w *world) inform(p *player, line string) {
	w.send(p, &message.SystemText{Text: line, Type: message.ChatBroadcast})
}

// sendInEarshot tells those nearby who know an object, and the object itself if it is a player.
func (w *world) sendInEarshot(o *object, m message.Chat) {
	if o.player != nil {
		w.send(o.player, m)
	}
	class := message.ChatBroadcast
	switch m.(type) {
	case *message.HearSpeech:
		class = message.ChatSpeech
	case *message.HearEmote, *message.HearSoulEmote:
		class = message.ChatEmote
	}
	for _, k := range o.seenBy {
		if distance(o, k.player.object) <= earshot && k.player.hears(o.ID, class) {
			w.send(k.player, m)
		}
	}
}

// broadcast tells everyone who knows an object, and the object itself if it is a player.
func (w *world) broadcast(o *object, m message.Message) {
	w.audience = w.audience[:0]
	if o.player != nil {
		w.audience = append(w.audience, o.ID)
	}
	for _, k := range o.seenBy {
		w.audience = append(w.audience, k.player.ID)
	}
	if len(w.audience) > 0 {
		w.clients.Broadcast(w.audience, m)
	}
}

func (w *world) broadcastPosition(o *object, at place.Position) {
	q := &o.sequences
	q.Position++
	w.broadcast(o, &message.UpdatePosition{
		Object: o.ID, Position: at, Grounded: o.player == nil || !o.player.airborne,
		Instance: q.Instance, Sequence: q.Position, Teleport: q.Teleport, ForcePosition: q.ForcePosition,
	})
}

func (w *world) setState(o *object, state message.State) {
	o.State = state
	o.sequences.State++
	w.broadcast(o, &message.SetState{Object: o.ID, State: state, Instance: o.sequences.Instance, Sequence: o.sequences.State})
}

func (w *world) setMotion(o *object, m *message.Motion) {
	if o.stance != 0 {
		m.Stance = o.stance
		if m.Type == message.MotionGeneral {
			m.Style = o.stance
		}
	}
	q := &o.sequences
	q.Movement++
	if !m.Autonomous {
		q.ServerControl++
	}
	w.broadcast(o, &message.UpdateMotion{Object: o.ID, Instance: q.Instance, Sequence: q.Movement, ServerControl: q.ServerControl, Motion: *m})
	m.Gestures = nil // whoever comes later has missed them
	o.motion = m
}

// act is setMotion for a blow or the like, which whoever comes later does not see.
func (w *world) act(o *object, m *message.Motion) {
	w.setMotion(o, m)
	o.rest()
}

// rest has an object stand, with no word to anyone.
func (o *object) rest() {
	o.motion = standing(message.CommandReady)
	o.motion.Stance, o.motion.Style = cmp.Or(o.stance, o.motion.Stance), cmp.Or(o.stance, o.motion.Style)
}

// face orders a turn to another object, and returns how long that takes.
func (w *world) face(o, to *object) time.Duration {
	const briskly = 3
	heading := offset(o.Position, to.Position).Heading()
	w.setMotion(o, orderedMotion(message.MotionTurnToObject, message.Goal{Target: to.ID, TargetHeading: heading}))
	return o.turn(heading, briskly)
}
