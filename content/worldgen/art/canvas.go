// Package art paints the built-in world's textures. Pictures that tile do so in
// both directions, and all are lit from the top left, as a painter would.
package art

import (
	"image"

	"acdream/content/geom"
	"acdream/content/worldgen/noise"
)

// Color has straight alpha, and channels from 0 to 1.
type Color struct{ R, G, B, A float32 }

// RGB returns the opaque colour 0xRRGGBB.
func RGB(hex uint32) Color {
	return Color{float32(hex>>16&255) / 255, float32(hex>>8&255) / 255, float32(hex&255) / 255, 1}
}

// Mix returns the colour the fraction t of the way from c to o.
func (c Color) Mix(o Color, t float32) Color {
	return Color{geom.Lerp(c.R, o.R, t), geom.Lerp(c.G, o.G, t), geom.Lerp(c.B, o.B, t), geom.Lerp(c.A, o.A, t)}
}

// Lit returns c brighter by the fraction light, or darker if that is negative.
// Blue changes least, which makes highlights warm and shadows cool.
func (c Color) Lit(light float32) Color {
	return Color{c.R + float32(c.R*light*1.08), c.G + float32(c.G*light), c.B + float32(c.B*light*0.8), c.A}
}

// Alpha returns c with another opacity.
func (c Color) Alpha(a float32) Color { return Color{c.R, c.G, c.B, a} }

// ARGB returns c as 0xAARRGGBB.
func (c Color) ARGB() uint32 {
	return uint32(level(c.A))<<24 | uint32(level(c.R))<<16 | uint32(level(c.G))<<8 | uint32(level(c.B))
}

func level(x float32) uint8 { return uint8(float32(noise.Clamp(x)*255) + 0.5) }

// Canvas is a picture whose sides are powers of two.
type Canvas struct {
	width, height int
	pixels        []Color
}

// Paint returns a square picture. U runs right and v down, from 0 to 1.
func Paint(side int, at func(u, v float32) Color) *Canvas { return paint(side, side, at) }

func paint(width, height int, at func(u, v float32) Color) *Canvas {
	c := &Canvas{width, height, make([]Color, 0, width*height)}
	for y := range height {
		for x := range width {
			c.pixels = append(c.pixels, at(float32((float32(x)+0.5)/float32(width)), float32((float32(y)+0.5)/float32(height))))
		}
	}
	return c
}

// blank is clear, but has the colour that filtering will bleed into cut edges.
func blank(side int, bleed Color) *Canvas {
	return Paint(side, func(_, _ float32) Color { return bleed.Alpha(0) })
}

// dab lays an oval stroke, which wraps round the edges. Its middle and half
// sizes are fractions of the width, and its angle is degrees clockwise from up.
func (c *Canvas) dab(u, v, length, width, angle float32, color Color) {
	side := float32(c.width)
	x, y := float32(u*side), float32(v*side)
	length, width = float32(length*side), float32(width*side)
	sin, cos := geom.Sincos(geom.Radians(angle))
	reachX, reachY := noise.Hypot(length*sin, width*cos)+1, noise.Hypot(length*cos, width*sin)+1
	for row := int(geom.Floor(y - reachY)); row <= int(y+reachY); row++ {
		for column := int(geom.Floor(x - reachX)); column <= int(x+reachX); column++ {
			dx, dy := float32(column)+0.5-x, float32(row)+0.5-y
			inside := 1 - noise.Hypot((float32(dx*sin)-float32(dy*cos))/length, (float32(dx*cos)+float32(dy*sin))/width)
			if cover := float32(inside*width) + 0.5; cover > 0 {
				pixel := &c.pixels[row&(c.height-1)*c.width+column&(c.width-1)]
				*pixel = pixel.Mix(color.Alpha(1), noise.Clamp(cover)*color.A)
			}
		}
	}
}

// Tinted returns the picture as it looks in light of a colour.
func (c *Canvas) Tinted(light Color) *Canvas {
	tinted := &Canvas{c.width, c.height, make([]Color, len(c.pixels))}
	for i, p := range c.pixels {
		tinted.pixels[i] = Color{p.R * light.R, p.G * light.G, p.B * light.B, p.A}
	}
	return tinted
}

// Image returns the picture at 8 bits a channel.
func (c *Canvas) Image() *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, c.width, c.height))
	for i, p := range c.pixels {
		*(*[4]uint8)(picture.Pix[i*4:]) = [4]uint8{level(p.R), level(p.G), level(p.B), level(p.A)}
	}
	return picture
}

// split divides x into count equal bands, and returns which one it is in and how far along.
func split(x float32, count int) (int, float32) {
	x = float32(x * float32(count))
	whole := geom.Floor(x)
	return (int(whole)%count + count) % count, x - whole
}

// inset returns how far a fraction is from the nearer of 0 and 1.
func inset(x float32) float32 { return 0.5 - geom.Abs(x-0.5) }

// radius returns 0 in the middle of a picture, and 1 at the middle of its edges.
func radius(u, v float32) float32 { return noise.Hypot(u+u-1, v+v-1) }

func sine(turns float32) float32 {
	sin, _ := geom.Sincos(geom.Radians(turns * 360))
	return sin
}
