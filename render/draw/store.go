// Package draw decides what a frame draws and in which order: it culls, looks
// through portals, picks detail levels and lamps, and gathers instances. It has
// no GL in it. Once its buffers have grown, building a List allocates nothing.
package draw

import (
	"slices"

	"acdream/content/asset"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/mesh"
	"acdream/content/place"
)

// Handle is the renderer's name for a mesh or a texture. Zero is none.
type Handle uint32

// Store is what a renderer holds, as far as choosing what to draw needs it.
type Store struct {
	assets map[asset.Key]*held
	byID   map[id.Landblock]*block
	blocks []*block
}

// held is an uploaded asset. For a texture only handle is set.
type held struct {
	handle  Handle
	removed bool

	bounds  geom.Sphere
	batches []batch
	parts   []part
	levels  []level
	blended bool // some batch is translucent or additive

	// scroll is added to its texture coordinates in the list with the stamp slid.
	slid   uint64
	scroll [2]float32

	// groups[layer] is the mesh's group in the list with that stamp.
	groups [layerCount]struct {
		stamp uint64
		index int32
	}
}

type batch struct {
	mesh.Batch
	texture link
}

type part struct {
	mesh link
	at   Transform
}

type level struct {
	mesh     link
	distance float32
	facing   uint32
}

// link is a key that remembers what it last found, to spare a frame the lookups.
type link struct {
	key   asset.Key
	found *held
}

// still is a placement or a cell's shell, in its landblock.
type still struct {
	mesh link
	at   Transform
}

type block struct {
	*landblock.Landblock
	bounds    geom.Sphere // of the ground
	outdoors  []still
	rooms     []room   // parallel to Cells
	doors     []int32  // the rooms that have a portal to the outdoors
	doorReach float32  // metres from the centre of bounds to the farthest, which may lie beyond the landblock
	jutting   []int32  // the furniture that reaches outdoors, as indices of Placements
	crossing  []int32  // likewise, the outdoor statics that reach into another landblock
	drawn     []uint64 // for each of Placements, the last list that drew it in a room

	offset geom.Vec3 // of the corner, from the eye of the last list
}

// room is a cell's state while a list is built.
type room struct {
	furniture []int32 // indices of Placements
	guests    []int32 // likewise, of what reaches in from other cells or from outdoors
	walked    uint64  // the walk that last reached it, through window
	window    rect
	queued    bool
	furnished uint64 // the last list that drew what is in it
}

// NewStore returns an empty store.
func NewStore() *Store {
	return &Store{assets: map[asset.Key]*held{}, byID: map[id.Landblock]*block{}}
}

// AddTexture records a texture.
func (s *Store) AddTexture(key asset.Key, handle Handle) {
	s.Remove(key)
	s.assets[key] = &held{handle: handle}
}

// AddMesh records a mesh, and keeps none of its vertices. The one with the zero
// key is drawn for live parts that name no mesh.
func (s *Store) AddMesh(key asset.Key, m *mesh.Mesh, handle Handle) {
	s.Remove(key)
	h := &held{handle: handle, bounds: m.Bounds}
	for _, b := range m.Batches {
		if b.Count > 0 {
			h.batches = append(h.batches, batch{b, link{key: b.Material.Texture}})
			h.blended = h.blended || b.Material.Blend >= mesh.Translucent
		}
	}
	for _, p := range m.Parts {
		if p.Mesh != (asset.Key{}) {
			h.parts = append(h.parts, part{link{key: p.Mesh}, transformOf(p.Frame, p.Scale)})
		}
	}
	for _, l := range m.Levels {
		h.levels = append(h.levels, level{link{key: l.Mesh}, l.Distance, l.Facing})
	}
	s.assets[key] = h
}

// Remove forgets a mesh or a texture. Whatever names it is then left out.
func (s *Store) Remove(key asset.Key) {
	if h := s.assets[key]; h != nil {
		*h = held{removed: true}
		delete(s.assets, key)
	}
}

// follow returns nil if the store does not hold what the link names.
func (s *Store) follow(l *link) *held {
	if l.found == nil || l.found.removed {
		l.found = s.assets[l.key]
	}
	return l.found
}

// Put shows a landblock, in place of any with its id.
func (s *Store) Put(l *landblock.Landblock) {
	s.Drop(l.ID)
	const half = place.LandblockSide / 2
	b := &block{Landblock: l, rooms: make([]room, len(l.Cells))}
	// What stands outdoors is listed before any furniture.
	outdoors := slices.IndexFunc(l.Placements, func(p landblock.Placement) bool { return p.Cell != 0 })
	if outdoors < 0 {
		outdoors = len(l.Placements)
	}
	b.outdoors = make([]still, 0, outdoors)
	var low, high float32
	if l.Terrain != nil {
		low, high = slices.Min(l.Terrain.Heights[:]), slices.Max(l.Terrain.Heights[:])
	}
	b.bounds = geom.Sphere{Center: geom.V(half, half, (low+high)/2), Radius: geom.V(half, half, (high-low)/2).Len()}

	for i := range l.Placements {
		p := &l.Placements[i]
		if p.Animated {
			continue
		}
		if p.Cell == 0 {
			b.outdoors = append(b.outdoors, stillOf(p))
		} else if at, ok := b.find(p.Cell); ok {
			b.rooms[at].furniture = append(b.rooms[at].furniture, int32(i))
		}
	}
	for i := range l.Cells {
		if slices.ContainsFunc(l.Cells[i].Portals, leadsOutdoors) {
			b.doors = append(b.doors, int32(i))
			room := l.Cells[i].Bounds
			b.doorReach = max(b.doorReach, room.Center.Sub(b.bounds.Center).Len()+room.Radius)
		}
	}
	s.listGuests(b)
	s.byID[l.ID] = b
	s.blocks = append(s.blocks, b)
}

func leadsOutdoors(p landblock.Portal) bool { return p.To == 0 }

func stillOf(p *landblock.Placement) still {
	return still{link{key: p.Mesh}, transformOf(p.Frame, geom.V(p.Scale, p.Scale, p.Scale))}
}

// Drop removes a landblock, if the store has it.
func (s *Store) Drop(l id.Landblock) {
	if b := s.byID[l]; b != nil {
		at := slices.Index(s.blocks, b)
		s.blocks = slices.Delete(s.blocks, at, at+1)
		delete(s.byID, l)
	}
}

// find returns the index of an interior cell.
func (b *block) find(cell id.Cell) (int32, bool) {
	// Ids nearly always run on without a gap.
	if guess := int(cell.Index()) - id.FirstInterior; guess >= 0 && guess < len(b.Cells) && b.Cells[guess].ID == cell {
		return int32(guess), true
	}
	at, ok := slices.BinarySearchFunc(b.Cells, cell, func(c landblock.Cell, want id.Cell) int { return int(c.ID.Index()) - int(want.Index()) })
	return int32(at), ok && b.Cells[at].ID == cell
}
