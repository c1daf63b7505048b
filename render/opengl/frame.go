//go:build cgo

package opengl

import (
	"image"
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"

	"acdream/content/geom"
	"acdream/content/place"
	"acdream/content/sky"
	"acdream/render/draw"
	"acdream/render/scene"
)

// globals is laid out as the uniform block in common.glsl.
type globals struct {
	viewProjection    [16]float32
	right             geom.Vec3
	tanX              float32
	up                geom.Vec3
	tanY              float32
	forward           geom.Vec3
	seconds           float32
	sun               geom.Vec3
	fogNear           float32
	sunlight          sky.Color
	fogFar            float32
	ambient           sky.Color
	reach             float32
	fogColor          sky.Color
	gloom             float32
	eye               geom.Vec3
	seaGround         float32
	eyeSquare, pixels [2]float32
	shadowAxes        [3]geom.Plane
	shadow, lowestZ   float32
	overcast, grey    float32
	lamps             [draw.MaxLamps]draw.Lamp
}

// pass is the state of the picture in hand. What GL is given a pointer to lives
// here, because a local variable would be moved to the heap.
type pass struct {
	nearer   uint32  // the depth test
	far      float64 // the depth of infinity
	byOffset byOffset

	globals  []globals
	material [4][4]float32
	stats    Stats
}

// What a pixel shows, in the stencil buffer.
const (
	ownCells = iota
	outdoors
	enteredCells
	beyondSeals
)

// render draws the world for a picture that will be shown at some size. It leaves
// it in the target's texture, whose framebuffer is bound.
func (r *Renderer) render(t *target, frame *scene.Frame, between float32, shown image.Point) {
	list := r.list(frame, between, shown, int(t.height))
	r.stats = Stats{Instances: len(list.Instances)}
	r.setGlobals(shown, frame, list)
	fill(r.fixed, gl.ARRAY_BUFFER, r.instances, list.Instances, gl.STREAM_DRAW)
	if list.Shadow.Strength > 0 {
		r.drawShadows(&list.Solid[draw.Casters])
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.drawn.name)
	gl.Viewport(0, 0, t.width, t.height)
	if list.Veiled {
		r.fillScreen(&r.programs.portalSpace)
	} else {
		r.drawWorld(list)
	}
	t.resolve()
}

func (r *Renderer) setGlobals(shown image.Point, frame *scene.Frame, list *draw.List) {
	const squares = place.LandblockSide / place.CellSide
	view, air := &list.View, &list.Sky
	east, north := geom.Floor(list.Eye.X/place.LandblockSide), geom.Floor(list.Eye.Y/place.LandblockSide)
	g := &r.globals[0]
	*g = globals{
		viewProjection: view.Matrix(r.info.ReversedDepth),
		right:          view.Right, up: view.Up, forward: view.Forward, tanX: view.TanX, tanY: view.TanY,
		// Whatever moves in a shader repeats within 4π seconds.
		seconds: float32(math.Mod(frame.Time.Seconds(), 4*math.Pi)),
		sun:     air.Sun, sunlight: air.Sunlight, ambient: air.Ambient,
		fogColor: air.Fog, fogNear: air.FogNear, fogFar: max(air.FogFar, air.FogNear+1),
		reach:    frame.Range,
		overcast: air.Overcast, grey: air.Grey,
		gloom:     0.28,
		seaGround: r.land.seaGround,
		eye:       list.Eye.Sub(geom.V(east, north, 0).Scale(place.LandblockSide)),
		eyeSquare: [2]float32{(float32(list.Origin.X()) + east) * squares, (float32(list.Origin.Y()) + north) * squares},
		pixels:    [2]float32{float32(shown.X), float32(shown.Y)},
	}
	g.shadowAxes, g.shadow, g.lowestZ = list.Shadow.Axes, list.Shadow.Strength, -float32(r.far)
	if !(g.reach > 0) {
		g.reach = 1e6
	}
	if list.Cutaway {
		g.gloom = 0.7
	}
	copy(g.lamps[:], list.Lamps)
	fill(r.fixed, gl.UNIFORM_BUFFER, r.globalsBlock, r.globals, gl.STREAM_DRAW)
	gl.BindBufferBase(gl.UNIFORM_BUFFER, 0, r.globalsBlock.name)
}

// drawWorld keeps indoors and outdoors apart with the stencil: each shows only
// through the other's portals, on depth that was reset there. So terrain never
// hides a cellar or fights with a floor, and all ends up in one depth buffer.
func (r *Renderer) drawWorld(list *draw.List) {
	fill(r.fixed, gl.ARRAY_BUFFER, r.openings, list.Openings, gl.STREAM_DRAW)
	gl.ClearDepth(r.far)
	gl.ClearStencil(outdoors)
	if list.Indoors {
		gl.ClearStencil(ownCells)
	}
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT)
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthFunc(r.nearer)
	gl.Enable(gl.CULL_FACE)

	r.drawSolid(&list.Solid[draw.Own])
	if !list.Outdoors.Empty() {
		if list.Indoors {
			r.mark(list.Exits, outdoors)
			r.emptyDepth(list.Exits, draw.Span{})
		}
		r.drawSolid(&list.Solid[draw.Outdoor])
		r.drawTerrain(list)
		r.drawSky(list)
		r.drawWeather(list.Weather)
		if list.Entries.Count > 0 {
			r.mark(list.Entries, enteredCells)
			if list.Seals.Count > 0 {
				// What is blended beyond a far door needs the depth that is about to be lost.
				r.drawBlended(&r.programs.blended, list.Blended)
			}
			r.emptyDepth(list.Entries, list.Seals)
			r.drawSolid(&list.Solid[draw.Entered])
		}
		gl.Disable(gl.STENCIL_TEST)
	}
	r.drawSolid(&list.Solid[draw.Contents])
	if list.Seals.Count > 0 {
		r.keepOutOf(list.Seals)
	}
	r.drawBlended(&r.programs.blended, list.Blended)

	gl.Disable(gl.STENCIL_TEST)
	gl.Disable(gl.DEPTH_TEST)
	gl.Disable(gl.CULL_FACE)
}

// beginOpenings prepares to draw portals, into the depth and the stencil only.
func (r *Renderer) beginOpenings() {
	gl.UseProgram(r.programs.opening.name)
	gl.BindVertexArray(r.openingsArray.name)
	gl.ColorMask(false, false, false, false)
	gl.Disable(gl.CULL_FACE)
	gl.Enable(gl.DEPTH_CLAMP) // a portal may be nearer than the near plane
	gl.Enable(gl.STENCIL_TEST)
}

func (r *Renderer) endOpenings() {
	gl.Disable(gl.DEPTH_CLAMP)
	gl.Enable(gl.CULL_FACE)
	gl.ColorMask(true, true, true, true)
}

// raise gives the stencil a value where it has the one before, and some portals are in front of all that is drawn.
func (r *Renderer) raise(portals draw.Span, value int32) {
	gl.DepthMask(false)
	gl.StencilFunc(gl.EQUAL, value-1, 0xFF)
	gl.StencilOp(gl.KEEP, gl.KEEP, gl.INCR)
	r.drawArrays(portals.First, portals.Count)
	gl.StencilOp(gl.KEEP, gl.KEEP, gl.KEEP)
	gl.DepthMask(true)
}

// mark limits drawing to what is seen of some portals from the stencil value before the given one.
func (r *Renderer) mark(portals draw.Span, value int32) {
	r.beginOpenings()
	defer r.endOpenings()
	// The offset lets a lattice that lies in the portal's plane stay in front.
	away := float32(2*r.far - 1)
	gl.Enable(gl.POLYGON_OFFSET_FILL)
	gl.PolygonOffset(away/2, 8*away)
	r.raise(portals, value)
	gl.Disable(gl.POLYGON_OFFSET_FILL)
	gl.StencilFunc(gl.EQUAL, value, 0xFF)
}

// emptyDepth empties the depth within the portals just marked, as far as the seals.
// What was drawn behind a seal stays.
func (r *Renderer) emptyDepth(portals, seals draw.Span) {
	r.beginOpenings()
	defer r.endOpenings()
	gl.DepthFunc(gl.ALWAYS)
	gl.DepthRange(r.far, r.far)
	r.drawArrays(portals.First, portals.Count)
	gl.DepthRange(0, 1)
	gl.DepthFunc(r.nearer)
	r.drawArrays(seals.First, seals.Count)
}

// keepOutOf keeps drawing out of what is still seen of the seals, where all is drawn already.
func (r *Renderer) keepOutOf(seals draw.Span) {
	r.beginOpenings()
	defer r.endOpenings()
	r.raise(seals, beyondSeals)
	gl.StencilFunc(gl.NOTEQUAL, beyondSeals, 0xFF)
}

// drawSky fills whatever is still at infinity.
func (r *Renderer) drawSky(list *draw.List) {
	gl.DepthRange(r.far, r.far)
	r.bindGrounds(&r.programs.sky)
	r.fillScreen(&r.programs.sky)
	r.drawBlended(&r.programs.overhead, list.Overhead)
	gl.DepthRange(0, 1)
}

// drawWeather lays the rain over all that is outdoors, however near. Its curtain is far off, but stands for drops everywhere.
func (r *Renderer) drawWeather(calls []draw.Call) {
	gl.DepthFunc(gl.ALWAYS)
	r.drawBlended(&r.programs.weather, calls)
	gl.DepthFunc(r.nearer)
}

func (r *Renderer) fillScreen(p *program) {
	gl.UseProgram(p.name)
	gl.BindVertexArray(r.noVertices.name)
	r.drawArrays(0, 3)
}

func (r *Renderer) drawArrays(first, count int32) {
	if count > 0 {
		gl.DrawArrays(gl.TRIANGLES, first, count)
		r.stats.DrawCalls++
		r.stats.Triangles += int(count / 3)
	}
}
