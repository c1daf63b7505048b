package sim

import "acdream/actors/runtime/kernel"

// queue is a FIFO that reuses its memory.
type queue struct {
	items []kernel.Envelope
	head  int
}

func (q *queue) all() []kernel.Envelope { return q.items[q.head:] }

func (q *queue) push(e kernel.Envelope) { q.items = append(q.items, e) }

// remove takes out the ith oldest message, at a cost that grows with i.
func (q *queue) remove(i int) kernel.Envelope {
	all := q.all()
	e := all[i]
	copy(all[1:], all[:i])
	all[0] = kernel.Envelope{}
	q.head++
	if 2*q.head >= len(q.items) {
		n := copy(q.items, q.all())
		clear(q.items[n:])
		q.items, q.head = q.items[:n], 0
	}
	return e
}
