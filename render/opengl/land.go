//go:build cgo

package opengl

import (
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"

	"acdream/render/draw"
)

// land is the terrain's textures, and room for its calls.
type land struct {
	art
	buffers        []draw.Handle
	firsts, counts []int32
}

// drawTerrain takes one call for each buffer, and one more for the landblocks near lit lamps.
func (r *Renderer) drawTerrain(list *draw.List) {
	l := &r.land
	if len(list.Grounds) == 0 || l.grounds.name == 0 {
		return
	}
	var lamps uint32
	l.buffers = l.buffers[:0]
	for _, ground := range list.Grounds {
		if lamps |= ground.Lamps; !slices.Contains(l.buffers, ground.At.Buffer) {
			l.buffers = append(l.buffers, ground.At.Buffer)
		}
	}
	p := &r.programs.terrain
	r.bindGrounds(p)
	// Without a fine grain, its tiling is zero.
	gl.Uniform2f(p.detailUse, l.detailTiling*float32(min(list.Detail.Array, 1)), float32(list.Detail.Layer))
	bind(detailUnit, gl.TEXTURE_2D_ARRAY, r.storage.array(list.Detail.Array), r.wrap)
	bind(secondUnit, gl.TEXTURE_2D_ARRAY, l.masks, r.clamp)
	for _, lit := range [...]bool{true, false} {
		gl.Uniform1ui(p.lampBits, lamps)
		for _, buffer := range l.buffers {
			if l.choose(list.Grounds, buffer, lit); len(l.firsts) > 0 {
				gl.BindVertexArray(r.storage.pages[buffer].vertexArray.name)
				gl.MultiDrawArrays(gl.TRIANGLES, &l.firsts[0], &l.counts[0], int32(len(l.firsts)))
				r.stats.DrawCalls++
				r.stats.Triangles += len(l.firsts) * draw.GroundVertices / 3
			}
		}
		lamps = 0
	}
	bind(detailUnit, gl.TEXTURE_2D_ARRAY, object{}, object{})
}

func (l *land) choose(grounds []draw.Ground, buffer draw.Handle, lit bool) {
	l.firsts, l.counts = l.firsts[:0], l.counts[:0]
	for _, ground := range grounds {
		if ground.At.Buffer == buffer && lit == (ground.Lamps != 0) {
			l.firsts, l.counts = append(l.firsts, ground.At.FirstVertex), append(l.counts, draw.GroundVertices)
		}
	}
}
