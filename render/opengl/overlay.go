//go:build cgo

package opengl

import (
	"fmt"
	"image"
	imagedraw "image/draw"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"acdream/render/scene"
)

type overlay struct {
	vertices, array object
	count           int32
	version         uint64
	shown, uploaded bool
	images          [3]overlayImage
}

type overlayImage struct {
	texture object
	version uint64
	held    bool
	scratch *image.RGBA
}

func (o *overlay) init(p *pool) {
	var v scene.OverlayVertex
	o.vertices = p.create(bufferKind)
	o.array = p.layout(o.vertices, unsafe.Sizeof(v),
		attribute{count: 4, kind: gl.FLOAT},
		attribute{count: 4, kind: gl.UNSIGNED_BYTE, offset: unsafe.Offsetof(v.Color)},
		attribute{count: 1, kind: gl.UNSIGNED_INT, offset: unsafe.Offsetof(v.Source), integer: true})
	for i := range o.images {
		o.images[i].texture = p.create(textureKind)
		o.images[i].upload(p, nil)
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAX_LEVEL, 0)
	}
}

// Overlay sets what later pictures show over the world; nil shows nothing. It
// copies only the pieces whose version has changed, so it may be called every frame.
func (r *Renderer) Overlay(from *scene.Overlay) {
	o := &r.overlay
	if o.shown = from != nil; !o.shown || r.closed {
		return
	}
	if !o.uploaded || o.version != from.Version {
		fill(r.fixed, gl.ARRAY_BUFFER, o.vertices, from.Vertices, gl.DYNAMIC_DRAW)
		o.count, o.version, o.uploaded = int32(len(from.Vertices)), from.Version, true
	}
	for i, source := range [...]scene.OverlayImage{from.Atlas, from.Map, from.Icons} {
		held := &o.images[i]
		if held.version == source.Version && held.held == (source.Pixels != nil) {
			continue
		}
		if held.held && source.Pixels != nil && source.Version == held.version+1 && !source.Changed.Empty() && held.scratch.Rect == source.Pixels.Rect {
			held.version = source.Version
			held.uploadRows(source.Pixels, source.Changed.Intersect(source.Pixels.Rect))
			continue
		}
		held.version, held.held = source.Version, source.Pixels != nil
		if held.held && max(source.Pixels.Rect.Dx(), source.Pixels.Rect.Dy()) > r.maxSide {
			r.err = fmt.Errorf("an overlay's image is %v, and this graphics driver takes %d pixels a side", source.Pixels.Rect.Size(), r.maxSide)
			source.Pixels = nil
		}
		held.upload(r.fixed, source.Pixels)
	}
}

// upload premultiplies, so that filtering leaves no dark edge around a glyph.
func (m *overlayImage) upload(p *pool, pixels *image.NRGBA) {
	if pixels == nil || pixels.Rect.Empty() {
		pixels = image.NewNRGBA(image.Rect(0, 0, 1, 1))
	}
	size := pixels.Rect.Size()
	if m.scratch == nil || m.scratch.Rect.Max != size {
		m.scratch = image.NewRGBA(image.Rectangle{Max: size})
	}
	imagedraw.Draw(m.scratch, m.scratch.Rect, pixels, pixels.Rect.Min, imagedraw.Src)
	gl.BindTexture(gl.TEXTURE_2D, m.texture.name)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(size.X), int32(size.Y), 0, gl.RGBA, gl.UNSIGNED_BYTE, unsafe.Pointer(&m.scratch.Pix[0]))
	p.resize(m.texture, len(m.scratch.Pix))
}

// uploadRows replaces the rows that a part of the image lies in.
func (m *overlayImage) uploadRows(pixels *image.NRGBA, part image.Rectangle) {
	imagedraw.Draw(m.scratch, part, pixels, part.Min, imagedraw.Src)
	gl.BindTexture(gl.TEXTURE_2D, m.texture.name)
	gl.TexSubImage2D(gl.TEXTURE_2D, 0, 0, int32(part.Min.Y), int32(m.scratch.Rect.Dx()), int32(part.Dy()), gl.RGBA, gl.UNSIGNED_BYTE,
		unsafe.Pointer(&m.scratch.Pix[m.scratch.PixOffset(0, part.Min.Y)]))
}

func (r *Renderer) drawOverlay() {
	o := &r.overlay
	if !o.shown {
		return
	}
	gl.UseProgram(r.programs.overlay.name)
	gl.BindVertexArray(o.array.name)
	bind(detailUnit, gl.TEXTURE_2D, o.images[2].texture, r.clamp)
	bind(secondUnit, gl.TEXTURE_2D, o.images[1].texture, r.clamp)
	bind(firstUnit, gl.TEXTURE_2D, o.images[0].texture, r.clamp)
	gl.Enable(gl.BLEND)
	r.drawArrays(0, o.count)
	gl.Disable(gl.BLEND)
}

// bind leaves the first unit active, which all other code takes for granted.
func bind(unit, kind uint32, texture, sampler object) {
	gl.ActiveTexture(gl.TEXTURE0 + unit)
	gl.BindTexture(kind, texture.name)
	gl.BindSampler(unit, sampler.name)
	gl.ActiveTexture(gl.TEXTURE0 + firstUnit)
}
