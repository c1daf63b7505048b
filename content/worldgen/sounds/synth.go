package sounds

import (
	"encoding/binary"
	"math/rand/v2"

	"acdream/content/geom"
	"acdream/content/worldgen/shape"
)

const rate = 22050

// layer is a tone, or noise through a filter that rings at the pitch. It swells, and then dies away.
type layer struct {
	start, seconds float32
	from, to       float32 // its pitch, in hertz
	gain           float32
	swell          float32 // the share of its time; 1 for a level layer
	width          float32 // of the noise's band, up to 1.5; zero for a tone
	rasp           float32 // of a tone, from 0 for a sine to 1 for a saw
	waver, depth   float32 // hertz, and the share of the pitch and the gain
}

func sine(turns float32) float32 { return shape.Around(turns - geom.Floor(turns)).Y }

func (l layer) addTo(out []float32, random *rand.Rand) {
	var phase, low, band float32
	n := int(l.seconds * rate)
	for i := range n {
		t := float32(float32(i) / float32(n))
		waver := 1 + float32(l.depth*sine(float32(l.waver*t*l.seconds)))
		turn := float32(geom.Lerp(l.from, l.to, t) * waver / rate)
		phase += turn
		phase -= geom.Floor(phase)
		sample := geom.Lerp(sine(phase), float32(2*phase)-1, l.rasp)
		if l.width > 0 {
			cutoff := float32(2 * sine(float32(turn/2)))
			low += float32(cutoff * band)
			band += float32(cutoff * (float32(2*float32(random.Float32())) - 1 - low - float32(l.width*band)))
			sample = band
		}
		level := float32(1)
		if fade := (1 - t) / (1 - l.swell); l.swell < 1 {
			level = min(t/l.swell, fade*fade)
		}
		out[int(l.start*rate)+i] += float32(sample * level * waver * l.gain)
	}
}

// render returns 16-bit samples. A loop's last half second is faded into its first.
func render(layers []layer, loop bool, seed uint64) (data []byte) {
	length := 0
	for _, l := range layers {
		length = max(length, int(l.start*rate)+int(l.seconds*rate))
	}
	out, random := make([]float32, length), rand.New(rand.NewPCG(seed, 0))
	for _, l := range layers {
		l.addTo(out, random)
	}
	if loop {
		const overlap = rate / 2
		length -= overlap
		for i := range overlap {
			turn := shape.Around(float32(i) / (4 * overlap))
			out[i] = float32(out[i]*turn.Y) + float32(out[length+i]*turn.X)
		}
	}
	for _, sample := range out[:length] {
		data = binary.LittleEndian.AppendUint16(data, uint16(int16(max(-1, min(1, sample))*32767)))
	}
	return data
}
