package realm

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/record"
	"acdream/content/rules"
	"acdream/net/message"
)

const (
	commandCast message.Command = 0x2B
	// gestureTime is that of the built-in world's gesture, and recoilTime ACE's pause after it.
	gestureTime, recoilTime = 600 * time.Millisecond, time.Second
	fizzleMana              = 5
	chatSpellWords          = 0x11
)

// Spell is what a spell does. Its name, kind, cost and formula are in the DATs' SpellTable.
type Spell struct {
	// Amount is the most damage, the most of a vital, or what an enchantment adds.
	Amount int
	Harms  rules.Damage
	Vital  rules.VitalID
	// Changes and Key say what an enchantment is on.
	Changes rules.EnchantmentType
	Key     uint32
	// Look is that of a bolt, or of a summoned portal.
	Look Look
	// ToLifestone tells that recall from the one to a tied portal.
	ToLifestone bool
}

// Tie is the portal that a character's spells remember.
type Tie struct {
	Name string
	To   place.Position
}

// casting is the feature of spells. As on ACE, each cast ends with a UseDone, and a fizzle is an error of its own before that.
type casting struct{ *world }

func (f casting) handle(p *player, m message.Message) {
	c := p.character
	switch m := m.(type) {
	case *message.Cast:
		f.begin(p, m.Spell, m.Target, nil)
	case *message.CastUntargeted:
		f.begin(p, m.Spell, 0, nil)
	case *message.ForgetSpell:
		c.Stats.Forget(m.Spell)
		f.send(p, &message.SpellForgotten{Spell: rules.Spell{ID: m.Spell}})
		f.touch(c)
	case *message.AddToSpellBar:
		c.SpellBars.Add(m.Bar, m.Place, m.Spell)
		f.touch(c)
	case *message.RemoveFromSpellBar:
		c.SpellBars.Remove(m.Bar, m.Spell)
		f.touch(c)
	}
}

// learn reports whether the spell was new.
func (f casting) learn(p *player, which rules.SpellID) bool {
	row := f.rules.SpellRow(which)
	if row == nil || slices.Contains(p.character.Stats.Spellbook, which) {
		return false
	}
	p.character.Stats.Learn(which)
	f.send(p, &message.SpellLearned{Spell: rules.Spell{ID: which}}, &message.SystemText{Text: "You learn " + row.Name + ".", Type: message.ChatMagic})
	f.touch(p.character)
	return true
}

// begin takes the caster whose own spell it is, or nil. That costs no mana or components.
func (f casting) begin(p *player, which rules.SpellID, on id.Object, caster *object) {
	row, target := f.rules.SpellRow(which), f.byID[on]
	refuse := func(why message.Notice) { f.send(p, &message.UseDone{Notice: why}) }
	switch {
	case p.mode() != rules.Magic:
		refuse(0)
	case p.airborne:
		refuse(message.NoticeInTheAir)
	case p.casting || p.recalling || !p.alive():
		refuse(message.NoticeTooBusy)
	case row == nil || f.config.Population.Spells[which] == nil || caster == nil && !slices.Contains(p.character.Stats.Spellbook, which):
		refuse(message.NoticeUnknownSpell)
	case rules.AimOf(row) != rules.AtNothing && (target == nil || !findable(p, target) && f.owned(p, on) == nil):
		refuse(message.NoticeNoTarget)
	case !suits(row, p, target):
		f.send(p, &message.TransientText{Text: row.Name + " cannot be cast on that."})
		refuse(0)
	case findable(p, target) && distance(p.object, target) > row.Range+float32(row.RangePerSkill*float32(f.skill(p, row))):
		refuse(message.NoticeSpellOutOfRange)
	case caster == nil && f.formula(p, row) == nil:
		refuse(message.NoticeNoComponents)
	case caster == nil && p.character.Stats.Vitals[2].Current < row.Mana:
		refuse(message.NoticeNoMana)
	default:
		approaches(f).end(p)
		p.casting = true
		cast, turn := gestureBegins{spell: which, free: caster != nil}, time.Duration(0)
		if target != nil {
			cast.target = target.ref()
		}
		if findable(p, target) && target != p.object {
			turn = f.face(p.object, target)
		}
		f.after(turn, p.object, cast)
	}
}

// suits takes a target that is nil only for a spell that needs none.
func suits(row *record.Spell, p *player, target *object) bool {
	switch rules.AimOf(row) {
	case rules.AtSelf:
		return target == p.object
	case rules.AtFriend:
		return target.player != nil
	case rules.AtFoe:
		return target.monster != nil
	case rules.AtItem:
		return target.describe().Weenie.Type&rules.ItemType(row.TargetType) != 0
	}
	return true
}

func (f casting) skill(p *player, row *record.Spell) int {
	return f.rules.Skill(&p.character.Stats, rules.School(row.School).Skill()).Current
}

// formula returns what a player casts a spell with, or nil if some of it is lacking.
func (f casting) formula(p *player, row *record.Spell) []rules.Need {
	needs := f.rules.Formula(row, p.count(rules.School(row.School).Focus()) > 0)
	if slices.ContainsFunc(needs, func(n rules.Need) bool { return p.count(n.Class) < n.Count }) {
		return nil
	}
	return needs
}

type gestureBegins struct {
	spell  rules.SpellID
	target ref
	free   bool
}

func (e gestureBegins) happen(w *world, o *object) {
	var words string
	for _, part := range w.rules.SpellRow(e.spell).Components {
		if row := w.rules.ComponentRow(part); row != nil {
			words += " " + row.Word
		}
	}
	if o.alive() {
		w.sendInEarshot(o, &message.HearSpeech{Speech: speech(o, strings.Join(strings.Fields(words), " ")), Type: chatSpellWords})
		w.act(o, standing(commandCast))
	}
	w.after(gestureTime, o, spellLeaves(e))
}

type spellLeaves gestureBegins

func (e spellLeaves) happen(w *world, o *object) {
	f, p, row := casting{w}, o.player, w.rules.SpellRow(e.spell)
	w.after(recoilTime, o, recoilEnds{})
	if !o.alive() {
		return
	}
	w.setMotion(o, standing(message.CommandReady))
	if e.free || f.pay(p, row) {
		f.work(p, row, w.lookUp(e.target))
	}
}

type recoilEnds struct{}

func (recoilEnds) happen(w *world, o *object) {
	o.player.casting = false
	w.send(o.player, &message.UseDone{})
}

// pay takes the mana, burns components, and reports whether the spell holds.
func (f casting) pay(p *player, row *record.Spell) bool {
	for _, need := range f.formula(p, row) {
		if f.random.Float32() < row.ComponentLoss {
			belongings(f).spend(p, need.Class, 1)
			f.send(p, &message.SystemText{Text: "The spell burns one " + need.Name + ".", Type: message.ChatMagic})
		}
	}
	if skill := f.skill(p, row); skill == 0 || !f.succeeds(skill, int(row.Power), 0.07) {
		vitals(f).change(p, rules.Mana, -fizzleMana)
		f.play(p.object, effectFizzle)
		f.send(p, &message.WeenieError{Notice: message.NoticeFizzled})
		return false
	}
	vitals(f).change(p, rules.Mana, -int(row.Mana))
	return true
}

// work takes a target that is nil if there is none, or if it has gone.
func (f casting) work(p *player, row *record.Spell, target *object) {
	spell, c := f.config.Population.Spells[rules.SpellID(row.ID)], p.character
	tell := func(format string, args ...any) {
		f.send(p, &message.SystemText{Text: fmt.Sprintf(format, args...), Type: message.ChatMagic})
	}
	switch {
	case row.Type == record.SpellPortalRecall && spell.ToLifestone:
		recalls(f).bySpell(p, f.lifestoneOf(c))
	case (row.Type == record.SpellPortalRecall || row.Type == record.SpellPortalSummon) && c.Tie.To.Cell == 0:
		f.send(p, &message.WeenieError{Notice: message.NoticeNoPortalTie})
	case row.Type == record.SpellPortalRecall:
		recalls(f).bySpell(p, c.Tie.To)
	case row.Type == record.SpellPortalSummon:
		at := f.config.Land.Walk(p.Position, p.Position.Rotation.Rotate(geom.V(0, 3, 0)))
		portal := objects(f).place(Object{Name: c.Tie.Name, Look: spell.Look, Position: at, Portal: new(c.Tie.To), Decay: seconds(float32(row.Duration))})
		if portal.Decay > 0 {
			f.keep(portal)
		}
	case target == nil || target.monster != nil && !target.alive():
	case row.Type == record.SpellProjectile:
		missiles(f).cast(p.object, target, spell, row.Name)
	case row.Type == record.SpellPortalLink && target.Portal != nil:
		c.Tie = Tie{target.Name, *target.Portal}
		f.touch(c)
		tell("You are tied to the %s.", target.Name)
	case row.Type == record.SpellBoost && target.alive():
		gained := vitals(f).change(target.player, spell.Vital, spell.Amount-f.random.IntN(spell.Amount/2+1))
		f.play(target, row.TargetEffect)
		tell("%s gives %s %d %s.", row.Name, map[bool]string{true: "you", false: target.Name}[target == p.object], gained, strings.ToLower(spell.Vital.String()))
	case row.Type == record.SpellEnchantment:
		f.enchant(p, row, spell, target)
		tell("You cast %s on %s.", row.Name, map[bool]string{true: "yourself", false: target.Name}[target == p.object])
	}
}

func (f casting) enchant(p *player, row *record.Spell, spell *Spell, target *object) {
	lasting := charm{spell.Amount, f.now() + seconds(float32(row.Duration))}
	f.play(target.owner(), row.TargetEffect)
	switch {
	case target.item != nil:
		target.item.charm = lasting
		f.touch(cmp.Or(target.owner().player, p).character)
	case target.monster != nil:
		target.monster.charm = lasting
		f.keep(target)
		monsters(f).provoke(target, p)
	case target.player != nil:
		vitals(f).enchant(target.player, rules.Enchantment{
			Spell: rules.Spell{ID: rules.SpellID(row.ID), Layer: 1}, Category: uint16(row.Category), Power: row.Power, Duration: row.Duration,
			Caster: p.ID, Type: spell.Changes | rules.Adds | rules.Beneficial, Key: spell.Key, Value: float32(spell.Amount),
		})
	}
}

// invoke is the use of a scroll, or of a gem that casts a spell and then needs time.
func (f casting) invoke(p *player, o *object) {
	kind := o.item.kind
	cooldown := rules.Spell{ID: rules.CooldownOf(kind.Cooldown), Layer: 1}
	switch row := f.rules.SpellRow(kind.Spell); {
	case row == nil || f.config.Population.Spells[kind.Spell] == nil:
	case kind.Type == rules.ItemWritable && f.learn(p, kind.Spell):
		belongings(f).consume(p, o, 1)
	case kind.Type == rules.ItemWritable:
		f.send(p, &message.TransientText{Text: "You know that spell already."})
	case slices.ContainsFunc(p.character.Stats.Enchantments, func(e rules.Enchantment) bool { return e.Spell == cooldown }):
		f.send(p, &message.TransientText{Text: "The " + o.Name + " is not ready yet."})
	default:
		vitals(f).enchant(p, rules.Enchantment{Spell: cooldown, Category: uint16(rules.CooldownOf(0)), Duration: kind.Rest.Seconds(), Caster: o.ID, Type: rules.Cooldown})
		f.work(p, row, p.object)
	}
}
