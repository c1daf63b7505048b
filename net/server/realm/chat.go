package realm

import (
	"cmp"
	"strings"

	"acdream/net/message"
)

const (
	conversationRange = 10 // metres within which a townsperson takes speech as meant for them
	maxLine           = 1024
)

// chat is the feature of speech, emotes and tells.
type chat struct{ *world }

func clipLine(line string) string { return strings.ToValidUTF8(line[:min(len(line), maxLine)], "") }

func (f chat) handle(p *player, m message.Message) {
	switch m := m.(type) {
	case *message.Talk:
		if line := clipLine(m.Text); !strings.HasPrefix(line, commandPrefix) {
			f.talk(p, line)
		}
	case *message.Emote:
		f.sendInEarshot(p.object, &message.HearEmote{Speaker: p.ID, Name: p.Name, Text: clipLine(m.Text)})
	case *message.SoulEmote:
		f.sendInEarshot(p.object, &message.HearSoulEmote{Speaker: p.ID, Name: p.Name, Text: clipLine(m.Text)})
	case *message.Tell:
		f.tell(p, clipLine(m.Text), func(o *object) bool { return strings.EqualFold(o.Name, strings.TrimSpace(m.To)) })
	case *message.TellObject:
		f.tell(p, clipLine(m.Text), func(o *object) bool { return o.ID == m.To })
	}
}

func (f chat) talk(p *player, line string) {
	f.say(p.object, line)
	if o := p.nearest(func(o *object) bool { return o.talks() && distance(p.object, o) <= conversationRange }); o != nil {
		f.say(o, creatures(f).answer(o, p))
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

func (f chat) say(o *object, line string) {
	f.sendInEarshot(o, &message.HearSpeech{Speech: speech(o, line), Type: message.ChatSpeech})
}

func (f chat) whisper(from *object, to *player, line string) {
	f.send(to, &message.HearTell{Speech: speech(from, line), To: to.ID, Type: message.ChatTell})
}

// tell speaks to a player anywhere, or else to a townsperson in view.
func (f chat) tell(p *player, line string, meant func(*object) bool) {
	o := p.nearest(func(o *object) bool { return o.talks() && meant(o) })
	for _, other := range f.players {
		if meant(other.object) {
			o = other.object
		}
	}
	if o == nil {
		f.send(p, &message.WeenieError{Notice: message.NoticeNotOnline})
		return
	}
	f.send(p, &message.SystemText{Text: "You tell " + o.Name + `, "` + line + `"`, Type: message.ChatOutgoingTell})
	switch to := o.player; {
	case to == nil:
		f.whisper(o, p, creatures(f).answer(o, p))
	case to.hears(p.ID, message.ChatTell):
		f.whisper(p.object, to, line)
		if to.away {
			f.inform(p, to.Name+" is away: "+cmp.Or(to.awayWords, "back soon."))
		}
	}
}
