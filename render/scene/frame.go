package scene

import (
	"time"

	"acdream/content/asset"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/sky"
)

// Frame is the moving part of the world after one tick. Each thing in it has
// its frame before and after the tick, and the renderer draws between the two.
// Whatever names an asset that the renderer does not hold is left out.
type Frame struct {
	Time   time.Duration // logical time after the tick
	Origin id.Landblock  // frames are in metres from this landblock's corner
	Camera Camera
	Parts  []Part
	Swaps  []Swap
	Slides []Slide
	Lights []Light
	Sky    sky.State
	// Overhead and Weather are the particles of the sky's scripts, in metres from the
	// eye. The first lie behind everything else, and the second over the land.
	Overhead, Weather []Part
	// Range is how far terrain reaches, in metres. Fog hides its end.
	Range float32
	// InPortalSpace hides the world while a destination loads.
	InPortalSpace bool
	// Awaits, unless it is zero, hides the world likewise until the renderer holds that cell's landblock in full.
	Awaits id.Cell
}

// Motion is where something was before a tick, and where it is after.
type Motion struct{ From, To geom.Frame }

// Still returns the motion of something that stays at frame.
func Still(frame geom.Frame) Motion { return Motion{frame, frame} }

// Camera looks along its +y axis, with +z up.
type Camera struct {
	Motion
	Cell id.Cell // the cell that holds the eye
	FOV  float32 // vertical, in degrees
}

// Part is one mesh of a live object, of an animated static or of a particle.
// It has no pointers and no padding: a frame's parts are hashed as plain memory.
type Part struct {
	Mesh asset.Key // a GfxObj or Setup mesh; zero draws the placeholder
	Motion
	Scale   geom.Vec3
	Cell    id.Cell // the interior cell that it is in, or zero outdoors
	Opacity float32 // 1 leaves the mesh as it is
	// Luminosity is the least light that it has of itself, and Dimness the share of
	// outside light that it loses. Zero leaves the mesh as it is.
	Luminosity, Dimness float32
	// Frame.Swaps[FirstSwap:][:SwapCount] are the part's changed textures.
	FirstSwap, SwapCount uint16
}

// Slide moves the textures of a GfxObj wherever it is drawn, as the game does, so
// that the pieces of a stream stay in step.
type Slide struct {
	Mesh     asset.Key
	From, To [2]float32 // added to texture coordinates, before and after the tick
}

// Light is a lamp of a live object.
type Light struct {
	From, To  geom.Vec3
	Cell      id.Cell // as a Part's
	Color     [3]float32
	Intensity float32
	Falloff   float32 // metres at which it gives no more light
}

// Swap draws a part with the texture To wherever its mesh names From.
type Swap struct{ From, To asset.Key }

// Every renderer holds these two textures, under keys that no pak can have. The
// placeholder is Chequered, unless a part swaps that for Plain.
var (
	Chequered = asset.Key{Kind: asset.Texture}
	Plain     = asset.Key{Kind: asset.Texture, ID: 1}
)

// BuiltIn reports whether every renderer holds an asset without an upload: the
// placeholder's mesh, whose key is zero, and its two textures.
func BuiltIn(key asset.Key) bool { return key == asset.Key{} || key == Chequered || key == Plain }
