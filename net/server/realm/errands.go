package realm

import (
	"fmt"
	"slices"
	"strings"

	"acdream/net/message"

	"acdream/content/rules"
)

// Outfit is what a greeter gives to a newcomer who has trained a skill.
type Outfit struct {
	Skill  rules.SkillID
	Items  []Stock
	Spells []rules.SpellID
}

// Errand is some monsters to kill, and what that earns.
type Errand struct {
	Brief, Thanks string
	Quarry        string
	Count         int
	XP            int64
	Reward        []Stock
}

// Progress is how far a character has come with the errands, which are done in order.
type Progress struct {
	Outfitted   bool
	Done, Kills int
}

// errands is the feature by which greeters fit a newcomer out, and hand out tasks.
type errands struct{ *world }

// current returns nil before the first, and after the last.
func (f errands) current(p *player) *Errand {
	if all, at := f.config.Population.Errands, p.character.Progress; at.Outfitted && at.Done < len(all) {
		return &all[at.Done]
	}
	return nil
}

// talk reports whether the greeter had anything to say.
func (f errands) talk(p *player, greeter *object) bool {
	at, errand := &p.character.Progress, f.current(p)
	switch {
	case !at.Outfitted:
		items, spells := f.outfit(p)
		if !f.hand(p, greeter, items) {
			return true
		}
		for _, spell := range spells {
			casting(f).learn(p, spell)
		}
		chat(f).whisper(greeter, p, f.config.Population.Welcome)
		at.Outfitted = true
	case errand != nil && at.Kills >= errand.Count:
		if !f.hand(p, greeter, errand.Reward) {
			return true
		}
		chat(f).whisper(greeter, p, errand.Thanks)
		at.Done, at.Kills = at.Done+1, 0
		advancement(f).earn(p, errand.XP)
		f.send(p, &message.TitleEarned{Title: uint32(at.Done)})
	case errand == nil:
		return false
	}
	if errand := f.current(p); errand != nil {
		chat(f).whisper(greeter, p, errand.Brief)
	}
	f.touch(p.character)
	deeds(f).showContracts(p)
	return true
}

// outfit has each kind of item once. One who has trained no such skill gets the first Outfit.
func (f errands) outfit(p *player) (items []Stock, spells []rules.SpellID) {
	all := f.config.Population.Outfits
	for _, o := range all {
		if p.character.Stats.Skill(o.Skill).Training < rules.Trained {
			continue
		}
		spells = append(spells, o.Spells...)
		for _, s := range o.Items {
			if !slices.Contains(items, s) {
				items = append(items, s)
			}
		}
	}
	if len(items) == 0 && len(all) > 0 {
		return all[0].Items, nil
	}
	return items, spells
}

// hand gives all or nothing.
func (f errands) hand(p *player, giver *object, gifts []Stock) bool {
	needed := map[bool]int{}
	for _, s := range gifts {
		needed[s.takesPackSlot()] += s.stacks()
		if p.freeSlots(s.Kind) < needed[s.takesPackSlot()] {
			chat(f).whisper(giver, p, "I have something for you. Make some room in your packs first.")
			return false
		}
	}
	var names []string
	for _, s := range gifts {
		belongings(f).grant(p, s)
		names = append(names, s.String())
	}
	if len(names) > 0 {
		f.inform(p, giver.Name+" gives you: "+strings.Join(names, ", ")+".")
	}
	return true
}

func (f errands) count(p *player, slain string) {
	at, errand := &p.character.Progress, f.current(p)
	if errand == nil || errand.Quarry != slain || at.Kills >= errand.Count {
		return
	}
	at.Kills++
	deeds(f).showContracts(p)
	f.touch(p.character)
	f.inform(p, fmt.Sprintf("%s: %d of %d.", slain, at.Kills, errand.Count))
	if at.Kills == errand.Count {
		f.inform(p, "That is all of them. Go back to the Greeter.")
	}
}
