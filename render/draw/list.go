package draw

import (
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/mesh"
	"acdream/content/sky"
	"acdream/render/camera"
)

// Layer is a set of solid things that are drawn under the same mask.
type Layer uint8

// The layers, in drawing order.
const (
	// Own is the shells of the eye's cell and of those seen from it without
	// looking outdoors.
	Own Layer = iota
	// Outdoor is seen everywhere or, from indoors, only within List.Exits.
	Outdoor
	// Entered is the shells seen from outdoors, only within List.Entries.
	Entered
	// Contents is furniture and live parts, which reach through doorways and
	// so have no mask.
	Contents
	// Casters is what blocks the sun. It is drawn before all, into the shadow map.
	Casters
	// Layers is the number of layers.
	Layers
)

// Groups are also kept for these, which have no list of solid calls.
const (
	doorway = Layers + iota // a second, unmasked copy of what is Outdoor
	faded                   // blended whatever its materials are
	layerCount
)

// Setting says which light an instance stands in.
type Setting uint32

// The settings.
const (
	OpenAir Setting = iota
	Room            // daylight comes in
	Depths          // it does not
)

// Instance is laid out as the instance buffer is: 72 bytes. Its origin is given from the eye.
type Instance struct {
	Transform
	Opacity float32
	Setting Setting
	Lamps   uint32 // a bit for each of List.Lamps that reaches it
	// Luminosity and Dimness are as a scene.Part's.
	Luminosity, Dimness float32
	Layer               float32 // added to that of the call's texture
}

// Call draws one batch of a mesh once for each of a run of instances.
type Call struct {
	Mesh    Stretch
	Texture Layered // zero for a solid colour
	mesh.Batch
	Scroll                   [2]float32
	FirstInstance, Instances int32
}

// Solid is the calls that write depth.
type Solid struct{ Opaque, CutOut []Call }

// Ground is a landblock whose terrain is in view.
type Ground struct {
	ID    id.Landblock
	At    Stretch
	Lamps uint32
}

// Span is a run of List.Openings.
type Span struct{ First, Count int32 }

// List is one picture's worth of drawing. It is good until the next Build.
type List struct {
	View   camera.View
	Origin id.Landblock
	Eye    geom.Vec3 // from Origin's corner
	Sky    sky.State
	Shadow Shadow

	// Veiled says that portal space is shown, and nothing else.
	Veiled bool
	// Indoors says that the eye is in a cell or a sealed dungeon.
	Indoors bool
	// Cutaway says that it is in a sealed dungeon but in none of its cells, which are all drawn.
	Cutaway bool
	// Outdoors is the part of the screen in which the outdoors can be seen.
	Outdoors camera.Rect

	// Openings are triangles over portals, given from the eye. Exits lead out of
	// the Own cells, Entries into the Entered ones, and Seals out of those again.
	Openings              []geom.Vec3
	Exits, Entries, Seals Span

	Grounds   []Ground // nearest first
	Detail    Layered  // their fine grain, or zero
	Lamps     []Lamp
	Instances []Instance
	Solid     [Layers]Solid
	Overhead  []Call // the sky's objects
	Weather   []Call // those of them that are drawn over the land
	Blended   []Call // farthest first

	// Wants has each texture that the list shows. Blurred says that one lacks a level that it samples.
	Wants   []Want
	Blurred bool
}

func (l *List) reset() {
	l.Indoors, l.Cutaway, l.Outdoors = false, false, camera.Nowhere
	l.Exits, l.Entries, l.Seals, l.Shadow = Span{}, Span{}, Span{}, Shadow{}
	l.Openings, l.Grounds, l.Lamps, l.Instances = l.Openings[:0], l.Grounds[:0], l.Lamps[:0], l.Instances[:0]
	l.Overhead, l.Weather, l.Blended = l.Overhead[:0], l.Weather[:0], l.Blended[:0]
	l.Detail, l.Wants, l.Blurred = Layered{}, l.Wants[:0], false
	for i := range l.Solid {
		l.Solid[i] = Solid{l.Solid[i].Opaque[:0], l.Solid[i].CutOut[:0]}
	}
}
