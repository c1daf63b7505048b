package upload

import (
	"fmt"
	"slices"
	"unsafe"

	"acdream/content/asset"
	"acdream/content/geom"
	"acdream/content/mesh"
	"acdream/render/draw"
)

// meshBufferBytes holds two usual windows, as there are during a teleport.
const meshBufferBytes = 24 << 20

// meshes keeps each mesh's vertices, and then its indices, in one room.
type meshes struct {
	out    *packer
	arena  *arena
	rooms  map[asset.Key]room
	bounds map[asset.Key]geom.Sphere
}

func newMeshes(out *packer) *meshes {
	return &meshes{out, newArena(out, meshBufferBytes, false), map[asset.Key]room{}, map[asset.Key]geom.Sphere{}}
}

// checkMesh checks all that the GPU would read, since it does not.
func checkMesh(m *mesh.Mesh) error {
	for _, batch := range m.Batches {
		if end := uint64(batch.First) + uint64(batch.Count); end > uint64(len(m.Indices)) {
			return fmt.Errorf("a batch ends at index %d of %d", end, len(m.Indices))
		}
		if batch.Material.Texture.Kind.IsMesh() {
			return fmt.Errorf("its texture is %v", batch.Material.Texture)
		}
	}
	if len(m.Indices) == 0 {
		return nil
	}
	if last := slices.Max(m.Indices); uint64(last) >= uint64(len(m.Vertices)) {
		return fmt.Errorf("it names vertex %d of %d", last, len(m.Vertices))
	}
	return nil
}

func bytesOf[T mesh.Vertex | uint32](values []T) []byte {
	var one T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(one)))
}

// add holds the placeholder for a mesh that is nil, or unfit to draw.
func (ms *meshes) add(key asset.Key, m *mesh.Mesh) (err error) {
	if m != nil {
		err = checkMesh(m)
	}
	if m == nil || err != nil {
		m = placeholder
	}
	var at draw.Stretch
	var firstIndex int
	if len(m.Indices) > 0 {
		vertices := bytesOf(m.Vertices)
		r := ms.arena.take(aligned(m.Bytes()))
		ms.out.copyTo(r.in.Handle, r.start, vertices)
		ms.out.copyTo(r.in.Handle, r.start+len(vertices), bytesOf(m.Indices))
		ms.rooms[key], firstIndex = r, (r.start+len(vertices))/4
		at = draw.Stretch{Buffer: r.in.Handle, FirstVertex: int32(r.start / int(unsafe.Sizeof(mesh.Vertex{})))}
	}
	made := draw.NewMesh(key, m, at, uint32(firstIndex))
	ms.bounds[key] = m.Bounds
	ms.out.change(func(s *draw.Store) { s.Add(made) })
	return err
}

func (ms *meshes) free(key asset.Key) {
	ms.arena.free(ms.rooms[key])
	delete(ms.rooms, key)
	delete(ms.bounds, key)
}
