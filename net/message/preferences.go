package message

import (
	"slices"

	"acdream/content/id"
	"acdream/content/rules"
)

// Preferences is what a server keeps for a character's client.
type Preferences struct {
	Options   rules.Options
	Shortcuts []Shortcut
	SpellBars rules.SpellBars
}

// Shortcut is an item in a place of the shortcut bar, from 0.
type Shortcut struct {
	Index  uint32
	Object id.Object
}

func shortcut(c *coder, m *Shortcut) {
	u32(c, &m.Index)
	u32(c, &m.Object)
	c.filler(0) // a spell, which no client puts there
}

// layout reports whether the settings of the game's own client follow. They have no length.
func (m *Preferences) layout(c *coder) (opaque bool) {
	const fiveBars, sevenBars, eightBars, moreOptions = 0x4, 0x10, 0x400, 0x40
	f := c.mask(new(uint32(eightBars | moreOptions)))
	options := c.number(4, uint64(m.Options))
	if f.has(0x1, len(m.Shortcuts) > 0) {
		list(c, &m.Shortcuts, 12, shortcut)
	}
	bars := max(1, bit(f.has(fiveBars, false), 5), bit(f.has(sevenBars, false), 7), bit(f.has(eightBars, false), 8))
	for i := range bars {
		list(c, &m.SpellBars[i], 4, wideSpellID)
	}
	skipTable(&f, 0x8, 8) // how many of each component to buy
	f.skip(0x20, 4)       // the spell book's filters
	if f.has(moreOptions, false) {
		options |= c.number(4, uint64(m.Options>>32)) << 32
	}
	set(c, &m.Options, rules.Options(options))
	optional(&f, 0x80, new(string), text) // the form of a timestamp
	return f.has(0x100|0x200, false)
}

// Carried is what is in the player's main pack, in order, and what is worn.
type Carried struct {
	Contents []Content
	Worn     []Worn
}

// Worn is one thing on the body.
type Worn struct {
	Object id.Object
	Slots  rules.Slots
	Layers uint32
}

func (m *Carried) layout(c *coder) {
	list(c, &m.Contents, 8, content)
	list(c, &m.Worn, 12, func(c *coder, w *Worn) {
		u32(c, &w.Object)
		u32(c, &w.Slots)
		u32(c, &w.Layers)
	})
}

// find reads the lists from behind data of unknown length: they are the first that make sense and end with the message.
// Without them only the order of the main pack is lost, since each create names its container or wielder.
func (m *Carried) find(c *coder) {
	word := func(at int) int { return int((&coder{data: c.data, at: at, reading: true}).number(4, 0)) }
	for at := c.at; at+8 <= len(c.data) && c.err == nil; at += 4 {
		wornAt := at + 4 + 8*word(at)
		if wornAt+4 > len(c.data) || wornAt+4+12*word(wornAt) != len(c.data) {
			continue
		}
		var found Carried
		found.layout(&coder{data: c.data, at: at, reading: true})
		if !slices.ContainsFunc(found.Contents, func(o Content) bool { return o.Object == 0 || o.Kind > Focus }) &&
			!slices.ContainsFunc(found.Worn, func(w Worn) bool { return w.Object == 0 || w.Slots == 0 }) {
			c.skipOpaque(at - c.at)
			m.layout(c)
			return
		}
	}
}

type (
	// SetOption sets one of the character's switches. It gets no answer.
	SetOption struct {
		Option rules.OptionID
		On     bool
	}
	// AddShortcut puts an item on the shortcut bar. It gets no answer.
	AddShortcut struct{ Shortcut Shortcut }
	// RemoveShortcut empties a place of the bar.
	RemoveShortcut struct{ Index uint32 }
)

func (m *SetOption) layout(c *coder) {
	u32(c, &m.Option)
	flag(c, &m.On)
}

func (m *AddShortcut) layout(c *coder)    { shortcut(c, &m.Shortcut) }
func (m *RemoveShortcut) layout(c *coder) { u32(c, &m.Index) }
