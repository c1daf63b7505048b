package scene

import "image"

// Overlay is flat triangles drawn over the world, in order. Its maker may reuse
// it and its images: a renderer copies each piece when its version changes.
type Overlay struct {
	Version  uint64          // of Vertices
	Vertices []OverlayVertex // three to a triangle, wound either way
	Atlas    OverlayImage    // glyphs
	Icons    OverlayImage
	Map      OverlayImage
}

// OverlayImage is a picture that an overlay's triangles show.
type OverlayImage struct {
	Version uint64
	Pixels  *image.NRGBA // nil shows nothing
	// Changed, unless it is empty, holds all that differs from the version before.
	Changed image.Rectangle
}

// Source is what fills a triangle of an overlay.
type Source uint32

// The sources.
const (
	Solid Source = iota
	FromAtlas
	FromMap
	FromIcons
)

// OverlayVertex is laid out as the vertex buffer is: 24 bytes.
type OverlayVertex struct {
	X, Y   float32  // framebuffer pixels from the top left
	U, V   float32  // pixels of the source image, from its top left
	Color  [4]uint8 // RGBA, not premultiplied; it multiplies the source
	Source Source
}

// Rect is a rectangle in pixels.
type Rect struct{ Left, Top, Right, Bottom float32 }

// Quad appends two triangles that show the part from of a source at to.
func (o *Overlay) Quad(to Rect, source Source, from Rect, color [4]uint8) {
	a := OverlayVertex{to.Left, to.Top, from.Left, from.Top, color, source}
	b := OverlayVertex{to.Right, to.Top, from.Right, from.Top, color, source}
	c := OverlayVertex{to.Right, to.Bottom, from.Right, from.Bottom, color, source}
	d := OverlayVertex{to.Left, to.Bottom, from.Left, from.Bottom, color, source}
	o.Vertices = append(o.Vertices, a, b, c, a, c, d)
}
