package view

import (
	"time"

	"acdream/content/id"
	"acdream/content/rules"
)

// Combat is how the player fights.
type Combat struct {
	Mode   rules.CombatMode
	Height rules.Height
	// Power is where the bar is set, from 0 to 1. It fills from FillsFrom, at the whole bar in a second.
	Power     float32
	FillsFrom time.Duration
	Foe       id.Object // that is being attacked, or zero
	Shots     int       // missiles at hand
	Dead      bool
	// Health is the share that the creature HealthOf has left.
	HealthOf id.Object
	Health   float32
}

// Magic is the spells that the player can cast.
type Magic struct {
	Book []Spell // by id
	Bars rules.SpellBars
	// OfCaster is the wielded caster's own spell. With none, its ID is zero.
	OfCaster Spell
	Casting  rules.SpellID
	Hash     uint64
}

// Spell is a row of the book.
type Spell struct {
	ID                rules.SpellID
	Name, Description string
	Icon              id.RenderSurface
	School            rules.School
	Aim               rules.Aim
	Level, Mana       int
	Duration          time.Duration
	Components        []Component
}

// Component is something that casting takes, and how many the player has. That is -1 if it is not known.
type Component struct {
	rules.Need
	Carried int
}

// Find returns a spell of the book, or nil.
func (m *Magic) Find(which rules.SpellID) *Spell {
	for i := range m.Book {
		if m.Book[i].ID == which {
			return &m.Book[i]
		}
	}
	return nil
}

// Struck is a blow between the player and another, for the screen. With no Amount it was evaded.
type Struck struct {
	Victim   id.Object
	Amount   int
	Critical bool
}
