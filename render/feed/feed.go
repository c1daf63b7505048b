// Package feed carries the world's messages to the render goroutine, which never waits for them.
package feed

import (
	"sync/atomic"
	"time"

	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/render/scene"
)

// Feed passes changes on in their order, and keeps the newest frame.
type Feed struct {
	queue func(scene.Apply)
	frame atomic.Pointer[Frame]
}

// Frame is a frame with the moment at which it came.
type Frame struct {
	*scene.Frame
	View *view.View
	Came time.Time
}

// New returns a feed that gives each change to queue, which must not block.
func New(queue func(scene.Apply)) *Feed { return &Feed{queue: queue} }

// Take queues a msg.Apply, or makes a msg.Draw the newest frame.
func (f *Feed) Take(m kernel.Message) {
	switch m := m.(type) {
	case msg.Apply:
		f.queue(m.Change)
	case msg.Draw:
		f.frame.Store(&Frame{m.Frame, m.View, time.Now()})
	}
}

// Newest returns the latest frame, or nil before the first.
func (f *Feed) Newest() *Frame { return f.frame.Load() }
