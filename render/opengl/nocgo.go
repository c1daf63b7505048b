//go:build !cgo

package opengl

import (
	"errors"
	"image"
	"unsafe"

	"acdream/render/scene"
	"acdream/render/upload"
)

var errNoCgo = errors.New("this program was built without cgo and cannot draw; build it with CGO_ENABLED=1 and a C compiler")

// Renderer cannot be made in a build without cgo. Its methods exist so that callers compile.
type Renderer struct{}

// New reports that this build has no GL.
func New(func(string) unsafe.Pointer, ...Option) (*Renderer, error) { return nil, errNoCgo }

func (*Renderer) Queue(scene.Apply)                    {}
func (*Renderer) Ready() <-chan struct{}               { return nil }
func (*Renderer) Stream(upload.Cost) (Progress, error) { return Progress{}, errNoCgo }
func (*Renderer) Finish() (Progress, error)            { return Progress{}, errNoCgo }
func (*Renderer) Reset() error                         { return errNoCgo }
func (*Renderer) Look(*scene.Frame, float32, int, int) {}
func (*Renderer) Veils(*scene.Frame) bool              { return true }
func (*Renderer) Final() bool                          { return false }
func (*Renderer) Overlay(*scene.Overlay)               {}
func (*Renderer) Draw(*scene.Frame, float32, int, int) {}
func (*Renderer) Err() error                           { return errNoCgo }
func (*Renderer) Warnings() []error                    { return nil }
func (*Renderer) SetQuality(scene.Quality) error       { return errNoCgo }
func (*Renderer) Stats() Stats                         { return Stats{} }
func (*Renderer) Info() Info                           { return Info{} }
func (*Renderer) Close()                               {}

func (*Renderer) Capture(*scene.Frame, float32, int, int) (*image.NRGBA, error) { return nil, errNoCgo }
