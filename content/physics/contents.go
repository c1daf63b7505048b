package physics

import (
	"fmt"
	"maps"
	"slices"

	"acdream/content/id"
	"acdream/content/place"
)

// Contents is what a Space holds, for a check of the invariants.
type Contents struct {
	Blocks    []id.Landblock // in order
	StaticsIn []id.Landblock // those that have a static which SetStatic has replaced, in order
	Objects   map[id.Object]place.Position
}

// Contents changes nothing.
func (s *Space) Contents() Contents {
	c := Contents{Blocks: slices.Sorted(maps.Keys(s.blocks)), Objects: make(map[id.Object]place.Position, len(s.objects.byID))}
	for guid, o := range s.objects.byID {
		c.Objects[guid] = o.Position
	}
	for key := range s.objects.statics {
		c.StaticsIn = append(c.StaticsIn, key.block)
	}
	slices.Sort(c.StaticsIn)
	c.StaticsIn = slices.Compact(c.StaticsIn)
	return c
}

// Summary stands for the Block where an actor's state is shown.
func (b *Block) Summary() string {
	return fmt.Sprintf("collision of %v: %d solids, %d cells", b.id, len(b.solids), len(b.cells))
}

// Summary stands for the Shape where an actor's state is shown.
func (s *Shape) Summary() string {
	return fmt.Sprintf("shape of %d triangles and %d cylinders", len(s.triangles), len(s.cylinders))
}
