package server

import (
	"cmp"
	"container/heap"
	"time"
)

type timer struct {
	at    time.Duration
	order uint64 // breaks a tie: the first to be set goes first
	do    func()
}

// timers is a heap, with the next to fire on top.
type timers struct {
	all []timer
	set uint64
}

func (t *timers) Len() int      { return len(t.all) }
func (t *timers) Swap(i, j int) { t.all[i], t.all[j] = t.all[j], t.all[i] }
func (t *timers) Push(x any)    { t.all = append(t.all, x.(timer)) }

func (t *timers) Less(i, j int) bool {
	a, b := &t.all[i], &t.all[j]
	return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.order, b.order)) < 0
}

func (t *timers) Pop() any {
	last := len(t.all) - 1
	top := t.all[last]
	t.all[last], t.all = timer{}, t.all[:last]
	return top
}

func (s *Server) after(delay time.Duration, do func()) {
	s.timers.set++
	heap.Push(&s.timers, timer{s.now + delay, s.timers.set, do})
}

// next sets what an object does next, in place of whatever it was waiting to do.
func (s *Server) next(o *object, delay time.Duration, do func()) {
	o.plans++
	plan := o.plans
	s.after(delay, func() {
		if o.plans == plan && !o.gone {
			do()
		}
	})
}

// advance fires each timer at its own time, so that the world does not depend on how often it is ticked.
func (s *Server) advance(now time.Duration) {
	for s.timers.Len() > 0 && s.timers.all[0].at <= now {
		t := heap.Pop(&s.timers).(timer)
		s.now = t.at
		t.do()
	}
	s.now = max(s.now, now)
}
