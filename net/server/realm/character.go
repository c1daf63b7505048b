package realm

import (
	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/rules"
	"acdream/net/message"
)

// character is what lasts of a player between visits to the world.
type character struct {
	name     string
	look     Look
	position place.Position // where it last left the world
	logins   message.Sequence
	stats    rules.Stats
}

// AddCharacter makes a character that stands at the start, and returns its guid.
func (r *Realm) AddCharacter(name string) id.Object {
	w := r.world
	people, n := &w.config.Population, len(w.characters)
	guid := firstPlayerID + id.Object(n)
	w.characters[guid] = &character{name: name, look: people.Looks[n%len(people.Looks)], position: people.Start, stats: startingStats(w.rules)}
	return guid
}

// startingStats gives every character the same body, with a brisk run.
func startingStats(tables *rules.Tables) rules.Stats {
	const attribute, skillBonus = 60, 40
	s := rules.Stats{
		Ints: []rules.Int{{Key: rules.IntLevel, Value: 1}},
		Skills: []rules.Skill{
			{ID: rules.SkillJump, Training: rules.Trained, Start: skillBonus},
			{ID: rules.SkillRun, Training: rules.Trained, Start: skillBonus},
		},
	}
	for i := range s.Attributes {
		s.Attributes[i].Start = attribute
	}
	for _, which := range [...]rules.VitalID{rules.Health, rules.Stamina, rules.Mana} {
		_, most := tables.Vital(&s, which)
		s.SetVitalLevel(which, uint32(most.Current))
	}
	return s
}
