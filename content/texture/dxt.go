package texture

import "image"

// block is four rows of four pixels, each as pack makes it.
type block [16]uint32

// blockSize returns the bytes that a DXT format takes for a block.
func (f Format) blockSize() int {
	if f == DXT1 {
		return 8
	}
	return 16
}

// colorRamp returns the colours that a block's two-bit indices stand for. In DXT1
// alone, endpoints in rising order give three colours and a hole.
func colorRamp(c0, c1 uint16, format Format) [4]uint32 {
	r0, g0, b0 := from565(c0)
	r1, g1, b1 := from565(c1)
	mix := func(w0, w1 uint32) uint32 {
		n := w0 + w1
		return pack((r0*w0+r1*w1)/n, (g0*w0+g1*w1)/n, (b0*w0+b1*w1)/n, 255)
	}
	if format == DXT1 && c0 <= c1 {
		return [4]uint32{mix(1, 0), mix(0, 1), mix(1, 1), 0}
	}
	return [4]uint32{mix(1, 0), mix(0, 1), mix(2, 1), mix(1, 2)}
}

// alphaRamp returns the values that a DXT5 block's three-bit indices stand for.
func alphaRamp(a0, a1 uint32) [8]uint32 {
	ramp := [8]uint32{a0, a1, 7: 255}
	steps := uint32(7)
	if a0 <= a1 {
		steps = 5
	}
	for i := uint32(1); i < steps; i++ {
		ramp[i+1] = (a0*(steps-i) + a1*i) / steps
	}
	return ramp
}

func (b *block) decode(data []byte, format Format) {
	colors := data[format.blockSize()-8:]
	ramp, indices := colorRamp(le.Uint16(colors), le.Uint16(colors[2:]), format), le.Uint32(colors[4:])
	for i := range b {
		b[i] = ramp[indices>>(2*i)&3]
	}
	switch bits := le.Uint64(data); format {
	case DXT3:
		for i := range b {
			b[i] = b[i]&0xFFFFFF | uint32(bits>>(4*i)&15)*17<<24
		}
	case DXT5:
		alphas := alphaRamp(uint32(data[0]), uint32(data[1]))
		for i := range b {
			b[i] = b[i]&0xFFFFFF | alphas[bits>>(16+3*i)&7]<<24
		}
	}
}

func decompress(data []byte, format Format, width, height int) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, width, height))
	var b block
	for top := 0; top < height; top += 4 {
		for left := 0; left < width; left, data = left+4, data[format.blockSize():] {
			b.decode(data, format)
			for y := range min(4, height-top) {
				row := m.Pix[(top+y)*m.Stride+left*4:]
				for x := range min(4, width-left) {
					le.PutUint32(row[x*4:], b[y*4+x])
				}
			}
		}
	}
	return m
}

// Compress encodes an image as DXT1, DXT3 or DXT5, favouring speed. In DXT1 a pixel
// with less than half alpha becomes a hole.
func Compress(m *image.NRGBA, format Format) []byte {
	width, height := m.Rect.Dx(), m.Rect.Dy()
	out := make([]byte, 0, format.Size(width, height))
	var b block
	for top := 0; top < height; top += 4 {
		for left := 0; left < width; left += 4 {
			for i := range b {
				b[i] = le.Uint32(m.Pix[min(top+i/4, height-1)*m.Stride+min(left+i%4, width-1)*4:])
			}
			if format != DXT1 {
				out = le.AppendUint64(out, b.encodeAlpha(format))
			}
			out = le.AppendUint64(out, b.encodeColor(format))
		}
	}
	return out
}

func (b *block) encodeAlpha(format Format) (bits uint64) {
	if format == DXT3 {
		for i, p := range b {
			bits |= uint64((p>>24+8)/17) << (4 * i)
		}
		return bits
	}
	low, high := uint32(255), uint32(0)
	for _, p := range b {
		low, high = min(low, p>>24), max(high, p>>24)
	}
	bits = uint64(high | low<<8)
	if span := high - low; span > 0 {
		for i, p := range b {
			step := ((high-p>>24)*7 + span/2) / span
			bits |= uint64([8]uint8{0, 2, 3, 4, 5, 6, 7, 1}[step]) << (16 + 3*i)
		}
	}
	return bits
}

type rgb struct{ r, g, b int32 }

func rgbOf(p uint32) rgb { return rgb{int32(p & 255), int32(p >> 8 & 255), int32(p >> 16 & 255)} }

func (c rgb) sub(o rgb) rgb { return rgb{c.r - o.r, c.g - o.g, c.b - o.b} }

func (c rgb) dot(o rgb) int32 { return c.r*o.r + c.g*o.g + c.b*o.b }

func (c rgb) to565() uint16 {
	return uint16((c.r*31+127)/255<<11 | (c.g*63+127)/255<<5 | (c.b*31+127)/255)
}

// endpoints returns that diagonal of the colours' bounding box along which they lie.
func endpoints(colors []rgb) (from, to rgb) {
	from = rgb{255, 255, 255}
	for _, c := range colors {
		from = rgb{min(from.r, c.r), min(from.g, c.g), min(from.b, c.b)}
		to = rgb{max(to.r, c.r), max(to.g, c.g), max(to.b, c.b)}
	}
	var rg, gb, rb int32
	middle := rgb{(from.r + to.r) / 2, (from.g + to.g) / 2, (from.b + to.b) / 2}
	for _, c := range colors {
		d := c.sub(middle)
		rg, gb, rb = rg+d.r*d.g, gb+d.g*d.b, rb+d.r*d.b
	}
	// The widest channel keeps its direction, and the others follow or oppose it.
	with := rgb{rb, gb, 0}
	if span := to.sub(from); span.g >= max(span.r, span.b) {
		with = rgb{rg, 0, gb}
	} else if span.r >= span.b {
		with = rgb{0, rg, rb}
	}
	if with.r < 0 {
		from.r, to.r = to.r, from.r
	}
	if with.g < 0 {
		from.g, to.g = to.g, from.g
	}
	if with.b < 0 {
		from.b, to.b = to.b, from.b
	}
	return from, to
}

func (b *block) encodeColor(format Format) uint64 {
	var colors [len(b)]rgb
	seen := colors[:0]
	hole := func(p uint32) bool { return format == DXT1 && p>>24 < 128 }
	for _, p := range b {
		if !hole(p) {
			seen = append(seen, rgbOf(p))
		}
	}
	from, to := endpoints(seen)
	c0, c1 := max(from.to565(), to.to565()), min(from.to565(), to.to565())
	// order lists the indices from c0 to c1.
	order := []uint64{0, 2, 3, 1}
	if len(seen) < len(b) {
		c0, c1, order = c1, c0, []uint64{0, 2, 1}
	}
	ramp := colorRamp(c0, c1, format)
	origin, last := rgbOf(ramp[0]), int32(len(order)-1)
	axis := rgbOf(ramp[1]).sub(origin)
	length := max(axis.dot(axis), 1)
	bits := uint64(c0) | uint64(c1)<<16
	for i, p := range b {
		index := uint64(3)
		if !hole(p) {
			index = order[min(max((rgbOf(p).sub(origin).dot(axis)*last+length/2)/length, 0), last)]
		}
		bits |= index << (32 + 2*i)
	}
	return bits
}
