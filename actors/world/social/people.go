package social

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"acdream/actors/msg"

	"acdream/actors/command"
	"acdream/actors/view"
	"acdream/actors/world/feature"
	"acdream/content/text"
	"acdream/net/message"
)

// maxPeople bounds each list against a server that never stops adding.
const maxPeople = 1000

// edit returns a copy of the section, which takes its place.
func (f *Feature) edit() *view.People {
	f.people = new(*cmp.Or(f.people, &view.People{}))
	return f.people
}

func (f *Feature) hearOfPeople(m message.Message) {
	switch m := m.(type) {
	case *message.Friends:
		f.changeFriends(m)
	case *message.Squelches:
		all := slices.Clone(m.People[:min(len(m.People), maxPeople)])
		for i := range all {
			all[i].Name = text.Plain(all[i].Name)
		}
		f.edit().Squelched = all
	}
}

func (f *Feature) changeFriends(m *message.Friends) {
	people := f.edit()
	all := slices.Clone(people.Friends)
	if m.Change == message.AllFriends {
		all = nil
	}
	for _, friend := range m.Friends[:min(len(m.Friends), maxPeople)] {
		friend.Name = text.Plain(friend.Name)
		all = slices.DeleteFunc(all, func(had message.Friend) bool { return had.Object == friend.Object })
		if m.Change != message.FriendRemoved && len(all) < maxPeople {
			all = append(all, friend)
		}
	}
	slices.SortStableFunc(all, func(a, b message.Friend) int { return cmp.Compare(a.Name, b.Name) })
	people.Friends = all
}

// Write implements feature.Clerk.
func (f *Feature) Write(c feature.Call, o command.Order) (message.Message, feature.Status) {
	people := cmp.Or(f.people, &view.People{})
	var names []string
	switch {
	case o.Topic == command.Chess, o.Topic == command.Mana:
		return aboutThing(c, o)
	case o.Topic == command.Squelch:
		for _, s := range people.Squelched {
			names = append(names, s.Name)
		}
		c.List("Squelched", names)
	case o.Phrase == "remove":
		for _, friend := range people.Friends {
			if c.Means(o.Target, friend.Object, friend.Name) {
				return &message.RemoveFriend{About: message.About{Object: friend.Object}}, feature.Running
			}
		}
		return nil, feature.Failf(command.NotFound, "you have no friend named %.40q", o.Name)
	default:
		for _, friend := range people.Friends {
			names = append(names, friend.Name+map[bool]string{true: " (here)"}[friend.Online])
		}
		c.List("Friends", names)
	}
	return nil, feature.Succeeded
}

func aboutThing(c feature.Call, o command.Order) (message.Message, feature.Status) {
	if o.Phrase == "move" {
		var files, ranks [2]rune
		if _, err := fmt.Sscanf(strings.ToLower(string(o.Choice)), "%c%c %c%c", &files[0], &ranks[0], &files[1], &ranks[1]); err != nil {
			return nil, feature.Fail(command.Impossible, "a move is two squares, as in: chess move e2 e4")
		}
		square := func(i int) message.Square { return message.Square{File: files[i] - 'a', Rank: ranks[i] - '1'} }
		return &message.MovePiece{From: square(0), To: square(1)}, feature.Running
	}
	thing, status := c.Find(o.Target, feature.OnBody, feature.InPacks, feature.InSight)
	switch {
	case thing == nil:
		return nil, status
	case o.Topic == command.Mana:
		return &message.AskMana{About: message.About{Object: thing.GUID}}, status
	}
	return &message.JoinGame{AtBoard: message.AtBoard{Board: thing.GUID, Value: -1}}, status
}

// Outcome implements feature.Clerk.
func (f *Feature) Outcome(c feature.Call, o command.Order, sent message.Message) feature.Status {
	people := cmp.Or(f.people, &view.People{})
	switch sent := sent.(type) {
	case *message.AddFriend:
		return feature.Expect(slices.ContainsFunc(people.Friends, func(friend message.Friend) bool { return c.Means(o.Target, friend.Object, friend.Name) }))
	case *message.Ping:
		if o.Number == 0 { // a load test gives a Number, and wants no words
			c.Print(view.System, fmt.Sprintf("The server answered within %v.", (c.Age+msg.TickLength).Round(time.Millisecond)))
		}
	case *message.RemoveFriends: // which a server does not answer
		f.edit().Friends = nil
	case *message.SetAway:
		f.edit().Away = sent.On
		c.Print(view.System, map[bool]string{true: "You are away, until you type /afk off.", false: "You are back."}[sent.On])
	}
	return feature.Succeeded
}
