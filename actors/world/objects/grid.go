package objects

import "acdream/content/id"

// grid lists the objects of each landblock.
type grid struct {
	objects *store
	columns [256]*[256]list // by x and y; a column is made at its first use
	// arrivals have yet to be listed. Each costs two cache misses, which overlap
	// when many are taken in one loop. No list is read while there are any.
	arrivals []arrival
}

type arrival struct {
	handle handle
	in     id.Landblock
}

const maxArrivals = 64

func (g *grid) add(h handle, in id.Landblock) {
	if g.arrivals = append(g.arrivals, arrival{h, in}); len(g.arrivals) == maxArrivals {
		g.admit()
	}
}

func (g *grid) admit() {
	for _, a := range g.arrivals {
		g.objects.enlist(g.entry(a.in), a.handle)
	}
	g.arrivals = g.arrivals[:0]
}

func (g *grid) entry(which id.Landblock) *list {
	if g.columns[which.X()] == nil {
		g.columns[which.X()] = new([256]list)
	}
	return &g.columns[which.X()][which.Y()]
}

// at returns a landblock's list, to read or to change.
func (g *grid) at(which id.Landblock) *list {
	g.admit()
	return g.entry(which)
}

// occupied yields the landblocks in which anything stands, in order.
func (g *grid) occupied(yield func(id.Landblock) bool) {
	g.admit()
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
