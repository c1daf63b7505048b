package asset

import (
	"encoding/binary"

	"github.com/zeebo/xxh3"

	"acdream/content/id"
)

// GeometryOf returns the Geometry of every cell that has this room shape and
// these surfaces, in this order. Paks store it, so it must never change.
func GeometryOf(env id.Environment, structure uint16, surfaces []id.Surface) Geometry {
	data := make([]byte, 0, 128)
	data = binary.LittleEndian.AppendUint32(data, uint32(env))
	data = binary.LittleEndian.AppendUint16(data, structure)
	for _, surface := range surfaces {
		data = binary.LittleEndian.AppendUint32(data, uint32(surface))
	}
	return Geometry(xxh3.Hash(data))
}
