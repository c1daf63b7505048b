// Package view is all that World tells of the game: one View of how things
// stand, and one stream of Events. Panels, scripts and the report read nothing else.
//
// A View is never changed once it is sent. It has a section for each feature, and a
// section is the same pointer as in the last View unless something in it has changed.
package view

import (
	"reflect"

	"acdream/content/id"
	"acdream/content/patch"
	"acdream/render/scene"
)

// View is the game after one tick. No section is nil.
type View struct {
	Player     *Player
	Character  *Character
	Combat     *Combat
	Magic      *Magic
	Landmarks  *Landmarks
	Inventory  *Inventory
	Shop       *Shop
	Examined   *Examined
	Book       *Book
	Questions  *Questions
	People     *People
	Fellowship *Fellowship
	Allegiance *Allegiance
	Trade      *Trade
	Housing    *Housing
	Deeds      *Deeds
	Targets    *Targets
	Objects    *Objects
	Landblocks *Landblocks
	// Patches is what the server has changed of the DATs, or nil. Whoever reads a record reads it through these.
	Patches *patch.Set
	// Resources is what the renderer holds.
	Resources scene.Resources
	Traffic   Traffic
}

// Filled returns a copy of a view, with an empty section for each that it lacks.
func Filled(v View) *View {
	for field, section := range reflect.ValueOf(&v).Elem().Fields() {
		if section.Kind() == reflect.Pointer && section.IsNil() && field.Name != "Patches" {
			section.Set(reflect.New(field.Type.Elem()))
		}
	}
	return &v
}

// Keep returns last if it equals next, and otherwise a new section. last may be nil.
func Keep[Section comparable](last *Section, next Section) *Section {
	if last != nil && *last == next {
		return last
	}
	return new(next)
}

// OrEmpty returns next or, if that is nil, an empty section: last, if it is one.
func OrEmpty[Section any](last, next *Section) *Section {
	switch {
	case next != nil:
		return next
	case last != nil && reflect.ValueOf(last).Elem().IsZero():
		return last
	}
	return new(Section)
}

// Objects counts the live objects.
type Objects struct {
	Known, Parked int
	Refused       int // creates past the limit
	// All lists them by guid. There may be millions, so it is nil but in the View of a report.
	All *[]Object
}

// Object is a live object. One with no place of its own has no Cell or Position.
type Object struct {
	GUID     id.Object   `json:"guid"`
	Name     string      `json:"name"`
	Setup    id.Setup    `json:"setup"`
	Cell     id.Cell     `json:"cell,omitzero"`
	Position *[3]float32 `json:"position,omitzero"`
	Shown    bool        `json:"shown"`
}

// Traffic counts what came from a server and could not be used.
type Traffic struct {
	BadDatagrams      uint64 `json:"bad_datagrams"`
	UnknownMessages   uint64 `json:"unknown_messages"`
	MalformedMessages uint64 `json:"malformed_messages"`
}
