package character

import (
	"slices"
	"strings"

	"acdream/actors/command"
	"acdream/actors/world/feature"
	"acdream/content/rules"
	"acdream/net/message"
)

// A server does not answer an amount that is wrong, so these check all that it would.

type raise struct {
	feature.Request
	command.Raise
}

func (t *raise) Start(c feature.Call) feature.Status {
	which, status := findTrait(c, t.Trait, t.Name)
	if status.Ended {
		return status
	}
	stats, name := &c.Stay.Stats, c.Tables.Name(which)
	switch cost := c.Tables.Ladder(stats, which).Cost(max(1, t.Ranks)); {
	case which.Skill != 0 && stats.Skill(which.Skill).Training < rules.Trained:
		return feature.Failf(command.Impossible, "%s must be trained first", name)
	case cost == 0:
		return feature.Failf(command.Impossible, "%s can be raised no further", name)
	case int64(cost) > stats.UnspentXP:
		return feature.Failf(command.Impossible, "raising %s takes %d experience, and you have %d", name, cost, stats.UnspentXP)
	case which.Attribute != 0:
		t.Next(&message.RaiseAttribute{Attribute: which.Attribute, XP: cost}, feature.Reply)
	case which.Vital != 0:
		t.Next(&message.RaiseVital{Vital: which.Vital, XP: cost}, feature.Reply)
	default:
		t.Next(&message.RaiseSkill{Skill: which.Skill, XP: cost}, feature.Reply)
	}
	return feature.Running
}

type train struct {
	feature.Request
	command.Train
}

func (t *train) Start(c feature.Call) feature.Status {
	which, status := findTrait(c, rules.Trait{Skill: t.Skill}, t.Name)
	if status.Ended {
		return status
	}
	row, credits := c.Tables.SkillRow(which.Skill), c.Stay.Stats.Int(rules.IntSkillCredits)
	switch name := c.Tables.Name(which); {
	case row == nil:
		return feature.Failf(command.Impossible, "%s is not a skill: raise it", name)
	case c.Stay.Stats.Skill(which.Skill).Training >= rules.Trained:
		return feature.Failf(command.Impossible, "%s is trained already", name)
	case int(row.TrainedCost) > credits:
		return feature.Failf(command.Impossible, "training %s takes %d skill credits, and you have %d", name, row.TrainedCost, credits)
	}
	t.Next(&message.TrainSkill{Skill: which.Skill, Credits: row.TrainedCost}, feature.Reply)
	return feature.Running
}

func findTrait(c feature.Call, which rules.Trait, name command.TraitName) (rules.Trait, feature.Status) {
	if !c.Online() {
		return which, feature.Fail(command.Offline, "there is no character while offline")
	}
	if which != (rules.Trait{}) {
		return which, feature.Running
	}
	sheet := newSheet(c.Tables, &c.Stay.Stats)
	for _, trait := range slices.Concat(sheet.Attributes, sheet.Vitals, sheet.Skills) {
		if strings.EqualFold(trait.Name, strings.Join(strings.Fields(string(name)), " ")) {
			return trait.ID, feature.Running
		}
	}
	return which, feature.Failf(command.NotFound, "no attribute, vital or skill is named %.40q", name)
}
