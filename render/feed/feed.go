// Package feed carries the world's messages to the render goroutine. Neither end
// takes a lock or waits for the other.
package feed

import (
	"sync/atomic"
	"time"

	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/render/scene"
)

// Feed has one sender and one receiver. It needs no bound of its own, since the
// streamer sends only as much as it has credit for.
type Feed struct {
	last  *node // the sender's end
	first *node // the receiver's end: the change that it took last
	frame atomic.Pointer[Frame]
	wake  chan struct{}
}

type node struct {
	change scene.Apply
	next   atomic.Pointer[node]
}

// Frame is a frame with the moment at which it came.
type Frame struct {
	*scene.Frame
	View *view.View
	Came time.Time
}

// New returns an empty feed.
func New() *Feed {
	start := &node{}
	return &Feed{last: start, first: start, wake: make(chan struct{}, 1)}
}

// Take queues a msg.Apply, or makes a msg.Draw the newest frame.
func (f *Feed) Take(m kernel.Message) {
	switch m := m.(type) {
	case msg.Apply:
		n := &node{change: m.Change}
		f.last.next.Store(n)
		f.last = n
		select {
		case f.wake <- struct{}{}:
		default:
		}
	case msg.Draw:
		f.frame.Store(&Frame{m.Frame, m.View, time.Now()})
	}
}

// Next returns the oldest change, or nil if none waits.
func (f *Feed) Next() scene.Apply {
	n := f.first.next.Load()
	if n == nil {
		return nil
	}
	change := n.change
	f.first, n.change = n, nil
	return change
}

// Newest returns the latest frame, or nil before the first.
func (f *Feed) Newest() *Frame { return f.frame.Load() }

// Wake is signalled when a change comes, for a receiver with no frames to pace it.
func (f *Feed) Wake() <-chan struct{} { return f.wake }
