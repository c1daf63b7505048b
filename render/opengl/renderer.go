//go:build cgo

package opengl

import (
	"errors"
	"fmt"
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
	info Info
	limits
	scale    float64 // of the world's picture in Draw
	closed   bool
	err      error
	warnings warnings

	world, fixed *pool // what Apply makes, and all else
	programs     programs

	store   *draw.Store
	builder *draw.Builder
	assets  map[asset.Key]uploaded
	staging texture.Staging
	// blackHoles is the DXT1 textures, whose clear pixels darken the filtered ones beside them.
	blackHoles map[draw.Handle]bool
	land       land
	overlay    overlay
	screen     target
	window     uint32 // the framebuffer that Draw presents in: GL's default one

	white, checker          object
	cube                    uploaded
	wrap, clamp             object // samplers
	instances, globalsBlock object
	openings, openingsArray object
	noVertices              object
	shadowMap               shadowMap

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
	r.blackHoles = map[draw.Handle]bool{}
	r.builder = draw.NewBuilder(r.store)
	r.instanced = procAddress("glDrawElementsInstanced")
	r.land.init(r.world)
	err := r.warnings.check(func() error {
		r.probe(o)
		return errors.Join(r.makeFixtures(), r.SetQuality(scene.Quality{}))
	})
	if err != nil {
		r.Close()
		return nil, fmt.Errorf("%s, OpenGL %s: %w", r.info.Renderer, r.info.Version, err)
	}
	return r, nil
}

func (r *Renderer) makeFixtures() error {
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	r.nearer, r.far = gl.LEQUAL, 1
	if r.info.ReversedDepth {
		gl.ClipControl(gl.LOWER_LEFT, gl.ZERO_TO_ONE)
		r.nearer, r.far = gl.GEQUAL, 0
	}
	r.globals = make([]globals, 1)
	r.globalsBlock, r.instances = r.fixed.create(bufferKind), r.fixed.create(bufferKind)
	r.openings = r.fixed.create(bufferKind)
	r.openingsArray = r.fixed.layout(r.openings, unsafe.Sizeof(geom.Vec3{}), attribute{count: 3, kind: gl.FLOAT})
	r.noVertices = r.fixed.create(arrayKind)
	r.overlay.init(r.fixed)
	return r.makePlaceholders()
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
		return r.warnings.check(func() error { return r.paint(c.Art) })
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

// Err returns why Draw could not draw, if it could not since the last call.
func (r *Renderer) Err() error {
	if r.closed {
		return ErrClosed
	}
	err := r.err
	r.err = nil
	return err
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
