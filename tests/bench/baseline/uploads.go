//go:build cgo

package baseline

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"acdream/content/asset"
	"acdream/content/id"
	"acdream/content/mesh"
	"acdream/content/terrain"
	"acdream/content/texture"
	"acdream/render/draw"
	"acdream/render/scene"
)

const groundBytes = draw.GroundVertices * int(unsafe.Sizeof(draw.GroundVertex{}))

// Uploads is the earlier client's way with GL, in the current context: objects for each
// asset, and whole textures copied on the frame thread. It keeps no list of what to draw.
type Uploads struct {
	// Bytes and Calls count the copies so far.
	Bytes, Calls int

	objects  map[asset.Key]objects
	vertices uint32
	slots    map[id.Landblock]int
	spare    []int
	scratch  *[draw.GroundVertices]draw.GroundVertex
}

type objects struct {
	array, texture uint32
	buffers        [2]uint32
}

// NewUploads needs a driver that has S3TC.
func NewUploads() *Uploads {
	const slots = 1024
	u := &Uploads{objects: map[asset.Key]objects{}, slots: map[id.Landblock]int{}, scratch: new([draw.GroundVertices]draw.GroundVertex)}
	gl.GenBuffers(1, &u.vertices)
	gl.BindBuffer(gl.ARRAY_BUFFER, u.vertices)
	gl.BufferData(gl.ARRAY_BUFFER, slots*groundBytes, nil, gl.DYNAMIC_DRAW)
	return u
}

// Apply makes one change. Of the terrain it uploads, once, what a view to the north from center shows.
func (u *Uploads) Apply(change scene.Apply, center id.Landblock) {
	switch c := change.(type) {
	case scene.Upload:
		if c.Mesh != nil && len(c.Mesh.Indices) > 0 {
			u.objects[c.Key] = u.mesh(c.Mesh)
		} else if c.Texture != nil {
			u.objects[c.Key] = u.texture(c.Texture)
		}
	case scene.Free:
		if o := u.objects[c.Key]; o.array != 0 {
			gl.DeleteVertexArrays(1, &o.array)
			gl.DeleteBuffers(2, &o.buffers[0])
		} else if o.texture != 0 {
			gl.DeleteTextures(1, &o.texture)
		}
		delete(u.objects, c.Key)
	case scene.Put:
		east, north := c.Block.ID.X()-center.X(), c.Block.ID.Y()-center.Y()
		if !c.Block.Sealed && north >= max(east, -east) {
			u.ground(c.Block.ID, c.Block.Terrain)
		}
	case scene.Drop:
		if slot, held := u.slots[c.ID]; held {
			u.spare = append(u.spare, slot)
			delete(u.slots, c.ID)
		}
	}
}

func (u *Uploads) count(bytes int) { u.Bytes, u.Calls = u.Bytes+bytes, u.Calls+1 }

func (u *Uploads) mesh(m *mesh.Mesh) (o objects) {
	const stride = int(unsafe.Sizeof(mesh.Vertex{}))
	gl.GenBuffers(2, &o.buffers[0])
	gl.GenVertexArrays(1, &o.array)
	gl.BindVertexArray(o.array)
	gl.BindBuffer(gl.ARRAY_BUFFER, o.buffers[0])
	gl.BufferData(gl.ARRAY_BUFFER, len(m.Vertices)*stride, unsafe.Pointer(&m.Vertices[0]), gl.STATIC_DRAW)
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, o.buffers[1])
	gl.BufferData(gl.ELEMENT_ARRAY_BUFFER, len(m.Indices)*4, unsafe.Pointer(&m.Indices[0]), gl.STATIC_DRAW)
	for i, count := range [...]int32{3, 3, 2} {
		gl.VertexAttribPointerWithOffset(uint32(i), count, gl.FLOAT, false, int32(stride), uintptr(12*i))
		gl.EnableVertexAttribArray(uint32(i))
	}
	u.count(len(m.Vertices) * stride)
	u.count(len(m.Indices) * 4)
	return o
}

var dxtFormats = map[texture.Format]uint32{
	texture.DXT1: gl.COMPRESSED_RGBA_S3TC_DXT1_EXT, texture.DXT3: gl.COMPRESSED_RGBA_S3TC_DXT3_EXT, texture.DXT5: gl.COMPRESSED_RGBA_S3TC_DXT5_EXT,
}

func (u *Uploads) texture(m *texture.Image) (o objects) {
	gl.GenTextures(1, &o.texture)
	gl.BindTexture(gl.TEXTURE_2D, o.texture)
	for level, pixels := range m.Levels {
		width, height := m.LevelSize(level)
		if format, dxt := dxtFormats[m.Format]; dxt {
			gl.CompressedTexImage2D(gl.TEXTURE_2D, int32(level), format, int32(width), int32(height), 0, int32(len(pixels)), unsafe.Pointer(&pixels[0]))
		} else {
			gl.TexImage2D(gl.TEXTURE_2D, int32(level), gl.RGBA8, int32(width), int32(height), 0, gl.RGBA, gl.UNSIGNED_BYTE, unsafe.Pointer(&pixels[0]))
		}
		u.count(len(pixels))
	}
	return o
}

func (u *Uploads) ground(block id.Landblock, patch *terrain.Patch) {
	slot := len(u.slots)
	if last := len(u.spare) - 1; last >= 0 {
		slot, u.spare = u.spare[last], u.spare[:last]
	}
	u.slots[block] = slot
	draw.Triangulate(u.scratch, block, patch, [4]*terrain.Patch{})
	gl.BindBuffer(gl.ARRAY_BUFFER, u.vertices)
	gl.BufferSubData(gl.ARRAY_BUFFER, slot*groundBytes, groundBytes, unsafe.Pointer(&u.scratch[0]))
	u.count(groundBytes)
}
