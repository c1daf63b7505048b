//go:build cgo

package opengl

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"acdream/content/asset"
	"acdream/content/geom"
	"acdream/content/texture"
	"acdream/render/draw"
	"acdream/render/scene"
)

// Renderer holds the world's GL objects and draws them.
type Renderer struct {
	info       Info
	maxSide    int // of a texture or a target
	maxSamples int
	hasScreen  bool
	closed     bool
	err        error

	world, fixed *pool // what Apply makes, and all else
	programs     programs

	store   *draw.Store
	builder *draw.Builder
	assets  map[asset.Key]uploaded
	staging texture.Staging
	land    land
	overlay overlay
	screen  target

	white, checker          object
	cube                    uploaded
	wrap, clamp             object // samplers
	instances, globalsBlock object
	openings, openingsArray object
	shadowMap, noVertices   object

	pass
}

// New sets up the current context, whose functions procAddress finds.
func New(procAddress func(name string) unsafe.Pointer, opts ...Option) (*Renderer, error) {
	if err := gl.InitWithProcAddrFunc(procAddress); err != nil {
		return nil, fmt.Errorf("the graphics driver lacks OpenGL 4.1 (it has no %w); update it", err)
	}
	if gl.GetString(gl.VERSION) == nil {
		return nil, errors.New("no OpenGL context is current on this thread")
	}
	var o options
	for _, opt := range opts {
		opt(&o)
	}
	r := &Renderer{world: newPool(), fixed: newPool(), store: draw.NewStore(), assets: map[asset.Key]uploaded{}}
	r.builder = draw.NewBuilder(r.store)
	r.instanced = procAddress("glDrawElementsInstanced")
	r.land.init(r.world)
	r.probe(o)
	err := r.programs.link(r.fixed, r.info.Shadows)
	if err == nil {
		err = r.makeFixtures()
	}
	if err != nil {
		r.Close()
		return nil, fmt.Errorf("%s, OpenGL %s: %w", r.info.Renderer, r.info.Version, err)
	}
	return r, nil
}

func integer(name uint32) int {
	var value int32
	gl.GetIntegerv(name, &value)
	return int(value)
}

// probe asks the driver what it can do.
func (r *Renderer) probe(o options) {
	text := func(name uint32) string { return gl.GoStr(gl.GetString(name)) }
	info := &r.info
	*info = Info{Vendor: text(gl.VENDOR), Renderer: text(gl.RENDERER), Version: text(gl.VERSION), Anisotropy: 1}
	info.Software = slices.ContainsFunc([]string{"llvmpipe", "softpipe", "software", "basic render"}, func(name string) bool {
		return strings.Contains(strings.ToLower(info.Renderer), name)
	})
	for i := 0; i < integer(gl.NUM_EXTENSIONS) && !o.coreOnly; i++ {
		switch gl.GoStr(gl.GetStringi(gl.EXTENSIONS, uint32(i))) {
		case "GL_EXT_texture_compression_s3tc":
			info.DXT = true
		case "GL_ARB_clip_control":
			info.ReversedDepth = true
		case "GL_EXT_texture_filter_anisotropic", "GL_ARB_texture_filter_anisotropic":
			if !info.Software {
				info.Anisotropy = min(16, integer(gl.MAX_TEXTURE_MAX_ANISOTROPY))
			}
		}
	}
	r.maxSide = min(integer(gl.MAX_TEXTURE_SIZE), integer(gl.MAX_RENDERBUFFER_SIZE))
	r.maxSamples = max(1, integer(gl.MAX_SAMPLES))
	switch {
	case o.samples > 0:
		info.Samples = min(o.samples, r.maxSamples)
	case info.Software:
		info.Samples = 1
	default:
		info.Samples = min(4, r.maxSamples)
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
	r.hasScreen = gl.CheckFramebufferStatus(gl.FRAMEBUFFER) == gl.FRAMEBUFFER_COMPLETE
	if info.Shadows = !info.Software || !r.hasScreen; o.shadows != nil {
		info.Shadows = *o.shadows
	}
}

func (r *Renderer) makeFixtures() error {
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	r.nearer, r.far = gl.LEQUAL, 1
	if r.info.ReversedDepth {
		gl.ClipControl(gl.LOWER_LEFT, gl.ZERO_TO_ONE)
		r.nearer, r.far = gl.GEQUAL, 0
	}
	r.wrap, r.clamp = r.sampler(gl.REPEAT), r.sampler(gl.CLAMP_TO_EDGE)
	r.globals = make([]globals, 1)
	r.globalsBlock, r.instances = r.fixed.create(bufferKind), r.fixed.create(bufferKind)
	r.openings = r.fixed.create(bufferKind)
	r.openingsArray = r.fixed.layout(r.openings, unsafe.Sizeof(geom.Vec3{}), attribute{count: 3, kind: gl.FLOAT})
	r.noVertices = r.fixed.create(arrayKind)
	r.overlay.init(r.fixed)
	if r.builder.Shadows = r.info.Shadows; r.info.Shadows {
		r.shadowMap = r.makeShadowMap()
	}
	if err := r.makePlaceholders(); err != nil {
		return err
	}
	return glError()
}

func (r *Renderer) sampler(edges int32) object {
	s := r.fixed.create(samplerKind)
	gl.SamplerParameteri(s.name, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR)
	gl.SamplerParameteri(s.name, gl.TEXTURE_WRAP_S, edges)
	gl.SamplerParameteri(s.name, gl.TEXTURE_WRAP_T, edges)
	if r.info.Anisotropy > 1 {
		gl.SamplerParameterf(s.name, gl.TEXTURE_MAX_ANISOTROPY, float32(r.info.Anisotropy))
	} else {
		// Plain mipmaps blur whatever is seen at a slant.
		gl.SamplerParameterf(s.name, gl.TEXTURE_LOD_BIAS, -0.6)
	}
	return s
}

// Apply makes one change to what the renderer holds. If an upload is unfit to
// draw, it says why and holds a placeholder for it.
func (r *Renderer) Apply(change scene.Apply) error {
	if r.closed {
		return ErrClosed
	}
	switch c := change.(type) {
	case scene.Upload:
		return r.upload(c)
	case scene.Free:
		return r.free(c.Key)
	case scene.Land:
		return r.paint(c.Art)
	case scene.Put:
		if c.Block == nil {
			return errors.New("a Put has no landblock")
		}
		r.store.Put(c.Block)
		r.land.put(c.Block)
	case scene.Drop:
		r.store.Drop(c.ID)
		r.land.drop(c.ID)
	default:
		return fmt.Errorf("the renderer cannot apply a %T", change)
	}
	return nil
}

// Err returns the first failure of Draw, or of the driver, since the last call.
// Asking makes some drivers catch up, so once a second is enough.
func (r *Renderer) Err() error {
	if r.closed {
		return ErrClosed
	}
	err := r.err
	if r.err = nil; err != nil {
		return err
	}
	return glError()
}

// Stats returns the counts of the last picture and of what is held.
func (r *Renderer) Stats() Stats {
	s := r.stats
	s.Objects, s.Bytes = len(r.world.sizes), r.world.bytes
	s.FixedObjects, s.FixedBytes = len(r.fixed.sizes), r.fixed.bytes
	return s
}

// Info describes the driver.
func (r *Renderer) Info() Info { return r.info }

// Close deletes every GL object. Call it while the context is still current.
// Closing twice is safe.
func (r *Renderer) Close() {
	if !r.closed {
		r.closed = true
		gl.UseProgram(0)
		r.world.releaseAll()
		r.fixed.releaseAll()
	}
}
