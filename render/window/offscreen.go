//go:build cgo

package window

import (
	"errors"
	"unsafe"
)

// Offscreen is a GL context with nothing to show it on.
type Offscreen struct {
	procAddress func(name string) unsafe.Pointer
	release     func()
}

// OpenOffscreen makes a context. On Linux it needs no display; elsewhere, and
// where EGL fails, it belongs to a hidden window.
func OpenOffscreen() (*Offscreen, error) {
	context, eglErr := openEGL()
	if context != nil {
		return context, nil
	}
	hidden, err := open("acdream", 64, 64, false)
	if err != nil {
		return nil, errors.Join(eglErr, err)
	}
	return &Offscreen{hidden.ProcAddress, hidden.Close}, nil
}

// ProcAddress finds a GL function for the context.
func (o *Offscreen) ProcAddress(name string) unsafe.Pointer { return o.procAddress(name) }

// Close destroys the context. Closing twice is safe.
func (o *Offscreen) Close() {
	if o.release != nil {
		o.release()
		o.release = nil
	}
}
