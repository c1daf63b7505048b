package draw

import (
	"cmp"
	"slices"

	"acdream/content/asset"
	"acdream/content/mesh"
	"acdream/render/scene"
)

// exactBlends is how many of the nearest blended instances are drawn strictly from far to near.
// Each may cost its own calls, so there is a limit.
const exactBlends = 48

// gathering sorts instances into groups that can share their draw calls.
type gathering struct {
	groups  []group
	swapped map[swapGroup]int32
	items   []item
	order   []ranked // of items, group by group
	blended []ranked // of groups
	nearest []ranked // of items: the blended ones that get calls of their own, nearest first
}

// group is all that has the same mesh, layer and textures.
type group struct {
	model        *held
	layer        Layer
	swaps        []scene.Swap
	first, count int32
}

type swapGroup struct {
	model *held
	layer Layer
	swaps uint64 // a hash
}

type item struct {
	Instance
	group    int32
	distance float32
}

type ranked struct {
	index    int32
	distance float32
}

func farthestFirst(x, y ranked) int {
	return cmp.Or(cmp.Compare(y.distance, x.distance), cmp.Compare(x.index, y.index))
}

func (b *Builder) gather(model *held, how *manner, distance float32, instance Instance) {
	layer := how.layer
	if how.opacity < 1 {
		layer = faded
	}
	next := int32(len(b.groups))
	index := next
	if hash := hashSwaps(model, how.swaps); hash != 0 {
		key := swapGroup{model, layer, hash}
		if known, ok := b.swapped[key]; ok {
			index = known
		} else {
			b.swapped[key] = next
		}
	} else if known := &model.groups[layer]; known.stamp == b.frame {
		index = known.index
	} else {
		known.stamp, known.index = b.frame, next
	}
	if index == next {
		b.groups = append(b.groups, group{model: model, layer: layer, swaps: how.swaps})
	}
	b.groups[index].count++
	b.items = append(b.items, item{instance, index, distance})
}

// hashSwaps returns zero if the swaps change none of the model's textures.
func hashSwaps(model *held, swaps []scene.Swap) (hash uint64) {
	if len(swaps) == 0 {
		return 0
	}
	for i := range model.batches {
		from := model.batches[i].texture.key
		if to := swap(from, swaps); to != from {
			for _, word := range [...]uint64{uint64(i) + 1, uint64(to.Kind), to.ID} {
				hash = (hash ^ word) * 0x9E3779B97F4A7C15
				hash ^= hash >> 32
			}
		}
	}
	return hash
}

func swap(texture asset.Key, swaps []scene.Swap) asset.Key {
	for i := range swaps {
		if swaps[i].From == texture {
			return swaps[i].To
		}
	}
	return texture
}

// emit lays out the instances group by group, and makes the calls.
func (b *Builder) emit() {
	l := &b.list
	var total int32
	for i := range b.groups {
		g := &b.groups[i]
		g.first, g.count, total = total, 0, total+g.count
	}
	b.order = slices.Grow(b.order[:0], len(b.items))[:len(b.items)]
	for i := range b.items {
		g := &b.groups[b.items[i].group]
		b.order[g.first+g.count] = ranked{int32(i), b.items[i].distance}
		g.count++
	}

	b.blended = b.blended[:0]
	for i := range b.groups {
		g := &b.groups[i]
		if g.layer == faded || g.model.blended && g.layer != doorway && g.layer != Casters {
			slices.SortFunc(b.order[g.first:g.first+g.count], farthestFirst)
			b.blended = append(b.blended, ranked{index: int32(i)})
		}
		if g.layer != faded {
			solid := &l.Solid[Contents]
			if g.layer != doorway {
				solid = &l.Solid[g.layer]
			}
			solid.Opaque = b.appendCalls(solid.Opaque, g, mesh.Opaque, mesh.Opaque)
			solid.CutOut = b.appendCalls(solid.CutOut, g, mesh.CutOut, mesh.CutOut)
		}
	}
	b.emitBlended()
	for _, rank := range b.order {
		l.Instances = append(l.Instances, b.items[rank.index].Instance)
	}

	clear(b.groups)
	clear(b.swapped)
	b.groups, b.items = b.groups[:0], b.items[:0]
}

// emitBlended makes the calls of the blended groups, whose instances are sorted. The
// nearest instances come last, in strict order. The rest come a group at a time, by
// its nearest, so that their number never adds a call.
func (b *Builder) emitBlended() {
	b.findNearestBlended()
	for _, rank := range b.nearest {
		b.groups[b.items[rank.index].group].count--
	}
	b.blended = slices.DeleteFunc(b.blended, func(rank ranked) bool { return b.groups[rank.index].count == 0 })
	for i, rank := range b.blended {
		g := &b.groups[rank.index]
		b.blended[i].distance = b.order[g.first+g.count-1].distance
	}
	slices.SortFunc(b.blended, farthestFirst)
	for _, rank := range b.blended {
		b.appendBlended(&b.groups[rank.index])
	}
	for i := len(b.nearest) - 1; i >= 0; {
		// The group becomes its next run of instances.
		index := b.items[b.nearest[i].index].group
		g := &b.groups[index]
		g.first, g.count = g.first+g.count, 0
		for ; i >= 0 && b.items[b.nearest[i].index].group == index; i-- {
			g.count++
		}
		b.appendBlended(g)
	}
}

func (b *Builder) findNearestBlended() {
	b.nearest = b.nearest[:0]
	for _, rank := range b.blended {
		g := &b.groups[rank.index]
		for _, instance := range slices.Backward(b.order[g.first : g.first+g.count]) {
			at, _ := slices.BinarySearchFunc(b.nearest, instance, func(x, y ranked) int { return farthestFirst(y, x) })
			if at == exactBlends {
				break
			}
			b.nearest = slices.Insert(b.nearest[:min(len(b.nearest), exactBlends-1)], at, instance)
		}
	}
}

func (b *Builder) appendBlended(g *group) {
	from := mesh.Translucent
	if g.layer == faded {
		from = mesh.Opaque
	}
	b.list.Blended = b.appendCalls(b.list.Blended, g, from, mesh.LastBlend)
}

// appendCalls appends a call for each of the group's batches with a blend in a range.
func (b *Builder) appendCalls(calls []Call, g *group, from, to mesh.Blend) []Call {
	for i := range g.model.batches {
		batch := &g.model.batches[i]
		if batch.Material.Blend < from || batch.Material.Blend > to {
			continue
		}
		call, ok := b.call(g.model, batch, g.swaps)
		if !ok {
			continue
		}
		call.FirstInstance, call.Instances = g.first, g.count
		if g.layer == Casters && from == mesh.Opaque {
			// An opaque shadow has no material, so adjoining batches make one call.
			if last := len(calls) - 1; last >= 0 && calls[last].FirstInstance == g.first && calls[last].First+calls[last].Count == call.First {
				calls[last].Count += call.Count
				continue
			}
			call.Texture, call.Material = 0, mesh.Material{}
		}
		calls = append(calls, call)
	}
	return calls
}

// call fails if the batch's texture is not held. A swap to one that is not is ignored.
func (b *Builder) call(model *held, batch *batch, swaps []scene.Swap) (Call, bool) {
	call := Call{Mesh: model.handle, Batch: batch.Batch}
	if model.slid == b.frame {
		call.Scroll = model.scroll
	}
	own := batch.texture.key
	if own == (asset.Key{}) {
		return call, true
	}
	var texture *held
	if to := swap(own, swaps); to != own && !to.Kind.IsMesh() && to != (asset.Key{}) {
		texture = b.store.assets[to]
	}
	if texture == nil {
		if texture = b.store.follow(&batch.texture); texture == nil {
			return call, false
		}
	}
	call.Texture = texture.handle
	return call, true
}
