// Package sky works out the light, the fog and the things overhead from the
// Region's calendar and the game's time.
package sky

import (
	"acdream/content/asset"
	"acdream/content/geom"
)

// MaxObjects is the most that a State holds. Retail's days have seven.
const MaxObjects = 12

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
}

// Object is a dome, a cloud deck, a sun or a moon. It is centred on the eye and
// lies behind everything else.
type Object struct {
	Mesh     asset.Key
	Rotation geom.Quat
	Opacity  float32
	// Luminosity and Diffuse replace those of the mesh's materials, unless negative.
	Luminosity, Diffuse float32
	Scroll              [2]float32 // added to texture coordinates
	_                   float32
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
