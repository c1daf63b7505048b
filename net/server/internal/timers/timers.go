// Package timers is a queue of events that fall due in logical time.
package timers

import (
	"cmp"
	"container/heap"
	"iter"
	"time"
)

// Queue holds events until they are due. The zero value is empty, at time zero.
type Queue[E any] struct {
	now     time.Duration
	pending byTime[E]
	added   uint64
}

// Now returns the time that the queue has reached.
func (q *Queue[E]) Now() time.Duration { return q.now }

// Len returns how many events wait.
func (q *Queue[E]) Len() int { return len(q.pending) }

// After adds an event. Of two that are due together, the first to be added comes first.
func (q *Queue[E]) After(delay time.Duration, event E) {
	q.added++
	heap.Push(&q.pending, timer[E]{q.now + delay, q.added, event})
}

// Advance yields the events that are due by now, those added meanwhile included. While it
// yields one, Now is that event's own time, so nothing depends on how often it is called.
func (q *Queue[E]) Advance(now time.Duration) iter.Seq[E] {
	return func(yield func(E) bool) {
		for len(q.pending) > 0 && q.pending[0].due <= now {
			t := heap.Pop(&q.pending).(timer[E])
			q.now = t.due
			if !yield(t.event) {
				return
			}
		}
		q.now = max(q.now, now)
	}
}

type timer[E any] struct {
	due   time.Duration
	order uint64
	event E
}

// byTime implements heap.Interface.
type byTime[E any] []timer[E]

func (h *byTime[E]) Len() int      { return len(*h) }
func (h *byTime[E]) Swap(i, j int) { (*h)[i], (*h)[j] = (*h)[j], (*h)[i] }
func (h *byTime[E]) Push(x any)    { *h = append(*h, x.(timer[E])) }

func (h *byTime[E]) Less(i, j int) bool {
	a, b := &(*h)[i], &(*h)[j]
	return cmp.Or(cmp.Compare(a.due, b.due), cmp.Compare(a.order, b.order)) < 0
}

func (h *byTime[E]) Pop() any {
	last := len(*h) - 1
	top := (*h)[last]
	(*h)[last], *h = timer[E]{}, (*h)[:last]
	return top
}
