// Package opengl draws the world with OpenGL 4.1 core, and owns every GL object.
//
// Every call must come from the goroutine whose thread has the context current.
// None takes a lock or reads a file, and a steady frame allocates nothing.
package opengl

import "errors"

// ErrClosed is the answer of a Renderer after Close.
var ErrClosed = errors.New("the renderer is closed")

// Stats counts the last picture's work, and what the renderer holds now.
type Stats struct {
	DrawCalls int `json:"draw_calls"`
	Triangles int `json:"triangles"`
	Instances int `json:"instances"`
	// Objects and Bytes cover all that Apply made: both are zero once everything
	// is unloaded. Targets, shaders and other fixtures count in the next two.
	Objects      int `json:"objects"`
	Bytes        int `json:"bytes"`
	FixedObjects int `json:"fixed_objects"`
	FixedBytes   int `json:"fixed_bytes"`
}

// Info names the driver, and says which options are in use.
type Info struct {
	Vendor        string `json:"vendor"`
	Renderer      string `json:"renderer"`
	Version       string `json:"version"`
	Software      bool   `json:"software"`
	Samples       int    `json:"samples"` // to a pixel, in Draw
	Anisotropy    int    `json:"anisotropy"`
	DXT           bool   `json:"dxt"`
	Shadows       bool   `json:"shadows"`
	ReversedDepth bool   `json:"reversed_depth"`
}

// Option changes how New sets a renderer up.
type Option func(*options)

type options struct {
	samples  int
	coreOnly bool
	shadows  *bool
}

// Samples sets the samples to a pixel in Draw; 1 turns smoothing off. The default
// is 4 on a graphics card and 1 in software.
func Samples(n int) Option { return func(o *options) { o.samples = n } }

// Shadows turns the sun's shadows on or off. They are on unless a window is
// drawn in software.
func Shadows(on bool) Option { return func(o *options) { o.shadows = &on } }

// CoreOnly does without every extension, for a driver that has a faulty one.
func CoreOnly() Option { return func(o *options) { o.coreOnly = true } }
