package realm

import (
	"slices"

	"acdream/content/rules"
	"acdream/net/message"
)

// roomOptions has the option by which a player listens to each room.
var roomOptions = map[message.RoomKind]rules.OptionID{
	message.RoomAllegiance: rules.OptionHearAllegiance, message.RoomGeneral: rules.OptionHearGeneral, message.RoomTrade: rules.OptionHearTrade,
	message.RoomLFG: rules.OptionHearLFG, message.RoomRoleplay: rules.OptionHearRoleplay,
}

// channels is the feature of speech to a group, or to a room that spans the world.
type channels struct{ *world }

func (f channels) handle(p *player, m message.Message) {
	switch m := m.(type) {
	case *message.SayInRoom:
		f.inRoom(p, m)
	case *message.SayOnChannel:
		f.onChannel(p, m)
	}
}

// rooms gives an allegiance's room its monarch's guid.
func (f channels) rooms(p *player) *message.Rooms {
	return &message.Rooms{
		Allegiance: uint32(allegiances(f).monarchOf(p.character)),
		General:    uint32(message.RoomGeneral), Trade: uint32(message.RoomTrade), LFG: uint32(message.RoomLFG), Roleplay: uint32(message.RoomRoleplay),
	}
}

func (f channels) inRoom(p *player, m *message.SayInRoom) {
	option, known := roomOptions[m.Kind]
	own := allegiances(f).monarchOf(p.character)
	for _, other := range f.players {
		admitted := m.Kind != message.RoomAllegiance || own != 0 && allegiances(f).monarchOf(other.character) == own
		if known && admitted && other.character.Options.Has(option) && other.hears(p.ID, message.AllChat) {
			f.send(other, &message.HearRoom{Room: m.Room, Kind: m.Kind, Speech: speech(p.object, clipLine(m.Text))})
		}
	}
}

func (f channels) onChannel(p *player, m *message.SayOnChannel) {
	patron, monarch := p.character.Ties.Patron, allegiances(f).monarchOf(p.character)
	switch {
	case m.Channel == message.ChannelFellows && p.fellowship == nil:
		f.refuse(p, message.NoticeNoFellowship)
		return
	case m.Channel != message.ChannelFellows && monarch == 0:
		f.refuse(p, message.NoticeNoAllegiance)
		return
	}
	f.send(p, &message.HearChannel{Channel: m.Channel, Text: clipLine(m.Text)})
	for _, other := range f.players {
		above := other.character.Ties.Patron
		meant := map[message.Channel]bool{
			message.ChannelFellows:   p.fellowship != nil && slices.Contains(p.fellowship.members, other),
			message.ChannelVassals:   above == p.ID,
			message.ChannelPatron:    other.ID == patron,
			message.ChannelMonarch:   other.ID == monarch,
			message.ChannelCoVassals: patron != 0 && (above == patron || other.ID == patron),
			message.ChannelBroadcast: p.ID == monarch && allegiances(f).monarchOf(other.character) == monarch,
		}[m.Channel]
		if meant && other != p && other.hears(p.ID, message.AllChat) {
			f.send(other, &message.HearChannel{Channel: m.Channel, Name: p.Name, Text: clipLine(m.Text)})
		}
	}
}
