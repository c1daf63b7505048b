// Package place says where things are: positions within landblocks, map
// coordinates, and the ways in which people write them.
package place

import (
	"acdream/content/geom"
	"acdream/content/id"
)

// The sides of a landblock and of an outdoor cell, in metres.
const (
	LandblockSide = 192
	CellSide      = 24
)

// Position is a cell, and a frame in metres from the south-west corner of that
// cell's landblock. A position in a dungeon may lie outside the 192 m square.
type Position struct {
	Cell id.Cell
	geom.Frame
}

// Offset returns where the corner of landblock to lies, seen from that of from.
func Offset(from, to id.Landblock) geom.Vec3 {
	return geom.V(float32((to.X()-from.X())*LandblockSide), float32((to.Y()-from.Y())*LandblockSide), 0)
}

// In returns the position's frame in metres from the corner of another landblock.
func (p Position) In(block id.Landblock) geom.Frame {
	return geom.Frame{Origin: p.Origin.Add(Offset(block, p.Cell.Landblock())), Rotation: p.Rotation}
}

// Outdoors returns the outdoor position of a finite frame that is given from
// block's corner and may lie beyond it. The edge of the world stops it.
func Outdoors(block id.Landblock, frame geom.Frame) Position {
	column, x := carry(block.X(), frame.Origin.X)
	row, y := carry(block.Y(), frame.Origin.Y)
	block, _ = id.LandblockAt(column, row)
	frame.Origin.X, frame.Origin.Y = x, y
	return Position{block.Cell(uint16(int(x/CellSide)*8 + int(y/CellSide) + 1)), frame}
}

// carry moves whole landblocks out of metres and into index.
func carry(index int, metres float32) (int, float32) {
	const lastInside = LandblockSide - 1.0/4096
	if metres > 0 && metres <= lastInside && index < id.WorldSide {
		return index, metres
	}
	steps := max(float32(-index), min(float32(id.WorldSide-1-index), geom.Floor(metres/LandblockSide)))
	return index + int(steps), max(0, min(lastInside, metres-float32(steps*LandblockSide)))
}
