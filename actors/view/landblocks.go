package view

import "acdream/content/id"

// Landblocks is how far the landblocks around the player have loaded.
type Landblocks struct {
	// Resident lists in order those that are loaded in full detail, and Visible those of them that are within the radius.
	Visible, Resident []id.Landblock
	Far               int // loaded as terrain only

	// Blocks is a square of Side rows around Center, from the south-west corner.
	Center id.Landblock
	Side   int
	Blocks []BlockState
	Hash   uint64
}

// BlockState is how far a landblock has come.
type BlockState uint8

// The states.
const (
	BlockUnwanted BlockState = iota
	BlockLoading
	BlockFar
	BlockNear
	BlockKept // in full detail, though it has left the window
	BlockAbsent
	BlockFailed
)
