package bodies

import (
	"slices"

	"acdream/content/asset"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/model"
	"acdream/content/particle"
	"acdream/content/sky"
	"acdream/render/scene"
)

// maxSkyParticles is the most that one of the sky's objects has. They do not count among the land's.
const maxSkyParticles = 64

// skyScript is a Setup in the sky, whose script may make far-off glows or lightning.
type skyScript struct {
	object    sky.Object
	model     *sharedModel
	particles *particle.System // nil until the model has come, and if it has no script
}

func (r *skyScript) isOf(o *sky.Object) bool {
	return r.object.Index == o.Index && r.object.Mesh == o.Mesh
}

// SetSky starts the scripts of the Setups that have come into the sky, and ends those of the ones that have left.
func (s *Set) SetSky(state *sky.State) {
	kept := s.sky[:0]
	for _, r := range s.sky {
		if i := slices.IndexFunc(state.Objects[:], func(o sky.Object) bool { return r.isOf(&o) }); i >= 0 {
			r.object = state.Objects[i]
			kept = append(kept, r)
		} else {
			s.models.release(r.model)
		}
	}
	s.sky = kept
	for i := range state.Objects {
		o := &state.Objects[i]
		if o.Mesh.Kind == asset.SetupMesh && !slices.ContainsFunc(s.sky, func(r skyScript) bool { return r.isOf(o) }) {
			spec := model.Spec{Setup: id.Setup(o.Mesh.ID)}
			s.sky = append(s.sky, skyScript{object: *o, model: s.models.acquire(spec, spec.Key())})
		}
	}
}

func (s *Set) advanceSky(seconds, eyeHeight float32) {
	for i := range s.sky {
		r := &s.sky[i]
		if m := r.model.model; r.particles == nil && m != nil && m.Script != nil {
			r.particles = particle.NewSystem(uint64(r.object.Index))
			r.particles.Play(m.Script)
		}
		if r.particles != nil {
			s.hooks = r.particles.Advance(seconds, particle.Owner{Frame: r.object.Frame(eyeHeight)}, maxSkyParticles, s.hooks[:0])
		}
	}
}

func (s *Set) drawSky(frame *scene.Frame) {
	for _, r := range s.sky {
		if r.object.Properties&sky.InFront != 0 {
			frame.Weather = appendParticles(frame.Weather, r.particles, geom.Vec3{}, 0)
		} else {
			frame.Overhead = appendParticles(frame.Overhead, r.particles, geom.Vec3{}, 0)
		}
	}
}
