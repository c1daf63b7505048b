package ui

import (
	"image"
	"image/color"
	"image/draw"
	"strings"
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

// atlas holds glyphs at the size at which they are shown, so that text is sharp at any scale.
type atlas struct {
	scene.OverlayImage
	faces  [len(styles)]font.Face
	ascii  [len(styles)][128]glyph
	others [len(styles)]map[rune]glyph
	next   image.Point
	bottom int // of the row being filled
}

func (a *atlas) reset(scale float32) {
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
func (a *atlas) glyph(s Style, r rune) glyph {
	if r < 128 {
		return a.ascii[s][r]
	}
	g, ok := a.others[s][r]
	if !ok {
		if g, ok = a.add(s, r); !ok {
			return a.ascii[s]['?']
		}
		a.others[s][r] = g
	}
	return g
}

func (a *atlas) add(s Style, r rune) (glyph, bool) {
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

// Width returns how wide text is.
func (u *UI) Width(s Style, text string) (width float32) {
	for _, r := range text {
		width += u.atlas.glyph(s, r).advance
	}
	return width / u.scale
}

// fit returns how many bytes of text fit in width: at least one character.
func (u *UI) fit(s Style, text string, width float32) int {
	left := width*u.scale + 0.5
	for i, r := range text {
		if left -= u.atlas.glyph(s, r).advance; left < 0 && i > 0 {
			return i
		}
	}
	return len(text)
}

// Wrap cuts the first line off text, at a space if it can.
func (u *UI) Wrap(s Style, text string, width float32) (line, rest string) {
	end := u.fit(s, text, width)
	if i := strings.IndexByte(text[:end], '\n'); i >= 0 {
		return text[:i], text[i+1:]
	}
	if end < len(text) {
		if i := strings.LastIndexByte(text[:end+1], ' '); i > 0 {
			return text[:i], text[i+1:]
		}
	}
	return text[:end], text[end:]
}

// Align is where text stands in its box.
type Align uint8

// The alignments.
const (
	Left Align = iota
	Centre
	Right
)

// Text draws one line in the middle of box's height, cut short if it is too wide.
func (u *UI) Text(box Rect, s Style, align Align, c Color, text string) {
	if !u.drawing {
		return
	}
	width, tail := u.Width(s, text), ""
	if width > box.W+0.5 {
		tail = "…"
		text, width = text[:u.fit(s, text, box.W-u.Width(s, tail))], box.W
	}
	x := u.pixel(box.X + (box.W-width)*float32(align)/2)
	y := u.pixel(box.Y + box.H/2 + styles[s].size*0.36)
	for _, part := range [...]string{text, tail} {
		for _, r := range part {
			g := u.atlas.glyph(s, r)
			if w, h := g.from.Right-g.from.Left, g.from.Bottom-g.from.Top; w > 0 {
				u.overlay.Quad(scene.Rect{Left: x + g.dx, Top: y + g.dy, Right: x + g.dx + w, Bottom: y + g.dy + h}, scene.FromAtlas, g.from, c)
			}
			x += g.advance
		}
	}
}

// Legend is Text that stands on the world, with a shadow to set it off.
func (u *UI) Legend(box Rect, s Style, align Align, c Color, text string) {
	u.Text(Rect{box.X + 1, box.Y + 1, box.W, box.H}, s, align, Color{0, 0, 0, c[3]}.Fade(0.85), text)
	u.Text(box, s, align, c, text)
}

// Paragraph draws wrapped text at the top of area, and takes that much off it.
func (u *UI) Paragraph(area *Rect, s Style, c Color, text string) {
	for text != "" {
		var line string
		line, text = u.Wrap(s, text, area.W)
		u.Text(area.CutTop(s.Line()), s, Left, c, line)
	}
}

// Height returns how tall a Paragraph is.
func (u *UI) Height(s Style, text string, width float32) (height float32) {
	for ; text != ""; height += s.Line() {
		_, text = u.Wrap(s, text, width)
	}
	return height
}
