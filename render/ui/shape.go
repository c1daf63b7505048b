package ui

import (
	"math"

	"acdream/content/geom"
	"acdream/render/scene"
)

// Color is RGBA, not premultiplied.
type Color [4]uint8

// The palette.
var (
	Ink     = Color{236, 232, 222, 255}
	Muted   = Color{160, 168, 180, 255}
	Accent  = Color{226, 186, 110, 255}
	Warning = Color{244, 150, 128, 255}
	Night   = Color{16, 20, 28, 255}
	Glass   = Night.Fade(0.8) // over the world
	Well    = Color{8, 11, 16, 255}
	Raised  = Color{38, 45, 58, 255}
	Edge    = Color{62, 72, 90, 255}
	Red     = Color{200, 80, 72, 255}
	Amber   = Color{206, 156, 62, 255}
	Blue    = Color{78, 132, 204, 255}
	Green   = Color{108, 184, 120, 255}
	Violet  = Color{196, 146, 240, 255}
)

// Fade returns the colour with only a share of its opacity.
func (c Color) Fade(share float32) Color {
	c[3] = uint8(float32(c[3]) * max(0, min(1, share)))
	return c
}

// Point is a place on the screen, from its top left.
type Point struct{ X, Y float32 }

// Toward returns the point at a distance from p, in degrees clockwise from up.
func (p Point) Toward(degrees, distance float32) Point {
	sin, cos := geom.Sincos(geom.Radians(degrees))
	return Point{p.X + sin*distance, p.Y - cos*distance}
}

// Around returns the box of that size whose middle is p.
func (p Point) Around(w, h float32) Rect { return Rect{p.X - w/2, p.Y - h/2, w, h} }

// Rect is a box on the screen. A layout cuts pieces off one.
type Rect struct{ X, Y, W, H float32 }

// Holds reports whether p is in r.
func (r Rect) Holds(p Point) bool { return p.X >= r.X && p.X < r.X+r.W && p.Y >= r.Y && p.Y < r.Y+r.H }

// Overlaps reports whether r and o have any area in common.
func (r Rect) Overlaps(o Rect) bool {
	return r.X < o.X+o.W && o.X < r.X+r.W && r.Y < o.Y+o.H && o.Y < r.Y+r.H
}

// Middle returns r's middle.
func (r Rect) Middle() Point { return Point{r.X + r.W/2, r.Y + r.H/2} }

// Inset returns r less a margin on each side.
func (r Rect) Inset(x, y float32) Rect { return Rect{r.X + x, r.Y + y, r.W - 2*x, r.H - 2*y} }

// CutTop takes a strip off r, and returns it.
func (r *Rect) CutTop(h float32) Rect {
	r.Y, r.H = r.Y+h, r.H-h
	return Rect{r.X, r.Y - h, r.W, h}
}

// CutBottom takes a strip off r, and returns it.
func (r *Rect) CutBottom(h float32) Rect {
	r.H -= h
	return Rect{r.X, r.Y + r.H, r.W, h}
}

// CutLeft takes a strip off r, and returns it.
func (r *Rect) CutLeft(w float32) Rect {
	r.X, r.W = r.X+w, r.W-w
	return Rect{r.X - w, r.Y, w, r.H}
}

// CutRight takes a strip off r, and returns it.
func (r *Rect) CutRight(w float32) Rect {
	r.W -= w
	return Rect{r.X + r.W, r.Y, w, r.H}
}

func (u *UI) pixels(r Rect) scene.Rect {
	return scene.Rect{Left: u.pixel(r.X), Top: u.pixel(r.Y), Right: u.pixel(r.X + r.W), Bottom: u.pixel(r.Y + r.H)}
}

// Fill draws a box with square corners.
func (u *UI) Fill(r Rect, c Color) {
	if u.drawing {
		u.overlay.Quad(u.pixels(r), scene.Solid, scene.Rect{}, c)
	}
}

// Picture draws the part from, in its own pixels, of a picture. A layout may show only one.
func (u *UI) Picture(to Rect, picture scene.OverlayImage, from Rect) {
	if u.drawing {
		u.overlay.Map = picture
		u.overlay.Quad(u.pixels(to), scene.FromMap, scene.Rect{Left: from.X, Top: from.Y, Right: from.X + from.W, Bottom: from.Y + from.H}, Color{255, 255, 255, 255})
	}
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
func (u *UI) Round(r Rect, radius float32, c Color) {
	if u.drawing && r.W > 0 {
		u.rounded(u.pixels(r), min(radius, r.W/2, r.H/2)*u.scale, 0, c)
	}
}

// Outline draws the edge of a Round.
func (u *UI) Outline(r Rect, radius float32, c Color) {
	if u.drawing {
		u.rounded(u.pixels(r), min(radius, r.W/2, r.H/2)*u.scale, max(1, u.pixel(1)), c)
	}
}

// Disc draws a circle, which may lie between pixels.
func (u *UI) Disc(at Point, radius float32, c Color) {
	if x, y, r := at.X*u.scale, at.Y*u.scale, radius*u.scale; u.drawing {
		u.rounded(scene.Rect{Left: x - r, Top: y - r, Right: x + r, Bottom: y + r}, r, 0, c)
	}
}

func (u *UI) rounded(r scene.Rect, radius, stroke float32, c Color) {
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
	u.polygon(outline[:n], stroke, c)
}

// Arrow draws an arrowhead that points that many degrees clockwise from up.
func (u *UI) Arrow(at Point, degrees, size float32, c Color) {
	if !u.drawing {
		return
	}
	var outline [3]corner
	for i, turn := range [...]float32{0, 142, 218} {
		outline[i] = corner{Point{at.X * u.scale, at.Y * u.scale}.Toward(degrees+turn, size*u.scale), Point{}.Toward(degrees+turn, math.Phi)}
	}
	u.polygon(outline[:], 0, c)
}

// polygon fills a convex outline or, with a stroke, draws its edge. The rim fades
// out over one pixel, because the overlay is not multisampled.
func (u *UI) polygon(outline []corner, stroke float32, c Color) {
	vertex := func(p corner, outwards float32, c Color) scene.OverlayVertex {
		return scene.OverlayVertex{X: p.at.X + p.out.X*outwards, Y: p.at.Y + p.out.Y*outwards, Color: c}
	}
	o, gone := &u.overlay, c.Fade(0)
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
