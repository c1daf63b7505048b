//go:build cgo

package opengl

import (
	"fmt"
	"image"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"acdream/render/scene"
)

// target is where the world is drawn. With several samples to a pixel, it is then
// resolved into a second framebuffer. Either way the picture ends in a texture.
type target struct {
	width, height, samples int32
	drawn, color, depth    object
	resolved, picture      object
}

func (t *target) release(p *pool) {
	p.release(&t.drawn, &t.color, &t.depth, &t.resolved, &t.picture)
	*t = target{}
}

// fit makes the target anew if it has another size or number of samples.
func (r *Renderer) fit(t *target, width, height, samples int) error {
	if width < 1 || height < 1 || max(width, height) > r.maxSide {
		return fmt.Errorf("a picture cannot be %d by %d: this graphics driver takes 1 to %d pixels a side", width, height, r.maxSide)
	}
	if int(t.width) == width && int(t.height) == height && int(t.samples) == samples {
		return nil
	}
	t.release(r.fixed)
	t.width, t.height, t.samples = int32(width), int32(height), int32(samples)
	if err := r.warnings.check(func() error { return t.make(r.fixed, r.info.ReversedDepth) }); err != nil {
		t.release(r.fixed)
		return fmt.Errorf("the graphics driver gives no target of %d by %d with %d samples: %w", width, height, samples, err)
	}
	return nil
}

func (t *target) make(p *pool, reversedDepth bool) error {
	pixels := int(t.width) * int(t.height)
	t.picture, t.drawn = p.create(textureKind), p.create(framebufferKind)
	p.resize(t.picture, pixels*4)
	gl.BindTexture(gl.TEXTURE_2D, t.picture.name)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGB8, t.width, t.height, 0, gl.RGB, gl.UNSIGNED_BYTE, nil)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	gl.BindTexture(gl.TEXTURE_2D, 0)
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.drawn.name)
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, t.picture.name, 0)

	var samples int32 // zero is how GL asks for a plain buffer
	attach := func(point, format uint32, pixelBytes int) object {
		buffer := p.create(renderbufferKind)
		p.resize(buffer, pixels*pixelBytes*int(t.samples))
		gl.BindRenderbuffer(gl.RENDERBUFFER, buffer.name)
		gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, samples, format, t.width, t.height)
		gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, point, gl.RENDERBUFFER, buffer.name)
		return buffer
	}
	if t.samples > 1 {
		samples, t.resolved, t.drawn = t.samples, t.drawn, p.create(framebufferKind)
		gl.BindFramebuffer(gl.FRAMEBUFFER, t.drawn.name)
		t.color = attach(gl.COLOR_ATTACHMENT0, gl.RGB8, 4)
	}
	if reversedDepth {
		t.depth = attach(gl.DEPTH_STENCIL_ATTACHMENT, gl.DEPTH32F_STENCIL8, 8)
	} else {
		t.depth = attach(gl.DEPTH_STENCIL_ATTACHMENT, gl.DEPTH24_STENCIL8, 4)
	}
	if status := gl.CheckFramebufferStatus(gl.FRAMEBUFFER); status != gl.FRAMEBUFFER_COMPLETE {
		return fmt.Errorf("status 0x%X", status)
	}
	return nil
}

// resolve brings the bound target's samples into its texture, and binds the framebuffer of that.
func (t *target) resolve() {
	if t.samples > 1 {
		gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, t.resolved.name)
		gl.BlitFramebuffer(0, 0, t.width, t.height, 0, 0, t.width, t.height, gl.COLOR_BUFFER_BIT, gl.NEAREST)
		gl.BindFramebuffer(gl.FRAMEBUFFER, t.resolved.name)
	}
}

// Draw draws a frame, the fraction between of the way through its tick, and the
// overlay into the window. With no window it does the same work unseen. A size
// of zero draws nothing; Err reports failures.
func (r *Renderer) Draw(frame *scene.Frame, between float32, width, height int) {
	if r.closed || width == 0 || height == 0 {
		return
	}
	size := image.Pt(width, height)
	if err := r.fitScreen(size); err != nil {
		r.err = err
		return
	}
	r.render(&r.screen, frame, between, size)
	if r.hasScreen {
		r.present(r.window, size)
	}
	r.drawOverlay()
	if !r.hasScreen {
		gl.Flush()
	}
}

// fitScreen gives up anti-aliasing and a large scale if the driver has no room for them.
func (r *Renderer) fitScreen(size image.Point) error {
	if min(size.X, size.Y) < 1 {
		return fmt.Errorf("a picture cannot be %d by %d", size.X, size.Y)
	}
	scale := min(r.scale, float64(r.maxSide)/float64(max(size.X, size.Y)))
	scaled := func(side int) int { return max(1, int(float64(side)*scale)) }
	err := r.fit(&r.screen, scaled(size.X), scaled(size.Y), r.info.Samples)
	if err == nil || r.info.Samples == 1 && r.scale <= 1 {
		return err
	}
	r.warnings.waiting = append(r.warnings.waiting, fmt.Errorf("anti-aliasing is off, and the render scale at most 100%%: %w", err))
	r.info.Samples, r.scale = 1, min(r.scale, 1)
	return r.fitScreen(size)
}

// present draws the world's picture over all of a framebuffer. A blit would fail
// where the driver's control panel forces anti-aliasing on the window.
func (r *Renderer) present(framebuffer uint32, size image.Point) {
	gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
	gl.Viewport(0, 0, int32(size.X), int32(size.Y))
	bind(firstUnit, gl.TEXTURE_2D, r.screen.picture, object{})
	gl.UseProgram(r.programs.copier.name)
	r.fillScreen(&r.programs.copier)
	gl.BindTexture(gl.TEXTURE_2D, 0) // the next frame draws into it
}

// smoothPixels is the largest capture that gets four samples to a pixel, at 48 bytes each.
const smoothPixels = 4096 * 2304

// Capture returns the picture that Draw would show, at full scale and with smoothed edges.
// It first makes every change that has been queued, and waits for the texture levels that it samples.
func (r *Renderer) Capture(frame *scene.Frame, between float32, width, height int) (*image.NRGBA, error) {
	if r.closed {
		return nil, ErrClosed
	}
	samples := min(4, r.maxSamples)
	if width*height > smoothPixels {
		samples = 1
	}
	var t target
	defer t.release(r.fixed)
	if err := r.fit(&t, width, height, samples); err != nil {
		return nil, err
	}
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	r.drain()
	if r.list(frame, between, picture.Rect.Size(), height).Blurred {
		r.drain()
	}
	err := r.warnings.check(func() error {
		r.render(&t, frame, between, picture.Rect.Size())
		r.drawOverlay()
		gl.ReadPixels(0, 0, t.width, t.height, gl.RGBA, gl.UNSIGNED_BYTE, unsafe.Pointer(&picture.Pix[0]))
		return nil
	})
	if err != nil {
		return nil, err
	}
	spare := make([]byte, picture.Stride)
	for y := range height / 2 { // GL's first row is the bottom one
		top, bottom := picture.Pix[y*picture.Stride:], picture.Pix[(height-1-y)*picture.Stride:]
		copy(spare, top)
		copy(top[:picture.Stride], bottom)
		copy(bottom, spare)
	}
	return picture, nil
}
