package draw

import (
	"cmp"
	"slices"

	"acdream/content/geom"
	"acdream/content/landblock"
	"acdream/render/scene"
)

// MaxLamps is the most lamps that light one picture: the nearest whose light is in view.
const MaxLamps = 32

const (
	// lampReach is how far away, in metres, a lamp's light is still drawn.
	lampReach = 160
	// spill is how far the retail client lets light go past a lamp's falloff.
	spill = 1.3
)

// Lamp is laid out as two vec4s of a uniform block.
type Lamp struct {
	geom.Sphere // all that it lights, given from the eye
	Color       [3]float32
	Intensity   float32
}

type candidate struct {
	Lamp
	outdoors bool
	distance float32 // to the edge of its light
}

func (b *Builder) chooseLamps(frame *scene.Frame, between float32) {
	l := &b.list
	b.candidates = b.candidates[:0]
	// seen holds each walk through a landblock as one run.
	for first := 0; first < len(b.seen); {
		block, end := b.seen[first].block, first
		for end < len(b.seen) && b.seen[end].block == block {
			end++
		}
		again := slices.ContainsFunc(b.seen[:first], func(s seenRoom) bool { return s.block == block })
		for i := 0; i < len(block.Lights) && !again; i++ {
			if block.Lights[i].Cell != 0 {
				b.consider(block, &block.Lights[i], 1)
			}
		}
		first = end
	}
	// Outdoor lamps come on as the day goes.
	daylight := (l.Sky.Sunlight[1]*max(l.Sky.Sun.Z, 0) + l.Sky.Ambient[1])
	dark := min(1, (0.65-daylight)/0.3)
	for i := range frame.Lights {
		b.considerLive(&frame.Lights[i], between, dark)
	}
	if dark > 0 {
		for _, near := range b.inView {
			for i := range near.Lights {
				if near.Lights[i].Cell == 0 {
					b.consider(near.Block, &near.Lights[i], dark)
				}
			}
		}
	}

	slices.SortStableFunc(b.candidates, func(x, y candidate) int { return cmp.Compare(x.distance, y.distance) })
	var limit float32 = lampReach
	if len(b.candidates) > MaxLamps {
		limit = b.candidates[MaxLamps].distance
		b.candidates = b.candidates[:MaxLamps]
	}
	for _, c := range b.candidates {
		// The farthest fade, so that none goes out all at once.
		if c.distance > 0 {
			c.Color = dim(c.Color, min(1, 4*(1-c.distance/limit)))
		}
		l.Lamps = append(l.Lamps, c.Lamp)
	}
}

func dim(color [3]float32, share float32) [3]float32 {
	return [3]float32{color[0] * share, color[1] * share, color[2] * share}
}

func (b *Builder) considerLive(live *scene.Light, between, dark float32) {
	light := landblock.Light{Cell: live.Cell, Color: live.Color, Intensity: live.Intensity, Falloff: live.Falloff}
	fromEye := live.From.Lerp(live.To, between).Sub(b.list.Eye)
	if block, _, indoors := b.room(live.Cell); indoors {
		light.Position = fromEye.Sub(block.offset)
		b.consider(block, &light, 1)
	} else if live.Cell == 0 && dark > 0 && !b.list.Outdoors.Empty() {
		b.considerAt(fromEye, nil, &light, dark)
	}
}

func (b *Builder) consider(block *Block, light *landblock.Light, share float32) {
	b.considerAt(light.Position.Add(block.offset), block, light, share)
}

// considerAt uses the block, and the light's place in it, only for a light indoors.
func (b *Builder) considerAt(fromEye geom.Vec3, block *Block, light *landblock.Light, share float32) {
	ball := geom.Sphere{Center: fromEye, Radius: light.Falloff * spill}
	distance := ball.Center.Len() - ball.Radius
	if !(light.Intensity > 0 && ball.Radius > 0 && distance < lampReach && b.whole.Sees(ball.Center, ball.Radius)) {
		return
	}
	lightsRoom := func(s seenRoom) bool {
		return s.block == block && touch(block.Cells[s.room].Bounds, geom.Sphere{Center: light.Position, Radius: ball.Radius})
	}
	if light.Cell == 0 || b.list.Cutaway || slices.ContainsFunc(b.seen, lightsRoom) {
		b.candidates = append(b.candidates, candidate{Lamp{ball, dim(light.Color, share), light.Intensity}, light.Cell == 0, distance})
	}
}

// lampsOn returns a bit for each lamp that reaches a ball. Lamps cast no shadows,
// so those indoors light nothing outdoors, nor the other way round.
func (b *Builder) lampsOn(ball geom.Sphere, setting Setting) (bits uint32) {
	for i := range b.candidates {
		if c := &b.candidates[i]; c.outdoors == (setting == OpenAir) && touch(ball, c.Sphere) {
			bits |= 1 << i
		}
	}
	return bits
}
