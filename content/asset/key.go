// Package asset names the meshes and textures that travel from the pak to the
// renderer. Equal keys mean equal bytes, so whatever shares a key is stored,
// read and uploaded once.
package asset

import (
	"cmp"
	"fmt"

	"acdream/content/id"
)

// Kind is the type of an asset. It is as wide as Key.ID so that a Key has no
// padding, and can be hashed and compared as plain memory.
type Kind uint64

// The kinds. A pak holds the first four; dyed textures are composed from the
// DATs during play.
const (
	GfxObjMesh Kind = iota + 1
	SetupMesh
	EnvCellMesh
	Texture
	DyedTexture
)

func (k Kind) String() string {
	names := [...]string{"none", "gfx_obj_mesh", "setup_mesh", "env_cell_mesh", "texture", "dyed_texture"}
	if k < Kind(len(names)) {
		return names[k]
	}
	return fmt.Sprintf("kind_%d", uint64(k))
}

// IsMesh reports whether assets of this kind are meshes rather than textures.
func (k Kind) IsMesh() bool { return k >= GfxObjMesh && k <= EnvCellMesh }

// Key names one asset. The zero Key names none.
type Key struct {
	Kind Kind
	ID   uint64
}

// Geometry identifies the shape and surfaces that interior cells may share.
type Geometry uint64

// GfxObj returns the key of a GfxObj's mesh.
func GfxObj(g id.GfxObj) Key { return Key{GfxObjMesh, uint64(g)} }

// Setup returns the key of a Setup's mesh in its rest pose.
func Setup(s id.Setup) Key { return Key{SetupMesh, uint64(s)} }

// EnvCell returns the key of the shell of every cell with that geometry.
func EnvCell(g Geometry) Key { return Key{EnvCellMesh, uint64(g)} }

// Image returns the key of a texture. A palette changes an indexed image's pixels,
// and being a clip map changes any image's, so both are part of its key.
func Image(image id.RenderSurface, palette id.Palette, clipMap bool) Key {
	key := Key{Texture, uint64(image)<<32 | uint64(palette&0xFFFFFF)<<8}
	if clipMap {
		key.ID |= 1
	}
	return key
}

// ImageParts undoes Image.
func (k Key) ImageParts() (image id.RenderSurface, palette id.Palette, clipMap bool) {
	if low := id.Palette(k.ID >> 8 & 0xFFFFFF); low != 0 {
		palette = 0x04000000 | low
	}
	return id.RenderSurface(k.ID >> 32), palette, k.ID&1 != 0
}

// Compare orders keys by kind, then by id.
func (k Key) Compare(o Key) int { return cmp.Or(cmp.Compare(k.Kind, o.Kind), cmp.Compare(k.ID, o.ID)) }

func (k Key) String() string { return fmt.Sprintf("%v 0x%08X", k.Kind, k.ID) }

// Ref asks a pak for an asset. For an EnvCell mesh it also names one cell that
// should have that geometry, and the pak checks that it does.
type Ref struct {
	Key  Key
	Cell id.Cell
}

// Refs returns a Ref for each key that names an asset. None may be an EnvCell mesh.
func Refs(keys []Key) []Ref {
	refs := make([]Ref, 0, len(keys))
	for _, key := range keys {
		if key != (Key{}) {
			refs = append(refs, Ref{Key: key})
		}
	}
	return refs
}
