package ui

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"acdream/content/text"
	"acdream/render/input"
)

// maxField is the most bytes that a field holds.
const maxField = 1024

const bullet = "•"

var bullets = strings.Repeat(bullet, maxField)

// Field is a line of text being typed.
type Field struct {
	Masked bool

	text     string
	caret    int  // a byte of text
	selected bool // all of it
}

// Text returns what the field holds.
func (f *Field) Text() string { return f.text }

// Set replaces the text, and puts the caret at its end.
func (f *Field) Set(text string) {
	f.selected = true
	f.insert(text)
}

func (f *Field) insert(typed string) {
	if f.selected {
		f.text, f.caret, f.selected = "", 0, false
	}
	typed = strings.ToValidUTF8(typed[:min(len(typed), maxField-len(f.text))], "")
	f.text, f.caret = f.text[:f.caret]+typed+f.text[f.caret:], f.caret+len(typed)
}

// erase removes the selection, or else what lies between the caret and another byte.
func (f *Field) erase(to int) {
	if f.selected {
		f.insert("")
		return
	}
	from, to := min(f.caret, to), max(f.caret, to)
	f.text, f.caret = f.text[:from]+f.text[to:], from
}

// before and after return the places a character or a word from the caret.
func (f *Field) before(word bool) int {
	if word {
		return strings.LastIndexByte(strings.TrimRight(f.text[:f.caret], " "), ' ') + 1
	}
	_, size := utf8.DecodeLastRuneInString(f.text[:f.caret])
	return f.caret - size
}

func (f *Field) after(word bool) int {
	if word {
		_, rest, _ := strings.Cut(f.text[f.caret:], " ")
		return len(f.text) - len(rest)
	}
	_, size := utf8.DecodeRuneInString(f.text[f.caret:])
	return f.caret + size
}

// edit carries out an event, and reports whether it was one for a field.
func (f *Field) edit(e input.Event, clipboard func() string) bool {
	if e.Kind == input.Text {
		if !unicode.IsControl(e.Rune) {
			f.insert(string(e.Rune))
		}
		return true
	}
	if e.Kind != input.KeyDown && e.Kind != input.KeyRepeat {
		return false
	}
	// Alt with Control is how Windows reports the key that types @ on many layouts.
	command := e.Mods&(input.Control|input.Super) != 0 && e.Mods&input.Alt == 0
	switch {
	case command && e.Key == input.KeyV, e.Mods&input.Shift != 0 && e.Key == input.KeyInsert:
		if clipboard != nil && e.Kind == input.KeyDown {
			f.insert(text.Plain(clipboard()))
		}
	case command && e.Key == input.KeyA:
		f.selected = true
	case e.Key == input.KeyBackspace:
		f.erase(f.before(command))
	case e.Key == input.KeyDelete:
		f.erase(f.after(command))
	case e.Key == input.KeyArrowLeft:
		f.caret, f.selected = f.before(command), false
	case e.Key == input.KeyArrowRight:
		f.caret, f.selected = f.after(command), false
	case e.Key == input.KeyHome:
		f.caret, f.selected = 0, false
	case e.Key == input.KeyEnd:
		f.caret, f.selected = len(f.text), false
	default:
		return false
	}
	return true
}

// Field shows a field, with a hint while it is empty, and reports whether Enter was pressed in it.
func (u *UI) Field(box Rect, label, hint string, f *Field) bool {
	w := u.widget(box, label)
	if w.clicked {
		u.form.give(w.id)
		f.caret, f.selected = len(f.text), false
	}
	if u.drawing {
		f.draw(&u.Canvas, box, hint, w.focused)
	}
	if !w.focused {
		return false
	}
	u.typing = true
	edited := f.edit(u.Event, u.Clipboard)
	if edited {
		u.Take()
	}
	return u.Entered()
}

func (f *Field) draw(v *Canvas, box Rect, hint string, focused bool) {
	shown, caret := f.text, f.caret
	if f.Masked {
		shown, caret = bullets[:utf8.RuneCountInString(shown)*len(bullet)], utf8.RuneCountInString(shown[:caret])*len(bullet)
	}
	inner := box.Inset(Gap, 0)
	// A long line scrolls to keep the caret in sight.
	hidden := 0
	if over := v.Width(Body, shown[:caret]) - (inner.W - 2*Pad); over > 0 {
		hidden = v.fit(Body, shown[:caret], over)
	}
	v.Round(box, Radius, Well.Fade(0.92))
	edge := Edge
	if focused {
		edge = Accent
		mark := Rect{inner.X + v.Width(Body, shown[hidden:caret]), inner.Middle().Y - 9, 1.5, 18}
		if f.selected {
			mark.X, mark.W = inner.X, min(inner.W, v.Width(Body, shown[hidden:]))
			v.Fill(mark, Blue.Fade(0.6))
		} else {
			v.Fill(mark, Accent)
		}
	}
	v.Outline(box, Radius, edge)
	v.Text(inner, Body, Left, Ink, shown[hidden:])
	if shown == "" {
		v.Text(inner.Inset(4, 0), Body, Left, Muted.Fade(0.6), hint)
	}
}
