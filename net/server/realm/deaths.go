package realm

import (
	"cmp"
	"math"
	"time"

	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/rules"
	"acdream/net/message"
)

const (
	deadTime = 3 * time.Second
	// safeTime is how long after waking no monster notices a player.
	safeTime = 30 * time.Second
	// graveTime is how long the corpse of a player lies.
	graveTime = 24 * time.Hour

	// Vitae is counted in hundredths. xpPerVitae of experience wins one back.
	vitaeLoss, mostVitaeLost, xpPerVitae = 5, 40, 100
)

// corpse is the state of a container that was someone.
type corpse struct {
	owner id.Object // the character that alone may open it, or zero
}

// deaths is the feature of a player's death: the fall, vitae, the corpse, and waking at the lifestone.
type deaths struct{ *world }

// die takes a killer that is the player for one who has asked to.
func (f deaths) die(p *player, killer *object) {
	c := p.character
	approaches(f).end(p)
	attacks(f).cancel(p)
	p.dead, p.stance, c.DiedAt = true, 0, p.Position
	own, others := killer.Name+" has killed you.", killer.Name+" has killed "+p.Name+"."
	if killer == p.object {
		own, others = "", p.Name+" has died."
		f.send(p, &message.WeenieError{Notice: message.NoticeKilledYourself})
	}
	f.send(p, &message.Died{Text: own})
	gear(f).sendToOthers(p, &message.PlayerKilled{Text: others, Victim: p.ID, Killer: killer.ID})
	f.setMotion(p.object, standing(message.CommandDead))
	vitals(f).change(p, rules.Health, math.MinInt32)

	// As on ACE, vitae comes before the purge that must spare it.
	c.VitaeXP = 0
	f.setVitae(p, min(lostVitae(&c.Stats)+vitaeLoss, mostVitaeLost))
	c.Stats.Purge(0)
	f.send(p, &message.Purge{})
	f.after(deadTime, p.object, revives{})
}

func lostVitae(s *rules.Stats) int { return int(float32(100*(1-s.Vitae())) + 0.5) }

func (f deaths) setVitae(p *player, lost int) {
	spell := rules.Spell{ID: rules.VitaeSpell}
	if lost <= 0 {
		p.character.Stats.Dispel(spell)
		f.send(p, &message.Expire{Spell: spell})
		return
	}
	const category, power = 204, 30
	vitals(f).enchant(p, rules.Enchantment{
		Spell: spell, Category: category, Power: power, Duration: -1, Caster: p.ID,
		Type: rules.Vitae | rules.Multiplies | rules.OnAllKeys | rules.OnSkill | rules.OnVital, Value: float32(100-lost) / 100,
	})
}

// mend lets experience win vitae back.
func (f deaths) mend(p *player, xp int64) {
	c := p.character
	lost := lostVitae(&c.Stats)
	if lost == 0 {
		return
	}
	c.VitaeXP += xp
	if c.VitaeXP >= xpPerVitae {
		f.setVitae(p, lost-int(min(c.VitaeXP/xpPerVitae, mostVitaeLost)))
		c.VitaeXP %= xpPerVitae
	}
}

// newCorpse returns one that is empty, and not yet in the world.
func (f deaths) newCorpse(of *object, lasts time.Duration) *object {
	return f.lay(corpseOf(of), lasts)
}

func corpseOf(o *object) Object {
	return Object{Name: "Corpse of " + o.Name, Look: o.Look, Position: o.Position}
}

func (f deaths) lay(spec Object, lasts time.Duration) *object {
	spec.State = stateItem
	o := objects(f).register(spec)
	o.corpse, o.holdings, o.motion = &corpse{}, &holdings{itemRoom: chestItemRoom, packRoom: chestPackRoom}, standing(message.CommandDead)
	f.plan(lasts, o, decays{})
	return o
}

type revives struct{}

func (revives) happen(w *world, o *object) {
	f, p := deaths{w}, o.player
	if p.leaving { // it wakes at its next login
		return
	}
	f.leaveCorpse(p)
	p.dead, p.recalling, p.safeUntil = false, false, w.now()+safeTime
	teleports{w}.arrive(p, f.lifestoneOf(p.character))
	stances{w}.set(p, rules.Peace)
	for _, which := range rules.AllVitals {
		level, most := w.rules.Vital(&p.character.Stats, which)
		vitals{w}.change(p, which, wakingLevel(most)-level)
	}
}

func wakingLevel(most rules.Sum) int { return max(1, (3*most.Current+2)/4) }

func (w *world) lifestoneOf(c *Character) place.Position {
	return cmp.Or(c.Lifestone, w.config.Population.Start)
}

// leaveCorpse takes half the coins, and the dearest loose thing in the packs.
func (f deaths) leaveCorpse(p *player) {
	var dearest *object
	for o := range p.all {
		if o.item.wornAt == 0 && !o.takesPackSlot() && o.item.kind.Class != CoinClass && (dearest == nil || o.item.facts().Value > dearest.item.facts().Value) {
			dearest = o
		}
	}
	grave, coins := f.newCorpse(p.object, graveTime), p.count(CoinClass)/2
	grave.corpse.owner = p.ID
	if coins > 0 {
		belongings(f).spend(p, CoinClass, coins)
		for _, stack := range f.newStacks(Stock{f.kindOf(CoinClass), coins}) {
			grave.insert(stack, math.MaxInt)
		}
	}
	if dearest != nil {
		twin := f.newItem(Stock{Kind: dearest.item.kind})
		twin.item.ItemState, twin.item.charm = dearest.item.ItemState, dearest.item.charm
		grave.insert(twin, math.MaxInt)
		belongings(f).consume(p, dearest, dearest.item.Count)
	}
	objects(f).insert(grave)
	f.keep(grave)
	if len(grave.contents()) == 0 {
		f.plan(corpseTime, grave, decays{})
		return
	}
	f.inform(p, "Half your coins and your dearest thing lie on your corpse. The map shows where.")
}

// attune is the use of a lifestone.
func (f deaths) attune(p *player) {
	p.character.Lifestone = p.Position
	f.touch(p.character)
	f.play(p.object, effectLevelUp)
	f.send(p, &message.SystemText{Text: "Your spirit is tied to this lifestone. You will wake here when you die.", Type: message.ChatMagic})
}
