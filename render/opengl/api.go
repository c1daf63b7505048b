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

type options struct{ coreOnly bool }

// CoreOnly does without every extension, for a driver that has a faulty one.
func CoreOnly() Option { return func(o *options) { o.coreOnly = true } }
