package draw

import (
	"cmp"
	"slices"

	"acdream/content/mesh"
	"acdream/render/scene"
)

// exactBlends is how many of the nearest blended instances are drawn strictly from far to near.
// Each may cost its own calls, so there is a limit.
const exactBlends = 48

// gathering sorts instances into groups that can share their draw calls.
type gathering struct {
	groups  []group
	items   []item
	order   []ranked // of items, group by group
	blended []ranked // of groups
	nearest []ranked // of items: the blended ones that get calls of their own, nearest first
}

// group is all that has the same mesh and layer, and either its own textures or others.
type group struct {
	model        *Asset
	layer        Layer
	dyed         bool
	first, count int32
	pixels       float32 // the most of its items
}

type item struct {
	Instance
	group    int32
	distance float32
	pixels   float32 // to a metre of the model
	swaps    []scene.Swap
}

type ranked struct {
	index    int32
	distance float32
}

func farthestFirst(x, y ranked) int {
	return cmp.Or(cmp.Compare(y.distance, x.distance), cmp.Compare(x.index, y.index))
}

func (b *Builder) gather(model *Asset, how *manner, instance item) {
	layer, kind := how.layer, 0
	if how.opacity < 1 {
		layer = faded
	}
	if isDyed(model, how.swaps) {
		instance.swaps, kind = how.swaps, 1
	}
	known := &model.groups[kind][layer]
	if known.stamp != b.frame {
		known.stamp, known.index = b.frame, int32(len(b.groups))
		b.groups = append(b.groups, group{model: model, layer: layer, dyed: kind == 1})
	}
	g := &b.groups[known.index]
	g.count, g.pixels, instance.group = g.count+1, max(g.pixels, instance.pixels), known.index
	b.items = append(b.items, instance)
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
	l.Instances = append(l.Instances, b.dyed...)

	clear(b.groups)
	b.groups, b.items, b.dyed = b.groups[:0], b.items[:0], b.dyed[:0]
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
