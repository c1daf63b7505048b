package ui

import (
	"image"
	"math"
	"slices"

	"acdream/render/scene"
)

// A layout can count on this much room in all but the tiniest window.
const minWidth, minHeight = 860, 560

// Canvas turns shapes, text and icons into the triangles of one overlay. It draws nothing during an event's pass.
type Canvas struct {
	// Screen is the program's whole window.
	Screen Rect
	// Icons holds the icons that have been drawn of late.
	Icons IconAtlas

	scale    float32
	glyphs   glyphAtlas
	overlay  scene.Overlay
	previous []scene.OverlayVertex
	drawing  bool
}

// Fit sets the screen's size in pixels. Text grows with the display's density,
// with a tall screen, and by the player's zoom, as far as there is room.
func (v *Canvas) Fit(size image.Point, density, zoom float32) {
	w, h := float32(size.X), float32(size.Y)
	scale := min(max(density, h/800, 1)*zoom, w/minWidth, h/minHeight, 4)
	// In steps, so that dragging the screen's edge seldom makes new glyphs.
	scale = max(0.5, float32(int(scale*8))/8)
	if scale != v.scale {
		v.scale = scale
		v.glyphs.reset(scale)
	}
	v.Screen = Rect{0, 0, w / scale, h / scale}
}

// Drawing reports whether this pass draws, so that a part which takes no events may skip the others.
func (v *Canvas) Drawing() bool { return v.drawing }

func (v *Canvas) begin() {
	v.overlay.Vertices, v.previous = v.previous[:0], v.overlay.Vertices
	v.drawing = true
	v.Icons.frame++
}

func (v *Canvas) end() *scene.Overlay {
	o := &v.overlay
	if !slices.Equal(o.Vertices, v.previous) {
		o.Version++
		v.previous = slices.Grow(v.previous[:0], len(o.Vertices))
	}
	o.Atlas, o.Icons = v.glyphs.OverlayImage, v.Icons.publish()
	v.drawing = false
	return o
}

func (v *Canvas) pixel(units float32) float32 { return float32(math.Round(float64(units * v.scale))) }
