package realm

import (
	"errors"

	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/rules"
	"acdream/net/message"
)

// Character is what lasts of a player between visits to the world. Saves hold the names of its fields, and of theirs.
type Character struct {
	ID         id.Object
	Name       string
	Look       Look // with nothing worn
	Position   place.Position
	Logins     message.Sequence
	Stats      rules.Stats
	Options    rules.Options
	Belongings []Belonging
	SpellBars  rules.SpellBars
	// Lifestone and DiedAt have no Cell if there is none. DiedAt is that of a corpse that has yet to be emptied.
	Lifestone, DiedAt place.Position
	Tie               Tie
	VitaeXP           int64 // earned towards the next hundredth
	Progress          Progress
	Ties              Ties
}

// Belonging is an item that a character has. It gets a new guid at each login.
type Belonging struct {
	Class uint32
	ItemState
	WornAt    rules.Slots
	Shortcuts []uint32 // its places on the bar
	Contents  []Belonging
	Charm     Charm `json:",omitzero"` // which does not run down while the character is out of the world
}

// AddCharacter makes a character that stands at the start, and returns its guid.
func (r *Realm) AddCharacter(name string) id.Object {
	w := r.world
	people := &w.config.Population
	return w.add(Character{Name: name, Look: people.Looks[len(w.characters)%len(people.Looks)], Position: people.Start, Stats: startingStats(w.rules, people.Skills)})
}

// MakeCharacter makes a character by ACE's rules. It does not look at the name.
func (r *Realm) MakeCharacter(d *rules.Draft) (id.Object, error) {
	w := r.world
	if err := w.rules.Check(d); err != nil {
		return 0, err
	}
	sex := w.rules.Body(d)
	figure, err := d.Looks.Bare(w.config.DATs, sex)
	c := Character{
		Name: d.Name, Position: w.config.Population.Start, Stats: w.rules.Stats(d),
		Look: Look{Setup: figure.Setup, MotionTable: sex.MotionTable, ScriptTable: sex.ScriptTable, Appearance: figure.Desc, Scale: float32(sex.Scale) / 100},
	}
	if places := w.rules.CharGen.Towns[d.Town].Places; len(places) > 0 {
		c.Position = place.Position{Cell: places[0].Cell, Frame: places[0].Frame}
	}
	for i, garments := range rules.Wardrobe(sex) {
		if chosen := d.Looks.Clothes[i]; int64(chosen.Style) < int64(len(garments)) && w.kindOf(garments[chosen.Style].Class) != nil {
			kind := w.kindOf(garments[chosen.Style].Class)
			c.Belongings = append(c.Belongings, Belonging{Class: kind.Class, ItemState: ItemState{Count: 1, Colour: chosen.Colour, Shade: chosen.Shade}, WornAt: kind.Fits})
		}
	}
	if len(w.config.Population.Kinds) == 0 { // with no items, the clothes are part of the body
		figure, err = d.Looks.Dressed(w.config.DATs, sex)
		c.Look.Appearance = figure.Desc
	}
	if err := errors.Join(err, checkPosition(c.Position)); err != nil {
		return 0, err
	}
	return w.add(c), nil
}

func (w *world) add(c Character) id.Object {
	w.lastPlayer++
	c.ID = w.lastPlayer
	for _, option := range [...]rules.OptionID{
		rules.OptionRepeatAttacks, rules.OptionCharge, rules.OptionAllowGifts, rules.OptionConfirmCrafts, rules.OptionShowHelm,
		rules.OptionHearAllegiance, rules.OptionHearGeneral, rules.OptionHearTrade, rules.OptionHearLFG,
	} {
		c.Options = c.Options.With(option, true)
	}
	for _, s := range w.config.Population.Kit {
		var fresh object
		fresh.becomeItem(s)
		c.Belongings = append(c.Belongings, Belonging{Class: s.Class, ItemState: fresh.item.ItemState})
	}
	w.characters[c.ID] = &c
	w.touch(&c)
	return c.ID
}

// RemoveCharacter forgets a character that is not in the world.
func (r *Realm) RemoveCharacter(which id.Object) {
	if !r.InWorld(which) {
		delete(r.world.characters, which)
	}
}

// startingStats gives a character that nobody has chosen a plain body, with a brisk run.
func startingStats(tables *rules.Tables, trained []rules.SkillID) rules.Stats {
	const attribute, skillBonus, credits = 60, 40, 20
	s := rules.Stats{
		Ints: []rules.Int{{Key: rules.IntLevel, Value: 1}, {Key: rules.IntSkillCredits, Value: credits}},
		Skills: []rules.Skill{
			{ID: rules.SkillJump, Training: rules.Trained, Start: skillBonus},
			{ID: rules.SkillRun, Training: rules.Trained, Start: skillBonus},
		},
	}
	for _, skill := range trained {
		s.SetSkill(rules.Skill{ID: skill, Training: rules.Trained, Start: skillBonus / 2})
	}
	for i := range s.Attributes {
		s.Attributes[i].Start = attribute
	}
	for _, which := range rules.AllVitals {
		_, most := tables.Vital(&s, which)
		s.SetVitalLevel(which, uint32(most.Current))
	}
	return s
}
