//go:build cgo

package opengl

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"acdream/content/mesh"
	"acdream/content/texture"
	"acdream/render/draw"
)

func (r *Renderer) drawSolid(s *draw.Solid) {
	r.drawCalls(&r.programs.opaque, s.Opaque)
	if len(s.CutOut) > 0 {
		gl.Enable(gl.SAMPLE_ALPHA_TO_COVERAGE)
		r.drawCalls(&r.programs.cutOut, s.CutOut)
		gl.Disable(gl.SAMPLE_ALPHA_TO_COVERAGE)
	}
}

func (r *Renderer) drawBlended(p *program, calls []draw.Call) {
	gl.Enable(gl.BLEND)
	gl.DepthMask(false)
	r.drawCalls(p, calls)
	gl.DepthMask(true)
	gl.Disable(gl.BLEND)
}

// alphaRules returns the third vector of the shader's material. holes is as an upload.Shape's.
func alphaRules(c *draw.Call, holes bool) [4]float32 {
	rules := [4]float32{0, 0, 1, 0}
	switch c.Material.Blend {
	case mesh.Opaque:
		return [4]float32{1, 0, 1, 0}
	case mesh.CutOut:
		// Half a step less lets a pixel of just that alpha through.
		rules[0], rules[1] = 1, texture.Cut(c.Material.Texture)-0.5/255
	case mesh.Translucent:
	case mesh.Additive:
		rules[2] = 0
	case mesh.InverseTranslucent:
		return [4]float32{-1, 0, 1, 0}
	case mesh.InverseAdditive:
		return [4]float32{-1, 0, 0, 0}
	case mesh.PlainAdditive:
		return [4]float32{1, 0, 0, 0}
	}
	if holes {
		rules[3] = 1
	}
	return rules
}

func (r *Renderer) drawCalls(p *program, calls []draw.Call) {
	if len(calls) == 0 {
		return
	}
	gl.UseProgram(p.name)
	gl.BindBuffer(gl.ARRAY_BUFFER, r.instances.name)
	var last *draw.Call
	var holes bool
	for i := range calls {
		c := &calls[i]
		m := &c.Material
		otherBuffer := last == nil || c.Mesh.Buffer != last.Mesh.Buffer
		if otherBuffer {
			gl.BindVertexArray(r.storage.pages[c.Mesh.Buffer].vertexArray.name)
		}
		if otherBuffer || c.FirstInstance != last.FirstInstance {
			// GL 4.1 cannot start a draw at an instance other than the first.
			const stride = unsafe.Sizeof(draw.Instance{})
			point(uint32(len(vertexLayout)), stride, uintptr(c.FirstInstance)*stride, instanceLayout)
		}
		if last == nil || c.Texture.Array != last.Texture.Array {
			gl.BindTexture(gl.TEXTURE_2D_ARRAY, r.storage.array(c.Texture.Array).name)
			holes = r.storage.pages[c.Texture.Array].shape.Holes
		}
		if last == nil || m.Wrap != last.Material.Wrap {
			if m.Wrap {
				gl.BindSampler(firstUnit, r.wrap.name)
			} else {
				gl.BindSampler(firstUnit, r.clamp.name)
			}
		}
		material := [4][4]float32{
			{float32(m.Color[0]) / 255, float32(m.Color[1]) / 255, float32(m.Color[2]) / 255, float32(m.Color[3]) / 255},
			{m.Luminosity, m.Diffuse, c.Scroll[0], c.Scroll[1]},
			alphaRules(c, holes),
			{float32(c.Texture.Layer)},
		}
		if last == nil || material != r.material {
			r.material = material
			gl.Uniform4fv(p.material, 4, &r.material[0][0])
		}
		r.byOffset.draw(c)
		r.stats.DrawCalls++
		r.stats.Triangles += int(c.Count/3) * int(c.Instances)
		last = c
	}
}
