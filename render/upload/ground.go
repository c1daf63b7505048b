package upload

import (
	"slices"
	"unsafe"

	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/terrain"
	"acdream/render/draw"
)

const (
	groundVertexBytes = int(unsafe.Sizeof(draw.GroundVertex{}))
	groundBytes       = draw.GroundVertices * groundVertexBytes
	// groundsToABuffer holds a far radius of 13, with what lingers around it.
	groundsToABuffer = 1024
)

// grounds triangulates terrain. The normals along a landblock's edges depend on its
// neighbours, so a far one waits for them while landblocks keep coming, to be made only once.
type grounds struct {
	out    *packer
	arena  *arena
	blocks map[id.Landblock]*ground
	stale  []*ground
}

type ground struct {
	id    id.Landblock
	patch *terrain.Patch
	room  room
	stale bool
}

func newGrounds(out *packer) *grounds {
	return &grounds{out: out, arena: newArena(out, groundsToABuffer*groundBytes, true), blocks: map[id.Landblock]*ground{}}
}

// put follows the change that shows a landblock.
func (gs *grounds) put(b *landblock.Landblock) {
	g := gs.blocks[b.ID]
	switch {
	case b.Terrain == nil || b.Sealed:
		gs.drop(b.ID)
		return
	case g == nil:
		g = &ground{id: b.ID}
		gs.blocks[b.ID] = g
	case *g.patch == *b.Terrain:
		return
	}
	g.patch = b.Terrain
	gs.disturb(g)
	gs.disturbAround(b.ID)
	if b.Detail == landblock.Near {
		gs.triangulate(g)
	}
}

// drop comes while the landblock is still shown.
func (gs *grounds) drop(block id.Landblock) {
	if g := gs.blocks[block]; g != nil {
		gs.out.change(func(s *draw.Store) { s.SetGround(block, draw.Stretch{}) })
		gs.arena.free(g.room)
		g.stale = false
		delete(gs.blocks, block)
		gs.disturbAround(block)
	}
}

// around returns nil for a neighbour that is not held.
func (gs *grounds) around(block id.Landblock) (patches [4]*terrain.Patch, held [4]*ground) {
	for i, step := range draw.Neighbours {
		if next, ok := id.LandblockAt(block.X()+step[0], block.Y()+step[1]); ok && gs.blocks[next] != nil {
			patches[i], held[i] = gs.blocks[next].patch, gs.blocks[next]
		}
	}
	return patches, held
}

func (gs *grounds) disturbAround(block id.Landblock) {
	_, held := gs.around(block)
	for _, g := range held {
		if g != nil {
			gs.disturb(g)
		}
	}
}

func (gs *grounds) disturb(g *ground) {
	if !g.stale {
		g.stale, gs.stale, gs.out.Busy = true, append(gs.stale, g), true
	}
}

// catchUp makes the terrain that has all its neighbours or, if no more may be coming, all of it.
func (gs *grounds) catchUp(all bool) {
	gs.stale = slices.DeleteFunc(gs.stale, func(g *ground) bool {
		if !g.stale {
			return true
		}
		if patches, _ := gs.around(g.id); all || !slices.Contains(patches[:], nil) {
			gs.triangulate(g)
		}
		return !g.stale
	})
	gs.out.Busy = len(gs.stale) > 0
}

func (gs *grounds) triangulate(g *ground) {
	block, patch, isNew := g.id, g.patch, g.room.in == nil
	if isNew {
		g.room = gs.arena.take(groundBytes)
	}
	around, _ := gs.around(block)
	gs.out.fill(g.room.in.Handle, g.room.start, groundBytes, func(into []byte) {
		draw.Triangulate((*[draw.GroundVertices]draw.GroundVertex)(unsafe.Pointer(&into[0])), block, patch, around)
	})
	if g.stale = false; isNew {
		at := draw.Stretch{Buffer: g.room.in.Handle, FirstVertex: int32(g.room.start / groundVertexBytes)}
		gs.out.change(func(s *draw.Store) { s.SetGround(block, at) })
	}
}
