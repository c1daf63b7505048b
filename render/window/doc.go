// Package window owns the operating system's side of drawing: a window with its
// input, or a context with no window, each with OpenGL 4.1 core made current.
//
// The goroutine that opens one must be locked to its thread, and makes every
// later call. On macOS that has to be the main thread, so a program locks it
// from an init function.
package window

import "errors"

// ErrUnavailable is wrapped by every error that says why this machine, or this
// build, gives no window or no context.
var ErrUnavailable = errors.New("cannot draw here")
