package draw

import (
	"slices"

	"acdream/content/asset"
	"acdream/content/mesh"
	"acdream/render/scene"
)

// dyeing is room for the calls of instances that differ in their textures.
type dyeing struct {
	wearers []wearer
	// dyed follows the list's other instances. It has a wearer again for each batch that is dyed.
	dyed []Instance
}

type wearer struct {
	item int32
	Layered
}

// appendCalls appends the calls for each of the group's batches with a blend in a range.
func (b *Builder) appendCalls(calls []Call, g *group, from, to mesh.Blend) []Call {
	for i := range g.model.batches {
		batch := &g.model.batches[i]
		if batch.Material.Blend < from || batch.Material.Blend > to {
			continue
		}
		call, texture, ok := b.call(g.model, batch)
		if !ok {
			continue
		}
		call.FirstInstance, call.Instances = g.first, g.count
		switch {
		case g.layer == Casters && from == mesh.Opaque:
			calls = appendShadow(calls, call)
		case texture == nil:
			calls = append(calls, call)
		case g.dyed:
			b.findWearers(g, batch, texture)
			calls = b.appendWearers(calls, call, g.layer == faded || from >= mesh.Translucent)
		default:
			call.Texture = b.sample(texture, batch, g.pixels)
			calls = append(calls, call)
		}
	}
	return calls
}

// call begins a batch's call, and returns its own texture if it has one. It fails if that is not held.
func (b *Builder) call(model *Asset, batch *batch) (_ Call, texture *Asset, ok bool) {
	call := Call{Mesh: model.stretch, Batch: batch.Batch}
	if model.slid == b.frame {
		call.Scroll = model.scroll
	}
	if batch.texture.key == (asset.Key{}) {
		return call, nil, true
	}
	texture = b.store.follow(&batch.texture)
	return call, texture, texture != nil
}

// appendShadow joins adjoining batches, since an opaque shadow has no material.
func appendShadow(calls []Call, call Call) []Call {
	if last := len(calls) - 1; last >= 0 && calls[last].FirstInstance == call.FirstInstance && calls[last].First+calls[last].Count == call.First {
		calls[last].Count += call.Count
		return calls
	}
	call.Material = mesh.Material{}
	return append(calls, call)
}

// findWearers lists the texture of each of a group's instances. A swap to one that is not held is ignored.
func (b *Builder) findWearers(g *group, batch *batch, own *Asset) {
	b.wearers = b.wearers[:0]
	for _, rank := range b.order[g.first : g.first+g.count] {
		item, texture := &b.items[rank.index], own
		if to := swap(own.key, item.swaps); to != own.key && !to.Kind.IsMesh() && to != (asset.Key{}) {
			if dye := b.store.assets[to]; dye != nil {
				texture = dye
			}
		}
		b.wearers = append(b.wearers, wearer{rank.index, b.sample(texture, batch, item.pixels)})
	}
}

// appendWearers takes one call for each array that the wearers' textures lie in or, if
// their order matters, for each run of them in one array. Each instance names its layer.
func (b *Builder) appendWearers(calls []Call, call Call, inOrder bool) []Call {
	first := b.wearers[0].Layered
	if !slices.ContainsFunc(b.wearers, func(w wearer) bool { return w.Layered != first }) {
		call.Texture = first
		return append(calls, call)
	}
	for left := b.wearers; len(left) > 0; {
		call.Texture = Layered{Array: left[0].Array}
		call.FirstInstance, call.Instances = int32(len(b.items)+len(b.dyed)), 0
		others := left[:0]
		for _, w := range left {
			if w.Array != call.Texture.Array || inOrder && len(others) > 0 {
				others = append(others, w)
				continue
			}
			instance := b.items[w.item].Instance
			instance.Layer = float32(w.Layer)
			b.dyed = append(b.dyed, instance)
			call.Instances++
		}
		calls, left = append(calls, call), others
	}
	return calls
}

// isDyed reports whether the swaps change any of the model's textures.
func isDyed(model *Asset, swaps []scene.Swap) bool {
	for i := 0; i < len(model.batches) && len(swaps) > 0; i++ {
		if from := model.batches[i].texture.key; swap(from, swaps) != from {
			return true
		}
	}
	return false
}

func swap(texture asset.Key, swaps []scene.Swap) asset.Key {
	for i := range swaps {
		if swaps[i].From == texture {
			return swaps[i].To
		}
	}
	return texture
}
