package objects

import "acdream/content/id"

// grid lists the objects of each landblock.
type grid struct {
	objects *store
	columns [256]*[256]square // by x and y; a column is made at its first use
	// pending has yet to reach the lists. Each change costs several cache misses, which
	// overlap when many are made in one loop. No list is read while there are any.
	pending []change
}

type square struct {
	list
	len int32
}

type change struct {
	handle handle
	block  id.Landblock
	by     int16 // 1 for an arrival, -1 for a departure
}

const maxPending = 1024

func (g *grid) add(h handle, to id.Landblock) { g.queue(change{h, to, 1}) }

// remove leaves the object's link in use until the next catchUp.
func (g *grid) remove(h handle, from id.Landblock) { g.queue(change{h, from, -1}) }

func (g *grid) queue(c change) {
	if g.pending = append(g.pending, c); len(g.pending) == maxPending {
		g.catchUp()
	}
}

func (g *grid) catchUp() {
	// Counting comes first: with no branch to guess, it brings the squares into the cache side by side.
	for _, c := range g.pending {
		g.entry(c.block).len += int32(c.by)
	}
	for _, c := range g.pending {
		if l := &g.entry(c.block).list; c.by > 0 {
			g.objects.enlist(l, c.handle)
		} else {
			g.objects.unlist(l, c.handle)
		}
	}
	g.pending = g.pending[:0]
}

func (g *grid) entry(which id.Landblock) *square {
	if g.columns[which.X()] == nil {
		g.columns[which.X()] = new([256]square)
	}
	return &g.columns[which.X()][which.Y()]
}

// at returns what stands in a landblock.
func (g *grid) at(which id.Landblock) square {
	g.catchUp()
	return *g.entry(which)
}

// occupied yields the landblocks in which anything stands, in order.
func (g *grid) occupied(yield func(id.Landblock) bool) {
	g.catchUp()
	for x, column := range &g.columns {
		for y := 0; column != nil && y < len(column); y++ {
			if column[y].len > 0 && !yield(id.Landblock(x<<8|y)) {
				return
			}
		}
	}
}

// landblockSet has a bit for each landblock.
type landblockSet [1 << 16 / 64]uint64

func (s *landblockSet) has(which id.Landblock) bool { return s[which/64]>>(which%64)&1 != 0 }

func (s *landblockSet) flip(which id.Landblock) { s[which/64] ^= 1 << (which % 64) }
