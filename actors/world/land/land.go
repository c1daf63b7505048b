// Package land is the landblocks that World has been given, and the physics space that they fill.
package land

import (
	"cmp"
	"slices"

	"acdream/actors/msg"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/physics"
)

// Land holds the loaded landblocks, and knows which others will not come.
type Land struct {
	Region *msg.Region // nil until it has loaded
	Space  *physics.Space

	blocks  map[id.Landblock]*landblock.Landblock
	early   *landblock.Landblock         // only its collision, ahead of the rest; or nil
	near    []*landblock.Landblock       // those in full detail
	missed  map[id.Landblock]msg.Outcome // until it loads
	changes uint64

	sortedFor id.Landblock
	sorted    bool
}

// New returns a Land with nothing loaded.
func New() *Land {
	return &Land{Space: physics.NewSpace(), blocks: map[id.Landblock]*landblock.Landblock{}, missed: map[id.Landblock]msg.Outcome{}}
}

// Len returns how many landblocks are loaded, and how many of them in full detail.
func (l *Land) Len() (all, full int) { return len(l.blocks), len(l.near) }

// Changes counts the changes to what is loaded or missed.
func (l *Land) Changes() uint64 { return l.changes }

// Has reports whether a landblock is loaded, in any detail.
func (l *Land) Has(which id.Landblock) bool { return l.blocks[which] != nil }

// Full returns a landblock if it is loaded in full detail.
func (l *Land) Full(which id.Landblock) *landblock.Landblock {
	if block := l.blocks[which]; block != nil && block.Detail == landblock.Near {
		return block
	}
	return nil
}

// Ground returns what a landblock's collision comes from, or nil: all of it, or what has come ahead of that.
func (l *Land) Ground(which id.Landblock) *landblock.Landblock {
	if l.early != nil && l.early.ID == which {
		return l.early
	}
	return l.Full(which)
}

// SetEarly replaces the collision that has come ahead of its landblock. block may be nil.
func (l *Land) SetEarly(block *landblock.Landblock) {
	if l.early != nil {
		l.Space.Remove(l.early.ID)
	}
	if l.early = block; block != nil {
		l.Space.Add(block.Collision)
	}
}

// Cell returns an interior cell, or nil if it is not loaded.
func (l *Land) Cell(which id.Cell) *landblock.Cell {
	if block := l.Full(which.Landblock()); block != nil {
		return block.Cell(which)
	}
	return nil
}

// NearestFirst returns the landblocks in full detail, in an order that does not
// depend on the order in which they came.
func (l *Land) NearestFirst(center id.Landblock) []*landblock.Landblock {
	if !l.sorted || l.sortedFor != center {
		slices.SortFunc(l.near, func(x, y *landblock.Landblock) int {
			return cmp.Or(cmp.Compare(center.Distance(x.ID), center.Distance(y.ID)), cmp.Compare(x.ID, y.ID))
		})
		l.sorted, l.sortedFor = true, center
	}
	return l.near
}

// Put adds a landblock, in place of any with its id.
func (l *Land) Put(block *landblock.Landblock) {
	l.Drop(block.ID)
	l.blocks[block.ID] = block
	if block.Detail == landblock.Near {
		if l.Ground(block.ID) == l.early {
			l.early = nil
		}
		l.near, l.sorted = append(l.near, block), false
		l.Space.Add(block.Collision)
	}
}

// Drop takes a landblock out.
func (l *Land) Drop(which id.Landblock) {
	if l.Full(which) != nil {
		l.near = slices.DeleteFunc(l.near, func(b *landblock.Landblock) bool { return b.ID == which })
		l.Space.Remove(which)
	}
	delete(l.blocks, which)
	l.Expect(which)
}

// Miss notes that a landblock will not come.
func (l *Land) Miss(which id.Landblock, why msg.Outcome) {
	l.missed[which] = why
	l.changes++
}

// Missed reports whether a landblock will not come, and why.
func (l *Land) Missed(which id.Landblock) (why msg.Outcome, missed bool) {
	why, missed = l.missed[which]
	return why, missed
}

// Expect undoes Miss.
func (l *Land) Expect(which id.Landblock) {
	delete(l.missed, which)
	l.changes++
}

// ExpectAll undoes every Miss.
func (l *Land) ExpectAll() {
	clear(l.missed)
	l.changes++
}
