package objects

import "acdream/content/id"

// landblock is what a Table knows of one.
type landblock struct {
	standing list
	loaded   bool
}

// grid holds every landblock, by its coordinates. A column is made at its first use.
type grid [256]*[256]landblock

// at returns a landblock to be changed.
func (g *grid) at(which id.Landblock) *landblock {
	if g[which.X()] == nil {
		g[which.X()] = new([256]landblock)
	}
	return &g[which.X()][which.Y()]
}

func (g *grid) get(which id.Landblock) landblock {
	if column := g[which.X()]; column != nil {
		return column[which.Y()]
	}
	return landblock{}
}

// all yields the landblocks of the columns in use, in order.
func (g *grid) all(yield func(id.Landblock, *landblock) bool) {
	for x, column := range g {
		for y := 0; column != nil && y < len(column); y++ {
			if !yield(id.Landblock(x<<8|y), &column[y]) {
				return
			}
		}
	}
}
