// Package character is the feature that knows who the player is on a server: the name and the numbers.
package character

import (
	"acdream/actors/view"
	"acdream/actors/world/feature"
	"acdream/content/rules"
	"acdream/content/text"
	"acdream/net/message"
)

// Feature implements feature.Feature.
type Feature struct {
	feature.Base
	tables rules.Tables
	name   string
	stats  rules.Stats
}

// New returns the feature for a game with these formulas.
func New(tables rules.Tables) *Feature { return &Feature{tables: tables} }

func (f *Feature) Hear(w feature.World, m message.Message) {
	if description, ok := m.(*message.PlayerDescription); ok {
		f.name = text.Plain(description.Name)
	}
	if Apply(&f.stats, m) {
		w.Avatar.Mobility = f.tables.Mobility(&f.stats)
	}
}

func (f *Feature) Left() { *f = Feature{tables: f.tables} }

func (f *Feature) Show(_ *feature.State, v *view.View) {
	section := view.Character{Name: f.name}
	if f.name != "" {
		section.Health, section.Stamina, section.Mana = f.vital(rules.Health), f.vital(rules.Stamina), f.vital(rules.Mana)
	}
	v.Character = view.Keep(v.Character, section)
}

func (f *Feature) vital(which rules.VitalID) view.Vital {
	current, most := f.tables.Vital(&f.stats, which)
	return view.Vital{Current: uint32(max(0, current)), Max: uint32(max(0, most))}
}
