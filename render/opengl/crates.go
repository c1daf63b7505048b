//go:build cgo

package opengl

import (
	"fmt"
	"slices"
	"time"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"acdream/render/upload"
)

// crates is the staging buffers. Each goes round: it is mapped, filled by the worker,
// read by GL, and behind a fence until GL has finished with it.
type crates struct {
	worker     *upload.Worker
	persistent bool
	fenced     []fencedCrate // oldest first
	err        error         // once the driver would not map one
}

type fencedCrate struct {
	*upload.Crate
	fence uintptr
}

const persistently = gl.MAP_WRITE_BIT | gl.MAP_PERSISTENT_BIT | gl.MAP_COHERENT_BIT

func (c *crates) make(p *pool) {
	for range upload.Crates {
		buffer := p.create(bufferKind)
		p.resize(buffer, upload.CrateBytes)
		gl.BindBuffer(gl.COPY_READ_BUFFER, buffer.name)
		if c.persistent {
			gl.BufferStorage(gl.COPY_READ_BUFFER, upload.CrateBytes, nil, persistently)
		} else {
			gl.BufferData(gl.COPY_READ_BUFFER, upload.CrateBytes, nil, gl.STREAM_DRAW)
		}
		c.lend(&upload.Crate{Name: buffer.name})
	}
}

func (c *crates) lend(crate *upload.Crate) {
	if crate.Bytes == nil {
		access := uint32(gl.MAP_WRITE_BIT | gl.MAP_UNSYNCHRONIZED_BIT | gl.MAP_INVALIDATE_RANGE_BIT)
		if c.persistent {
			access = persistently
		}
		gl.BindBuffer(gl.COPY_READ_BUFFER, crate.Name)
		if memory := gl.MapBufferRange(gl.COPY_READ_BUFFER, 0, upload.CrateBytes, access); memory != nil {
			crate.Bytes = unsafe.Slice((*byte)(memory), upload.CrateBytes)
		} else {
			// The worker gets other memory, so that nothing waits for it while the error ends the run.
			crate.Bytes, c.err = make([]byte, upload.CrateBytes), fmt.Errorf("a buffer for uploads cannot be mapped: %w", driverError(gl.GetError()))
		}
	}
	c.worker.Lend(crate)
}

// open binds a parcel's crate for GL to read.
func (c *crates) open(p *upload.Parcel) {
	crate := p.Crate
	gl.BindBuffer(gl.COPY_READ_BUFFER, crate.Name)
	gl.BindBuffer(gl.PIXEL_UNPACK_BUFFER, crate.Name)
	if !c.persistent {
		gl.UnmapBuffer(gl.COPY_READ_BUFFER)
		crate.Bytes = nil
	}
}

// shut follows the calls that read a parcel's crate.
func (c *crates) shut(p *upload.Parcel) {
	gl.BindBuffer(gl.PIXEL_UNPACK_BUFFER, 0)
	if p.Last {
		c.fenced = append(c.fenced, fencedCrate{p.Crate, gl.FenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)})
	}
}

// recycle lends again each crate that GL has finished with, and waits for any at most so long.
func (c *crates) recycle(patience time.Duration) {
	for len(c.fenced) > 0 {
		oldest := c.fenced[0]
		// A wait that fails is of a lost context, which reads nothing.
		if gl.ClientWaitSync(oldest.fence, gl.SYNC_FLUSH_COMMANDS_BIT, uint64(patience)) == gl.TIMEOUT_EXPIRED {
			return
		}
		gl.DeleteSync(oldest.fence)
		c.fenced = slices.Delete(c.fenced, 0, 1)
		c.lend(oldest.Crate)
	}
}

// close comes before the buffers are deleted.
func (c *crates) close() {
	c.worker.Stop()
	for _, crate := range c.fenced {
		gl.DeleteSync(crate.fence)
	}
}
