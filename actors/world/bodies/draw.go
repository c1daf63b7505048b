package bodies

import (
	"math"
	"slices"

	"acdream/content/asset"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/particle"
	"acdream/content/place"
	"acdream/render/scene"
)

// Draw adds every body's parts, lights and particles to a frame. Call it at most once after each Sync.
func (s *Set) Draw(frame *scene.Frame) {
	if s.Unwatched {
		return
	}
	frame.Parts = make([]scene.Part, 0, s.parts+s.parts/8)
	for _, b := range s.all {
		if b.current == nil || b.at.Cell == 0 {
			continue
		}
		var cell id.Cell
		if b.at.Cell.Interior() {
			cell = b.at.Cell
		}
		if !b.hidden() && !b.still {
			s.drawBody(frame, b, cell)
		}
		if b.overlay.Restyled() && b.player != nil {
			s.drawSlides(frame, b)
		}
		if b.overlay.Lit && b.player != nil && !b.absent() {
			drawLights(frame, b, cell)
		}
		if b.particles != nil {
			frame.Parts = appendParticles(frame.Parts, b.particles, place.Offset(frame.Origin, b.particlesIn.Cell.Landblock()), cell)
		}
	}
	s.parts = len(frame.Parts)
	s.drawSky(frame)
}

// appendParticles takes a nil system for one with no particles.
func appendParticles(parts []scene.Part, system *particle.System, offset geom.Vec3, cell id.Cell) []scene.Part {
	if system == nil {
		return parts
	}
	for _, p := range system.Particles() {
		p.From.Origin, p.To.Origin = p.From.Origin.Add(offset), p.To.Origin.Add(offset)
		parts = append(parts, scene.Part{
			Mesh: p.Mesh, Motion: scene.Motion{From: p.From, To: p.To},
			Scale: geom.V(p.Scale, p.Scale, p.Scale), Cell: cell, Opacity: p.Opacity,
		})
	}
	return parts
}

// absent reports whether the server or a hook has taken the body, or its holder, out of sight.
func (b *body) absent() bool { return b.overlay.Hidden || b.holder != nil && b.holder.absent() }

// hidden is also true of the player's own body, and what it holds, when the eye is inside it.
func (b *body) hidden() bool {
	return b.overlay.Hidden || b.isOwn && b.own.Hidden || b.holder != nil && b.holder.hidden()
}

// maxSlides bounds the meshes whose textures slide in one frame. The retail game has 11 scripts that slide any.
const maxSlides = 256

func (s *Set) drawSlides(frame *scene.Frame, b *body) {
	for i, part := range b.model().Parts {
		speed := b.overlay.Look(i).Slide
		if speed == [2]float32{} || len(frame.Slides) == maxSlides ||
			slices.ContainsFunc(frame.Slides, func(other scene.Slide) bool { return other.Mesh == part.Mesh }) {
			continue
		}
		slide := scene.Slide{Mesh: part.Mesh}
		for axis, perSecond := range speed {
			_, offset := math.Modf(float64(float64(perSecond) * frame.Time.Seconds()))
			slide.From[axis], slide.To[axis] = float32(offset)-float32(perSecond*s.seconds), float32(offset)
		}
		frame.Slides = append(frame.Slides, slide)
	}
}

// drawLights is for live objects. A static's lights come with its landblock.
func drawLights(frame *scene.Frame, b *body, cell id.Cell) {
	if !b.live {
		return
	}
	for _, light := range b.model().Rig.Setup.Lights {
		at, c := light.Frame.Origin.Scale(b.drawnScale()), light.Color.NRGBA()
		frame.Lights = append(frame.Lights, scene.Light{
			From: b.was.In(frame.Origin).Apply(at), To: b.at.In(frame.Origin).Apply(at), Cell: cell,
			Color: [3]float32{float32(c.R) / 255, float32(c.G) / 255, float32(c.B) / 255}, Intensity: light.Intensity, Falloff: light.Falloff,
		})
	}
}

func (s *Set) drawBody(frame *scene.Frame, b *body, cell id.Cell) {
	from, to := b.was.In(frame.Origin), b.at.In(frame.Origin)
	m, scale := b.model(), b.drawnScale()
	if b.player == nil {
		drawStandIn(frame, b, scene.Part{Motion: scene.Motion{From: from, To: to}, Cell: cell, Opacity: 1})
		return
	}
	opacity := float32(1)
	if b.live {
		opacity = 1 - max(0, min(1, b.object.Kind.Translucency))
	}
	swap := s.swapsOf(frame, b.current)
	for i, part := range m.Parts[:min(len(m.Parts), len(b.pose))] {
		p := scene.Part{
			Mesh: part.Mesh, Motion: scene.Motion{From: from.Mul(b.lastPose[i]), To: to.Mul(b.pose[i])},
			Scale: m.Rig.Setup.Scale(i).Scale(scale), Cell: cell, Opacity: opacity,
		}
		if b.overlay.Restyled() {
			look := b.overlay.Look(i)
			p.Opacity, p.Luminosity, p.Dimness = min(opacity, 1-look.Translucency), look.Luminosity, look.Dimness
			if look.GfxObj != 0 {
				p.Mesh = asset.GfxObj(look.GfxObj)
			}
		}
		if end := swap + len(part.Swaps); end <= math.MaxUint16 {
			p.FirstSwap, p.SwapCount, swap = uint16(swap), uint16(len(part.Swaps)), end
		}
		if p.Opacity > 0 {
			frame.Parts = append(frame.Parts, p)
		}
	}
}

// swapsOf puts a model's swaps in the frame, once for all its wearers, and returns where they begin.
func (s *Set) swapsOf(frame *scene.Frame, l *sharedModel) int {
	if l.swapsRound != s.round {
		l.swapsRound, l.firstSwap = s.round, len(frame.Swaps)
		for _, part := range l.model.Parts {
			for _, swap := range part.Swaps {
				frame.Swaps = append(frame.Swaps, scene.Swap(swap))
			}
		}
	}
	return l.firstSwap
}

// box is the renderer's placeholder, a cube of one metre that stands on its origin, stretched.
type box struct{ center, size geom.Vec3 }

var (
	placeholder = []box{{size: geom.V(0.6, 0.6, 0.6)}}
	plainPerson = []box{
		{geom.V(-0.11, 0, 0), geom.V(0.18, 0.2, 0.88)},
		{geom.V(0.11, 0, 0), geom.V(0.18, 0.2, 0.88)},
		{geom.V(0, 0, 0.88), geom.V(0.5, 0.26, 0.64)},
		{geom.V(0, 0, 1.56), geom.V(0.22, 0.24, 0.27)},
	}
)

// drawStandIn draws a body whose model is not in the DATs, where base says.
func drawStandIn(frame *scene.Frame, b *body, base scene.Part) {
	boxes, scale := placeholder, b.drawnScale()
	if b.isOwn { // it is drawn first, so its swap's index fits
		boxes, base.FirstSwap, base.SwapCount = plainPerson, uint16(len(frame.Swaps)), 1
		frame.Swaps = append(frame.Swaps, scene.Swap{From: scene.Chequered, To: scene.Plain})
	}
	for _, box := range boxes {
		part, at := base, geom.At(box.center.Scale(scale))
		part.From, part.To, part.Scale = base.From.Mul(at), base.To.Mul(at), box.size.Scale(scale)
		frame.Parts = append(frame.Parts, part)
	}
}
