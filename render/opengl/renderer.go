//go:build cgo

package opengl

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"acdream/content/geom"
	"acdream/render/draw"
	"acdream/render/scene"
	"acdream/render/upload"
)

// Renderer holds the world's GL objects and draws them.
type Renderer struct {
	info Info
	limits
	scale    float64 // of the world's picture in Draw
	closed   bool
	err      error
	warnings warnings

	world, fixed *pool // what changes make, and all else
	programs     programs

	store   *draw.Store
	builder *draw.Builder
	stream  stream
	storage storage
	land    land
	overlay overlay
	screen  target
	window  uint32 // the framebuffer that Draw presents in: GL's default one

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
	o := options{largeLimit: upload.LargeLimit}
	for _, opt := range opts {
		opt(&o)
	}
	r := &Renderer{world: newPool(), fixed: newPool(), store: draw.NewStore()}
	r.builder, r.byOffset, r.land.seaGround = draw.NewBuilder(r.store), findByOffset(procAddress), -1
	err := r.warnings.check(func() error {
		r.probe(o)
		r.makeFixtures()
		return errors.Join(r.startStream(o), r.SetQuality(scene.Quality{}))
	})
	if err != nil {
		r.Close()
		return nil, fmt.Errorf("%s, OpenGL %s: %w", r.info.Renderer, r.info.Version, err)
	}
	return r, nil
}

func (r *Renderer) makeFixtures() {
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
}

// startStream also makes what every renderer holds, and the first buffers.
func (r *Renderer) startStream(o options) error {
	driver := upload.Driver{MaxSide: r.maxSide, MaxLayers: integer(gl.MAX_ARRAY_TEXTURE_LAYERS), DXT: r.info.DXT, Persistent: r.info.PersistentMaps}
	r.stream.crates = crates{worker: upload.Start(driver, o.largeLimit), persistent: driver.Persistent}
	r.stream.make(r.fixed)
	r.storage.init(r.fixed)
	_, err := r.Finish()
	r.storage.pool = r.world
	return err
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
	s.Objects, s.Bytes = len(r.world.sizes), r.stream.state.Bytes+r.land.bytes
	s.FixedObjects, s.FixedBytes = len(r.fixed.sizes), r.fixed.bytes+r.world.bytes-s.Bytes
	s.LargeBytes = r.stream.state.Large
	return s
}

// Info describes the driver.
func (r *Renderer) Info() Info { return r.info }

// Close deletes every GL object. Call it while the context is still current.
// Closing twice is safe.
func (r *Renderer) Close() {
	if !r.closed {
		r.closed = true
		r.stream.close()
		gl.UseProgram(0)
		r.world.releaseAll()
		r.fixed.releaseAll()
	}
}
