// Package appearance dresses a Setup as a server describes it: with other
// parts, other textures and dyed palettes.
package appearance

import (
	"encoding/binary"

	"github.com/zeebo/xxh3"

	"acdream/content/record"
)

// Desc is how an object differs from its Setup. The zero Desc changes nothing.
type Desc record.ObjDesc

// IsZero reports whether d changes nothing.
func (d Desc) IsZero() bool {
	return d.Palette == 0 && len(d.Ranges)+len(d.Textures)+len(d.Parts) == 0
}

// Hash stands for d in a cache key. It is 0 only for the zero Desc.
func (d Desc) Hash() uint64 {
	if d.IsZero() {
		return 0
	}
	var room [512]byte
	b := words(room[:0], uint32(d.Palette), uint32(len(d.Ranges)), uint32(len(d.Textures)))
	for _, r := range d.Ranges {
		b = words(b, uint32(r.Palette), uint32(r.Offset)<<8|uint32(r.Length))
	}
	for _, c := range d.Textures {
		b = words(b, uint32(c.Part), uint32(c.Old), uint32(c.New))
	}
	for _, c := range d.Parts {
		b = words(b, uint32(c.Part), uint32(c.GfxObj))
	}
	return max(xxh3.Hash(b), 1)
}

func words(b []byte, values ...uint32) []byte {
	for _, v := range values {
		b = binary.LittleEndian.AppendUint32(b, v)
	}
	return b
}
