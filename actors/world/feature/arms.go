package feature

import (
	"time"

	"acdream/actors/command"
	"acdream/actors/world/objects"
	"acdream/content/id"
	"acdream/content/rules"
	"acdream/net/message"
)

// Arms returns what the player holds to fight with, and the weapon's guid.
func (s *State) Arms() (arms rules.Arms, weapon id.Object) {
	v := s.Items.Inventory()
	arms = rules.ArmsOf(func(yield func(rules.Gear) bool) {
		for _, worn := range v.Worn {
			if worn.At&rules.SlotsMainHand != 0 {
				weapon = worn.GUID
			}
			if item := v.Items.Get(worn.GUID); item != nil && !yield(rules.Gear{Item: item.Item, At: worn.At}) {
				return
			}
		}
	})
	return arms, weapon
}

// stanceTime is how long a server has to grant a mode. It first lets the last change of stance play out.
const stanceTime = 6 * time.Second

// Readying is the part of a task that gets the player into a mode.
type Readying struct {
	asked bool
	since time.Duration
}

// Ready ends once the server has given the mode.
func (r *Readying) Ready(c Call, mode rules.CombatMode) Status {
	switch arms, _ := c.Arms(); {
	case !c.Online():
		return Fail(command.Offline, "there is nothing to fight while offline")
	case c.Avatar.Dead:
		return Fail(command.Impossible, "you are dead")
	case mode != rules.Peace && mode != arms.Mode():
		return Fail(command.Impossible, map[rules.CombatMode]string{
			rules.Melee: "put away what you hold, or wield a melee weapon", rules.Missile: "wield a bow, or something to throw", rules.Magic: "wield a wand, an orb or a staff",
		}[mode])
	case mode == rules.Missile && arms.Shots() == 0:
		return Fail(command.Impossible, "you have no ammunition wielded")
	case c.Stay.Stats.CombatMode() == mode:
		r.asked = false
		return Succeeded
	case !r.asked:
		r.asked, r.since = true, c.Age
		c.Send(&message.SetCombatMode{Mode: mode})
	case c.Age-r.since >= stanceTime:
		return Failf(command.TimedOut, "the server did not grant %v mode", mode)
	}
	return Running
}

// Quarry is Find for a creature to attack. Of those with a name it takes the nearest that lives.
func (w World) Quarry(target command.Target) (*objects.Object, Status) {
	o, status := w.Find(target, InSight)
	switch {
	case o == nil:
		return nil, status
	case o.Dead():
		return nil, Failf(command.NotFound, "%s is dead", Quoted(o))
	case o.GUID == w.Stay.Player || o.Kind.Type&rules.ItemCreature == 0 || o.Kind.Behaviour&message.BehaviourAttackable == 0:
		return nil, Failf(command.Impossible, "%s cannot be attacked", Quoted(o))
	}
	return o, Running
}
