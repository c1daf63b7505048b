package realm

import (
	"acdream/content/rules"
	"acdream/net/message"
)

// The retail game's stances.
const (
	StanceFists          message.Command = 0x3C
	StanceSword          message.Command = 0x3E
	StanceBow            message.Command = 0x3F
	stanceSwordAndShield message.Command = 0x40
	stanceTwoHanded      message.Command = 0x44
	stanceThrowing       message.Command = 0x47
	StanceMagic          message.Command = 0x49
	stanceThrowAndShield message.Command = 0x13C
)

// stances is the feature of the combat modes. As ACE does, it answers a mode that does not suit the weapon with peace.
type stances struct{ *world }

func (f stances) handle(p *player, m message.Message) {
	if m, ok := m.(*message.SetCombatMode); ok && !p.dead {
		f.set(p, m.Mode)
	}
}

func (p *player) arms() rules.Arms {
	return rules.ArmsOf(func(yield func(rules.Gear) bool) {
		for _, o := range p.holdings.worn {
			if !yield(rules.Gear{Item: o.item.facts(), At: o.item.wornAt}) {
				return
			}
		}
	})
}

// wornAt returns what a player has in one of some places, or nil.
func (p *player) wornAt(slots rules.Slots) *object {
	for _, o := range p.holdings.worn {
		if o.item.wornAt&slots != 0 {
			return o
		}
	}
	return nil
}

func (p *player) mode() rules.CombatMode { return p.character.Stats.CombatMode() }

func stanceOf(arms rules.Arms) message.Command {
	switch shielded := arms.Shield.At != 0; {
	case arms.Mode() == rules.Magic:
		return StanceMagic
	case arms.Launcher():
		return StanceBow
	case arms.Mode() == rules.Missile && shielded:
		return stanceThrowAndShield
	case arms.Mode() == rules.Missile:
		return stanceThrowing
	case arms.Weapon.At == rules.SlotTwoHanded:
		return stanceTwoHanded
	case arms.Weapon.At == 0:
		return StanceFists
	case shielded:
		return stanceSwordAndShield
	}
	return StanceSword
}

func (f stances) set(p *player, mode rules.CombatMode) {
	attacks(f).cancel(p)
	arms := p.arms()
	if mode == rules.Missile && arms.Mode() == mode && arms.Shots() == 0 {
		f.send(p, &message.TransientText{Text: "You have no ammunition."})
		mode = rules.Peace
	}
	p.stance = stanceOf(arms)
	if mode != arms.Mode() {
		mode, p.stance = rules.Peace, 0
	}
	f.setMotion(p.object, standing(message.CommandReady))
	f.setInt(p, rules.IntCombatMode, int(mode))
}

// refit follows a change of what a player holds. One who is ready to fight stays so, in the way of the new weapon.
func (f stances) refit(p *player) {
	if arms := p.arms(); p.mode() != rules.Peace && (stanceOf(arms) != p.stance || arms.Launcher() && arms.Shots() == 0) {
		f.set(p, arms.Mode())
	}
}
