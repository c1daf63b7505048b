package place

import (
	"fmt"
	"math"

	"acdream/content/geom"
	"acdream/content/id"
)

const (
	metresPerDegree = 240
	mapCentre       = 24468 // metres from the world's corner to 0.0N, 0.0E: 101.95 degrees
	worldSide       = id.WorldSide * LandblockSide
)

// Coords are map coordinates, as players give them. South and west are negative.
type Coords struct{ North, East float64 }

// Coords returns where the position lies on the map.
func (p Position) Coords() Coords {
	east, north := worldMetres(p.Cell.Landblock(), p.Origin)
	return Coords{(north - mapCentre) / metresPerDegree, (east - mapCentre) / metresPerDegree}
}

// Place returns the place on the ground there, unless it is off the map.
func (c Coords) Place() (Place, error) {
	east, north := fromDegrees(c.East), fromDegrees(c.North)
	if !onMap(east, north) {
		return Place{}, fmt.Errorf("%v is off the map, which runs from 101.9S, 101.9W to 102.0N, 102.0E", c)
	}
	block, _ := id.LandblockAt(int(east/LandblockSide), int(north/LandblockSide))
	point := geom.V(float32(east-float64(block.X()*LandblockSide)), float32(north-float64(block.Y()*LandblockSide)), 0)
	return Place{Landblock: block, Point: point, Rotation: geom.NoRotation, OnGround: true}, nil
}

// String returns the form "42.1N, 33.6E".
func (c Coords) String() string { return degrees(c.North, 'N', 'S') + ", " + degrees(c.East, 'E', 'W') }

// MarshalText implements [encoding.TextMarshaler].
func (c Coords) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

func degrees(value float64, positive, negative rune) string {
	tenths := math.Round(value * 10)
	if tenths < 0 {
		positive = negative
	}
	return fmt.Sprintf("%.1f%c", math.Abs(tenths)/10, positive)
}

// fromDegrees rounds to a millimetre, so that a decimal fraction which falls on
// the edge of a cell does not land a hair short of it.
func fromDegrees(value float64) float64 {
	return math.Round(value*(metresPerDegree*1000))/1000 + mapCentre
}

func worldMetres(block id.Landblock, point geom.Vec3) (east, north float64) {
	return float64(block.X()*LandblockSide) + float64(point.X), float64(block.Y()*LandblockSide) + float64(point.Y)
}

func onMap(east, north float64) bool {
	return east >= 0 && east < worldSide && north >= 0 && north < worldSide
}
