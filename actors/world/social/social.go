// Package social is the feature for chat: what the player says, all the words that a server sends, and friends.
package social

import (
	"strings"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/actors/world/feature"
	"acdream/content/id"
	"acdream/net/message"
)

// Feature implements feature.Feature.
type Feature struct {
	feature.Base
	people       *view.People // or nil
	rooms        message.Rooms
	teller, told correspondent // the last of each
	poses        uint16        // counts them
}

// correspondent has an object if it is no player, since a server finds only players by name.
type correspondent struct {
	name   string
	object id.Object
}

func (f *Feature) Left() { *f = Feature{} }

func (f *Feature) Hear(w feature.World, m message.Message) {
	f.hearOfPeople(m)
	switch m := m.(type) {
	case *message.Rooms:
		f.rooms = *m
	case *message.HearTell:
		f.teller = correspondentOf(w, m.Name, m.Speaker)
	}
	if chat, ok := m.(message.Chat); ok {
		channel, speaker := classify(chat)
		line := chat.Line()
		if speaker.Speaker != 0 && speaker.Speaker == w.Stay.Player {
			line, speaker = strings.Replace(line, speaker.Name+" says", "You say", 1), message.Speech{}
		}
		w.PrintFrom(speaker.Name, channel, line)
	}
}

func correspondentOf(w feature.World, name string, guid id.Object) correspondent {
	if o := w.Objects.Get(guid); o != nil && o.Kind.Behaviour&message.BehaviourPlayer == 0 {
		return correspondent{name, guid}
	}
	return correspondent{name: name}
}

var (
	typeChannels = map[message.ChatType]view.Channel{
		message.ChatCombat: view.Fighting, message.ChatMagic: view.Spellcraft, message.ChatOutgoingTell: view.Tell, message.ChatFellowship: view.Fellows,
	}
	roomChannels = map[message.RoomKind]view.Channel{
		message.RoomAllegiance: view.Allies, message.RoomTrade: view.Market, message.RoomLFG: view.LFG, message.RoomRoleplay: view.Roleplay,
	}
)

// classify also returns who speaks, if anyone does.
func classify(m message.Chat) (view.Channel, message.Speech) {
	switch m := m.(type) {
	case *message.HitDealt, *message.HitTaken, *message.Missed, *message.Evaded, *message.Killed, *message.Died, *message.PlayerKilled:
		return view.Fighting, message.Speech{}
	case *message.SystemText:
		return typeChannels[m.Type], message.Speech{}
	case *message.HearSpeech:
		return view.Speech, m.Speech
	case *message.HearRangedSpeech:
		return view.Speech, m.Speech
	case *message.HearRoom:
		if channel, ok := roomChannels[m.Kind]; ok {
			return channel, m.Speech
		}
		return view.General, m.Speech
	case *message.HearTell:
		return view.Tell, message.Speech{Name: m.Name}
	case *message.HearChannel:
		if m.Channel == message.ChannelFellows {
			return view.Fellows, message.Speech{Name: m.Name}
		}
		return view.Allies, message.Speech{Name: m.Name}
	case *message.HearEmote:
		return view.Emote, message.Speech{Name: m.Name}
	case *message.HearSoulEmote:
		return view.Emote, message.Speech{Name: m.Name}
	}
	return view.System, message.Speech{}
}

func (*Feature) Handle(w feature.World, m kernel.Message) {
	if notice, ok := m.(msg.Notify); ok {
		w.Print(view.System, notice.Text)
	}
}

func (f *Feature) Plan(c command.Command) feature.Task {
	switch c := c.(type) {
	case command.Say:
		return say{Say: c, feature: f}
	case command.Tell:
		return tell{Tell: c, feature: f}
	case command.Speak:
		return speak{Speak: c, feature: f}
	}
	return feature.Ordered(c, f, command.Friends, command.Squelch, command.Unsquelch, command.Filter, command.Unfilter, command.Away,
		command.Permit, command.Consent, command.Age, command.Ping, command.Birth, command.PKLite, command.Chess, command.Mana)
}

func (f *Feature) Show(_ *feature.State, v *view.View) { v.People = view.OrEmpty(v.People, f.people) }
