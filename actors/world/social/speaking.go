package social

import (
	"regexp"
	"strings"

	"acdream/actors/command"
	"acdream/actors/view"
	"acdream/actors/world/feature"
	"acdream/actors/world/player"
	"acdream/content/rules"
	"acdream/net/message"
)

var starred = regexp.MustCompile(`\*[^*]+\*`)

type say struct {
	feature.Simple
	command.Say
	feature *Feature
}

func (say) Timing(*feature.State) feature.Timing { return feature.InTurn }

func (t say) Start(c feature.Call) feature.Status {
	switch words := t.withoutPose(c); {
	case words == "":
	case c.Online():
		c.Send(&message.Talk{Text: words})
	default:
		c.Print(view.Speech, `You say, "`+words+`"`)
	}
	return feature.Succeeded
}

// withoutPose strikes the first pose that the line names, and returns the rest.
func (t say) withoutPose(c feature.Call) string {
	const female = 2
	for _, at := range starred.FindAllStringIndex(t.Text, -1) {
		pose, found := c.Tables.Pose(t.Text[at[0]+1:at[1]-1], c.Stay.Stats.Int(rules.IntSex) == female)
		if !found || strings.HasPrefix(t.Text, "@") {
			continue
		}
		t.feature.poses++
		player.Strike(c.World, pose, t.feature.poses)
		if c.Online() && pose.Others != "" {
			c.Send(&message.SoulEmote{Words: message.Words{Text: pose.Others}})
		} else if pose.Own != "" {
			c.Print(view.Emote, "You "+pose.Own)
		}
		return strings.TrimSpace(t.Text[:at[0]] + strings.TrimLeft(t.Text[at[1]:], " "))
	}
	return t.Text
}

type tell struct {
	feature.Simple
	command.Tell
	feature *Feature
}

func (tell) Timing(*feature.State) feature.Timing { return feature.InWorldUnlessStuck }

func (t tell) Start(c feature.Call) feature.Status {
	to := correspondent{name: t.Name}
	if o := c.Nearest(t.Name); o != nil {
		to = correspondentOf(c.World, t.Name, o.GUID)
	}
	return t.feature.tell(c, to, t.Text)
}

func (f *Feature) tell(c feature.Call, to correspondent, words string) feature.Status {
	switch {
	case !c.Online():
		return feature.Fail(command.Offline, "there is no one to tell while offline")
	case to.name == "":
		return feature.Fail(command.NotFound, "there has been no tell to follow up")
	case to.object != 0:
		c.Send(&message.TellObject{Text: words, To: to.object})
	default:
		c.Send(&message.Tell{Text: words, To: to.name})
	}
	f.told = to
	return feature.Succeeded
}

var channels = map[command.Audience]message.Channel{
	command.Fellows: message.ChannelFellows, command.Vassals: message.ChannelVassals, command.Patron: message.ChannelPatron,
	command.Monarch: message.ChannelMonarch, command.CoVassals: message.ChannelCoVassals, command.Followers: message.ChannelBroadcast,
}

type speak struct {
	feature.Simple
	command.Speak
	feature *Feature
}

func (speak) Timing(*feature.State) feature.Timing { return feature.InTurn }

func (t speak) Start(c feature.Call) feature.Status {
	switch f := t.feature; {
	case t.To == command.Reply:
		return f.tell(c, f.teller, t.Text)
	case t.To == command.Retell:
		return f.tell(c, f.told, t.Text)
	case !c.Online():
		return feature.Fail(command.Offline, "there is no one to hear that while offline")
	case t.To == command.Onlookers:
		c.Send(&message.Emote{Text: t.Text})
	case channels[t.To] != 0:
		c.Send(&message.SayOnChannel{Channel: channels[t.To], Text: t.Text})
	default:
		return t.inRoom(c)
	}
	return feature.Succeeded
}

func (t speak) inRoom(c feature.Call) feature.Status {
	ids := t.feature.rooms
	room := map[command.Audience]struct {
		id     uint32
		kind   message.RoomKind
		option rules.OptionID
	}{
		command.Allies:   {ids.Allegiance, message.RoomAllegiance, rules.OptionHearAllegiance},
		command.General:  {ids.General, message.RoomGeneral, rules.OptionHearGeneral},
		command.Market:   {ids.Trade, message.RoomTrade, rules.OptionHearTrade},
		command.LFG:      {ids.LFG, message.RoomLFG, rules.OptionHearLFG},
		command.Roleplay: {ids.Roleplay, message.RoomRoleplay, rules.OptionHearRoleplay},
		command.Society:  {ids.Society, message.RoomSociety, rules.OptionHearSociety},
	}[t.To]
	switch {
	case !c.Stay.Options.Has(room.option): // the server would pass the words on, and the player would hear no answer
		return feature.Failf(command.Impossible, "you are not listening there; first type /option %s on", room.option.Name())
	case room.id == 0:
		return feature.Failf(command.Impossible, "you are in no %s room", room.kind)
	}
	c.Send(&message.SayInRoom{Room: room.id, Kind: room.kind, Speaker: c.Stay.Player, Text: t.Text})
	return feature.Succeeded
}
