package ui

import (
	"image"
	"math"

	"acdream/render/scene"
)

func (v *Canvas) pixels(r Rect) scene.Rect {
	return scene.Rect{Left: v.pixel(r.X), Top: v.pixel(r.Y), Right: v.pixel(r.X + r.W), Bottom: v.pixel(r.Y + r.H)}
}

// Fill draws a box with square corners.
func (v *Canvas) Fill(r Rect, c Color) {
	if v.drawing {
		v.overlay.Quad(v.pixels(r), scene.Solid, scene.Rect{}, c)
	}
}

// Picture draws the part from, in its own pixels, of a picture that never changes. A layout may show only one.
func (v *Canvas) Picture(to Rect, picture *image.NRGBA, from Rect) {
	if !v.drawing {
		return
	}
	if held := &v.overlay.Map; held.Pixels != picture {
		*held = scene.OverlayImage{Version: held.Version + 1, Pixels: picture}
	}
	v.overlay.Quad(v.pixels(to), scene.FromMap, scene.Rect{Left: from.X, Top: from.Y, Right: from.X + from.W, Bottom: from.Y + from.H}, white)
}

const circleSteps = 64

var circle = func() (rim [circleSteps + 1]Point) {
	for i := range rim {
		rim[i] = Point{}.Toward(float32(i)*360/circleSteps, 1)
	}
	return rim
}()

// corner is a point of an outline in pixels, and the way out from it.
type corner struct{ at, out Point }

// Round draws a box with round corners.
func (v *Canvas) Round(r Rect, radius float32, c Color) {
	if v.drawing && r.W > 0 {
		v.rounded(v.pixels(r), min(radius, r.W/2, r.H/2)*v.scale, 0, c)
	}
}

// Outline draws the edge of a Round.
func (v *Canvas) Outline(r Rect, radius float32, c Color) {
	if v.drawing {
		v.rounded(v.pixels(r), min(radius, r.W/2, r.H/2)*v.scale, max(1, v.pixel(1)), c)
	}
}

// Disc draws a circle, which may lie between pixels.
func (v *Canvas) Disc(at Point, radius float32, c Color) {
	if x, y, r := at.X*v.scale, at.Y*v.scale, radius*v.scale; v.drawing {
		v.rounded(scene.Rect{Left: x - r, Top: y - r, Right: x + r, Bottom: y + r}, r, 0, c)
	}
}

func (v *Canvas) rounded(r scene.Rect, radius, stroke float32, c Color) {
	var outline [circleSteps + 4]corner
	n, stride := 0, 4
	if radius > 20 {
		stride = 1
	}
	left, top, right, bottom := r.Left+radius, r.Top+radius, r.Right-radius, r.Bottom-radius
	for quarter, middle := range [...]Point{{right, top}, {right, bottom}, {left, bottom}, {left, top}} {
		for i := 0; i <= circleSteps/4; i += stride {
			out := circle[quarter*circleSteps/4+i]
			outline[n] = corner{Point{middle.X + out.X*radius, middle.Y + out.Y*radius}, out}
			n++
		}
	}
	v.polygon(outline[:n], stroke, c)
}

// Arrow draws an arrowhead that points that many degrees clockwise from up.
func (v *Canvas) Arrow(at Point, degrees, size float32, c Color) {
	if !v.drawing {
		return
	}
	var outline [3]corner
	for i, turn := range [...]float32{0, 142, 218} {
		outline[i] = corner{Point{at.X * v.scale, at.Y * v.scale}.Toward(degrees+turn, size*v.scale), Point{}.Toward(degrees+turn, math.Phi)}
	}
	v.polygon(outline[:], 0, c)
}

// polygon fills a convex outline or, with a stroke, draws its edge. The rim fades
// out over one pixel, because the overlay is not multisampled.
func (v *Canvas) polygon(outline []corner, stroke float32, c Color) {
	vertex := func(p corner, outwards float32, c Color) scene.OverlayVertex {
		return scene.OverlayVertex{X: p.at.X + p.out.X*outwards, Y: p.at.Y + p.out.Y*outwards, Color: c}
	}
	o, gone := &v.overlay, c.Fade(0)
	last := outline[len(outline)-1]
	for _, p := range outline {
		band := func(inner float32, ci Color, outer float32, co Color) {
			a, b := vertex(last, inner, ci), vertex(p, outer, co)
			o.Vertices = append(o.Vertices, a, vertex(last, outer, co), b, a, b, vertex(p, inner, ci))
		}
		band(-0.5, c, 0.5, gone)
		if stroke == 0 {
			o.Vertices = append(o.Vertices, vertex(outline[0], -0.5, c), vertex(last, -0.5, c), vertex(p, -0.5, c))
		} else {
			band(0.5-stroke, c, -0.5, c)
			band(-0.5-stroke, gone, 0.5-stroke, c)
		}
		last = p
	}
}
