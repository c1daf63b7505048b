package upload

import (
	"cmp"
	"slices"
)

// arena hands out room in a few large buffers. It keeps the first for good, and any other while it is in use.
type arena struct {
	out     *packer
	terrain bool
	bytes   int // of a buffer
	buffers []*buffer
}

type buffer struct {
	Buffer
	holes []extent // in order, and never adjoining
	next  int      // where the last room ended
}

type extent struct{ start, bytes int }

// room is a part of a buffer. The zero room is none.
type room struct {
	in *buffer
	extent
}

func newArena(out *packer, bytes int, terrain bool) *arena {
	a := &arena{out: out, terrain: terrain, bytes: bytes}
	a.grow(bytes)
	return a
}

func (a *arena) grow(bytes int) {
	b := &buffer{Buffer: Buffer{a.out.newHandle(), bytes, a.terrain}, holes: []extent{{0, bytes}}}
	a.buffers, a.out.Buffers = append(a.buffers, b), append(a.out.Buffers, b.Buffer)
}

func (a *arena) take(bytes int) room {
	for _, b := range a.buffers {
		if at := b.holeFor(bytes); at >= 0 {
			hole := &b.holes[at]
			taken := room{b, extent{hole.start, bytes}}
			hole.start, hole.bytes = hole.start+bytes, hole.bytes-bytes
			b.next, a.out.Bytes = hole.start, a.out.Bytes+bytes
			if hole.bytes == 0 {
				b.holes = slices.Delete(b.holes, at, at+1)
			}
			return taken
		}
	}
	a.grow(max(a.bytes, bytes))
	return a.take(bytes)
}

func (b *buffer) holeAt(start int) (int, bool) {
	return slices.BinarySearchFunc(b.holes, start, func(hole extent, start int) int { return cmp.Compare(hole.start, start) })
}

// holeFor returns -1 if no hole is large enough. It goes on where the last room ended, or
// else in the largest hole, so that what comes together can be copied in one call.
func (b *buffer) holeFor(bytes int) int {
	if at, ok := b.holeAt(b.next); ok && b.holes[at].bytes >= bytes {
		return at
	}
	largest := -1
	for at, hole := range b.holes {
		if hole.bytes >= bytes {
			largest, bytes = at, hole.bytes
		}
	}
	return largest
}

func (a *arena) free(r room) {
	b := r.in
	if b == nil {
		return
	}
	a.out.Bytes -= r.bytes
	at, _ := b.holeAt(r.start)
	b.holes = slices.Insert(b.holes, at, r.extent)
	for _, left := range [...]int{at, at - 1} {
		if left >= 0 && left+1 < len(b.holes) && b.holes[left].start+b.holes[left].bytes == b.holes[left+1].start {
			b.holes[left].bytes += b.holes[left+1].bytes
			b.holes = slices.Delete(b.holes, left+1, left+2)
		}
	}
	if at := slices.Index(a.buffers, b); at > 0 && b.holes[0].bytes == b.Bytes {
		a.buffers, a.out.Gone = slices.Delete(a.buffers, at, at+1), append(a.out.Gone, b.Handle)
	}
}
