//go:build cgo

package opengl

import (
	"fmt"
	"image"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"acdream/render/scene"
)

// target is where a picture is drawn. With several samples to a pixel, it is
// then resolved into a second framebuffer.
type target struct {
	width, height        int32
	drawn, color, depth  object
	resolved, finalColor object
}

func (t *target) release(p *pool) {
	p.release(&t.drawn, &t.color, &t.depth, &t.resolved, &t.finalColor)
	*t = target{}
}

// fit makes the target anew if it has another size.
func (r *Renderer) fit(t *target, width, height, samples int) error {
	if width < 1 || height < 1 || max(width, height) > r.maxSide {
		return fmt.Errorf("a picture cannot be %d by %d: this graphics driver takes 1 to %d pixels a side", width, height, r.maxSide)
	}
	if int(t.width) == width && int(t.height) == height {
		return nil
	}
	t.release(r.fixed)
	t.width, t.height = int32(width), int32(height)
	attach := func(point, format uint32, pixelBytes, samples int) object {
		buffer := r.fixed.create(renderbufferKind)
		r.fixed.resize(buffer, width*height*pixelBytes*samples)
		if samples == 1 {
			samples = 0
		}
		gl.BindRenderbuffer(gl.RENDERBUFFER, buffer.name)
		gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, int32(samples), format, t.width, t.height)
		gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, point, gl.RENDERBUFFER, buffer.name)
		return buffer
	}
	if samples > 1 {
		t.resolved = r.fixed.create(framebufferKind)
		gl.BindFramebuffer(gl.FRAMEBUFFER, t.resolved.name)
		t.finalColor = attach(gl.COLOR_ATTACHMENT0, gl.RGB8, 4, 1)
	}
	t.drawn = r.fixed.create(framebufferKind)
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.drawn.name)
	t.color = attach(gl.COLOR_ATTACHMENT0, gl.RGB8, 4, samples)
	if r.info.ReversedDepth {
		t.depth = attach(gl.DEPTH_STENCIL_ATTACHMENT, gl.DEPTH32F_STENCIL8, 8, samples)
	} else {
		t.depth = attach(gl.DEPTH_STENCIL_ATTACHMENT, gl.DEPTH24_STENCIL8, 4, samples)
	}
	if status := gl.CheckFramebufferStatus(gl.FRAMEBUFFER); status != gl.FRAMEBUFFER_COMPLETE {
		t.release(r.fixed)
		return fmt.Errorf("the graphics driver gives no target of %d by %d with %d samples (status 0x%X); try a smaller one", width, height, samples, status)
	}
	return nil
}

// copyTo copies the bound framebuffer's colour to another, and binds that.
func (t *target) copyTo(framebuffer uint32) {
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer)
	gl.BlitFramebuffer(0, 0, t.width, t.height, 0, 0, t.width, t.height, gl.COLOR_BUFFER_BIT, gl.NEAREST)
	gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
}

// Draw draws a frame, the fraction between of the way through its tick, and the
// overlay into the window. With no window it does the same work unseen. A size
// of zero draws nothing; Err reports failures.
func (r *Renderer) Draw(frame *scene.Frame, between float32, width, height int) {
	if r.closed || width == 0 || height == 0 {
		return
	}
	if err := r.fit(&r.screen, width, height, r.info.Samples); err != nil {
		r.err = err
		return
	}
	r.render(&r.screen, frame, between)
	if r.hasScreen {
		r.screen.copyTo(0)
	} else {
		gl.Flush()
	}
}

// smoothPixels is the largest capture that gets four samples to a pixel, at 48 bytes each.
const smoothPixels = 4096 * 2304

// Capture returns the picture that Draw would show, with smoothed edges.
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
	r.render(&t, frame, between)
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	gl.ReadPixels(0, 0, t.width, t.height, gl.RGBA, gl.UNSIGNED_BYTE, unsafe.Pointer(&picture.Pix[0]))
	if err := glError(); err != nil {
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
