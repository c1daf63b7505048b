// Package noise is the generator's only source of chance. Every value is a
// function of a seed, and the same on every processor.
package noise

import "acdream/content/geom"

// Seed picks one of 2³² unrelated patterns.
type Seed uint32

// Fork returns an unrelated seed for the nth use of s.
func (s Seed) Fork(n int) Seed { return Seed(s.Hash(n, -1)) }

// Hash returns 32 well-mixed bits for a point of the integer grid.
func (s Seed) Hash(x, y int) uint32 {
	h := uint32(s)*0x9E3779B1 + uint32(x)*0x85EBCA77 + uint32(y)*0xC2B2AE3D
	h = (h ^ h>>15) * 0x2C1B3C6D
	h = (h ^ h>>13) * 0x297A2D39
	return h ^ h>>16
}

// At returns a number in [0, 1) for a point of the integer grid.
func (s Seed) At(x, y int) float32 { return unit(s.Hash(x, y)) }

func unit(bits uint32) float32 { return float32(float32(bits>>8) / (1 << 24)) }

var gradients = [8][2]float32{{1.4, 0}, {1, 1}, {0, 1.4}, {-1, 1}, {-1.4, 0}, {-1, -1}, {0, -1.4}, {1, -1}}

// gradient is Perlin's noise, on a grid whose coordinates are masked so that it repeats.
func (s Seed) gradient(x, y float32, maskX, maskY int) float32 {
	left, low := geom.Floor(x), geom.Floor(y)
	column, row, fx, fy := int(left), int(low), x-left, y-low
	slope := func(i, j int, dx, dy float32) float32 {
		g := &gradients[s.Hash((column+i)&maskX, (row+j)&maskY)&7]
		return float32(g[0]*dx) + float32(g[1]*dy)
	}
	across := ease(fx)
	return geom.Lerp(
		geom.Lerp(slope(0, 0, fx, fy), slope(1, 0, fx-1, fy), across),
		geom.Lerp(slope(0, 1, fx, fy-1), slope(1, 1, fx-1, fy-1), across), ease(fy))
}

func (s Seed) octaves(x, y float32, maskX, maskY, count int) float32 {
	var sum float32
	weight := float32(1)
	for range count {
		sum += float32(weight * s.gradient(x, y, maskX, maskY))
		s, x, y, maskX, maskY, weight = s+1, x+x, y+y, maskX<<1|1, maskY<<1|1, weight/2
	}
	return sum
}

// Fractal returns smooth noise, mostly within ±1, whose largest features are size across.
func (s Seed) Fractal(x, y, size float32, octaves int) float32 {
	return s.octaves(x/size+0.37, y/size+0.61, -1, -1, octaves)
}

// Tiled is Fractal for a texture: it repeats when u or v grows by 1. Columns
// and rows count its largest features, and are powers of two.
func (s Seed) Tiled(u, v float32, columns, rows, octaves int) float32 {
	return s.octaves(float32(u*float32(columns)), float32(v*float32(rows)), columns-1, rows-1, octaves)
}

// Cell describes a point of a pattern of irregular tiles, in tile widths.
type Cell struct {
	Edge   float32 // distance to the nearest joint
	DX, DY float32 // from the tile's middle
	Tone   float32 // the tile's own number in [0, 1)
}

// Cells returns a Voronoi pattern of side by side tiles that repeats when u or
// v grows by 1. Side is a power of two.
func (s Seed) Cells(u, v float32, side int) Cell {
	x, y := float32(u*float32(side)), float32(v*float32(side))
	column, row := int(geom.Floor(x)), int(geom.Floor(y))
	var cell Cell
	nearest, next := float32(9), float32(9)
	for j := row - 1; j <= row+1; j++ {
		for i := column - 1; i <= column+1; i++ {
			bits := s.Hash(i&(side-1), j&(side-1))
			dx := x - float32(i) - 0.15 - float32(bits&255)/365
			dy := y - float32(j) - 0.15 - float32(bits>>8&255)/365
			switch d := float32(dx*dx) + float32(dy*dy); {
			case d < nearest:
				nearest, next, cell = d, nearest, Cell{DX: dx, DY: dy, Tone: unit(bits)}
			case d < next:
				next = d
			}
		}
	}
	cell.Edge = geom.Sqrt(next) - geom.Sqrt(nearest)
	return cell
}

// Clamp limits x to [0, 1].
func Clamp(x float32) float32 {
	switch {
	case x < 0:
		return 0
	case x > 1:
		return 1
	}
	return x
}

// Step rises smoothly from 0 where x is from to 1 where x is to. Either may be the larger.
func Step(from, to, x float32) float32 { return ease(Clamp((x - from) / (to - from))) }

func ease(t float32) float32 { return float32(t * t * (3 - t - t)) }

// Hypot returns the length of (x, y).
func Hypot(x, y float32) float32 { return geom.Sqrt(float32(x*x) + float32(y*y)) }

// Dice gives a run of random numbers.
type Dice struct {
	seed  Seed
	rolls int
}

// Dice starts the seed's run.
func (s Seed) Dice() *Dice { return &Dice{seed: s} }

// Bits returns 32 random bits.
func (d *Dice) Bits() uint32 {
	d.rolls++
	return d.seed.Hash(d.rolls, int(d.seed>>7))
}

// Range returns a number from low up to high.
func (d *Dice) Range(low, high float32) float32 { return geom.Lerp(low, high, unit(d.Bits())) }

// Below returns a whole number in [0, n).
func (d *Dice) Below(n int) int { return int(uint64(d.Bits()) * uint64(n) >> 32) }

// Direction returns a unit vector.
func (d *Dice) Direction() geom.Vec3 {
	z := d.Range(-1, 1)
	sin, cos := geom.Sincos(geom.Radians(d.Range(0, 360)))
	across := geom.Sqrt(1 - float32(z*z))
	return geom.V(cos, sin, 0).Scale(across).Add(geom.V(0, 0, z))
}

// Pick returns one of the choices.
func Pick[T any](d *Dice, choices ...T) T { return choices[d.Below(len(choices))] }
