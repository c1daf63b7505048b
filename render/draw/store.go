// Package draw decides what a frame draws and in which order: it culls, looks
// through portals, picks detail levels and lamps, and gathers instances. It has
// no GL in it. Once its buffers have grown, building a List allocates nothing.
package draw

import (
	"acdream/content/asset"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/render/scene"
)

// Store is what a renderer holds, as far as choosing what to draw needs it. Each change takes a moment.
type Store struct {
	// Detail is the ground's fine grain, or zero.
	Detail asset.Key

	assets map[asset.Key]*Asset
	byID   map[id.Landblock]*Block
	blocks []*Block
}

// NewStore returns an empty store, with room for a usual window.
func NewStore() *Store {
	return &Store{assets: make(map[asset.Key]*Asset, 4096), byID: make(map[id.Landblock]*Block, 1024)}
}

// Add records a mesh or a texture that the store does not hold.
func (s *Store) Add(a *Asset) { s.assets[a.key] = a }

// Move says that a texture now lies elsewhere.
func (s *Store) Move(key asset.Key, to Layered) { s.assets[key].layered = to }

// Remove forgets a mesh or a texture. Whatever names it is then left out.
func (s *Store) Remove(key asset.Key) {
	if a := s.assets[key]; a != nil {
		a.removed, a.batches, a.parts, a.levels = true, nil, nil, nil
		delete(s.assets, key)
	}
}

// follow returns nil if the store does not hold what the link names.
func (s *Store) follow(l *link) *Asset {
	if l.found == nil || l.found.removed {
		l.found = s.assets[l.key]
	}
	return l.found
}

// detail returns nil if the fine grain is missing, since chequers would cover all the ground.
func (s *Store) detail() *Asset {
	detail, chequers := s.assets[s.Detail], s.assets[scene.Chequered]
	if s.Detail == (asset.Key{}) || detail == nil || detail.layered == chequers.layered {
		return nil
	}
	return detail
}

// Put shows a landblock. It takes the place and the ground of any with its id.
func (s *Store) Put(b *Block) {
	if old := s.byID[b.ID]; old != nil {
		b.index, b.ground = old.index, old.ground
		s.blocks[b.index] = b
	} else {
		b.index, s.blocks = len(s.blocks), append(s.blocks, b)
	}
	s.byID[b.ID] = b
}

// SetGround says where the terrain of a landblock that is shown lies. Zero is nowhere.
func (s *Store) SetGround(l id.Landblock, at Stretch) { s.byID[l].ground = at }

// Drop removes a landblock, if the store has it.
func (s *Store) Drop(l id.Landblock) {
	if b := s.byID[l]; b != nil {
		end := len(s.blocks) - 1
		last := s.blocks[end]
		last.index, s.blocks[b.index] = b.index, last
		s.blocks[end], s.blocks = nil, s.blocks[:end]
		delete(s.byID, l)
	}
}

// Veils reports whether a frame shows portal space in place of the world.
func (s *Store) Veils(frame *scene.Frame) bool {
	awaited := s.byID[frame.Awaits.Landblock()]
	return frame.InPortalSpace || frame.Awaits != 0 && (awaited == nil || awaited.Detail != landblock.Near)
}
