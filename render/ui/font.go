package ui

import (
	"image"
	"image/color"
	"image/draw"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"acdream/render/scene"
)

// Style is a size and weight of text.
type Style uint8

// The styles.
const (
	Body Style = iota
	Small
	Strong
	Title
)

var styles = [...]struct {
	size, line float32
	medium     bool
}{Body: {15, 21, false}, Small: {12.5, 17, false}, Strong: {15, 21, true}, Title: {26, 36, true}}

// Line returns the distance between two lines of text.
func (s Style) Line() float32 { return styles[s].line }

var (
	regular = parseOnce(goregular.TTF)
	medium  = parseOnce(gomedium.TTF)
)

func parseOnce(file []byte) func() *opentype.Font {
	return sync.OnceValue(func() *opentype.Font { return compiledIn(opentype.Parse(file)) })
}

// compiledIn is for calls that fail only if a font in the program itself is broken.
func compiledIn[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type glyph struct {
	from            scene.Rect // in the atlas
	dx, dy, advance float32    // pixels
}

// glyphAtlas holds glyphs at the size at which they are shown, so that text is sharp at any scale.
type glyphAtlas struct {
	scene.OverlayImage
	faces  [len(styles)]font.Face
	ascii  [len(styles)][128]glyph
	others [len(styles)]map[rune]glyph
	next   image.Point
	bottom int // of the row being filled
}

func (a *glyphAtlas) reset(scale float32) {
	side := 512
	for float32(side) < 480*scale {
		side *= 2
	}
	a.Pixels, a.next, a.bottom = image.NewNRGBA(image.Rect(0, 0, side, side)), image.Pt(1, 1), 0
	for s, style := range styles {
		typeface := regular
		if style.medium {
			typeface = medium
		}
		a.faces[s] = compiledIn(opentype.NewFace(typeface(), &opentype.FaceOptions{Size: float64(style.size * scale), DPI: 72}))
		a.others[s] = map[rune]glyph{}
		for r := ' '; r <= '~'; r++ {
			a.ascii[s][r], _ = a.add(Style(s), r)
		}
	}
}

// glyph returns a question mark for what the font lacks, or the atlas has no room for.
func (a *glyphAtlas) glyph(s Style, r rune) glyph {
	if r < 128 {
		return a.ascii[s][r]
	}
	g, ok := a.others[s][r]
	if ok {
		return g
	}
	g, ok = a.add(s, r)
	if !ok {
		return a.ascii[s]['?']
	}
	a.others[s][r] = g
	return g
}

func (a *glyphAtlas) add(s Style, r rune) (glyph, bool) {
	bounds, mask, at, advance, ok := a.faces[s].Glyph(fixed.Point26_6{}, r)
	if a.next.X+bounds.Dx() >= a.Pixels.Rect.Dx() {
		a.next = image.Pt(1, a.bottom+1)
	}
	to := image.Rectangle{Min: a.next, Max: a.next.Add(bounds.Size())}
	if !ok || !to.In(a.Pixels.Rect) {
		return glyph{}, false
	}
	draw.DrawMask(a.Pixels, to, image.NewUniform(color.White), image.Point{}, mask, at, draw.Src)
	a.next.X, a.bottom = to.Max.X+1, max(a.bottom, to.Max.Y)
	a.Version++
	return glyph{
		from: scene.Rect{Left: float32(to.Min.X), Top: float32(to.Min.Y), Right: float32(to.Max.X), Bottom: float32(to.Max.Y)},
		dx:   float32(bounds.Min.X), dy: float32(bounds.Min.Y), advance: float32(advance.Round()),
	}, true
}
