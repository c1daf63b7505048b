package server

import (
	"time"

	"acdream/net/message"
)

// As on ACE.
const (
	recallTime  = 14 * time.Second
	recallRange = 8 // metres that the player may move meanwhile
	dyingTime   = 15 * time.Second
	deadTime    = 3 * time.Second
)

// recallGestures holds what a player is seen to do on the way to each place.
var recallGestures = map[string]message.Command{"lifestone": 0x153, "marketplace": 0x166}

// recall takes a player back to the start, which stands for the lifestone and the marketplace. It works in portal space too.
func (s *Server) recall(p *player, where string) {
	if p.recalling {
		s.to(p, &message.WeenieError{Notice: message.NoticeTooBusy})
		return
	}
	p.recalling = true
	s.sayNearby(p.object, &message.SystemText{Text: p.Name + " begins a recall to the " + where + "."})
	gesture := standing(message.CommandReady)
	gesture.Gestures = []message.Gesture{{Command: recallGestures[where], Stamp: uint16(p.sequences.Movement) & 0x7FFF, Speed: 1}}
	s.setMotion(p.object, gesture)
	from := &object{Object: Object{Position: p.Position}}
	s.endRecall(p, recallTime, func() {
		if distance(from, p.object) > recallRange {
			s.to(p, &message.WeenieError{Notice: message.NoticeMovedTooFar})
		} else {
			s.teleport(p, s.config.Population.Start)
		}
	})
}

func (s *Server) suicide(p *player) {
	if p.recalling || p.inPortal() {
		s.to(p, &message.WeenieError{Notice: message.NoticeTooBusy})
		return
	}
	p.recalling = true
	s.say(p.object, "Farewell.")
	s.after(dyingTime, func() {
		s.to(p, &message.WeenieError{Notice: message.NoticeKilledYourself})
		if !p.leaving {
			s.setMotion(p.object, standing(message.CommandDead))
		}
	})
	s.endRecall(p, dyingTime+deadTime, func() {
		s.teleport(p, s.config.Population.Start)
		s.setMotion(p.object, standing(message.CommandReady))
	})
}

func (s *Server) endRecall(p *player, delay time.Duration, end func()) {
	s.after(delay, func() {
		p.recalling = false
		if !p.leaving {
			end()
		}
	})
}
