// Package social is the feature for chat: what the player says, and all the words that a server sends.
package social

import (
	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/actors/world/feature"
	"acdream/net/message"
)

// Feature implements feature.Feature.
type Feature struct{ feature.Base }

func (*Feature) Hear(w feature.World, m message.Message) {
	if chat, ok := m.(message.Chat); ok {
		w.Print(channelOf(m), chat.Line())
	}
}

func channelOf(m message.Message) view.Channel {
	switch m := m.(type) {
	case *message.HitDealt, *message.HitTaken, *message.Missed, *message.Evaded, *message.Killed, *message.Died, *message.PlayerKilled:
		return view.Fighting
	case *message.SystemText:
		return map[message.ChatType]view.Channel{message.ChatCombat: view.Fighting, message.ChatMagic: view.Spellcraft}[m.Type]
	case *message.HearSpeech, *message.HearRangedSpeech, *message.HearRoom:
		return view.Speech
	case *message.HearTell, *message.HearChannel:
		return view.Tell
	case *message.HearEmote, *message.HearSoulEmote:
		return view.Emote
	}
	return view.System
}

func (*Feature) Handle(w feature.World, m kernel.Message) {
	if notice, ok := m.(msg.Notify); ok {
		w.Print(view.System, notice.Text)
	}
}

func (*Feature) Plan(c command.Command) feature.Task {
	switch c := c.(type) {
	case command.Say:
		return say{Say: c}
	case command.Tell:
		return tell{Tell: c}
	}
	return nil
}

type say struct {
	feature.Simple
	command.Say
}

func (say) Timing(*feature.State) feature.Timing { return feature.InTurn }

func (t say) Start(c feature.Call) feature.Status {
	if c.Online() {
		c.Send(&message.Talk{Text: t.Text})
	} else {
		c.Print(view.Speech, `You say, "`+t.Text+`"`)
	}
	return feature.Succeeded
}

type tell struct {
	feature.Simple
	command.Tell
}

func (tell) Timing(*feature.State) feature.Timing { return feature.InWorldUnlessStuck }

func (t tell) Start(c feature.Call) feature.Status {
	switch o := c.Nearest(t.Name); {
	case !c.Online():
		return feature.Fail(command.Offline, "there is no one to tell while offline")
	case o != nil && o.Kind.Behaviour&message.BehaviourPlayer == 0: // a server finds only players by name
		c.Send(&message.TellObject{Text: t.Text, To: o.GUID})
	default:
		c.Send(&message.Tell{Text: t.Text, To: t.Name})
	}
	return feature.Succeeded
}
