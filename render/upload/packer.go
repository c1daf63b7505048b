package upload

import (
	"cmp"
	"slices"

	"acdream/render/draw"
)

const (
	// maxSteps bounds the copies and changes of one parcel.
	maxSteps = 512
	// alignment is that of each copy in a crate, and the unit of a mesh's room.
	alignment = 32
)

// packer makes parcels. It copies nothing until one is sent, so that what is bound for
// neighbouring places can lie side by side in the crate, and take one call.
type packer struct {
	borrow     func() *Crate
	deliver    func(*Parcel)
	persistent bool

	Parcel
	handles draw.Handle
	crate   *Crate
	used    int // of the crate, by earlier parcels
	packed  int // at most, by this one
	spans   []pendingSpan
	strips  []pendingStrip
}

type pendingSpan struct {
	Span
	write func(into []byte)
}

type pendingStrip struct {
	Strip
	whole  bool // level
	pixels []byte
}

func aligned(bytes int) int { return (bytes + alignment - 1) / alignment * alignment }

func (p *packer) newHandle() draw.Handle {
	p.handles++
	return p.handles
}

// reserve makes sure of room for a copy of at most CrateBytes.
func (p *packer) reserve(bytes int) {
	if p.used+p.packed+bytes > CrateBytes {
		p.Last = true
		p.send()
	}
	p.sendIfLong()
	p.packed += aligned(bytes)
}

func (p *packer) sendIfLong() {
	if len(p.spans)+len(p.strips)+len(p.Changes) >= maxSteps {
		p.send()
	}
}

// change takes effect after all that has been packed.
func (p *packer) change(do func(*draw.Store)) { p.Changes = append(p.Changes, do) }

// fill has write called with that part of the crate which goes to a buffer.
func (p *packer) fill(buffer draw.Handle, to, bytes int, write func(into []byte)) {
	p.reserve(bytes)
	p.spans = append(p.spans, pendingSpan{Span{Buffer: buffer, To: to, Bytes: aligned(bytes)}, write})
}

// piece is the most that one copy moves, so that little of a crate goes unused.
const piece = CrateBytes / 4

// copyTo sends data, which must stay as it is until the next send, to a buffer.
func (p *packer) copyTo(buffer draw.Handle, to int, data []byte) {
	for part := range slices.Chunk(data, piece) {
		p.fill(buffer, to, len(part), func(into []byte) { copy(into, part) })
		to += len(part)
	}
}

// copyLevel is copyTo for a level of a texture. A large one goes in strips of whole blocks.
func (p *packer) copyLevel(to slot, level int, pixels []byte) {
	const block = 4
	width, height := to.array.LevelSize(level)
	step := max(1, piece/to.array.Format.Size(width, block)) * block
	for row := 0; row < height; row += step {
		rows := min(step, height-row)
		size := to.array.Format.Size(width, rows)
		p.reserve(size)
		strip := Strip{Array: to.array.Handle, Level: level, Layer: to.layer, Layers: 1, Row: row, Rows: rows, Bytes: size}
		p.strips, pixels = append(p.strips, pendingStrip{strip, rows == height, pixels[:size]}), pixels[size:]
	}
}

// send delivers the parcel, and begins the next.
func (p *packer) send() {
	if p.packed > 0 {
		if p.crate == nil {
			p.crate = p.borrow()
		}
		p.writeSpans()
		p.writeStrips()
		p.Last = p.Last || !p.persistent
	}
	p.Cost.Calls = len(p.Buffers) + len(p.Spans) + len(p.Strips) + len(p.Gone)
	for _, a := range p.Arrays {
		p.Cost.Calls += a.Levels
	}
	if p.packed > 0 || p.Last {
		p.Crate = p.crate
	}
	if p.Last {
		p.crate, p.used = nil, 0
	}
	sent := p.Parcel
	p.Parcel, p.packed = Parcel{State: p.State}, 0
	p.deliver(&sent)
}

// take returns the next part of the crate.
func (p *packer) take(bytes int) []byte {
	p.used, p.Cost.Bytes = p.used+bytes, p.Cost.Bytes+bytes
	return p.crate.Bytes[p.used-bytes : p.used]
}

// The sorts below are stable, since room may be freed and filled again within a parcel.

func (p *packer) writeSpans() {
	slices.SortStableFunc(p.spans, func(x, y pendingSpan) int { return cmp.Compare(x.Buffer, y.Buffer) })
	for _, s := range p.spans {
		s.From = p.used
		s.write(p.take(s.Bytes))
		if last := len(p.Spans) - 1; last >= 0 && p.Spans[last].Buffer == s.Buffer && p.Spans[last].To+p.Spans[last].Bytes == s.To {
			p.Spans[last].Bytes += s.Bytes
		} else {
			p.Spans = append(p.Spans, s.Span)
		}
	}
	clear(p.spans)
	p.spans = p.spans[:0]
}

func (p *packer) writeStrips() {
	slices.SortStableFunc(p.strips, func(x, y pendingStrip) int {
		return cmp.Or(cmp.Compare(x.Array, y.Array), cmp.Compare(x.Level, y.Level), cmp.Compare(x.Layer, y.Layer))
	})
	var run *Strip // the last, if the next layer can join it
	for _, s := range p.strips {
		if run != nil && s.whole && run.Array == s.Array && run.Level == s.Level && run.Layer+run.Layers == s.Layer {
			run.Layers, run.Bytes = run.Layers+1, run.Bytes+s.Bytes
		} else {
			p.used = aligned(p.used)
			s.From, run = p.used, nil
			p.Strips = append(p.Strips, s.Strip)
			if s.whole {
				run = &p.Strips[len(p.Strips)-1]
			}
		}
		copy(p.take(s.Bytes), s.pixels)
	}
	clear(p.strips)
	p.strips, p.used = p.strips[:0], aligned(p.used)
}
