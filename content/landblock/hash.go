package landblock

import (
	"encoding/binary"
	"math"

	"github.com/zeebo/xxh3"

	"acdream/content/geom"
)

// hash covers every field that is not derived from the others. Models count by
// their ids, and problems without their messages, which name the player's folder.
func (l *Landblock) hash(d *digest) uint64 {
	*d = (*d)[:0]
	d.words(uint32(l.ID), uint32(l.Detail), flag(l.Sealed), uint32(len(l.Placements)), uint32(len(l.Cells)), uint32(len(l.Lights)))
	for i, height := range l.Terrain.Heights {
		d.words(math.Float32bits(height), uint32(l.Terrain.Words[i]))
	}
	for _, p := range l.Placements {
		d.words(uint32(p.Role), uint32(p.Model), uint32(p.Cell), flag(p.Animated), flag(p.Scripted), math.Float32bits(p.Scale))
		d.frame(p.Frame)
	}
	for _, c := range l.Cells {
		d.words(uint32(c.ID), uint32(c.Mesh.ID), uint32(c.Mesh.ID>>32), flag(c.SeenOutside), uint32(len(c.Portals)), uint32(len(c.Visible)))
		d.frame(c.Frame)
		for _, p := range c.Portals {
			d.words(uint32(p.To), uint32(len(p.Polygon)))
			d.vectors(p.Polygon...)
		}
		for _, visible := range c.Visible {
			d.words(uint32(visible))
		}
	}
	for _, light := range l.Lights {
		d.vectors(light.Position, geom.V(light.Color[0], light.Color[1], light.Color[2]), geom.V(light.Intensity, light.Falloff, 0))
	}
	if at := l.Arrival; at != nil {
		d.vectors(at.Point)
		d.words(flag(at.OnGround), flag(at.Indoors))
	}
	for _, p := range l.Problems {
		d.words(uint32(p.Record))
	}
	return xxh3.Hash(*d)
}

type digest []byte

func (d *digest) words(words ...uint32) {
	for _, word := range words {
		*d = binary.LittleEndian.AppendUint32(*d, word)
	}
}

func (d *digest) vectors(vectors ...geom.Vec3) {
	for _, v := range vectors {
		d.words(math.Float32bits(v.X), math.Float32bits(v.Y), math.Float32bits(v.Z))
	}
}

func (d *digest) frame(f geom.Frame) {
	d.vectors(f.Origin, geom.V(f.Rotation.X, f.Rotation.Y, f.Rotation.Z))
	d.words(math.Float32bits(f.Rotation.W))
}

func flag(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}
