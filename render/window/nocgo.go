//go:build !cgo

package window

import (
	"fmt"
	"unsafe"

	"acdream/render/input"
)

var errNoCgo = fmt.Errorf("%w: this program was built without cgo; build it with CGO_ENABLED=1 and a C compiler", ErrUnavailable)

// Window cannot be opened in a build without cgo. Its methods exist so that
// callers compile.
type Window struct{}

// Offscreen cannot be opened in a build without cgo.
type Offscreen struct{}

// Open reports that this build has no windows.
func Open(string, int, int) (*Window, error) { return nil, errNoCgo }

// OpenOffscreen reports that this build has no GL.
func OpenOffscreen() (*Offscreen, error) { return nil, errNoCgo }

func (*Offscreen) ProcAddress(string) unsafe.Pointer { return nil }
func (*Offscreen) Close()                            {}

func (*Window) ProcAddress(string) unsafe.Pointer       { return nil }
func (*Window) Poll(events []input.Event) []input.Event { return events }
func (*Window) Swap()                                   {}
func (*Window) Size() (width, height int)               { return 0, 0 }
func (*Window) Scale() float32                          { return 1 }
func (*Window) Minimised() bool                         { return true }
func (*Window) CaptureCursor(bool)                      {}
func (*Window) SetVSync(bool)                           {}
func (*Window) FullScreen() bool                        { return false }
func (*Window) SetFullScreen(bool)                      {}
func (*Window) Clipboard() string                       { return "" }
func (*Window) SetClipboard(string)                     {}
func (*Window) SetTitle(string)                         {}
func (*Window) Close()                                  {}
