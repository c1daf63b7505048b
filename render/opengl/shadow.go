//go:build cgo

package opengl

import (
	"github.com/go-gl/gl/v4.1-core/gl"

	"acdream/render/draw"
)

// shadowMap is a framebuffer whose depth stays bound as the shadow texture.
type shadowMap struct{ depth, framebuffer object }

func (s *shadowMap) release(p *pool) { p.release(&s.framebuffer, &s.depth) }

func (s *shadowMap) make(p *pool) {
	depth, framebuffer := p.create(textureKind), p.create(framebufferKind)
	*s = shadowMap{depth, framebuffer}
	p.resize(depth, draw.ShadowSide*draw.ShadowSide*2)
	bind(firstUnit, gl.TEXTURE_2D, depth, object{})
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.DEPTH_COMPONENT16, draw.ShadowSide, draw.ShadowSide, 0, gl.DEPTH_COMPONENT, gl.UNSIGNED_SHORT, nil)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE)
	bind(shadowUnit, gl.TEXTURE_2D, depth, object{})
	gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer.name)
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, depth.name, 0)
	gl.DrawBuffer(gl.NONE)
	gl.ReadBuffer(gl.NONE)
}

// drawShadows draws the casters' depth as the sun sees it. Both sides count,
// since a building's shell has no inside.
func (r *Renderer) drawShadows(casters *draw.Solid) {
	gl.BindFramebuffer(gl.FRAMEBUFFER, r.shadowMap.framebuffer.name)
	gl.Viewport(0, 0, draw.ShadowSide, draw.ShadowSide)
	gl.ClearDepth(1)
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthFunc(gl.LESS)
	gl.Enable(gl.POLYGON_OFFSET_FILL)
	gl.PolygonOffset(1.5, 4)
	r.drawCalls(&r.programs.caster, casters.Opaque)
	r.drawCalls(&r.programs.caster, casters.CutOut)
	gl.Disable(gl.POLYGON_OFFSET_FILL)
}
