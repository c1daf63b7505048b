package view

import (
	"acdream/content/id"
	"acdream/content/place"
	"acdream/net/message"
)

// No name in these sections has a control character.

// People is whom the player knows, and does not wish to.
type People struct {
	Friends   []message.Friend // by name
	Squelched []message.Squelched
	Away      bool
}

// Fellowship has no Members unless the player is in one.
type Fellowship struct{ message.Fellowship }

// Has reports whether a player is a member.
func (f *Fellowship) Has(who id.Object) bool {
	for i := range f.Members {
		if f.Members[i].Object == who {
			return true
		}
	}
	return false
}

// Allegiance has no Members unless the player is in one.
type Allegiance struct{ message.Allegiance }

// Trade is the table between two players, as the server has it. With no Partner there is none.
type Trade struct {
	Partner      id.Object
	Name         string
	Mine, Theirs TradeSide
	// Revision rises with each change to what lies on the table.
	Revision uint32
}

// TradeSide is one player's half.
type TradeSide struct {
	Items    []Item
	Accepted bool
}

// Housing is the house whose crystal the player has used, and the player's own.
type Housing struct {
	Terms message.HouseTerms // with no Crystal, none
	Own   message.OwnHouse   // with no Cell, none
	message.Guests
}

// Deeds is the player's titles and tasks.
type Deeds struct {
	Titles    []Title
	Contracts []Contract
}

// Title is one that has been earned.
type Title struct {
	ID    uint32
	Name  string
	Shown bool
}

// Contract is a task, and how it stands.
type Contract struct {
	ID                          uint32
	Name, Description, Standing string
	Where                       place.Position // to go next, if it has a Cell
}
