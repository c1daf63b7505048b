package realm

import (
	"time"

	"acdream/content/rules"
	"acdream/net/message"
)

const (
	// As on ACE, a blow is begun from stickyReach, and the client closes the rest. A charge ends after chargeRange. All are in metres.
	meleeReach, stickyReach, chargeRange = 0.6, 4, 15
	missileRange                         = 60

	// The times of the built-in world's motions: until the blow or the shot, and from then on.
	windUp, followThrough = 450 * time.Millisecond, 450 * time.Millisecond

	commandReload, commandAim message.Command = 0x16, 0x1E
	skillUnarmed              rules.SkillID   = 45
)

// attacks is the feature of a player's blows and shots. As on ACE they come in a series, whose end is always reported as "cancelled".
type attacks struct{ *world }

// series is a player's attacks on one target.
type series struct {
	target ref // zero while there is none
	number int // counts the series, so that an event of an old one is dropped
	height rules.Height
	power  float32

	walking, swinging, cancelled bool
	filledAt                     time.Duration // the soonest for the next blow
}

func (f attacks) handle(p *player, m message.Message) {
	switch m := m.(type) {
	case *message.MeleeAttack:
		f.begin(p, rules.Melee, m)
	case *message.MissileAttack:
		f.begin(p, rules.Missile, (*message.MeleeAttack)(m))
	case *message.CancelAttack:
		f.cancel(p)
	case *message.MoveToState, *message.Jump:
		if p.series.walking {
			f.end(p)
		}
	}
}

func (f attacks) begin(p *player, mode rules.CombatMode, m *message.MeleeAttack) {
	s, target := &p.series, f.byID[m.Target]
	s.height, s.power = max(rules.High, min(rules.Low, m.Height)), max(0, min(1, m.Power))
	switch {
	case p.mode() != mode:
	case !p.alive() || p.casting:
		f.send(p, &message.WeenieError{Notice: message.NoticeTooBusy})
	case p.airborne:
		f.send(p, &message.WeenieError{Notice: message.NoticeInTheAir})
	case s.target != ref{}: // whatever the new target is
		return
	case !findable(p, target) || !target.alive():
	case target.monster == nil:
		f.send(p, &message.TransientText{Text: "You cannot attack " + target.Name + "."})
	default:
		approaches(f).end(p)
		s.target = target.ref()
		f.after(max(0, s.filledAt-f.now()), p.object, attackStep{s.number, closing, 0})
		return
	}
	f.end(p)
}

func (f attacks) cancel(p *player) {
	if p.series.swinging {
		p.series.cancelled = true
	} else if p.series.target != (ref{}) {
		f.end(p)
	}
}

func (f attacks) end(p *player) {
	p.series = series{number: p.series.number + 1, filledAt: p.series.filledAt}
	f.send(p, &message.AttackDone{Notice: message.NoticeCancelled})
}

// attackStage is how far one attack has come.
type attackStage uint8

const (
	closing attackStage = iota
	walking
	repeating
	swinging
	striking
	recovered
)

type attackStep struct {
	number int
	stage  attackStage
	until  time.Duration // the end of a walk
}

func (e attackStep) happen(w *world, o *object) {
	f, p := attacks{w}, o.player
	if p.series.number != e.number {
		return
	}
	target := w.lookUp(p.series.target)
	switch {
	case e.stage == recovered:
		f.recover(p, target)
	case !p.alive() || !target.alive() && e.stage != striking || !findable(p, target):
		f.end(p)
	case e.stage == closing:
		f.close(p, target)
	case e.stage == walking:
		f.walk(p, target, e)
	case e.stage == striking:
		f.strike(p, target)
	case e.stage == repeating:
		w.send(p, &message.AttackRepeats{})
		fallthrough
	default:
		f.swing(p, target)
	}
}

func (f attacks) next(p *player, delay time.Duration, stage attackStage) {
	f.after(delay, p.object, attackStep{number: p.series.number, stage: stage})
}

func (f attacks) within(p *player, target *object, reach float32) bool {
	return f.gap(p.object, target) <= meleeReach || f.gap(p.object, target) <= reach && f.sees(p.object, target)
}

// close turns a player to the target, or orders a walk or a charge to it.
func (f attacks) close(p *player, target *object) {
	if p.mode() == rules.Missile || f.within(p, target, stickyReach) {
		f.next(p, f.face(p.object, target), swinging)
		return
	}
	goal := message.Goal{
		Target: target.ID, Cell: target.Position.Cell, Origin: target.Position.Origin, Distance: meleeReach,
		Flags: message.GoalCanRun | message.GoalUseSpheres, RunRate: p.runRate(f.rules),
	}
	order, limit := orderedMotion(message.MotionMoveToObject, goal), approachTime
	order.Goal.RunBeyond = 1
	if p.character.Options.Has(rules.OptionCharge) {
		order.Goal.Flags |= message.GoalCanCharge | message.GoalSticky | message.GoalFailWalk
		order.Goal.Speed, order.Goal.FailDistance = 1.5, chargeRange
		limit = seconds(chargeRange / (RunSpeed * order.Goal.Speed * goal.RunRate))
	}
	p.series.walking = true
	f.setMotion(p.object, order)
	f.after(approachPoll, p.object, attackStep{p.series.number, walking, f.now() + limit})
}

func (f attacks) walk(p *player, target *object, e attackStep) {
	switch {
	case f.within(p, target, 2*meleeReach):
		p.series.walking = false
		f.swing(p, target)
	case f.now() < e.until:
		f.after(approachPoll, p.object, e)
	default:
		if p.character.Options.Has(rules.OptionCharge) {
			f.send(p, &message.WeenieError{Notice: message.NoticeChargedTooFar})
		}
		f.end(p)
	}
}

// swingOf returns the motion of a blow in a stance.
func swingOf(stance message.Command, height rules.Height, power float32) message.Command {
	const punchHigh, slashHigh = 0x62, 0x5B
	switch {
	case stance == StanceFists:
		return punchHigh + message.Command(height-rules.High)
	case power < 1.0/3:
		return [...]message.Command{0x5A, 0x58, 0x59}[height-rules.High] // thrusts
	}
	return slashHigh + message.Command(height-rules.High)
}

func (f attacks) swing(p *player, target *object) {
	m := standing(commandAim)
	if p.mode() == rules.Melee {
		m = standing(swingOf(p.stance, p.series.height, p.series.power))
		m.Sticky = target.ID
	} else if distance(p.object, target) > missileRange {
		f.send(p, &message.WeenieError{Notice: message.NoticeMissileOutOfRange})
		f.end(p)
		return
	}
	p.series.swinging = true
	f.act(p.object, m)
	f.next(p, windUp, striking)
}

func (f attacks) strike(p *player, target *object) {
	const fists, tired = 3, 2
	s, stats, arms := &p.series, &p.character.Stats, p.arms()
	f.next(p, followThrough, recovered)
	b := blow{skill: f.rules.Skill(stats, skillUnarmed).Current, damage: fists, kind: rules.Bludgeoning, defence: rules.SkillMeleeDefence}
	weapon := p.wornAt(arms.Weapon.At)
	if weapon != nil {
		b.skill, b.damage, b.kind = f.rules.Skill(stats, weapon.item.kind.Skill).Current, float32(weapon.item.strength(f.now())), weapon.item.kind.Harms
	}
	if vitals(f).change(p, rules.Stamina, -1-int(s.power)) == 0 {
		b.skill /= tired
	}
	if arms.Mode() == rules.Melee {
		b.damage = float32(b.damage*(0.5+s.power)) * bonus(stats, rules.Strength)
		blows(f).land(p.object, target, b)
		return
	}
	shot := weapon
	if arms.Launcher() {
		shot = p.wornAt(rules.SlotAmmunition)
	}
	if arms.Shots() == 0 {
		return
	}
	if shot != weapon {
		b.damage, b.kind = b.damage+float32(shot.item.strength(f.now())), shot.item.kind.Harms
	}
	b.skill, b.damage, b.defence = int(float32(b.skill)*(0.6+s.power)), b.damage*bonus(stats, rules.Coordination), rules.SkillMissileDefence
	missiles(f).shoot(p.object, target, shot.item.kind, b)
	f.act(p.object, standing(commandReload))
	belongings(f).consume(p, shot, 1)
}

// bonus is the game's factor on damage for an attribute.
func bonus(stats *rules.Stats, which rules.AttributeID) float32 {
	return 1 + float32(0.011*float32(max(0, stats.Attribute(which).Current-55)))
}

func (f attacks) recover(p *player, target *object) {
	s := &p.series
	refill := seconds(s.power)
	s.swinging, s.filledAt = false, f.now()+refill
	if p.mode() == rules.Missile && p.alive() {
		f.setMotion(p.object, standing(message.CommandReady))
	}
	if s.cancelled || !target.alive() || !p.character.Options.Has(rules.OptionRepeatAttacks) || p.mode() == rules.Melee && !f.within(p, target, stickyReach) {
		f.end(p)
		return
	}
	f.send(p, &message.AttackDone{})
	f.next(p, refill, repeating)
}
