//go:build cgo

package opengl

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"acdream/content/mesh"
	"acdream/content/texture"
	"acdream/render/draw"
	"acdream/render/upload"
)

var (
	vertexLayout = []attribute{
		{count: 3, kind: gl.FLOAT},
		{count: 3, kind: gl.FLOAT, offset: unsafe.Offsetof(mesh.Vertex{}.Normal)},
		{count: 2, kind: gl.FLOAT, offset: unsafe.Offsetof(mesh.Vertex{}.U)},
	}
	instanceLayout = []attribute{
		{count: 4, kind: gl.FLOAT}, {count: 4, kind: gl.FLOAT, offset: 16}, {count: 4, kind: gl.FLOAT, offset: 32},
		{count: 3, kind: gl.UNSIGNED_INT, offset: unsafe.Offsetof(draw.Instance{}.Opacity), integer: true},
		{count: 3, kind: gl.FLOAT, offset: unsafe.Offsetof(draw.Instance{}.Luminosity)},
	}
	groundLayout = []attribute{
		{count: 2, kind: gl.UNSIGNED_SHORT, integer: true},
		{count: 1, kind: gl.FLOAT, offset: unsafe.Offsetof(draw.GroundVertex{}.Height)},
		{count: 4, kind: gl.BYTE, offset: unsafe.Offsetof(draw.GroundVertex{}.Normal)},
		{count: 3, kind: gl.UNSIGNED_INT, offset: unsafe.Offsetof(draw.GroundVertex{}.Paint), integer: true},
	}
	formats = [...]uint32{
		texture.RGBA8: gl.RGBA8,
		texture.DXT1:  gl.COMPRESSED_RGBA_S3TC_DXT1_EXT,
		texture.DXT3:  gl.COMPRESSED_RGBA_S3TC_DXT3_EXT,
		texture.DXT5:  gl.COMPRESSED_RGBA_S3TC_DXT5_EXT,
	}
)

// storage is the buffers and texture arrays that parcels make, fill and delete.
type storage struct {
	pool  *pool // that the next are made in
	pages map[draw.Handle]page
	white object // an array of one pixel, for solid colours
}

// page is a buffer with its vertex array, or a texture array.
type page struct {
	data, vertexArray object
	shape             upload.Shape
}

func (s *storage) init(p *pool) {
	*s = storage{pool: p, pages: map[draw.Handle]page{}, white: p.create(textureKind)}
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, s.white.name)
	gl.TexImage3D(gl.TEXTURE_2D_ARRAY, 0, gl.RGBA8, 1, 1, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr([]byte{255, 255, 255, 255}))
}

// array returns a texture array, or white for none.
func (s *storage) array(which draw.Handle) object {
	if which == 0 {
		return s.white
	}
	return s.pages[which].data
}

func (s *storage) makeBuffer(b upload.Buffer) {
	made := page{data: s.pool.create(bufferKind)}
	s.pool.resize(made.data, b.Bytes)
	if b.Terrain {
		made.vertexArray = s.pool.layout(made.data, unsafe.Sizeof(draw.GroundVertex{}), groundLayout...)
	} else {
		made.vertexArray = s.pool.layout(made.data, unsafe.Sizeof(mesh.Vertex{}), vertexLayout...)
		gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, made.data.name)
		for i := range instanceLayout {
			gl.EnableVertexAttribArray(uint32(len(vertexLayout) + i))
			gl.VertexAttribDivisor(uint32(len(vertexLayout)+i), 1)
		}
	}
	gl.BufferData(gl.ARRAY_BUFFER, b.Bytes, nil, gl.STATIC_DRAW)
	s.pages[b.Handle] = made
}

func (s *storage) makeArray(a upload.Array) {
	made := page{data: s.pool.create(textureKind), shape: a.Shape}
	s.pool.resize(made.data, a.Layers*a.Bytes())
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, made.data.name)
	gl.TexParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MAX_LEVEL, int32(a.Levels-1))
	for level := range a.Levels {
		width, height := a.LevelSize(level)
		gl.TexImage3D(gl.TEXTURE_2D_ARRAY, int32(level), int32(formats[a.Format]), int32(width), int32(height), int32(a.Layers), 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
	}
	s.pages[a.Handle] = made
}

// fill makes a parcel's copies from the crate that is open. GL does each after the draws
// that came before it, so neither side waits for the other.
func (s *storage) fill(p *upload.Parcel, calls *byOffset) {
	for i, span := range p.Spans {
		if i == 0 || span.Buffer != p.Spans[i-1].Buffer {
			gl.BindBuffer(gl.COPY_WRITE_BUFFER, s.pages[span.Buffer].data.name)
		}
		gl.CopyBufferSubData(gl.COPY_READ_BUFFER, gl.COPY_WRITE_BUFFER, span.From, span.To, span.Bytes)
	}
	var to page
	for i := range p.Strips {
		if i == 0 || p.Strips[i].Array != p.Strips[i-1].Array {
			to = s.pages[p.Strips[i].Array]
			gl.BindTexture(gl.TEXTURE_2D_ARRAY, to.data.name)
		}
		calls.copyStrip(&p.Strips[i], to.shape)
	}
}

func (s *storage) delete(which draw.Handle) {
	gone := s.pages[which]
	s.pool.release(&gone.vertexArray, &gone.data)
	delete(s.pages, which)
}
