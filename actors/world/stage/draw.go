package stage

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

// Draw adds every figure's parts, lights and particles to a frame. Call it at most once after each Cast.
func (s *Stage) Draw(frame *scene.Frame) {
	frame.Parts = make([]scene.Part, 0, s.parts+s.parts/8)
	for _, f := range s.figures {
		if f.worn == nil || f.at.Cell == 0 {
			continue
		}
		var cell id.Cell
		if f.at.Cell.Interior() {
			cell = f.at.Cell
		}
		if !f.hidden() && !f.still {
			s.drawBody(frame, f, cell)
		}
		if f.overlay.Restyled() && f.player != nil {
			s.drawSlides(frame, f)
		}
		if f.overlay.Lit && f.player != nil && !f.absent() {
			drawLights(frame, f, cell)
		}
		if f.particles != nil {
			frame.Parts = appendParticles(frame.Parts, f.particles, place.Offset(frame.Origin, f.particlesIn.Cell.Landblock()), cell)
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

// absent reports whether the server or a hook has taken the figure, or its holder, out of sight.
func (f *figure) absent() bool { return f.overlay.Hidden || f.holder != nil && f.holder.absent() }

// hidden is also true of the player's own body, and what it holds, when the eye is inside it.
func (f *figure) hidden() bool {
	return f.overlay.Hidden || f.isOwn && f.own.Hidden || f.holder != nil && f.holder.hidden()
}

// maxSlides bounds the meshes whose textures slide in one frame. The retail game has 11 scripts that slide any.
const maxSlides = 256

func (s *Stage) drawSlides(frame *scene.Frame, f *figure) {
	for i, part := range f.model().Parts {
		speed := f.overlay.Look(i).Slide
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
func drawLights(frame *scene.Frame, f *figure, cell id.Cell) {
	if f.object == nil {
		return
	}
	for _, light := range f.model().Rig.Setup.Lights {
		at, c := light.Frame.Origin.Scale(f.drawnScale()), light.Color.NRGBA()
		frame.Lights = append(frame.Lights, scene.Light{
			From: f.was.In(frame.Origin).Apply(at), To: f.at.In(frame.Origin).Apply(at), Cell: cell,
			Color: [3]float32{float32(c.R) / 255, float32(c.G) / 255, float32(c.B) / 255}, Intensity: light.Intensity, Falloff: light.Falloff,
		})
	}
}

func (s *Stage) drawBody(frame *scene.Frame, f *figure, cell id.Cell) {
	from, to := f.was.In(frame.Origin), f.at.In(frame.Origin)
	m, scale := f.model(), f.drawnScale()
	if f.player == nil {
		drawStandIn(frame, f, scene.Part{Motion: scene.Motion{From: from, To: to}, Cell: cell, Opacity: 1})
		return
	}
	opacity := float32(1)
	if f.object != nil {
		opacity = 1 - max(0, min(1, f.kind.Translucency))
	}
	swap := s.swapsOf(frame, f.worn)
	for i, part := range m.Parts[:min(len(m.Parts), len(f.pose))] {
		p := scene.Part{
			Mesh: part.Mesh, Motion: scene.Motion{From: from.Mul(f.lastPose[i]), To: to.Mul(f.pose[i])},
			Scale: m.Rig.Setup.Scale(i).Scale(scale), Cell: cell, Opacity: opacity,
		}
		if f.overlay.Restyled() {
			look := f.overlay.Look(i)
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
func (s *Stage) swapsOf(frame *scene.Frame, l *loan) int {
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
	plainFigure = []box{
		{geom.V(-0.11, 0, 0), geom.V(0.18, 0.2, 0.88)},
		{geom.V(0.11, 0, 0), geom.V(0.18, 0.2, 0.88)},
		{geom.V(0, 0, 0.88), geom.V(0.5, 0.26, 0.64)},
		{geom.V(0, 0, 1.56), geom.V(0.22, 0.24, 0.27)},
	}
)

// drawStandIn draws a figure whose model is not in the DATs, where base says.
func drawStandIn(frame *scene.Frame, f *figure, base scene.Part) {
	boxes, scale := placeholder, f.drawnScale()
	if f.isOwn { // it is drawn first, so its swap's index fits
		boxes, base.FirstSwap, base.SwapCount = plainFigure, uint16(len(frame.Swaps)), 1
		frame.Swaps = append(frame.Swaps, scene.Swap{From: scene.Chequered, To: scene.Plain})
	}
	for _, box := range boxes {
		part, at := base, geom.At(box.center.Scale(scale))
		part.From, part.To, part.Scale = base.From.Mul(at), base.To.Mul(at), box.size.Scale(scale)
		frame.Parts = append(frame.Parts, part)
	}
}
