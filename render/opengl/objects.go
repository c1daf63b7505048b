//go:build cgo

package opengl

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
)

type objectKind uint8

const (
	bufferKind objectKind = iota
	arrayKind
	textureKind
	samplerKind
	framebufferKind
	renderbufferKind
	programKind
)

// object is a GL object. The zero object is none.
type object struct {
	kind objectKind
	name uint32
}

// pool makes and deletes GL objects, and so knows all that are alive.
type pool struct {
	sizes map[object]int
	bytes int
}

func newPool() *pool { return &pool{sizes: map[object]int{}} }

func (p *pool) create(kind objectKind) object {
	o := object{kind: kind}
	if kind == programKind {
		o.name = gl.CreateProgram()
	} else {
		[...]func(int32, *uint32){
			gl.GenBuffers, gl.GenVertexArrays, gl.GenTextures, gl.GenSamplers, gl.GenFramebuffers, gl.GenRenderbuffers,
		}[kind](1, &o.name)
	}
	p.sizes[o] = 0
	return o
}

// resize notes how many bytes an object holds.
func (p *pool) resize(o object, bytes int) {
	p.bytes += bytes - p.sizes[o]
	p.sizes[o] = bytes
}

// release deletes objects, and makes each the zero object.
func (p *pool) release(objects ...*object) {
	for _, o := range objects {
		if o.name == 0 {
			continue
		}
		if name := o.name; o.kind == programKind {
			gl.DeleteProgram(name)
		} else {
			[...]func(int32, *uint32){
				gl.DeleteBuffers, gl.DeleteVertexArrays, gl.DeleteTextures, gl.DeleteSamplers, gl.DeleteFramebuffers, gl.DeleteRenderbuffers,
			}[o.kind](1, &name)
		}
		p.bytes -= p.sizes[*o]
		delete(p.sizes, *o)
		*o = object{}
	}
}

func (p *pool) releaseAll() {
	for o := range p.sizes {
		p.release(&o)
	}
}

// fill binds a buffer and replaces all that it holds. Frames that the GPU has yet
// to draw keep the old contents, so this never waits for them.
func fill[T any](p *pool, target uint32, buffer object, data []T, usage uint32) {
	var item T
	size := len(data) * int(unsafe.Sizeof(item))
	gl.BindBuffer(target, buffer.name)
	gl.BufferData(target, size, unsafe.Pointer(unsafe.SliceData(data)), usage)
	p.resize(buffer, size)
}

// attribute is one input of a vertex shader.
type attribute struct {
	count   int32
	kind    uint32
	offset  uintptr
	integer bool
}

// point aims attributes at the bound array buffer, from the given location on.
func point(location uint32, stride, base uintptr, attributes []attribute) {
	for i, a := range attributes {
		if a.integer {
			gl.VertexAttribIPointerWithOffset(location+uint32(i), a.count, a.kind, int32(stride), base+a.offset)
		} else {
			gl.VertexAttribPointerWithOffset(location+uint32(i), a.count, a.kind, false, int32(stride), base+a.offset)
		}
	}
}

// layout makes and binds a vertex array that reads a buffer.
func (p *pool) layout(buffer object, stride uintptr, attributes ...attribute) object {
	array := p.create(arrayKind)
	gl.BindVertexArray(array.name)
	gl.BindBuffer(gl.ARRAY_BUFFER, buffer.name)
	point(0, stride, 0, attributes)
	for i := range attributes {
		gl.EnableVertexAttribArray(uint32(i))
	}
	return array
}
