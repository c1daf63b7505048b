//go:build cgo

package opengl

import (
	"cmp"
	"slices"
	"strings"

	"acdream/render/draw"

	"github.com/go-gl/gl/v4.1-core/gl"

	"acdream/render/scene"
)

// What a graphics card gets unless the player says otherwise. Software gets neither.
const (
	usualSamples    = 4
	usualAnisotropy = draw.MaxAnisotropy
)

// limits is what the driver can do.
type limits struct {
	maxSide                   int // of a texture or a target
	maxSamples, maxAnisotropy int
	hasScreen                 bool
}

func integer(name uint32) int {
	var value int32
	gl.GetIntegerv(name, &value)
	return int(value)
}

// probe asks the driver what it is and what it can do.
func (r *Renderer) probe(o options) {
	text := func(name uint32) string { return gl.GoStr(gl.GetString(name)) }
	info := &r.info
	*info = Info{Vendor: text(gl.VENDOR), Renderer: text(gl.RENDERER), Version: text(gl.VERSION)}
	info.Software = slices.ContainsFunc([]string{"llvmpipe", "softpipe", "software", "basic render"}, func(name string) bool {
		return strings.Contains(strings.ToLower(info.Renderer), name)
	})
	r.maxAnisotropy = 1
	for i := 0; i < integer(gl.NUM_EXTENSIONS) && !o.coreOnly; i++ {
		switch gl.GoStr(gl.GetStringi(gl.EXTENSIONS, uint32(i))) {
		case "GL_EXT_texture_compression_s3tc":
			info.DXT = true
		case "GL_ARB_buffer_storage":
			info.PersistentMaps = true
		case "GL_ARB_clip_control":
			info.ReversedDepth = true
		case "GL_EXT_texture_filter_anisotropic", "GL_ARB_texture_filter_anisotropic":
			r.maxAnisotropy = max(1, min(integer(gl.MAX_TEXTURE_MAX_ANISOTROPY), draw.MaxAnisotropy))
		}
	}
	r.maxSide = min(integer(gl.MAX_TEXTURE_SIZE), integer(gl.MAX_RENDERBUFFER_SIZE))
	r.maxSamples = max(1, integer(gl.MAX_SAMPLES))
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
	r.hasScreen = gl.CheckFramebufferStatus(gl.FRAMEBUFFER) == gl.FRAMEBUFFER_COMPLETE
}

// SetQuality changes how later frames are drawn, and Info says what came of it.
// After an error the shadows are as they were.
func (r *Renderer) SetQuality(q scene.Quality) error {
	if r.closed {
		return ErrClosed
	}
	samples, anisotropy := usualSamples, usualAnisotropy
	if r.info.Software {
		samples, anisotropy = 1, 1
	}
	r.info.Samples = max(1, min(cmp.Or(q.Samples, samples), r.maxSamples))
	r.info.Anisotropy = max(1, min(cmp.Or(q.Anisotropy, anisotropy), r.maxAnisotropy))
	r.scale, r.builder.Anisotropic = 1, r.info.Anisotropy > 1
	if q.Scale > 0 {
		r.scale = q.Scale
	}
	r.fixed.release(&r.wrap, &r.clamp)
	r.wrap, r.clamp = r.sampler(gl.REPEAT), r.sampler(gl.CLAMP_TO_EDGE)
	// Software is too slow for shadows in a window, but a picture can wait.
	slow := r.info.Software && r.hasScreen
	return r.setShadows(q.Shadows == scene.On || q.Shadows == scene.Automatic && !slow)
}

func (r *Renderer) sampler(edges int32) object {
	s := r.fixed.create(samplerKind)
	gl.SamplerParameteri(s.name, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR)
	gl.SamplerParameteri(s.name, gl.TEXTURE_WRAP_S, edges)
	gl.SamplerParameteri(s.name, gl.TEXTURE_WRAP_T, edges)
	if r.info.Anisotropy > 1 {
		gl.SamplerParameterf(s.name, gl.TEXTURE_MAX_ANISOTROPY, float32(r.info.Anisotropy))
	} else {
		gl.SamplerParameterf(s.name, gl.TEXTURE_LOD_BIAS, draw.LevelBias)
	}
	return s
}

// setShadows links the shaders anew, since those without shadows leave that work out.
func (r *Renderer) setShadows(on bool) error {
	if on == r.info.Shadows && r.programs != (programs{}) {
		return nil
	}
	var linked programs
	if err := linked.link(r.fixed, on); err != nil {
		linked.release(r.fixed)
		return err
	}
	r.programs.release(r.fixed)
	r.programs, r.info.Shadows, r.builder.Shadows = linked, on, on
	r.shadowMap.release(r.fixed)
	if on {
		r.shadowMap.make(r.fixed)
	}
	return nil
}
