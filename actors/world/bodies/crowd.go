package bodies

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"acdream/actors/world/objects"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/place"
)

// searchedPerSync is how many objects of a crowd each Sync looks at, so that a tick
// costs the same among a million as among ten thousand.
const searchedPerSync = 2 * Max

type candidate struct {
	*objects.Object
	distance float32
}

// choose yields the objects that should have a body: all, or the nearest first if there are too many.
func (s *Set) choose(blocks []*landblock.Landblock, table *objects.Table) iter.Seq[*objects.Object] {
	return func(yield func(*objects.Object) bool) {
		if s.crowded(blocks, table) {
			for _, c := range s.nearestOfCrowd(blocks, table) {
				if !yield(c.Object) {
					return
				}
			}
			return
		}
		for _, block := range blocks {
			for o := range table.In(block.ID) {
				if !yield(o) {
					return
				}
			}
		}
	}
}

// crowded reports whether there may be too few bodies for all, with what they hold.
func (s *Set) crowded(blocks []*landblock.Landblock, table *objects.Table) bool {
	count := 0
	for _, block := range blocks {
		count += len(table.ListIn(block.ID))
	}
	return count >= s.most() || count > 0 && len(s.live) >= s.most()
}

// nearestOfCrowd sorts those that have a body, and any nearer ones in the next part of the crowd.
func (s *Set) nearestOfCrowd(blocks []*landblock.Landblock, table *objects.Table) []candidate {
	center := place.Outdoors(blocks[0].ID, geom.At(geom.V(place.LandblockSide/2, place.LandblockSide/2, 0)))
	if s.self != nil {
		center = s.self.own.Position
	}
	distance := func(o *objects.Object) float32 {
		return o.Position.In(center.Cell.Landblock()).Origin.Sub(center.Origin).Len()
	}
	shown := make(map[id.Landblock]bool, len(blocks))
	for _, block := range blocks {
		shown[block.ID] = true
	}

	chosen, reach := make([]candidate, 0, s.most()), float32(0)
	for _, b := range s.previous {
		if !b.live || b.holder != nil || b.isOwn {
			continue
		}
		if o := table.Get(b.object.GUID); o != nil && o.Placed() && shown[o.Position.Cell.Landblock()] {
			chosen = append(chosen, candidate{o, distance(o)})
			reach = max(reach, chosen[len(chosen)-1].distance)
		}
	}
	if len(s.all)+len(chosen) < s.most() {
		reach = math.MaxFloat32
	}
	for _, o := range s.nextToSearch(blocks, table, center, reach) {
		if d := distance(o); d < reach && !s.standsAlone(o.GUID) {
			chosen = append(chosen, candidate{o, d})
		}
	}
	slices.SortFunc(chosen, func(x, y candidate) int {
		return cmp.Or(cmp.Compare(x.distance, y.distance), cmp.Compare(x.GUID, y.GUID))
	})
	return chosen
}

// standsAlone reports whether an object has a body that nobody holds.
func (s *Set) standsAlone(guid id.Object) bool {
	b := s.live[guid]
	return b != nil && b.holder == nil
}

// nextToSearch returns the next part of what stands in the landblocks within reach.
func (s *Set) nextToSearch(blocks []*landblock.Landblock, table *objects.Table, center place.Position, reach float32) []*objects.Object {
	// A landblock's rooms may lie somewhat beyond its ground.
	const radius = place.LandblockSide
	part, skip := make([]*objects.Object, 0, searchedPerSync), s.searched
	for _, block := range blocks {
		middle := place.Offset(center.Cell.Landblock(), block.ID).Add(geom.V(place.LandblockSide/2, place.LandblockSide/2, center.Origin.Z))
		if block.ID != center.Cell.Landblock() && middle.Sub(center.Origin).Len()-radius > reach {
			continue
		}
		list := table.ListIn(block.ID)
		rest := list[min(skip, len(list)):]
		skip -= len(list) - len(rest)
		part = append(part, rest[:min(len(rest), searchedPerSync-len(part))]...)
	}
	s.searched += len(part)
	if len(part) < searchedPerSync {
		s.searched = 0
	}
	return part
}
