package ui

import "acdream/content/geom"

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

// Shifted returns r, moved.
func (r Rect) Shifted(x, y float32) Rect { return Rect{r.X + x, r.Y + y, r.W, r.H} }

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

// Within returns r, moved as little as keeps it inside bounds. If it is too large, its top left stays inside.
func (r Rect) Within(bounds Rect) Rect {
	r.X = max(bounds.X, min(r.X, bounds.X+bounds.W-r.W))
	r.Y = max(bounds.Y, min(r.Y, bounds.Y+bounds.H-r.H))
	return r
}
