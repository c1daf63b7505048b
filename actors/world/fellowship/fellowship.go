// Package fellowship is the feature for the group that the player hunts with.
package fellowship

import (
	"fmt"
	"slices"

	"acdream/actors/command"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/actors/world/feature"
	"acdream/content/id"
	"acdream/content/text"
	"acdream/net/message"
)

// maxMembers is far above the game's nine.
const maxMembers = 256

// Feature implements feature.Feature.
type Feature struct {
	feature.Base
	own      *view.Fellowship // or nil
	watching bool             // the server has been asked for the members' vitals
}

func (f *Feature) Left() { *f = Feature{} }

func (f *Feature) Hear(w feature.World, m message.Message) {
	switch m := m.(type) {
	case *message.Fellowship:
		was := f.own
		f.own = &view.Fellowship{Fellowship: *m}
		f.own.Name, f.own.Members = text.Plain(m.Name), nil
		for _, member := range m.Members {
			f.put(member)
		}
		if was == nil {
			w.Print(view.Fellows, "You are in the fellowship "+f.own.Name+".")
		}
	case *message.FellowChanged:
		if f.own != nil && !f.own.Has(m.Fellow.Object) {
			w.Print(view.Fellows, m.Fellow.Name+" has joined your fellowship.")
		}
		f.put(m.Fellow)
	case *message.FellowLeft:
		f.remove(w, m.Object, "left")
	case *message.FellowDismissed:
		f.remove(w, m.Object, "been dismissed from")
	case *message.FellowshipEnded:
		f.own = nil
		w.Print(view.Fellows, "Your fellowship has been disbanded.")
	}
}

func (f *Feature) edit() *view.Fellowship {
	f.own = new(*f.own)
	f.own.Members = slices.Clone(f.own.Members)
	return f.own
}

func (f *Feature) index(who id.Object) int {
	if f.own == nil {
		return -1
	}
	return slices.IndexFunc(f.own.Members, func(m message.Fellow) bool { return m.Object == who })
}

func (f *Feature) put(member message.Fellow) {
	member.Name = text.Plain(member.Name)
	if i := f.index(member.Object); i >= 0 {
		f.edit().Members[i] = member
	} else if f.own != nil && len(f.own.Members) < maxMembers {
		own := f.edit()
		own.Members = append(own.Members, member)
	}
}

func (f *Feature) remove(w feature.World, who id.Object, how string) {
	switch i := f.index(who); {
	case i < 0:
	case who == w.Stay.Player:
		f.own = nil
		w.Print(view.Fellows, "You have "+how+" the fellowship.")
	default:
		own := f.edit()
		w.Print(view.Fellows, own.Members[i].Name+" has "+how+" the fellowship.")
		own.Members = slices.Delete(own.Members, i, i+1)
	}
}

func (f *Feature) Handle(w feature.World, m kernel.Message) {
	if _, tick := m.(kernel.Tick); tick && f.own != nil && !f.watching && w.Trip == nil {
		f.watching = true
		w.Send(&message.WatchFellows{Switch: message.Switch{On: true}})
	}
}

func (f *Feature) Plan(c command.Command) feature.Task {
	return feature.Ordered(c, f, command.Fellowship)
}

func (f *Feature) Show(_ *feature.State, v *view.View) {
	v.Fellowship = view.OrEmpty(v.Fellowship, f.own)
}

// Write implements feature.Clerk.
func (f *Feature) Write(c feature.Call, o command.Order) (message.Message, feature.Status) {
	if f.own == nil {
		return nil, feature.Fail(command.Impossible, "you are in no fellowship; start one with /fellows start NAME")
	}
	var names []string
	for _, m := range f.own.Members {
		names = append(names, fmt.Sprintf("%s (%d)", m.Name, m.Level))
		switch about := (message.About{Object: m.Object}); {
		case !c.Means(o.Target, m.Object, m.Name):
		case o.Phrase == "dismiss":
			return &message.Dismiss{About: about}, feature.Running
		case o.Phrase == "leader":
			return &message.MakeLeader{About: about}, feature.Running
		}
	}
	switch o.Phrase {
	case "":
		c.List(f.own.Name, names)
		return nil, feature.Succeeded
	case "recruit":
		who, status := c.Player(o.Target)
		if who == 0 {
			return nil, status
		}
		return &message.Recruit{About: message.About{Object: who}}, status
	}
	return nil, feature.Fail(command.NotFound, "that is no member of your fellowship")
}

// Outcome implements feature.Clerk. To recruit is only to ask.
func (f *Feature) Outcome(_ feature.Call, _ command.Order, sent message.Message) feature.Status {
	switch sent := sent.(type) {
	case *message.StartFellowship:
		return feature.Expect(f.own != nil)
	case *message.LeaveFellowship:
		return feature.Expect(f.own == nil)
	case *message.Dismiss:
		return feature.Expect(f.index(sent.Object) < 0)
	}
	return feature.Succeeded
}
