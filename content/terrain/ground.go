package terrain

import (
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/record"
)

// diagonals returns Patch.Diagonals for a landblock. The cut of each cell is the
// top bit of a hash of where the cell lies in the world.
func diagonals(block id.Landblock) (bits uint64) {
	for cell := range 64 {
		x, y := uint32(block.X()*8+cell/8), uint32(block.Y()*8+cell%8)
		hash := x*y*0x0CCAC033 + y*0x6C1AC587 - x*0x421BE3BD - 0x519B8F25
		bits |= uint64(hash>>31) << cell
	}
	return bits
}

// Rising reports whether the cell in column x and row y is cut from south-west
// to north-east.
func (p *Patch) Rising(x, y int) bool { return p.Diagonals>>(x*8+y)&1 != 0 }

// locate returns the column or row of a point and the metres into it. Beyond
// the patch it gives the nearest edge.
func locate(metres float32) (cell int, into float32) {
	if !(metres > 0) {
		return 0, 0
	}
	metres = min(metres, place.LandblockSide)
	cell = min(7, int(metres/place.CellSide))
	return cell, metres - float32(cell*place.CellSide)
}

// corners returns the vertices of a cell anticlockwise from the south-west.
func corners(x, y int) [4]int {
	sw := x*9 + y
	return [4]int{sw, sw + 9, sw + 10, sw + 1}
}

// Ground returns the height and the upward normal of the terrain at a point.
func (p *Patch) Ground(x, y float32) (height float32, normal geom.Vec3) {
	column, east := locate(x)
	row, north := locate(y)
	at := corners(column, row)
	sw, se, ne, nw := p.Heights[at[0]], p.Heights[at[1]], p.Heights[at[2]], p.Heights[at[3]]

	// The plane of the triangle: its height at the south-west corner, and its
	// rise across the cell in each direction.
	var base, eastward, northward float32
	switch rising := p.Rising(column, row); {
	case rising && east >= north:
		base, eastward, northward = sw, se-sw, ne-se
	case rising:
		base, eastward, northward = sw, ne-nw, nw-sw
	case east+north <= place.CellSide:
		base, eastward, northward = sw, se-sw, nw-sw
	default:
		base, eastward, northward = se+nw-ne, ne-nw, ne-se
	}
	height = base + (float32(eastward*east)+float32(northward*north))/place.CellSide
	return height, geom.V(-eastward, -northward, place.CellSide).Unit()
}

// Triangle returns the corners of the terrain's triangle at a point, anticlockwise.
func (p *Patch) Triangle(x, y float32) (triangle [3]geom.Vec3) {
	column, east := locate(x)
	row, north := locate(y)
	var first int // of the cell's corners
	switch rising := p.Rising(column, row); {
	case rising && east >= north:
	case rising:
		first = 2
	case east+north <= place.CellSide:
		first = 3
	default:
		first = 1
	}
	for i := range triangle {
		vertex := corners(column, row)[(first+i)%4]
		triangle[i] = geom.V(float32(vertex/9*place.CellSide), float32(vertex%9*place.CellSide), p.Heights[vertex])
	}
	return triangle
}

// Type returns the terrain type of a vertex, which is indexed x*9+y.
func (p *Patch) Type(vertex int) int { return int(record.TerrainWord(p.Words[vertex]).Type()) }

func (p *Patch) road(vertex int) uint32 { return uint32(record.TerrainWord(p.Words[vertex]).Road()) }

// Water is how much of a cell is under water.
type Water uint8

// The amounts of water.
const (
	Dry Water = iota
	Shore
	Flooded
)

// IsWater reports whether the game knows a terrain type as water, whatever the Region calls it.
func IsWater(terrainType int) bool { return terrainType >= 16 && terrainType <= 20 }

// Water returns how wet the cell in column x and row y is.
func (p *Patch) Water(x, y int) Water {
	wet := 0
	for _, vertex := range corners(x, y) {
		if IsWater(p.Type(vertex)) {
			wet++
		}
	}
	switch wet {
	case 0:
		return Dry
	case 4:
		return Flooded
	}
	return Shore
}

// Footing is Ground for what stands there. The terrain is the top of any water, and
// feet sink into it by a depth that is measured square to the slope.
func (p *Patch) Footing(x, y float32) (height float32, normal geom.Vec3) {
	height, normal = p.Ground(x, y)
	return height - p.depth(x, y)/normal.Z, normal
}

// depth returns the game's depth of water, in metres. On a shore the nearest vertex decides it.
func (p *Patch) depth(x, y float32) float32 {
	column, east := locate(x)
	row, north := locate(y)
	switch p.Water(column, row) {
	case Dry:
		return 0
	case Flooded:
		return 0.9
	}
	const half = place.CellSide / 2
	if nearest := (column+min(1, int(east/half)))*9 + row + min(1, int(north/half)); IsWater(p.Type(nearest)) {
		return 0.45
	}
	return 0.1
}

// DeepSea reports whether every cell is flooded. Nobody may walk into such a landblock.
func (p *Patch) DeepSea() bool {
	for cell := range 64 {
		if p.Water(cell/8, cell%8) != Flooded {
			return false
		}
	}
	return true
}

// roadCorners returns a bit for each corner of a cell that is on a road, from
// the south-west anticlockwise.
func (p *Patch) roadCorners(x, y int) (bits uint32) {
	for i, vertex := range corners(x, y) {
		bits |= min(1, p.road(vertex)) << i
	}
	return bits
}

// OnRoad reports whether a point is on a road, where no scenery grows.
func (p *Patch) OnRoad(x, y float32) bool {
	const reach = 5 // metres to each side
	column, east := locate(x)
	row, north := locate(y)
	// From each side, in the order south, east, north, west: side i joins corners i and i+1.
	sides := [4]float32{north, place.CellSide - east, place.CellSide - north, east}

	switch roads := p.roadCorners(column, row); roads {
	case allCorners:
		return true
	case 0b0101:
		return geom.Abs(east-north) < reach
	case 0b1010:
		return geom.Abs(east+north-place.CellSide) < reach
	default:
		for i, bit := 0, uint32(1); i < 4; i, bit = i+1, turn(bit) {
			endsHere := roads == bit && sides[i]+sides[(i+3)%4] < reach
			runsAlong := roads&bit != 0 && roads&turn(bit) != 0 && sides[i] < reach
			if endsHere || runsAlong {
				return true
			}
		}
		return false
	}
}

// turn moves a set of corners a quarter turn anticlockwise.
func turn(corners uint32) uint32 { return (corners<<1 | corners>>3) & allCorners }
