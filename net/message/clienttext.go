package message

import (
	"math"
	"unicode/utf16"
	"unicode/utf8"
)

// clientText moves a string from a client, as ACE reads it: a count of characters,
// those characters in UTF-8, and as much padding as that many bytes would need.
// Text in ASCII is thus laid out as any other. The retail client's Windows-1252 is
// not: ACE garbles its accented letters, and drops a message whose text ends in one.
func clientText(c *coder, s *string) {
	var count int
	if c.reading {
		count = c.count(2, 0)
		*s = readCharacters(c, count)
	} else {
		characters := []rune(*s)
		for i, r := range characters {
			if r > math.MaxUint16 { // which no server could send on
				characters[i] = '?'
			}
		}
		count = c.count(2, len(characters))
		c.data = append(c.data, string(characters)...)
	}
	pad := -(2 + count) & 3
	if c.reading {
		pad = min(pad, c.left())
	}
	c.span(pad)
}

// readCharacters reads count UTF-16 units' worth of UTF-8.
func readCharacters(c *coder, count int) string {
	var characters []rune
	for count > 0 && c.err == nil {
		rest := c.data[c.at:]
		r, size := utf8.DecodeRune(rest)
		count -= utf16.RuneLen(r)
		if unfinished := size == 1 && !utf8.FullRune(rest[:1]); !utf8.FullRune(rest) || count < 0 || count == 0 && unfinished {
			c.fail("the text ends inside a character")
		}
		c.span(size)
		characters = append(characters, r)
	}
	return string(characters)
}
