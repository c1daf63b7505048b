package transport

import (
	"cmp"
	"slices"
	"time"

	"acdream/net/packet"
)

// maxAssembling bounds the bytes of messages that are unfinished, or wait behind one that is.
const maxAssembling = 16 << 20

// assembler joins fragments into messages, and gives them in the sender's order.
// ACE fills its packets from a whole batch, so that order is lost even with no loss.
type assembler struct {
	next    uint32
	partial map[uint32]*partial
	bytes   int
}

type partial struct {
	parts   []packet.Fragment // by index
	touched time.Duration
}

func (p *partial) whole() bool { return len(p.parts) == int(p.parts[0].Count) }

func newAssembler(first uint32) assembler {
	return assembler{next: first, partial: map[uint32]*partial{}}
}

// fragmentWeight counts the bookkeeping too, so that empty fragments are bounded.
func fragmentWeight(f packet.Fragment) int { return 128 + len(f.Data) }

func (a *assembler) full() bool { return a.bytes > maxAssembling }

// add ignores a fragment that it has had, or that contradicts those before it.
func (a *assembler) add(now time.Duration, f packet.Fragment) {
	if f.Sequence < a.next {
		return
	}
	p := a.partial[f.Sequence]
	if p == nil {
		p = new(partial)
		a.partial[f.Sequence] = p
	}
	i, have := slices.BinarySearchFunc(p.parts, f.Index, func(part packet.Fragment, index uint16) int { return cmp.Compare(part.Index, index) })
	if have || len(p.parts) > 0 && p.parts[0].Count != f.Count {
		return
	}
	p.parts, p.touched = slices.Insert(p.parts, i, f), now
	a.bytes += fragmentWeight(f)
}

func (a *assembler) remove(sequence uint32) {
	for _, f := range a.partial[sequence].parts {
		a.bytes -= fragmentWeight(f)
	}
	delete(a.partial, sequence)
}

func (a *assembler) pop() (Message, bool) {
	p := a.partial[a.next]
	if p == nil || !p.whole() {
		return Message{}, false
	}
	a.remove(a.next)
	a.next++
	m := Message{p.parts[0].Queue, slices.Clip(p.parts[0].Data)}
	for _, f := range p.parts[1:] {
		m.Data = append(m.Data, f.Data...)
	}
	return m, true
}

// skipGap gives up on what comes before the first whole message, if that has been
// whole since the time given. It returns how many messages it passed over.
func (a *assembler) skipGap(since time.Duration) uint64 {
	var first *partial
	var at uint32
	for sequence, p := range a.partial {
		if p.whole() && (first == nil || sequence < at) {
			first, at = p, sequence
		}
	}
	if first == nil || first.touched > since {
		return 0
	}
	for sequence := range a.partial {
		if sequence < at {
			a.remove(sequence)
		}
	}
	skipped := uint64(at - a.next)
	a.next = at
	return skipped
}
