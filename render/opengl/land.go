//go:build cgo

package opengl

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/terrain"
	"acdream/render/draw"
)

const (
	slotBytes  = draw.GroundVertices * int(unsafe.Sizeof(draw.GroundVertex{}))
	firstSlots = 512 // the default far ring, with what lingers around it
)

// land keeps all terrain in one buffer, a slot to a landblock, so that it takes
// one call to draw. A slot is filled when it is first seen.
type land struct {
	pool            *pool
	slots           map[id.Landblock]*slot
	spare           []int32
	capacity        int // of the buffer, in slots
	vertices, array object
	art

	scratch        *[draw.GroundVertices]draw.GroundVertex
	firsts, counts []int32
}

type slot struct {
	index int32
	patch *terrain.Patch
	fresh bool
}

func (l *land) init(p *pool) {
	*l = land{pool: p, slots: map[id.Landblock]*slot{}, scratch: new([draw.GroundVertices]draw.GroundVertex), art: art{seaGround: -1}}
}

func (l *land) put(b *landblock.Landblock) {
	if b.Terrain == nil || b.Sealed {
		l.drop(b.ID)
		return
	}
	s := l.slots[b.ID]
	if s == nil {
		s = &slot{index: int32(len(l.slots))}
		if last := len(l.spare) - 1; last >= 0 {
			s.index, l.spare = l.spare[last], l.spare[:last]
		}
		l.slots[b.ID] = s
	}
	s.patch, s.fresh = b.Terrain, false
	l.disturb(b.ID)
}

func (l *land) drop(block id.Landblock) {
	s := l.slots[block]
	if s == nil {
		return
	}
	delete(l.slots, block)
	l.spare = append(l.spare, s.index)
	l.disturb(block)
	if len(l.slots) == 0 {
		l.pool.release(&l.array, &l.vertices)
		l.spare, l.capacity = l.spare[:0], 0
	}
}

// around returns nil for a neighbour that is not held.
func (l *land) around(block id.Landblock) (slots [4]*slot) {
	for i, step := range draw.Neighbours {
		if next, ok := id.LandblockAt(block.X()+step[0], block.Y()+step[1]); ok {
			slots[i] = l.slots[next]
		}
	}
	return slots
}

// disturb has the neighbours' normals worked out again.
func (l *land) disturb(block id.Landblock) {
	for _, s := range l.around(block) {
		if s != nil {
			s.fresh = false
		}
	}
}

// bind binds the buffer, after making it large enough.
func (l *land) bind() {
	if l.vertices.name == 0 {
		var v draw.GroundVertex
		l.vertices = l.pool.create(bufferKind)
		l.array = l.pool.layout(l.vertices, unsafe.Sizeof(v),
			attribute{count: 2, kind: gl.UNSIGNED_SHORT, integer: true},
			attribute{count: 1, kind: gl.FLOAT, offset: unsafe.Offsetof(v.Height)},
			attribute{count: 4, kind: gl.BYTE, offset: unsafe.Offsetof(v.Normal)},
			attribute{count: 3, kind: gl.UNSIGNED_INT, offset: unsafe.Offsetof(v.Paint), integer: true})
	}
	gl.BindVertexArray(l.array.name)
	gl.BindBuffer(gl.ARRAY_BUFFER, l.vertices.name)
	if need := len(l.slots) + len(l.spare); need > l.capacity {
		for l.capacity = max(l.capacity, firstSlots); l.capacity < need; {
			l.capacity *= 2
		}
		gl.BufferData(gl.ARRAY_BUFFER, l.capacity*slotBytes, nil, gl.DYNAMIC_DRAW)
		l.pool.resize(l.vertices, l.capacity*slotBytes)
		for _, s := range l.slots {
			s.fresh = false
		}
	}
}

func (l *land) refresh(block id.Landblock, s *slot) {
	var around [4]*terrain.Patch
	for i, next := range l.around(block) {
		if next != nil {
			around[i] = next.patch
		}
	}
	draw.Triangulate(l.scratch, block, s.patch, around)
	gl.BufferSubData(gl.ARRAY_BUFFER, int(s.index)*slotBytes, slotBytes, unsafe.Pointer(l.scratch))
	s.fresh = true
}

// drawTerrain takes one call, and one more for the landblocks near lit lamps.
func (r *Renderer) drawTerrain(grounds []draw.Ground) {
	l := &r.land
	if len(grounds) == 0 || l.grounds.name == 0 {
		return
	}
	l.bind()
	var lamps uint32
	for _, ground := range grounds {
		lamps |= ground.Lamps
		if s := l.slots[ground.ID]; !s.fresh {
			l.refresh(ground.ID, s)
		}
	}
	p := &r.programs.terrain
	r.bindGrounds(p)
	r.bindDetail(p)
	bind(secondUnit, gl.TEXTURE_2D_ARRAY, l.masks, r.clamp)
	for _, lit := range [...]bool{true, false} {
		l.firsts, l.counts = l.firsts[:0], l.counts[:0]
		for _, ground := range grounds {
			if lit == (ground.Lamps != 0) {
				l.firsts = append(l.firsts, l.slots[ground.ID].index*draw.GroundVertices)
				l.counts = append(l.counts, draw.GroundVertices)
			}
		}
		if len(l.firsts) > 0 {
			gl.Uniform1ui(p.lampBits, lamps)
			gl.MultiDrawArrays(gl.TRIANGLES, &l.firsts[0], &l.counts[0], int32(len(l.firsts)))
			r.stats.DrawCalls++
			r.stats.Triangles += len(l.firsts) * draw.GroundVertices / 3
		}
		lamps = 0
	}
	bind(detailUnit, gl.TEXTURE_2D, object{}, object{})
}
