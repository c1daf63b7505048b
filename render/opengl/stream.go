//go:build cgo

package opengl

import (
	"cmp"
	"errors"
	"image"
	"time"

	"acdream/render/draw"
	"acdream/render/scene"
	"acdream/render/upload"
)

// stream is the renderer's end of the upload worker.
type stream struct {
	crates
	next    *upload.Parcel // that did not fit the last budget
	state   upload.State
	refused error
	blurred bool // as of the last list
}

// Queue adds a change, which a later Stream makes. Any goroutine may call it.
func (r *Renderer) Queue(change scene.Apply) { r.stream.worker.Queue(change) }

// Ready is signalled when Stream has something to do, for a caller with no frames to pace it.
func (r *Renderer) Ready() <-chan struct{} { return r.stream.worker.Ready }

// Stream makes those of the changes that are ready and fit a budget, but at least one parcel
// of them. It never waits. An error is a change out of order, or a driver that has no memory left; lesser faults are among the Warnings.
func (r *Renderer) Stream(budget upload.Cost) (Progress, error) {
	if r.closed {
		return Progress{}, ErrClosed
	}
	s := &r.stream
	s.recycle(0)
	var spent upload.Cost
	for s.poll() && (spent == upload.Cost{} || spent.Plus(s.next.Cost).Within(budget)) {
		spent = spent.Plus(r.unpack().Cost)
	}
	return s.progress(spent)
}

// Finish makes every change that has been queued, and waits for the worker to do its part.
func (r *Renderer) Finish() (Progress, error) {
	if r.closed {
		return Progress{}, ErrClosed
	}
	return r.stream.progress(r.drain())
}

// Reset frees all that has been queued, and counts changes from nothing again.
func (r *Renderer) Reset() error {
	r.stream.worker.Reset()
	_, err := r.Finish()
	return err
}

// Look asks for the texture levels that Draw would sample, and draws nothing.
func (r *Renderer) Look(frame *scene.Frame, between float32, width, height int) {
	r.list(frame, between, image.Pt(width, height), int(float64(height)*r.scale))
}

// list chooses what a picture of some size shows, and asks for the levels that it lacks if drawn with so many rows.
func (r *Renderer) list(frame *scene.Frame, between float32, shown image.Point, rows int) *draw.List {
	list := r.builder.Build(frame, between, float32(shown.X)/float32(shown.Y), rows)
	if r.stream.blurred = list.Blurred; list.Blurred {
		r.stream.worker.Show(list.Wants)
	}
	return list
}

// Veils reports whether a frame would show portal space.
func (r *Renderer) Veils(frame *scene.Frame) bool { return r.store.Veils(frame) }

// Final reports whether the last list had all the terrain that was queued, and every texture level that it samples.
func (r *Renderer) Final() bool { return !r.stream.blurred && !r.stream.state.Busy }

func (s *stream) poll() bool {
	if s.next == nil {
		select {
		case s.next = <-s.worker.Parcels:
		default:
		}
	}
	return s.next != nil
}

func (s *stream) progress(spent upload.Cost) (Progress, error) {
	err := cmp.Or(s.err, s.refused)
	s.refused = nil
	return Progress{s.state.Applied, s.state.Resources, spent}, err
}

func (r *Renderer) drain() (spent upload.Cost) {
	s := &r.stream
	for s.worker.Drain(); ; {
		if s.recycle(time.Hour); s.next == nil {
			s.next = <-s.worker.Parcels
		}
		p := r.unpack()
		if spent = spent.Plus(p.Cost); p.Drained {
			return spent
		}
	}
}

// unpack carries out the next parcel, and returns it.
func (r *Renderer) unpack() *upload.Parcel {
	s, p := &r.stream, r.stream.next
	s.next, s.state, s.refused = nil, p.State, errors.Join(s.refused, errors.Join(p.Refused...))
	r.warnings.waiting = append(r.warnings.waiting, p.Flaws...)
	for _, b := range p.Buffers {
		r.storage.makeBuffer(b)
	}
	for _, a := range p.Arrays {
		r.storage.makeArray(a)
	}
	if p.Crate != nil {
		s.open(p)
		r.storage.fill(p, &r.byOffset)
		s.shut(p)
	}
	for _, change := range p.Changes {
		change(r.store)
	}
	if p.Land != nil {
		r.paint(p.Land)
	}
	for _, gone := range p.Gone {
		r.storage.delete(gone)
	}
	return p
}
