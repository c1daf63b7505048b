// Package character is the feature that knows who the player is on a server: the name and the numbers.
package character

import (
	"acdream/actors/view"
	"acdream/actors/world/avatar"
	"acdream/actors/world/feature"
	"acdream/content/text"
	"acdream/net/message"
)

// Feature implements feature.Feature.
type Feature struct {
	feature.Base
	name  string
	stats message.Stats
}

func (f *Feature) Hear(w feature.World, m message.Message) {
	if description, ok := m.(*message.PlayerDescription); ok {
		f.name = text.Plain(description.Name)
	}
	if f.stats.Apply(m) {
		w.Avatar.Skills = f.skills()
	}
}

// skills gives an exhausted player none. A server shows others that player at the slowest run.
func (f *Feature) skills() avatar.Skills {
	if stamina, _ := f.stats.Vital(message.Stamina); stamina == 0 {
		return avatar.Skills{Load: f.stats.Load()}
	}
	return avatar.Skills{Run: f.stats.Run(), Jump: f.stats.Jump(), Load: f.stats.Load()}
}

func (f *Feature) Left() { *f = Feature{} }

func (f *Feature) Show(_ *feature.State, v *view.View) {
	section := view.Character{Name: f.name}
	if f.name != "" {
		section.Health, section.Stamina, section.Mana = f.vital(message.Health), f.vital(message.Stamina), f.vital(message.Mana)
	}
	v.Character = view.Keep(v.Character, section)
}

func (f *Feature) vital(which message.VitalID) view.Vital {
	current, most := f.stats.Vital(which)
	return view.Vital{Current: uint32(max(0, current)), Max: uint32(max(0, most))}
}
