package record

import (
	"bytes"
	"math/bits"
	"strings"

	"golang.org/x/text/encoding/charmap"
)

// text is Windows-1252 after its length, padded.
func (c *codec) text(s *string) {
	stored := c.encodeText(*s)
	c.paddedBytes(&stored)
	set(c, s, decodeText(stored))
}

// shortText is Windows-1252 after a packedCount, with no padding.
func (c *codec) shortText(s *string) {
	stored := c.encodeText(*s)
	packedArray(c, &stored)
	set(c, s, decodeText(stored))
}

// maskedText is text with the halves of each byte swapped. It returns the bytes as they are before the swap.
func (c *codec) maskedText(s *string) []byte {
	stored := swapNibbles(c.encodeText(*s))
	c.paddedBytes(&stored)
	stored = swapNibbles(stored)
	set(c, s, decodeText(stored))
	return stored
}

func swapNibbles(text []byte) []byte {
	swapped := bytes.Clone(text)
	for i, b := range swapped {
		swapped[i] = bits.RotateLeft8(b, 4)
	}
	return swapped
}

func (c *codec) paddedBytes(stored *[]byte) {
	const long = 0xFFFF
	n := count[uint16](c, min(len(*stored), long))
	if n == long {
		n = count[uint32](c, len(*stored))
	}
	array(c, stored, n)
	c.align()
}

func (c *codec) encodeText(s string) []byte {
	if !c.writing {
		return nil
	}
	stored, err := charmap.Windows1252.NewEncoder().Bytes([]byte(s))
	if err != nil {
		c.failf("%q cannot be written in Windows-1252", s)
	}
	return stored
}

// decodeText drops one final NUL, as the game does.
func decodeText(stored []byte) string {
	decoded, _ := charmap.Windows1252.NewDecoder().Bytes(stored) // every byte decodes
	return strings.TrimSuffix(string(decoded), "\x00")
}
