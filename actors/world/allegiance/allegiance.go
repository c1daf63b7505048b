// Package allegiance is the feature for the player's patron and vassals.
package allegiance

import (
	"slices"

	"acdream/actors/command"
	"acdream/actors/view"
	"acdream/actors/world/feature"
	"acdream/content/text"
	"acdream/net/message"
)

// Feature implements feature.Feature.
type Feature struct {
	feature.Base
	own *view.Allegiance // or nil
}

func (f *Feature) Left() { *f = Feature{} }

func (f *Feature) Hear(w feature.World, m message.Message) {
	switch m := m.(type) {
	case *message.Allegiance:
		f.own = &view.Allegiance{Allegiance: *m}
		f.own.Banner, f.own.Motto, f.own.Members = text.Plain(m.Banner), text.Plain(m.Motto), slices.Clone(m.Members)
		for i := range f.own.Members {
			f.own.Members[i].Name = text.Plain(f.own.Members[i].Name)
		}
	case *message.SwornMoved:
		if i := slices.IndexFunc(f.members(), func(s message.Sworn) bool { return s.Object == m.Object }); i >= 0 {
			f.own = new(*f.own)
			f.own.Members = slices.Clone(f.own.Members)
			f.own.Members[i].Online = m.On
			w.Print(view.Allies, f.own.Members[i].Name+map[bool]string{true: " has come.", false: " has gone."}[m.On])
		}
	}
}

func (f *Feature) members() []message.Sworn {
	if f.own == nil {
		return nil
	}
	return f.own.Members
}

func (f *Feature) Plan(c command.Command) feature.Task {
	return feature.Ordered(c, f, command.Allegiance)
}

func (f *Feature) Show(_ *feature.State, v *view.View) {
	v.Allegiance = view.OrEmpty(v.Allegiance, f.own)
}

// Write implements feature.Clerk.
func (f *Feature) Write(c feature.Call, o command.Order) (message.Message, feature.Status) {
	if o.Phrase == "swear" {
		who, status := c.Player(o.Target)
		if who == 0 {
			return nil, status
		}
		return &message.Swear{About: message.About{Object: who}}, status
	}
	for _, s := range f.members() {
		if s.Object != c.Stay.Player && c.Means(o.Target, s.Object, s.Name) {
			return &message.BreakOath{About: message.About{Object: s.Object}}, feature.Running
		}
	}
	return nil, feature.Fail(command.NotFound, "that is neither your patron nor your vassal")
}

// Outcome implements feature.Clerk. To swear is only to ask.
func (f *Feature) Outcome(c feature.Call, o command.Order, _ message.Message) feature.Status {
	if o.Phrase == "" && o.Number == 0 { // a panel gives a Number, and wants no words
		var names []string
		for _, s := range f.members() {
			names = append(names, s.Name)
		}
		c.List("Your allegiance, from its monarch down", names)
	}
	return feature.Succeeded
}
