package realm

import (
	"acdream/content/geom"
	"acdream/content/rules"
	"acdream/net/message"
)

// The retail game's numbers for the effects that the realm plays.
const (
	effectExplode = 0x05
	effectFizzle  = 0x51
	effectWound   = 0x60
	effectLevelUp = 0x8A
)

// blows is the feature that decides whether an attack lands, and what it does. Only players and monsters fight each other.
type blows struct{ *world }

// blow is one attack on its way.
type blow struct {
	skill  int
	damage float32 // at most; the least is half
	kind   rules.Damage
	// defence is the player's skill that evades it. With none it is magic, which neither that nor armour stops.
	defence rules.SkillID
	spell   string
}

// succeeds rolls a skill against a difficulty, on a curve like the game's.
func (w *world) succeeds(skill, difficulty int, steepness float32) bool {
	const e = 2.7182817
	return w.random.Float32() > 1/(1+geom.Pow(e, steepness*float32(max(-200, min(200, skill-difficulty)))))
}

func (o *object) alive() bool {
	return o != nil && (o.monster != nil && o.monster.health > 0 || o.player != nil && !o.player.dead && !o.player.leaving && !o.player.inPortal())
}

func (w *world) play(o *object, effect uint32) {
	if effect != 0 {
		w.broadcast(o, &message.PlayEffect{Object: o.ID, Entry: effect, Intensity: 1})
	}
}

// roll returns what a blow does through some armour, or false if it is evaded.
func (f blows) roll(b blow, defence, armour, health int) (hit message.Blow, lands bool) {
	const halvingArmour, criticalChance = 66, 0.1
	amount := float32(b.damage * (1 - float32(f.random.Float32()/2)))
	if b.defence != 0 {
		if !f.succeeds(b.skill, defence, 0.04) {
			return hit, false
		}
		amount = amount * halvingArmour / float32(halvingArmour+max(armour, -halvingArmour/2))
	}
	hit.Critical = f.random.Float32() < criticalChance
	if hit.Critical {
		amount += amount
	}
	hit.Kind, hit.Amount = b.kind, max(1, uint32(float32(amount)+0.5))
	hit.Share = float64(hit.Amount) / float64(max(1, health))
	return hit, true
}

// land takes an attacker that may have died or gone meanwhile.
func (f blows) land(attacker, victim *object, b blow) {
	switch {
	case attacker == nil || !victim.alive():
	case victim.player != nil:
		f.onPlayer(attacker, victim.player, b)
	case attacker.player != nil:
		f.onMonster(attacker.player, victim, b)
	}
}

func (f blows) onMonster(p *player, o *object, b blow) {
	foe, m := o.Life.Foe, o.monster
	hit, lands := f.roll(b, foe.Defence, foe.Armour+m.charm.at(f.now()), foe.Health)
	hit.Name = o.Name
	if !lands {
		f.send(p, &message.Missed{Name: o.Name})
	} else if m.health -= int(hit.Amount); m.health > 0 {
		f.send(p, b.news(&message.HitDealt{Blow: hit}, "Your "+b.spell+" does "+hit.Harm()+" to "+o.Name+"."))
		f.play(o, effectWound)
	}
	monsters(f).showHealth(o)
	if m.health <= 0 {
		monsters(f).kill(o, p)
	} else {
		monsters(f).provoke(o, p)
	}
}

func (f blows) onPlayer(o *object, p *player, b blow) {
	const bodyParts = 9
	stats := &p.character.Stats
	_, most := f.rules.Vital(stats, rules.Health)
	hit, lands := f.roll(b, f.rules.Skill(stats, b.defence).Current, f.armourOf(p), most.Current)
	hit.Name = o.Name
	if !lands {
		f.send(p, &message.Evaded{Name: o.Name})
		return
	}
	if hit.Amount >= stats.Vitals[0].Current {
		deaths(f).die(p, o)
		return
	}
	vitals(f).change(p, rules.Health, -int(hit.Amount))
	f.send(p, b.news(&message.HitTaken{Blow: hit, Part: f.random.Uint32N(bodyParts)}, o.Name+"'s "+b.spell+" does "+hit.Harm()+" to you."))
	f.play(p.object, effectWound)
}

// news returns the message of a hit. As on ACE, that of a spell is plain words.
func (b blow) news(hit message.Message, words string) message.Message {
	if b.spell != "" {
		return &message.SystemText{Text: words, Type: message.ChatMagic}
	}
	return hit
}

// armourOf takes each piece to cover half the body.
func (f blows) armourOf(p *player) int {
	total := 0
	for _, o := range p.holdings.worn {
		if o.item.kind.Type&(rules.ItemArmour|rules.ItemClothing) != 0 {
			total += o.item.strength(f.now())
		}
	}
	return p.character.Stats.Armour(total / 2)
}
