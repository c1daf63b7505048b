// Package magic is the feature for spells: the book, the bars, and casting.
package magic

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"acdream/actors/command"
	"acdream/actors/runtime/digest"
	"acdream/actors/view"
	"acdream/actors/world/feature"
	"acdream/content/rules"
	"acdream/content/text"
	"acdream/net/message"
)

// Feature implements feature.Feature.
type Feature struct {
	feature.Base
	shown *view.Magic // nil when it is out of date
	basis basis
}

// basis is what a view was made from, besides the book and the bars.
type basis struct {
	tables, inventory uint64
	casting           rules.SpellID
}

func (f *Feature) Left() { *f = Feature{} }

func (f *Feature) Hear(w feature.World, m message.Message) {
	switch m := m.(type) {
	case *message.PlayerDescription:
		w.Stay.SpellBars, f.shown = m.SpellBars, nil
	case *message.SpellLearned:
		f.shown = nil
		// A newcomer's first spells go where the number keys cast them.
		if first := w.Stay.SpellBars[0]; len(first) < view.ShortcutCount && !slices.Contains(first, m.Spell.ID) && !w.Server.Overheard {
			w.Stay.SpellBars.Add(0, uint32(len(first)), m.Spell.ID)
			w.Send(&message.AddToSpellBar{Spell: m.Spell.ID, Place: uint32(len(first))})
		}
	case *message.SpellForgotten:
		f.shown = nil
	}
}

func (f *Feature) Plan(c command.Command) feature.Task {
	switch c := c.(type) {
	case command.Cast:
		return &cast{Cast: c}
	case command.PinSpell:
		return pin{feature: f, PinSpell: c}
	case command.UnpinSpell:
		return pin{feature: f, PinSpell: command.PinSpell{Spell: c.Spell, Bar: c.Bar}, off: true}
	case command.ForgetSpell:
		return &forget{spell: c.Spell}
	}
	return nil
}

func (f *Feature) Show(s *feature.State, v *view.View) {
	if now := (basis{s.Tables.Hash, s.Items.Inventory().Hash, s.Stay.Casting}); f.shown == nil || now != f.basis {
		carried := map[uint32]int{}
		for item := range s.Items.Inventory().InPacks {
			carried[item.Class] += item.Count()
		}
		next := view.Magic{Bars: s.Stay.SpellBars, Casting: s.Stay.Casting}
		for _, which := range s.Stay.Stats.Spellbook {
			next.Book = append(next.Book, describe(s, which, carried))
		}
		if which := casterSpell(s); which != 0 {
			next.OfCaster = describe(s, which, carried)
			next.OfCaster.Components = nil
		}
		next.Hash = digest.Of(next)
		f.shown, f.basis = &next, now
	}
	if v.Magic == nil || v.Magic.Hash != f.shown.Hash {
		v.Magic = f.shown
	}
}

func describe(s *feature.State, which rules.SpellID, carried map[uint32]int) view.Spell {
	row := s.Tables.SpellRow(which)
	if row == nil {
		return view.Spell{ID: which, Name: fmt.Sprint("Spell ", which)}
	}
	spell := view.Spell{
		ID: which, Name: text.Plain(row.Name), Description: text.Plain(row.Description), Icon: row.Icon, School: rules.School(row.School),
		Aim: rules.AimOf(row), Level: rules.SpellLevel(row), Mana: int(row.Mana), Duration: time.Duration(max(0, min(row.Duration, 1e6))) * time.Second,
	}
	for _, need := range s.Tables.Formula(row, carried[spell.School.Focus()] > 0 || s.Stay.Stats.Infused(spell.School)) {
		has := carried[need.Class]
		need.Name = text.Plain(need.Name)
		if need.Class == 0 {
			has = -1
		}
		spell.Components = append(spell.Components, view.Component{Need: need, Carried: has})
	}
	return spell
}

// casterSpell returns the wielded caster's own spell, or zero.
func casterSpell(s *feature.State) rules.SpellID {
	if arms, _ := s.Arms(); arms.Mode() == rules.Magic {
		return arms.Weapon.Spell
	}
	return 0
}

// castable lists the book, and then the wielded caster's spell.
func castable(s *feature.State) []rules.SpellID {
	if own := casterSpell(s); own != 0 {
		return append(slices.Clip(s.Stay.Stats.Spellbook), own)
	}
	return s.Stay.Stats.Spellbook
}

// find returns zero, and the command's end, for a spell that is not among some.
func find(s *feature.State, wanted command.Spell, among []rules.SpellID) (rules.SpellID, feature.Status) {
	name := strings.Join(strings.Fields(string(wanted.Name)), " ")
	for _, which := range among {
		if row := s.Tables.SpellRow(which); which == wanted.ID || wanted.ID == 0 && row != nil && strings.EqualFold(row.Name, name) {
			return which, feature.Running
		}
	}
	if !s.Online() {
		return 0, feature.Fail(command.Offline, "there is no magic while offline")
	}
	return 0, feature.Failf(command.NotFound, "you know no spell named %.40q", name)
}

// pin gets no answer.
type pin struct {
	feature.Simple
	command.PinSpell
	feature *Feature
	off     bool
}

func (t pin) Start(c feature.Call) feature.Status {
	bars, bar := &c.Stay.SpellBars, uint32(t.Bar-1)
	if bar >= uint32(len(bars)) {
		return feature.Failf(command.Impossible, "there is no spell bar %d", t.Bar)
	}
	which, status := find(c.State, t.Spell, slices.Concat(c.Stay.Stats.Spellbook, bars[bar]))
	if which == 0 {
		return status
	}
	t.feature.shown = nil
	if slices.Contains(bars[bar], which) { // ACE does not move a spell that is there
		bars.Remove(bar, which)
		c.Send(&message.RemoveFromSpellBar{Spell: which, Bar: bar})
	}
	if !t.off {
		place := min(uint32(t.Place-1)&math.MaxInt32, uint32(len(bars[bar])))
		bars.Add(bar, place, which)
		c.Send(&message.AddToSpellBar{Spell: which, Place: place, Bar: bar})
	}
	return feature.Succeeded
}

type forget struct {
	feature.Request
	spell command.Spell
}

func (t *forget) Start(c feature.Call) feature.Status {
	which, status := find(c.State, t.spell, c.Stay.Stats.Spellbook)
	t.Next(&message.ForgetSpell{Spell: which}, feature.Reply)
	return status
}
