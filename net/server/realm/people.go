package realm

import (
	"slices"
	"strings"

	"acdream/content/id"
	"acdream/content/rules"
	"acdream/net/message"
)

const maxFriends = 100

// Ties is what a character has to do with others. A list may name one who has been deleted.
type Ties struct {
	Friends, Squelched []id.Object
	Filtered           uint32 // a bit for each message.ChatType
	Patron             id.Object
	Banner, Motto      string // of the allegiance that it leads
	Title              uint32
	Home               Home
}

// people is the feature of friends, squelches and being away.
type people struct{ *world }

func (f people) handle(p *player, m message.Message) {
	ties := &p.character.Ties
	switch m := m.(type) {
	case *message.Ping:
		f.send(p, &message.Pong{})
	case *message.SetAway:
		p.away = m.On
	case *message.SetAwayWords:
		p.awayWords = clipLine(m.Text)
	case *message.AddFriend:
		f.befriend(p, f.someone(p, m.Text))
	case *message.RemoveFriend:
		f.send(p, &message.Friends{Change: message.FriendRemoved, Friends: f.friends(m.Object)})
		ties.Friends = lacking(ties.Friends, m.Object)
		f.touch(p.character)
	case *message.RemoveFriends:
		ties.Friends = nil
		f.touch(p.character)
	case *message.Squelch:
		f.squelch(p, m.Name, m.On)
	case *message.SquelchAccount: // the realm knows no accounts
		f.squelch(p, m.Text, m.On)
	case *message.SquelchType:
		if ties.Filtered &^= 1 << m.Type; m.On {
			ties.Filtered |= 1 << m.Type
		}
		f.touch(p.character)
		f.send(p, f.squelches(p))
	case *message.AskAge, *message.AskBirth, *message.Permit, *message.Unpermit, *message.ListConsents, *message.DropConsent, *message.DropConsents,
		*message.EnterPKLite, *message.JoinGame, *message.AskMana:
		f.inform(p, "The practice server does not offer that.")
	}
}

// lacking returns a new list, since a saved Character may share the old one.
func lacking(all []id.Object, who id.Object) []id.Object {
	return slices.DeleteFunc(slices.Clone(all), func(o id.Object) bool { return o == who })
}

// someone returns another character, in the world or not. If there is none of that name, it says so.
func (w *world) someone(p *player, name string) *Character {
	for _, c := range w.characters {
		if c != p.character && strings.EqualFold(c.Name, strings.TrimSpace(name)) {
			return c
		}
	}
	w.refuse(p, message.NoticeNoSuchCharacter)
	return nil
}

func (w *world) refuse(p *player, why message.Notice) { w.send(p, &message.WeenieError{Notice: why}) }

func (f people) befriend(p *player, friend *Character) {
	switch ties := &p.character.Ties; {
	case friend == nil:
	case len(ties.Friends) >= maxFriends:
		f.refuse(p, message.NoticeFriendsFull)
	default:
		ties.Friends = append(lacking(ties.Friends, friend.ID), friend.ID)
		f.touch(p.character)
		f.send(p, &message.Friends{Change: message.FriendAdded, Friends: f.friends(friend.ID)})
		f.inform(p, friend.Name+" is now among your friends.")
	}
}

func (f people) friends(all ...id.Object) (friends []message.Friend) {
	for _, who := range all {
		if c := f.characters[who]; c != nil {
			friends = append(friends, message.Friend{Object: who, Name: c.Name, Online: f.present(who) && !c.Options.Has(rules.OptionAppearOffline)})
		}
	}
	return friends
}

func (w *world) present(who id.Object) bool { return w.player(who) != nil && !w.player(who).leaving }

func (f people) squelch(p *player, name string, on bool) {
	ties, who := &p.character.Ties, f.someone(p, name)
	if who == nil {
		return
	}
	ties.Squelched = lacking(ties.Squelched, who.ID)
	if on {
		ties.Squelched = append(ties.Squelched, who.ID)
	}
	f.touch(p.character)
	f.send(p, f.squelches(p))
	f.inform(p, map[bool]string{true: "You no longer hear ", false: "You hear "}[on]+who.Name+".")
}

func (f people) squelches(p *player) *message.Squelches {
	m := &message.Squelches{Types: []uint32{p.character.Ties.Filtered}}
	for _, s := range f.friends(p.character.Ties.Squelched...) {
		m.People = append(m.People, message.Squelched{Object: s.Object, Name: s.Name, Types: []uint32{^uint32(0)}})
	}
	return m
}

// hears reports whether a player takes a class of line from someone.
func (p *player) hears(from id.Object, class message.ChatType) bool {
	return p.character.Ties.Filtered&(1<<class) == 0 && !slices.Contains(p.character.Ties.Squelched, from)
}

// greet is for one who enters.
func (f people) greet(p *player) {
	f.send(p, &message.Friends{Friends: f.friends(p.character.Ties.Friends...)}, f.squelches(p))
	f.announce(p)
}

// announce tells those who count a player as a friend that the player has come or gone.
func (f people) announce(p *player) {
	for _, other := range f.players {
		if slices.Contains(other.character.Ties.Friends, p.ID) && !p.character.Options.Has(rules.OptionAppearOffline) {
			f.send(other, &message.Friends{Change: message.FriendMoved, Friends: f.friends(p.ID)})
			f.inform(other, p.Name+map[bool]string{false: " has come.", true: " has gone."}[p.leaving])
		}
	}
}
