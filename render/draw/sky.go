package draw

import (
	"acdream/content/asset"
	"acdream/content/sky"
	"acdream/render/scene"
)

// addSky adds the sky's objects in their order, and then their particles.
func (b *Builder) addSky(frame *scene.Frame, between float32) {
	l := &b.list
	for i := range l.Sky.Objects {
		object := &l.Sky.Objects[i]
		b.addToSky(object, transformOf(object.Frame(l.Eye.Z), unscaled))
	}
	b.addSkyParticles(frame.Overhead, 0, between)
	b.addSkyParticles(frame.Weather, sky.InFront, between)
}

func (b *Builder) addSkyParticles(particles []scene.Part, properties sky.Properties, between float32) {
	for i := range particles {
		p := &particles[i]
		object := sky.Object{Mesh: p.Mesh, Opacity: p.Opacity, Luminosity: -1, Diffuse: -1, Properties: properties}
		b.addToSky(&object, transformOf(p.From.Lerp(p.To, between), p.Scale))
	}
}

func (b *Builder) addToSky(object *sky.Object, at Transform) {
	model := b.store.assets[object.Mesh]
	if object.Mesh == (asset.Key{}) || model == nil || !(object.Opacity > 0) {
		return
	}
	b.addSkyMesh(model, at, object)
	for i := range model.parts {
		if part := b.store.follow(&model.parts[i].mesh); part != nil {
			b.addSkyMesh(part, at.mul(&model.parts[i].at), object)
		}
	}
}

// addSkyMesh draws the nearest detail level, however far off the mesh is.
func (b *Builder) addSkyMesh(model *Asset, at Transform, object *sky.Object) {
	if model = b.levelOf(model, &at, 0); model == nil {
		return
	}
	l := &b.list
	calls := &l.Overhead
	if object.Properties&sky.InFront != 0 {
		calls = &l.Weather
	}
	for i := range model.batches {
		call, texture, ok := b.call(model, &model.batches[i])
		if !ok {
			continue
		}
		if texture != nil {
			call.Texture = b.want(texture, Whole)
		}
		call.FirstInstance, call.Instances, call.Scroll = int32(len(l.Instances)), 1, object.Scroll
		if object.Luminosity >= 0 {
			call.Material.Luminosity = object.Luminosity
		}
		if object.Diffuse >= 0 {
			call.Material.Diffuse = object.Diffuse
		}
		*calls = append(*calls, call)
	}
	l.Instances = append(l.Instances, Instance{Transform: at, Opacity: object.Opacity})
}
