// Package scene is all that the world tells a renderer, as plain data with no
// GL in it: the apply messages, which come in one order and are never dropped,
// and frames, of which only the newest counts.
package scene

import (
	"acdream/content/asset"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/mesh"
	"acdream/content/terrain"
	"acdream/content/texture"
)

// Apply is one change to what a renderer holds.
type Apply interface{ apply() }

// Upload gives the renderer an asset that it does not hold. With neither Mesh
// nor Texture the asset is missing or corrupt, and a placeholder stands for it.
// Assets come in any order, but before the landblock or Land that needs them.
type Upload struct {
	Key     asset.Key
	Mesh    *mesh.Mesh
	Texture *texture.Image
}

// Free releases an uploaded asset that no landblock needs any more.
type Free struct{ Key asset.Key }

// Land says which uploaded textures terrain is painted with. It comes before
// the first landblock. A nil Art releases what was made from the last one.
type Land struct{ Art *terrain.Art }

// Put shows a landblock. It replaces in one step any that has the same id, so
// that a move between near and far leaves no gap.
type Put struct{ Block *landblock.Landblock }

// Drop removes a landblock.
type Drop struct{ ID id.Landblock }

func (Upload) apply() {}
func (Free) apply()   {}
func (Land) apply()   {}
func (Put) apply()    {}
func (Drop) apply()   {}

// Resources returns what the upload counts for in the ledger: a texture with all its levels.
func (u Upload) Resources() Resources {
	switch {
	case u.Mesh != nil:
		return Resources{Meshes: 1, Bytes: u.Mesh.Bytes()}
	case u.Texture != nil:
		return Resources{Textures: 1, Bytes: u.Texture.Bytes()}
	}
	return Resources{}
}

// Bytes returns the memory that the upload takes while it waits.
func (u Upload) Bytes() int {
	if u.Texture != nil {
		return u.Texture.BytesInMemory()
	}
	return u.Resources().Bytes
}
