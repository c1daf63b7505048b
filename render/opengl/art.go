//go:build cgo

package opengl

import (
	"math/bits"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"

	"acdream/content/terrain"
	"acdream/render/draw"
	"acdream/render/upload"
)

// art is the textures of terrain, as two arrays.
type art struct {
	grounds, masks object
	layers         [draw.MaxGrounds][2]float32 // each ground's layer and tiling
	seaGround      float32                     // negative if there is none
	detailTiling   float32
	bytes          int
}

// layer is a texture, and the alpha that it is copied with.
type layer struct {
	upload.Painted
	alpha float32
}

// paint replaces the terrain's textures.
func (r *Renderer) paint(land *upload.Land) {
	a, from := &r.land.art, land.Art
	r.world.release(&a.grounds, &a.masks)
	*a = art{seaGround: -1}
	if from == nil {
		return
	}
	a.detailTiling = float32(from.DetailTiling)
	var grounds, masks []layer
	for i, ground := range from.Grounds {
		want := layer{Painted: land.Textures[ground.Texture]}
		if ground.Water { // the deep sea is the last kind
			want.alpha, a.seaGround = 1, float32(i)
		}
		at := slices.Index(grounds, want)
		if at < 0 {
			at, grounds = len(grounds), append(grounds, want)
		}
		a.layers[i] = [2]float32{float32(at), float32(max(1, ground.Tiling))}
	}
	for _, key := range from.Masks {
		masks = append(masks, layer{Painted: land.Textures[key]})
	}
	a.grounds, a.masks = r.stack(grounds, gl.RGBA8, 4, gl.REPEAT), r.stack(masks, gl.R8, 1, gl.CLAMP_TO_EDGE)
}

// maskTurns returns terrain.UV for each turn, as a matrix on the unturned UV.
func maskTurns() (matrices [4][6]float32) {
	for turns := range uint8(4) {
		u, v := terrain.UV(0, 1, turns)
		uAcross, vAcross := terrain.UV(1, 1, turns)
		uDown, vDown := terrain.UV(0, 0, turns)
		matrices[turns] = [6]float32{uAcross - u, vAcross - v, uDown - u, vDown - v, u, v}
	}
	return matrices
}

// stack draws textures into the layers of a new array, which brings any mix of
// sizes and formats to one.
func (r *Renderer) stack(layers []layer, format int32, pixelBytes int, edges int32) object {
	side := 32
	for _, l := range layers {
		side = max(side, l.LongerSide)
	}
	array, framebuffer := r.world.create(textureKind), r.world.create(framebufferKind)
	defer r.world.release(&framebuffer)
	count := max(1, len(layers))
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, array.name)
	levels := int32(bits.Len(uint(side)))
	for level := range levels {
		gl.TexImage3D(gl.TEXTURE_2D_ARRAY, level, format, int32(side>>level), int32(side>>level), int32(count), 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
	}
	r.world.resize(array, side*side*count*pixelBytes*4/3)
	r.land.bytes += r.world.sizes[array]

	sampler := r.world.create(samplerKind)
	defer r.world.release(&sampler)
	gl.SamplerParameteri(sampler.name, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_NEAREST)
	gl.SamplerParameteri(sampler.name, gl.TEXTURE_WRAP_S, edges)
	gl.SamplerParameteri(sampler.name, gl.TEXTURE_WRAP_T, edges)
	gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer.name)
	gl.UseProgram(r.programs.stacker.name)
	for i, l := range layers {
		bind(firstUnit, gl.TEXTURE_2D_ARRAY, r.storage.array(l.Array), sampler)
		gl.Uniform2f(r.programs.stacker.source, float32(l.Layer), l.alpha)
		// Each level comes from the texture's own: drivers round theirs differently.
		for level := range levels {
			gl.FramebufferTextureLayer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, array.name, level, int32(i))
			gl.Viewport(0, 0, int32(side>>level), int32(side>>level))
			r.fillScreen(&r.programs.stacker)
		}
	}
	return array
}

// bindGrounds makes a program current and gives it the ground textures.
func (r *Renderer) bindGrounds(p *program) {
	gl.UseProgram(p.name)
	gl.Uniform2fv(p.grounds, draw.MaxGrounds, &r.land.layers[0][0])
	bind(firstUnit, gl.TEXTURE_2D_ARRAY, r.land.grounds, r.wrap)
}
