package texture

import (
	"bytes"
	"image"
)

// alphaProfile is how an image uses its alpha.
type alphaProfile struct {
	opaque bool
	cut    int // the least alpha that shows in a clip map; zero in any other image
	// covered is how many of the first level's pixels pass the cut.
	covered, pixels int
}

func alphaHistogram(m *image.NRGBA) (counts [256]int) {
	for i := 3; i < len(m.Pix); i += 4 {
		counts[m.Pix[i]]++
	}
	return counts
}

func profileOf(m *image.NRGBA, cut int) alphaProfile {
	p := alphaProfile{opaque: m.Opaque(), cut: cut, pixels: len(m.Pix) / 4}
	if !p.opaque {
		counts := alphaHistogram(m)
		for _, n := range counts[cut:] {
			p.covered += n
		}
	}
	return p
}

// halve averages squares of four. Colours are weighted by alpha, so that what is
// hidden in a hole does not darken its rim.
func halve(m *image.NRGBA) *image.NRGBA {
	width, height := m.Rect.Dx(), m.Rect.Dy()
	half := image.NewNRGBA(image.Rect(0, 0, max(width/2, 1), max(height/2, 1)))
	right := min(width-1, 1) * 4
	for y := range half.Rect.Dy() {
		upper, lower := m.Pix[2*y*m.Stride:], m.Pix[min(2*y+1, height-1)*m.Stride:]
		out := half.Pix[y*half.Stride:][:half.Stride]
		for x := 0; x < len(out); x += 4 {
			a, b := le.Uint32(upper[2*x:]), le.Uint32(upper[2*x+right:])
			c, d := le.Uint32(lower[2*x:]), le.Uint32(lower[2*x+right:])
			if ((a^b)|(a^c)|(a^d))>>24 != 0 {
				le.PutUint32(out[x:], weightedMean([4]uint32{a, b, c, d}))
				continue
			}
			// Equal weights: two channels at a time, with room between for the carries.
			const pair, round = 0x00FF00FF, 0x00020002
			even := (a&pair + b&pair + c&pair + d&pair + round) >> 2 & pair
			odd := (a>>8&pair + b>>8&pair + c>>8&pair + d>>8&pair + round) >> 2 & pair
			le.PutUint32(out[x:], even|odd<<8)
		}
	}
	return half
}

// weightedMean needs a pixel that is not wholly clear.
func weightedMean(pixels [4]uint32) uint32 {
	var r, g, b, total uint32
	for _, p := range pixels {
		alpha := p >> 24
		r, g, b, total = r+p&255*alpha, g+p>>8&255*alpha, b+p>>16&255*alpha, total+alpha
	}
	return pack((r+total/2)/total, (g+total/2)/total, (b+total/2)/total, (total+2)/4)
}

// finish returns a level as it is to be sampled. It leaves m as it is, for the
// next level to be made from.
func (p alphaProfile) finish(m *image.NRGBA) *image.NRGBA {
	if p.opaque {
		return m
	}
	m = &image.NRGBA{Pix: bytes.Clone(m.Pix), Stride: m.Stride, Rect: m.Rect}
	if p.cut > 0 {
		keepCoverage(m, p.cut, (p.covered*(len(m.Pix)/4)+p.pixels-1)/p.pixels)
	}
	bleed(m)
	return m
}

// keepCoverage raises alpha until at least so many pixels pass the alpha test.
// Averaging alone would thin leaves and bars out to nothing in the distance.
func keepCoverage(m *image.NRGBA, cut, pixels int) {
	counts, faintest := alphaHistogram(m), 255
	for passing := counts[faintest]; passing < pixels && faintest > 1; passing += counts[faintest] {
		faintest--
	}
	if faintest >= cut {
		return
	}
	raised := cut * 9 / 8 // with some to spare, which filtering takes
	for i := 3; i < len(m.Pix); i += 4 {
		m.Pix[i] = uint8(min(int(m.Pix[i])*raised/faintest, 255))
	}
}

// withRim returns the first level of a DXT3 or DXT5 clip map with the colour of what
// shows spread into the holes beside it. Every alpha, and every other block, stays.
func withRim(blocks []byte, pixels *image.NRGBA, format Format) []byte {
	bled := &image.NRGBA{Pix: bytes.Clone(pixels.Pix), Stride: pixels.Stride, Rect: pixels.Rect}
	bleed(bled)
	before, after, blocks := Compress(pixels, format), Compress(bled, format), bytes.Clone(blocks)
	for at := 8; at < len(blocks); at += format.blockSize() {
		if colors := after[at : at+8]; !bytes.Equal(colors, before[at:at+8]) {
			copy(blocks[at:], colors)
		}
	}
	return blocks
}

// bleed gives each clear pixel the colour of a visible neighbour, if it has one,
// because a GPU's filter mixes the two without regard to alpha.
func bleed(m *image.NRGBA) {
	width, height := m.Rect.Dx(), m.Rect.Dy()
	for y := range height {
		above, here, below := (y+height-1)%height*m.Stride, y*m.Stride, (y+1)%height*m.Stride
		for x := 0; x < width*4; x += 4 {
			if m.Pix[here+x+3] != 0 {
				continue
			}
			left, right := (x+width*4-4)%(width*4), (x+4)%(width*4)
			for _, at := range [...]int{here + left, here + right, above + x, below + x, above + left, above + right, below + left, below + right} {
				if m.Pix[at+3] != 0 {
					le.PutUint32(m.Pix[here+x:], le.Uint32(m.Pix[at:])&0xFFFFFF)
					break
				}
			}
		}
	}
}
