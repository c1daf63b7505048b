// Package character is the feature that knows who the player is on a server: the name, the numbers and the options.
package character

import (
	"acdream/actors/command"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/actors/world/feature"
	"acdream/content/text"
	"acdream/net/message"
)

// Feature implements feature.Feature.
type Feature struct {
	feature.Base
	name   string
	tables uint64      // the hash of those that the sums were last made with
	sheet  *view.Sheet // nil when it is out of date
}

func (f *Feature) Hear(w feature.World, m message.Message) {
	if description, ok := m.(*message.PlayerDescription); ok {
		f.name, w.Stay.Options = text.Plain(description.Name), description.Options
	}
	if expired, ok := m.(*message.Expire); ok {
		if row := w.Tables.SpellRow(expired.Spell.ID); row != nil {
			w.Print(view.Spellcraft, row.Name+" has worn off.")
		}
	}
	if !Apply(&w.Stay.Stats, m, w.Now) {
		return
	}
	w.Avatar.Mobility = w.Tables.Mobility(&w.Stay.Stats)
	if _, levelOnly := m.(*message.UpdateVitalLevel); !levelOnly {
		f.sheet = nil
	}
}

func (f *Feature) Handle(w feature.World, _ kernel.Message) {
	if f.name != "" && f.tables != w.Tables.Hash {
		f.tables, f.sheet, w.Avatar.Mobility = w.Tables.Hash, nil, w.Tables.Mobility(&w.Stay.Stats)
	}
}

func (f *Feature) Left() { *f = Feature{} }

func (f *Feature) Plan(c command.Command) feature.Task {
	switch c := c.(type) {
	case command.Raise:
		return &raise{Raise: c}
	case command.Train:
		return &train{Train: c}
	case command.SetOption:
		return setOption{SetOption: c}
	}
	return nil
}

func (f *Feature) Show(s *feature.State, v *view.View) {
	section := view.Character{Name: f.name, Options: s.Stay.Options}
	if f.name != "" {
		if f.sheet == nil {
			f.sheet = newSheet(s.Tables, &s.Stay.Stats)
		}
		section.Sheet = f.sheet
		for i, vital := range [...]*view.Vital{&section.Health, &section.Stamina, &section.Mana} {
			*vital = view.Vital{Current: s.Stay.Stats.Vitals[i].Current, Max: uint32(f.sheet.Vitals[i].Current)}
		}
	}
	v.Character = view.Keep(v.Character, section)
}

// setOption gets no answer, so the option counts as set once it is sent.
type setOption struct {
	feature.Simple
	command.SetOption
}

func (t setOption) Start(c feature.Call) feature.Status {
	if !c.Online() {
		return feature.Fail(command.Offline, "options are kept by a server")
	}
	c.Send(&message.SetOption{Option: t.Option, On: t.On})
	c.Stay.Options = c.Stay.Options.With(t.Option, t.On)
	return feature.Succeeded
}
