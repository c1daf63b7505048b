//go:build !cgo

package baseline

import (
	"acdream/content/id"
	"acdream/render/scene"
)

// Uploads exists in a build without cgo so that callers compile. No context opens there, so none reaches it.
type Uploads struct{ Bytes, Calls int }

func NewUploads() *Uploads { return &Uploads{} }

func (*Uploads) Apply(scene.Apply, id.Landblock) {}
