package art

import (
	"slices"

	"acdream/content/geom"
	"acdream/content/worldgen/noise"
)

// IconSide is the size of the game's icons, and the scale of a Mark's points.
const IconSide = 32

// Mark is one shape of an icon.
type Mark struct {
	color Color
	// outside gives a point's distance from the shape, which is negative within it.
	outside func(x, y float32) float32
}

// Line is a stroke with round ends through some points, as pairs of x and y.
func Line(hex uint32, width float32, points ...float32) Mark {
	return Mark{RGB(hex), func(x, y float32) float32 { return fromPath(x, y, points) - float32(width/2) }}
}

// Disc is a filled circle.
func Disc(hex uint32, x, y, radius float32) Mark { return Line(hex, radius+radius, x, y, x, y) }

// Hoop is a ring.
func Hoop(hex uint32, x, y, radius, width float32) Mark {
	return Mark{RGB(hex), func(u, v float32) float32 { return geom.Abs(noise.Hypot(u-x, v-y)-radius) - float32(width/2) }}
}

// Patch is a filled polygon, as pairs of x and y.
func Patch(hex uint32, points ...float32) Mark {
	edges := append(slices.Clone(points), points[0], points[1])
	return Mark{RGB(hex), func(x, y float32) float32 {
		distance := fromPath(x, y, edges)
		for e := edges; len(e) >= 4; e = e[2:] {
			if (e[1] > y) != (e[3] > y) && x < e[0]+float32((e[2]-e[0])*(y-e[1]))/(e[3]-e[1]) {
				distance = -distance
			}
		}
		return distance
	}}
}

func fromPath(x, y float32, points []float32) float32 {
	least := float32(2 * IconSide)
	for p := points; len(p) >= 4; p = p[2:] {
		way, to := geom.V(p[2]-p[0], p[3]-p[1], 0), geom.V(x-p[0], y-p[1], 0)
		least = min(least, to.Sub(way.Scale(noise.Clamp(to.Dot(way)/max(way.Dot(way), 1e-6)))).Len())
	}
	return least
}

// Icon paints marks one over another, each with a dark edge, on a clear ground.
func Icon(marks ...Mark) *Canvas {
	edge := RGB(0x1C1410)
	return Paint(IconSide, func(u, v float32) Color {
		pixel := edge.Alpha(0)
		x, y := float32(u*IconSide), float32(v*IconSide)
		for _, m := range marks {
			d := m.outside(x, y)
			light := float32(0.22 * max(-1, min(1, m.outside(x-1.2, y-1.2)-d)) * noise.Clamp(1+float32(d/3)))
			pixel = pixel.Mix(edge, 0.85*noise.Clamp(1.3-d)).Mix(m.color.Lit(light), noise.Clamp(0.5-d))
		}
		return pixel
	})
}
