package draw

import (
	"slices"

	"acdream/content/asset"

	"acdream/content/geom"
	"acdream/content/landblock"
	"acdream/content/place"
)

// A model belongs to one cell, or to the outdoors, but shows in every cell that it
// reaches through portals. This file works out which those are.

// maxReached bounds the cells that one model shows in.
const maxReached = 64

// reached is the cells that a model reaches, and whether it reaches the outdoors from one.
type reached struct {
	rooms    []int32
	outdoors bool
}

// spread lists a room, and those that a ball reaches from it. The ball is given
// from the landblock's corner.
func (r *reached) spread(block *Block, from int32, ball geom.Sphere) {
	r.rooms, r.outdoors = append(r.rooms[:0], from), false
	for i := 0; i < len(r.rooms); i++ { // the list grows as portals are followed
		portals := block.Cells[r.rooms[i]].Portals
		for j := range portals {
			p := &portals[j]
			if !crosses(ball, p) {
				continue
			}
			r.outdoors = r.outdoors || p.To == 0 && !block.Sealed
			if next, ok := block.find(p.To); ok && len(r.rooms) < maxReached && !slices.Contains(r.rooms, next) {
				r.rooms = append(r.rooms, next)
			}
		}
	}
}

// crosses reports whether a ball may lie on both sides of a portal's opening.
func crosses(ball geom.Sphere, p *landblock.Portal) bool {
	return len(p.Polygon) > 0 && geom.Abs(p.Plane.Distance(ball.Center)) < ball.Radius && touch(ball, ballAround(p.Polygon))
}

func ballAround(polygon []geom.Vec3) geom.Sphere {
	low, high := polygon[0], polygon[0]
	for _, p := range polygon {
		low, high = geom.V(min(low.X, p.X), min(low.Y, p.Y), min(low.Z, p.Z)), geom.V(max(high.X, p.X), max(high.Y, p.Y), max(high.Z, p.Z))
	}
	return geom.Sphere{Center: low.Lerp(high, 0.5), Radius: high.Sub(low).Len() / 2}
}

// listGuests tells each room of the statics that reach into it from elsewhere.
func (b *Block) listGuests(bounds map[asset.Key]geom.Sphere) {
	b.drawn = make([]uint64, len(b.Placements))
	var r reached
	for i := range b.Placements {
		p := &b.Placements[i]
		if p.Animated || p.Role == landblock.Building {
			continue
		}
		ball, known := bounds[p.Mesh]
		if !known {
			continue
		}
		piece := stillOf(p)
		ball = piece.at.sphere(ball)
		if own, ok := b.find(p.Cell); ok {
			r.spread(b, own, ball)
			b.addGuest(int32(i), r.rooms[1:])
			if r.outdoors {
				b.jutting = append(b.jutting, int32(i))
			}
		} else if p.Cell == 0 {
			const half = place.LandblockSide / 2
			if max(geom.Abs(ball.Center.X-half), geom.Abs(ball.Center.Y-half))+ball.Radius > half {
				b.crossing = append(b.crossing, int32(i))
			}
			for _, door := range b.doors {
				if b.entersBy(door, ball) {
					r.spread(b, door, ball)
					b.addGuest(int32(i), r.rooms)
				}
			}
		}
	}
}

func (b *Block) entersBy(door int32, ball geom.Sphere) bool {
	return touch(ball, b.Cells[door].Bounds) &&
		slices.ContainsFunc(b.Cells[door].Portals, func(p landblock.Portal) bool { return p.To == 0 && crosses(ball, &p) })
}

func (b *Block) addGuest(placement int32, rooms []int32) {
	for _, at := range rooms {
		b.rooms[at].guests = append(b.rooms[at].guests, placement)
	}
}

// addFurniture adds a static among the contents of rooms, once in a list.
func (b *Builder) addFurniture(block *Block, placement int32) {
	if block.drawn[placement] == b.frame {
		return
	}
	block.drawn[placement] = b.frame
	p := &block.Placements[placement]
	how := manner{layer: doorway, opacity: 1, within: &b.whole}
	if own, ok := block.find(p.Cell); ok {
		how.layer, how.setting = Contents, block.setting(own)
	}
	piece := stillOf(p)
	b.addStill(&piece, block, &how)
}

// addCrossing adds the statics that reach through a doorway of another landblock than their own.
func (b *Builder) addCrossing() {
	if len(b.seen) == 0 {
		return
	}
	for _, block := range b.store.blocks {
		if block.Sealed || block.bounds.Center.Add(block.offset).Len() > entryReach {
			continue
		}
		for _, i := range block.crossing {
			piece := stillOf(&block.Placements[i])
			if model := b.store.follow(&piece.mesh); model != nil && b.entersASeenRoom(block, piece.at.sphere(model.bounds)) {
				b.addFurniture(block, i)
			}
		}
	}
}

// entersASeenRoom takes a ball that is given from the corner of its own landblock.
func (b *Builder) entersASeenRoom(own *Block, ball geom.Sphere) bool {
	for _, seen := range b.seen {
		there := geom.Sphere{Center: ball.Center.Add(place.Offset(seen.block.ID, own.ID)), Radius: ball.Radius}
		if seen.block == own || seen.block.Sealed || !touch(there, seen.block.Cells[seen.room].Bounds) {
			continue
		}
		for _, door := range seen.block.doors {
			if !seen.block.entersBy(door, there) {
				continue
			}
			b.reached.spread(seen.block, door, there)
			if slices.Contains(b.reached.rooms, seen.room) {
				return true
			}
		}
	}
	return false
}

// showsFrom reports whether a live part in a room may be seen. Its ball is given from the eye.
func (b *Builder) showsFrom(block *Block, room int32, ball geom.Sphere) bool {
	if block.rooms[room].furnished == b.frame {
		return true
	}
	ball.Center = ball.Center.Sub(block.offset)
	b.reached.spread(block, room, ball)
	// What stands in a doorway shows outdoors even when the door is out of view.
	if !b.list.Outdoors.Empty() && (b.reached.outdoors || slices.ContainsFunc(block.Cells[room].Portals, leadsOutdoors)) {
		return true
	}
	return slices.ContainsFunc(b.reached.rooms, func(at int32) bool { return block.rooms[at].furnished == b.frame })
}
