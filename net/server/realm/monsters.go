package realm

import (
	"cmp"
	"math"
	"time"

	"acdream/content/sound"

	"acdream/content/geom"
	"acdream/content/place"
	"acdream/content/rules"
	"acdream/net/message"
)

// WalkSpeed and RunSpeed are those of the retail human's cycles, in metres a second. The built-in figures share them.
const WalkSpeed, RunSpeed = 3.12, 4

const (
	leash       = 45 // metres from its den at which a monster gives up
	roaming     = 5  // metres from its den that it strolls
	shotRange   = 18
	chaseStep   = 250 * time.Millisecond
	lookEvery   = time.Second
	chaseTime   = 20 * time.Second // with no blow given or taken
	fallTime    = 1200 * time.Millisecond
	corpseTime  = 3 * time.Minute
	respawnTime = 45 * time.Second
)

// Foe makes a creature a monster.
type Foe struct {
	Level, Health, XP      int
	Skill, Defence, Armour int
	Damage                 float32
	Harms                  rules.Damage
	Stance                 message.Command // zero for StanceFists
	Rest                   time.Duration   // between blows
	Speed, Notices         float32         // metres a second, and metres
	// With one of these it fights from afar.
	Shoots *Kind
	Casts  rules.SpellID
	Loot   []Drop
}

// Drop is what a corpse holds in some of a hundred cases. Of a stack it holds from half the Count to all of it.
type Drop struct {
	Stock
	Percent int
}

// monster is the state of a creature that is a Foe.
type monster struct {
	den     Object // as it was made, and will be again
	health  int
	charm   charm
	loot    []Stock // from its death, for its corpse
	settled bool    // it has been stood on the ground
	prey    ref
	lastHit time.Duration
	chasing bool           // clients have been told so
	goal    place.Position // of a stroll or of the way home; it has no Cell at rest
	steps   int            // left to get there
}

// monsters is the feature by which monsters stroll, notice a player, chase, fight, die and come back.
type monsters struct{ *world }

func (f monsters) handle(p *player, m message.Message) {
	if m, ok := m.(*message.AskHealth); ok {
		p.watching = m.Object
		if o := f.byID[m.Object]; findable(p, o) && o.monster != nil {
			f.send(p, o.healthNews())
		} else if findable(p, o) && o.player != nil {
			level, most := f.rules.Vital(&o.player.character.Stats, rules.Health)
			f.send(p, &message.TargetHealth{Object: o.ID, Share: float32(level) / float32(max(1, most.Current))})
		}
	}
}

func (o *object) healthNews() *message.TargetHealth {
	return &message.TargetHealth{Object: o.ID, Share: float32(max(0, o.monster.health)) / float32(o.Life.Foe.Health)}
}

func (f monsters) showHealth(o *object) {
	for _, k := range o.seenBy {
		if k.player.watching == o.ID {
			f.send(k.player, o.healthNews())
		}
	}
}

// settle stands a monster on the ground. That loads its land, so it waits until someone is about to see it.
func (f monsters) settle(o *object) {
	if m := o.monster; m != nil && !m.settled {
		m.settled = true
		if at := f.config.Land.Stand(o.Position); at.Cell.Landblock() == o.Position.Cell.Landblock() {
			o.Position, o.creature.home = at, at
		}
	}
}

type monsterThinks struct{}

func (monsterThinks) happen(w *world, o *object) {
	f, m := monsters{w}, o.monster
	prey := w.lookUp(m.prey)
	switch {
	case m.prey == ref{}:
		f.idle(o)
	case !prey.alive() || w.now()-m.lastHit > chaseTime || offset(o.creature.home, o.Position).Len() > leash || distance(o, prey) > 2*missileRange:
		m.prey, m.chasing, m.health, o.stance = ref{}, false, o.Life.Foe.Health, 0
		f.showHealth(o)
		f.setOff(o, o.creature.home, o.Life.Foe.Speed)
	default:
		f.fight(o, prey)
	}
}

// idle costs nothing once nobody knows the monster.
func (f monsters) idle(o *object) {
	m, home := o.monster, o.creature.home
	if offset(home, o.Position).Len() <= 2*roaming {
		for _, k := range o.seenBy {
			if p := k.player; p.alive() && f.now() >= p.safeUntil && distance(o, p.object) <= o.Life.Foe.Notices && f.sees(o, p.object) {
				f.provoke(o, p)
				return
			}
		}
	}
	switch {
	case m.goal.Cell != 0:
		f.stroll(o)
	case len(o.seenBy) == 0:
		o.creature.awake = false
	case f.random.IntN(8) == 0 && !home.Cell.Interior():
		way := geom.FromHeading(360 * f.random.Float32()).Rotate(geom.V(0, roaming, 0))
		f.setOff(o, f.config.Land.Walk(home, way), 1)
	default:
		f.plan(lookEvery, o, monsterThinks{})
	}
}

// setOff takes a speed in metres a second.
func (f monsters) setOff(o *object, to place.Position, speed float32) {
	way := offset(o.Position, to)
	o.monster.goal, o.monster.steps = to, int(way.Len()/speed)+2
	f.setMotion(o, orderedMotion(message.MotionMoveToPosition, message.Goal{Cell: to.Cell, Origin: to.Origin, Speed: speed / (WalkSpeed * cmp.Or(o.Scale, 1))}))
	f.plan(lookEvery, o, monsterThinks{})
}

// stroll takes a second's steps. One who is lost on the way home is put there.
func (f monsters) stroll(o *object) {
	m := o.monster
	m.steps--
	arrived := f.step(o, m.goal, o.motion.Goal.Speed*WalkSpeed*cmp.Or(o.Scale, 1))
	if arrived || m.steps <= 0 {
		m.goal = (place.Position{})
		if offset(o.creature.home, o.Position).Len() > 2*roaming {
			objects(f).move(o, o.creature.home)
		}
		f.setMotion(o, standing(message.CommandReady))
	}
	f.plan(lookEvery, o, monsterThinks{})
}

// step goes some metres towards a place, as far as the land lets it, and reports whether that was enough.
func (f monsters) step(o *object, to place.Position, metres float32) bool {
	way := horizontal(offset(o.Position, to))
	at := f.config.Land.Walk(o.Position, way.Unit().Scale(min(metres, way.Len())))
	at.Rotation = geom.FromHeading(way.Heading())
	objects(f).move(o, at)
	return way.Len() <= metres
}

// provoke has a monster go for a player, unless it has a prey already.
func (f monsters) provoke(o *object, p *player) {
	m := o.monster
	m.lastHit = f.now()
	if m.prey == (ref{}) {
		m.prey, m.goal, o.stance, o.creature.awake = p.ref(), place.Position{}, cmp.Or(o.Life.Foe.Stance, StanceFists), true
		f.setMotion(o, standing(message.CommandReady))
		f.plan(2*chaseStep, o, monsterThinks{})
	}
}

func (f monsters) fight(o, prey *object) {
	m, foe := o.monster, o.Life.Foe
	ranged, gap := foe.Shoots != nil || foe.Casts != 0, f.gap(o, prey)
	if gap <= 2*meleeReach || ranged && gap <= shotRange && f.sees(o, prey) {
		f.swing(o, prey)
		return
	}
	if !m.chasing {
		m.chasing = true
		f.setMotion(o, orderedMotion(message.MotionMoveToObject, message.Goal{
			Target: prey.ID, Cell: prey.Position.Cell, Origin: prey.Position.Origin, Distance: meleeReach,
			Flags: message.GoalCanCharge | message.GoalUseSpheres, RunRate: foe.Speed / (RunSpeed * cmp.Or(o.Scale, 1)),
		}))
	} else {
		f.step(o, prey.Position, min(foe.Speed*float32(chaseStep.Seconds()), gap-meleeReach/2))
	}
	f.plan(chaseStep, o, monsterThinks{})
}

func (f monsters) swing(o, prey *object) {
	m, foe := o.monster, o.Life.Foe
	m.chasing, m.lastHit = false, f.now()
	o.Position.Rotation = geom.FromHeading(offset(o.Position, prey.Position).Heading())
	f.broadcastPosition(o, o.Position)
	motion := standing(swingOf(o.stance, rules.High+rules.Height(f.random.IntN(3)), 1))
	switch {
	case foe.Shoots != nil:
		motion = standing(commandAim)
	case foe.Casts != 0:
		motion = standing(commandCast)
	default:
		motion.Sticky = prey.ID
	}
	f.act(o, motion)
	f.plan(windUp, o, monsterStrikes{})
}

type monsterStrikes struct{}

func (monsterStrikes) happen(w *world, o *object) {
	foe, prey := o.Life.Foe, w.lookUp(o.monster.prey)
	w.plan(followThrough+foe.Rest, o, monsterThinks{})
	if foe.Shoots != nil || foe.Casts != 0 {
		w.setMotion(o, standing(message.CommandReady))
	}
	b := blow{skill: foe.Skill, damage: foe.Damage, kind: foe.Harms, defence: rules.SkillMeleeDefence}
	switch spell := w.config.Population.Spells[foe.Casts]; {
	case !prey.alive():
	case foe.Shoots != nil:
		b.defence = rules.SkillMissileDefence
		missiles{w}.shoot(o, prey, foe.Shoots, b)
	case spell != nil && w.rules.SpellRow(foe.Casts) != nil:
		missiles{w}.cast(o, prey, spell, w.rules.SpellRow(foe.Casts).Name)
	case w.gap(o, prey) <= stickyReach:
		blows{w}.land(o, prey, b)
	}
}

func (f monsters) kill(o *object, killer *player) {
	o.stance = 0
	f.send(killer, &message.Killed{Text: "You kill " + o.Name + "."})
	f.setMotion(o, standing(message.CommandDead))
	f.broadcast(o, &message.PlaySound{Object: o.ID, Entry: uint32(sound.Death), Intensity: 1})
	for _, drop := range o.Life.Foe.Loot {
		if f.random.IntN(100) < drop.Percent {
			o.monster.loot = append(o.monster.loot, Stock{drop.Kind, drop.Count - f.random.IntN(drop.Count/2+1)})
		}
	}
	f.keep(o)
	f.plan(fallTime, o, monsterFalls{})
	fellowships(f).reward(killer, o.Name, int64(o.Life.Foe.XP))
}

// monsterFalls puts a corpse in the place of a monster.
type monsterFalls struct{}

func (monsterFalls) happen(w *world, o *object) {
	corpse := deaths{w}.newCorpse(o, corpseTime)
	for _, stock := range o.monster.loot {
		corpse.insert(w.newItem(stock), math.MaxInt)
	}
	objects{w}.insert(corpse)
	w.keep(corpse)
	monsters{w}.vacate(o, respawnTime)
}

// emptyDen is a monster that is to come back.
type emptyDen struct {
	Object
	returnsAt time.Duration
}

// vacate takes a monster out of the world for a time.
func (f monsters) vacate(o *object, lasts time.Duration) {
	objects(f).remove(o)
	f.emptyDens[o.serial] = emptyDen{o.monster.den, f.now() + lasts}
	f.timers.After(lasts, timer{event: monsterReturns{o.serial}})
}

// monsterReturns happens to no object.
type monsterReturns struct{ den uint64 }

func (e monsterReturns) happen(w *world, _ *object) {
	den := w.emptyDens[e.den].Object
	den.ID = 0
	delete(w.emptyDens, e.den)
	objects{w}.place(den)
}
