package message

import (
	"encoding/binary"
	"slices"
	"unicode/utf16"
)

// textSpan is where a string lies in a message.
type textSpan struct {
	at, size int
	wide     bool // UTF-16
	opaque   bool // it is no string, but may hold some
}

// Redact returns a server's message, of the same length, with each string replaced. replace must give as many
// ASCII characters as the string has UTF-16 units. What this package does not read may be text too, so that is
// zeroed: the end of a message that it reads in part, and the whole of one that it cannot read.
func Redact(data []byte, replace func(string) string) []byte {
	c := coder{data: data, reading: true, texts: new([]textSpan)}
	redacted := make([]byte, len(data))
	if _, err := c.decode(false); err != nil {
		return redacted // no message has the opcode 0
	}
	copy(redacted, data[:c.at])
	for _, s := range *c.texts {
		span := redacted[s.at:][:s.size]
		if s.opaque {
			clear(span)
			continue
		}
		if !s.wide {
			overwrite(span, []byte(replace(FromWindows1252(span))))
			continue
		}
		var units []uint16
		for pair := range slices.Chunk(span, 2) {
			units = append(units, binary.LittleEndian.Uint16(pair))
		}
		var wide []byte
		for _, letter := range []byte(replace(string(utf16.Decode(units)))) {
			wide = append(wide, letter, 0)
		}
		overwrite(span, wide)
	}
	return redacted
}

func overwrite(span, with []byte) { clear(span[copy(span, with):]) }

// noteText is called after a string of that many bytes has been read.
func (c *coder) noteText(size int, wide bool) {
	if c.texts != nil && c.err == nil {
		*c.texts = append(*c.texts, textSpan{at: c.at - size, size: size, wide: wide})
	}
}

// skipOpaque passes over bytes whose layout is not known.
func (c *coder) skipOpaque(size int) {
	if c.span(size); c.texts != nil && c.err == nil {
		*c.texts = append(*c.texts, textSpan{at: c.at - size, size: size, opaque: true})
	}
}
