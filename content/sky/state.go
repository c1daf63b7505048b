// Package sky works out the light, the fog and the things overhead from the
// Region's calendar and the game's time.
package sky

import (
	"acdream/content/asset"
	"acdream/content/geom"
)

// MaxObjects is the most that a State holds. Retail's rainy days have 19.
const MaxObjects = 24

// Color is red, green and blue, with 1 for full.
type Color [3]float32

// State is the sky at one moment. It has no pointers and no padding, so it can
// be compared and hashed as plain memory. The zero State stands for Noon.
type State struct {
	// Objects are in drawing order. Those with a zero Mesh are not there.
	Objects  [MaxObjects]Object
	Sun      geom.Vec3 // the unit direction towards the light, be it sun or moon
	Sunlight Color
	Ambient  Color
	Fog      Color
	// Fog grows evenly between these distances, in metres.
	FogNear, FogFar float32
	// Overcast is how far the fog hides the sky as well, from 0 to 1.
	Overcast float32
	// Grey is 1 on a day that has weather, whose air has no blue in it, and else 0.
	Grey float32
}

// Object is a dome, a cloud deck, a sun, a moon, a curtain of rain, or an unseen
// Setup whose script makes lightning. It follows the eye.
type Object struct {
	Mesh     asset.Key
	Rotation geom.Quat
	Opacity  float32
	// Luminosity and Diffuse replace those of the mesh's materials, unless negative.
	Luminosity, Diffuse float32
	Scroll              [2]float32 // added to texture coordinates
	Index               uint16     // among the day's objects
	Properties          Properties
}

// Properties is how an Object is placed. With none, it is centred on the eye and lies behind everything else.
type Properties uint16

// The bits of Properties.
const (
	InFront   Properties = 1 // is drawn over the land
	Weather   Properties = 4 // stands at weatherBase, whatever the eye's height
	EyeHeight Properties = 8 // undoes that
)

// weatherBase is the height of the rain's origin, in metres.
const weatherBase = -120

// Frame returns where the object is, from an eye at some height.
func (o *Object) Frame(eyeHeight float32) geom.Frame {
	frame := geom.Frame{Rotation: o.Rotation}
	if o.Properties&(Weather|EyeHeight) == Weather {
		frame.Origin.Z = weatherBase - eyeHeight
	}
	return frame
}

// Noon returns a clear midday with nothing overhead, for worlds without a sky.
func Noon() State {
	return State{
		Sun:      geom.V(0.35, -0.45, 0.82).Unit(),
		Sunlight: Color{0.72, 0.68, 0.58},
		Ambient:  Color{0.42, 0.45, 0.52},
		Fog:      Color{0.74, 0.83, 0.93},
		FogNear:  300,
		FogFar:   3000,
	}
}
