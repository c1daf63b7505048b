// Package opengl draws the world with OpenGL 4.1 core, and owns every GL object.
//
// Every call but Queue must come from the goroutine whose thread has the context current.
// A frame takes no lock and reads no file, and a steady one allocates nothing.
package opengl

import (
	"errors"

	"acdream/render/scene"
	"acdream/render/upload"
)

// ErrClosed is the answer of a Renderer after Close.
var ErrClosed = errors.New("the renderer is closed")

// Stats counts the last picture's work, and what the renderer holds now.
type Stats struct {
	DrawCalls int `json:"draw_calls"`
	Triangles int `json:"triangles"`
	Instances int `json:"instances"`
	// Objects and Bytes cover all that changes made: both are zero once everything is
	// unloaded. Targets, shaders, other fixtures and room not yet used count in the next two.
	Objects      int `json:"objects"`
	Bytes        int `json:"bytes"`
	FixedObjects int `json:"fixed_objects"`
	FixedBytes   int `json:"fixed_bytes"`
	// LargeBytes is the part of both that has large texture levels, or room for them.
	LargeBytes int `json:"large_bytes"`
}

// Progress is how far a renderer has come with the changes that were queued.
type Progress struct {
	Applied   uint64
	Resources scene.Resources
	Spent     upload.Cost // by the call that returns it
}

// Info names the driver, and says which options are in use.
type Info struct {
	Vendor         string `json:"vendor"`
	Renderer       string `json:"renderer"`
	Version        string `json:"version"`
	Software       bool   `json:"software"`
	Samples        int    `json:"samples"` // to a pixel, in Draw
	Anisotropy     int    `json:"anisotropy"`
	DXT            bool   `json:"dxt"`
	Shadows        bool   `json:"shadows"`
	ReversedDepth  bool   `json:"reversed_depth"`
	PersistentMaps bool   `json:"persistent_maps"`
}

// Option changes how New sets a renderer up.
type Option func(*options)

type options struct {
	coreOnly   bool
	largeLimit int
}

// CoreOnly does without every extension, for a driver that has a faulty one.
func CoreOnly() Option { return func(o *options) { o.coreOnly = true } }

// LargeLimit gives large texture levels so many bytes, in place of upload.LargeLimit.
func LargeLimit(bytes int) Option { return func(o *options) { o.largeLimit = bytes } }
