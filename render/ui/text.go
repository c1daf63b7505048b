package ui

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"acdream/render/scene"
)

// Width returns how wide text is.
func (v *Canvas) Width(s Style, text string) (width float32) {
	for _, r := range text {
		width += v.glyphs.glyph(s, r).advance
	}
	return width / v.scale
}

// fit returns how many bytes of text fit in width: at least one character.
func (v *Canvas) fit(s Style, text string, width float32) int {
	left := width*v.scale + 0.5
	for i, r := range text {
		left -= v.glyphs.glyph(s, r).advance
		if left < 0 && i > 0 {
			return i
		}
	}
	return len(text)
}

// Wrap cuts the first line off text, at a space if it can.
func (v *Canvas) Wrap(s Style, text string, width float32) (line, rest string) {
	end := v.fit(s, text, width)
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
func (v *Canvas) Text(box Rect, s Style, align Align, c Color, text string) {
	if !v.drawing {
		return
	}
	width, tail := v.Width(s, text), ""
	if width > box.W+0.5 {
		tail = "…"
		text, width = text[:v.fit(s, text, box.W-v.Width(s, tail))], box.W
	}
	x := v.pixel(box.X + (box.W-width)*float32(align)/2)
	y := v.pixel(box.Y + box.H/2 + styles[s].size*0.36)
	for _, part := range [...]string{text, tail} {
		for _, r := range part {
			g := v.glyphs.glyph(s, r)
			if w, h := g.from.Right-g.from.Left, g.from.Bottom-g.from.Top; w > 0 {
				v.overlay.Quad(scene.Rect{Left: x + g.dx, Top: y + g.dy, Right: x + g.dx + w, Bottom: y + g.dy + h}, scene.FromAtlas, g.from, c)
			}
			x += g.advance
		}
	}
}

// Legend is Text that stands on the world, with a shadow to set it off.
func (v *Canvas) Legend(box Rect, s Style, align Align, c Color, text string) {
	v.Text(Rect{box.X + 1, box.Y + 1, box.W, box.H}, s, align, Color{0, 0, 0, c[3]}.Fade(0.85), text)
	v.Text(box, s, align, c, text)
}

// Paragraph draws wrapped text at the top of area, and takes that much off it.
func (v *Canvas) Paragraph(area *Rect, s Style, c Color, text string) {
	for text != "" {
		var line string
		line, text = v.Wrap(s, text, area.W)
		v.Text(area.CutTop(s.Line()), s, Left, c, line)
	}
}

// Height returns how tall a Paragraph is.
func (v *Canvas) Height(s Style, text string, width float32) (height float32) {
	for ; text != ""; height += s.Line() {
		_, text = v.Wrap(s, text, width)
	}
	return height
}

// Sentence makes an error's words fit for a screen.
func Sentence(words string) string {
	const most = 420
	if words == "" {
		return ""
	}
	if runes := []rune(words); len(runes) > most {
		words = string(runes[:most]) + "…"
	}
	first, size := utf8.DecodeRuneInString(words)
	if last, _ := utf8.DecodeLastRuneInString(words); unicode.IsLetter(last) {
		words += "."
	}
	return string(unicode.ToUpper(first)) + words[size:]
}

// Memo keeps the text of a value until the value changes, so that a steady frame formats nothing.
type Memo[K comparable] struct {
	key  K
	text string
}

// Of returns format(key).
func (m *Memo[K]) Of(key K, format func(K) string) string {
	if m.text == "" || m.key != key {
		m.key, m.text = key, format(key)
	}
	return m.text
}
