package server

import (
	"cmp"
	"strings"

	"acdream/content/place"
	"acdream/net/message"
)

const (
	earshot      = 96 // metres, as ACE
	conversation = 10 // metres within which a townsperson takes speech as meant for them
	maxLine      = 1024
)

var help = []string{
	"@teleloc PLACE goes to a place, such as A9B4, or 42.1N, 33.6E, or 0xA9B40019 [84 7.1 94].",
	"@home goes back to where you started.",
	"@who lists the players in the world.",
}

func clip(line string) string { return strings.ToValidUTF8(line[:min(len(line), maxLine)], "") }

func (s *Server) talk(p *player, line string) {
	if command, ok := strings.CutPrefix(line, "@"); ok {
		s.command(p, strings.TrimSpace(command))
		return
	}
	s.say(p.object, line)
	if o := p.nearest(func(o *object) bool { return o.talks() && distance(p.object, o) <= conversation }); o != nil {
		s.answer(o, p, false)
	}
}

// nearest returns the closest object in view that fits, or nil.
func (p *player) nearest(fits func(*object) bool) (best *object) {
	for _, k := range p.known {
		o := k.object
		if k.forgetAt == 0 && fits(o) && (best == nil || cmp.Or(cmp.Compare(distance(p.object, o), distance(p.object, best)), cmp.Compare(o.ID, best.ID)) < 0) {
			best = o
		}
	}
	return best
}

func speech(o *object, line string) message.Speech {
	return message.Speech{Text: line, Name: o.Name, Speaker: o.ID}
}

func (s *Server) say(o *object, line string) {
	s.sayNearby(o, &message.HearSpeech{Speech: speech(o, line), Type: message.ChatSpeech})
}

func (s *Server) sayNearby(o *object, m message.Chat) {
	if o.player != nil {
		s.to(o.player, m)
	}
	for _, k := range o.seenBy {
		if distance(o, k.player.object) <= earshot {
			s.to(k.player, m)
		}
	}
}

func (s *Server) whisper(from *object, to *player, line string) {
	s.to(to, &message.HearTell{Speech: speech(from, line), To: to.ID, Type: message.ChatTell})
}

// tell speaks to a player anywhere, or else to a townsperson in view.
func (s *Server) tell(p *player, line string, meant func(*object) bool) {
	o := p.nearest(func(o *object) bool { return o.talks() && meant(o) })
	for _, other := range s.players {
		if meant(other.object) {
			o = other.object
		}
	}
	if o == nil {
		s.to(p, &message.WeenieError{Notice: message.NoticeNotOnline})
		return
	}
	s.to(p, &message.SystemText{Text: "You tell " + o.Name + `, "` + line + `"`, Type: message.ChatOutgoingTell})
	if o.player != nil {
		s.whisper(p.object, o.player, line)
	} else {
		s.answer(o, p, true)
	}
}

func (s *Server) command(p *player, line string) {
	name, rest, _ := strings.Cut(line, " ")
	switch strings.ToLower(name) {
	case "teleloc":
		if spot, err := place.Parse(rest); err != nil {
			s.inform(p, err.Error())
		} else if err := s.Teleport(p.account.name, s.footing(spot)); err != nil {
			s.inform(p, err.Error())
		}
	case "home":
		s.teleport(p, s.config.Population.Start)
	case "who":
		var names []string
		for _, other := range s.players {
			names = append(names, other.Name)
		}
		s.inform(p, "In the world: "+strings.Join(names, ", ")+".")
	case "help", "acehelp":
		for _, line := range help {
			s.inform(p, line)
		}
	default:
		s.inform(p, "Unknown command: "+name+". Say @help to see the commands.")
	}
}

// footing resolves a place, and lifts one that is outdoors and under the ground.
func (s *Server) footing(spot place.Place) place.Position {
	at := s.config.Land.Resolve(spot)
	if at.Cell.Interior() {
		return at
	}
	spot = at.Place()
	spot.OnGround = true
	if ground := s.config.Land.Resolve(spot); ground.Origin.Z > at.Origin.Z {
		return ground
	}
	return at
}
