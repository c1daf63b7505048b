package magic

import (
	"cmp"
	"slices"
	"strings"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/sometimes"
	"acdream/actors/world/feature"
	"acdream/actors/world/player"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/rules"
	"acdream/net/message"
)

// mostFizzles is how often a typed cast is tried.
const mostFizzles = 8

var fizzled = sometimes.New("world: a spell fizzles")

// cast is a running command.Cast.
type cast struct {
	feature.Simple
	feature.Readying
	feature.Asking
	command.Cast
	harmful bool // any spell that harms will do

	spell   rules.SpellID
	request message.Message
	asked   bool
	fizzles int
	failed  bool // this try has fizzled
}

// Harm returns the task that casts one harmful spell: the last that was cast, or else the first on a bar, in the book or of the caster.
func Harm(foe id.Object) feature.Task { return &cast{Cast: command.Cast{On: foe}, harmful: true} }

// OfCaster returns the task that casts the wielded caster's own spell.
func OfCaster(s *feature.State, on id.Object) feature.Task {
	return &cast{Cast: command.Cast{Spell: command.Spell{ID: casterSpell(s)}, On: on}}
}

func (t *cast) Start(c feature.Call) feature.Status {
	target, status := t.choose(c)
	if t.spell == 0 {
		return status
	}
	aim := rules.AtSelf
	if row := c.Tables.SpellRow(t.spell); row != nil {
		aim = rules.AimOf(row)
	}
	on, status := targetOf(c, aim, target)
	if status.Ended {
		return status
	}
	switch _, caster := c.Arms(); {
	case t.spell == casterSpell(c.State): // a server looks for a Cast's spell only in the book
		t.request = &message.UseOn{Object: caster, Target: cmp.Or(on, c.Stay.Player)}
	case on == 0:
		t.request = &message.CastUntargeted{Spell: t.spell}
	default:
		t.request = &message.Cast{Target: on, Spell: t.spell}
	}
	if aim == rules.AtFoe {
		c.Stay.LastHarm, c.Selected = t.spell, on
	}
	return feature.Running
}

// choose sets the spell. Its name is matched whole before the words are split at "on".
func (t *cast) choose(c feature.Call) (target command.Target, status feature.Status) {
	known := castable(c.State)
	if t.harmful {
		for _, which := range slices.Concat([]rules.SpellID{c.Stay.LastHarm}, slices.Concat(c.Stay.SpellBars[:]...), known) {
			if row := c.Tables.SpellRow(which); row != nil && row.Type == record.SpellProjectile && rules.AimOf(row) == rules.AtFoe && slices.Contains(known, which) {
				t.spell = which
				break
			}
		}
		return command.Target{Object: t.On}, feature.Fail(command.Impossible, "you know no spell to attack with")
	}
	t.spell, status = find(c.State, t.Spell, known)
	words := strings.Fields(string(t.Name))
	for i := 1; t.spell == 0 && i < len(words)-1; i++ {
		if strings.EqualFold(words[i], "on") {
			t.spell, status = find(c.State, command.Spell{Name: command.SpellName(strings.Join(words[:i], " "))}, known)
			target.Name = strings.Join(words[i+1:], " ")
		}
	}
	target.Object = t.On
	return target, status
}

// targetOf returns zero for a spell that takes none. One that helps goes to the player, unless another is meant.
func targetOf(c feature.Call, aim rules.Aim, target command.Target) (id.Object, feature.Status) {
	chosen := c.Objects.Get(c.Selected)
	switch {
	case aim == rules.AtNothing:
		return 0, feature.Running
	case aim == rules.AtSelf, aim == rules.AtFriend && target == command.Target{} && (chosen == nil || chosen.Kind.Behaviour&message.BehaviourPlayer == 0):
		return c.Stay.Player, feature.Running
	case aim == rules.AtFoe:
		o, status := c.Quarry(target)
		if o == nil {
			return 0, status
		}
		return o.GUID, status
	}
	o, status := c.Find(target, feature.OnBody, feature.InPacks, feature.InSight)
	if o == nil {
		return 0, status
	}
	return o.GUID, status
}

func (t *cast) Poll(c feature.Call, m kernel.Message) feature.Status {
	if !t.asked {
		if status := t.Ready(c, rules.Magic); !status.Worked() {
			return status
		}
		if !c.Avatar.Body.OnGround {
			return feature.Running
		}
		player.Flush(c.World)
		t.Next(t.request, feature.UseDone)
		t.asked, t.failed, c.Stay.Casting = true, false, t.spell
	}
	heard, _ := m.(msg.FromServer)
	if news, ok := heard.Message.(*message.WeenieError); ok && news.Notice == message.NoticeFizzled {
		fizzled.Reach()
		t.failed = true
	}
	status := t.Await(c, m)
	if status.Ended && c.Stay.Casting == t.spell {
		c.Stay.Casting = 0
	}
	if !status.Worked() || !t.failed || t.ByHand {
		return status
	}
	t.asked = false
	t.fizzles++
	if t.fizzles == mostFizzles {
		return feature.Failf(command.Refused, "the spell fizzled %d times", mostFizzles)
	}
	return feature.Running
}
