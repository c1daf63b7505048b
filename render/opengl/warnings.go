//go:build cgo

package opengl

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// maxErrorFlags bounds the reading of GL's error flags. A lost context may never stop giving them.
const maxErrorFlags = 16

// driverError is one of GL's error codes.
type driverError uint32

func (e driverError) Error() string {
	if e == gl.OUT_OF_MEMORY {
		return fmt.Sprintf("the graphics card is out of memory (GL error 0x%X); try a smaller radius, window or render scale", uint32(e))
	}
	return fmt.Sprintf("the graphics driver reports GL error 0x%X", uint32(e))
}

// warnings is what went wrong without ending the drawing. Programs that draw over
// a game, such as Discord, share its context and leave GL errors of their own in it.
type warnings struct {
	seen    []driverError
	waiting []error
}

// collect clears GL's error flags, and keeps each code that is new.
func (w *warnings) collect() {
	for range maxErrorFlags {
		code := driverError(gl.GetError())
		if code == gl.NO_ERROR {
			return
		}
		if !slices.Contains(w.seen, code) {
			w.seen, w.waiting = append(w.seen, code), append(w.waiting, code)
		}
	}
}

// check returns the error of some GL calls, and none that was there before them.
func (w *warnings) check(calls func() error) error {
	w.collect()
	err := calls()
	if code := driverError(gl.GetError()); code != gl.NO_ERROR {
		return cmp.Or[error](err, code)
	}
	return err
}

// Warnings returns what has gone wrong since the last call without ending the
// drawing. Each GL error code is returned once in a renderer's life. Asking makes
// some drivers catch up, so once a second is enough.
func (r *Renderer) Warnings() []error {
	if !r.closed {
		r.warnings.collect()
	}
	waiting := r.warnings.waiting
	r.warnings.waiting = nil
	return waiting
}
