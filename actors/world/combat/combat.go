// Package combat is the feature for fighting: the mode, the power bar, attacks, the choice of a monster and its health.
package combat

import (
	"cmp"
	"slices"
	"time"

	"acdream/actors/command"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/actors/world/feature"
	"acdream/actors/world/targets"
	"acdream/content/id"
	"acdream/content/rules"
	"acdream/net/message"
)

// Feature implements feature.Feature.
type Feature struct {
	feature.Base
	height    rules.Height
	power     float32
	fillsFrom time.Duration

	foe     id.Object
	attacks int // counts those that were begun; only the last goes on
	// series means that the server has an attack of ours, and has yet to say that it is over.
	series  bool
	endedAt time.Duration

	watched id.Object // whose health the server has been asked for
	health  message.TargetHealth
}

// New returns the feature with the bar half full.
func New() *Feature { return &Feature{height: rules.Middle, power: 0.5} }

func (f *Feature) Left() { *f = Feature{height: f.height, power: f.power, attacks: f.attacks + 1} }

func (f *Feature) Hear(w feature.World, m message.Message) {
	switch m := m.(type) {
	case *message.TargetHealth:
		f.health = *m
	case *message.AttackDone:
		f.fillsFrom = w.Now
		if m.Notice != 0 {
			f.series, f.endedAt = false, w.Now
		}
	case *message.HitDealt:
		w.Emit(view.Struck{Victim: f.foe, Amount: int(m.Amount), Critical: m.Critical})
	case *message.Missed:
		w.Emit(view.Struck{Victim: f.foe})
	case *message.HitTaken:
		w.Emit(view.Struck{Victim: w.Stay.Player, Amount: int(m.Amount), Critical: m.Critical})
		turnOn(w, m.Name)
	case *message.Evaded:
		w.Emit(view.Struck{Victim: w.Stay.Player})
		turnOn(w, m.Name)
	}
}

// turnOn selects an attacker, unless something that matters is selected. The server gives only its name.
func turnOn(w feature.World, name string) {
	if chosen := w.Objects.Get(w.Selected); chosen == nil || chosen.Dead() {
		if o := w.Nearest(name); o != nil && !o.Dead() {
			w.Selected = o.GUID
		}
	}
}

// Handle has the server report on the health of whichever creature is selected.
func (f *Feature) Handle(w feature.World, m kernel.Message) {
	if _, tick := m.(kernel.Tick); !tick || w.Stay.Player == 0 || w.Server.Overheard {
		return
	}
	var wanted id.Object
	if o := w.Objects.Get(w.Selected); o != nil && o.Kind.Type&rules.ItemCreature != 0 && o.Kind.Behaviour&message.BehaviourAttackable != 0 {
		wanted = o.GUID
	}
	if wanted != f.watched {
		f.watched, f.health = wanted, message.TargetHealth{}
		w.Send(&message.AskHealth{Object: wanted})
	}
}

func (f *Feature) Plan(c command.Command) feature.Task {
	switch c := c.(type) {
	case command.Combat:
		return &changeMode{feature: f, mode: c.Mode}
	case command.Attack:
		return &attack{feature: f, Attack: c}
	case command.Strike:
		f.height = c.Height
		return &attack{feature: f, Attack: command.Attack{ByHand: true}}
	case command.SetHeight:
		f.height = c.Height
	case command.SetPower:
		f.setPower(c.Power)
	case command.NudgePower:
		f.setPower(f.power + map[bool]float32{true: 0.25, false: -0.25}[c.Up])
	case command.SelectMonster:
		return selectMonster{next: c.Next}
	default:
		return nil
	}
	return feature.Finished{}
}

func (f *Feature) setPower(power float32) {
	if power >= -1 { // and so is a number
		f.power = max(0, min(1, power))
	}
}

func (f *Feature) Show(s *feature.State, v *view.View) {
	arms, _ := s.Arms()
	v.Combat = view.Keep(v.Combat, view.Combat{
		Mode: s.Stay.Stats.CombatMode(), Height: f.height, Power: f.power, FillsFrom: f.fillsFrom, Foe: f.foe,
		Shots: arms.Shots(), Dead: s.Avatar.Dead, HealthOf: f.health.Object, Health: max(0, min(1, f.health.Share)),
	})
}

type changeMode struct {
	feature.Simple
	feature.Readying
	feature *Feature
	mode    rules.CombatMode
}

func (t *changeMode) Start(c feature.Call) feature.Status {
	arms, _ := c.Arms()
	if t.mode == 0 && c.Stay.Stats.CombatMode() == rules.Peace {
		t.mode = arms.Mode()
	}
	t.mode = cmp.Or(t.mode, rules.Peace)
	if t.mode == rules.Peace {
		t.feature.attacks++
		t.feature.foe = 0
	}
	return feature.Running
}

func (t *changeMode) Poll(c feature.Call, _ kernel.Message) feature.Status { return t.Ready(c, t.mode) }

type selectMonster struct {
	feature.Simple
	next bool
}

func (t selectMonster) Start(c feature.Call) feature.Status {
	monsters := slices.DeleteFunc(targets.Things(c.State), func(t view.Thing) bool { return t.Kind != view.Creature || t.Dead || !t.InSight })
	if len(monsters) == 0 {
		return feature.Fail(command.NotFound, "no monster is in sight")
	}
	i := 0
	if t.next {
		i = slices.IndexFunc(monsters, func(t view.Thing) bool { return t.GUID == c.Selected }) + 1
	}
	c.Selected = monsters[i%len(monsters)].GUID
	return feature.Succeeded
}
