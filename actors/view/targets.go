package view

import (
	"acdream/content/geom"
	"acdream/content/id"
)

// Targets holds the MaxThings nearest things within ThingRange metres, the reach of the game's radar.
const (
	MaxThings  = 64
	ThingRange = 75
)

// Targets is what the player can select.
type Targets struct {
	Things   []Thing      // nearest first; none in portal space
	Origin   id.Landblock // of the things' places
	Selected id.Object    // or zero
}

// Thing is a named object near the player.
type Thing struct {
	GUID id.Object
	Name string // with no control characters
	// From and To are its feet before and after the tick, in metres from the frame's Origin.
	From, To       geom.Vec3
	Height, Radius float32
	Kind           ThingKind
	Icon           Icon
	Cell           id.Cell
	Dead, Vendor   bool
	InSight        bool // by the cells' lists; a wall or a hill may still hide it
	Screened       bool // a wall or a hill lies between the camera and its head
}

// Icon is the pictures that make up an object's icon, from the bottom. Any may be zero.
type Icon struct{ Underlay, Image, Overlay id.RenderSurface }

// ThingKind is how a Thing is shown.
type ThingKind uint8

// The kinds.
const (
	Inanimate ThingKind = iota
	Door
	Corpse
	Portal
	Lifestone
	Creature
	Person // one who cannot be attacked
	OtherPlayer
)
