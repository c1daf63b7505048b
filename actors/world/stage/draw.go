package stage

import (
	"math"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/render/scene"
)

// Draw adds every figure's parts and particles to a frame. Call it at most once after each Cast.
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
		if f.particles == nil {
			continue
		}
		offset := place.Offset(frame.Origin, f.particlesIn.Cell.Landblock())
		for _, p := range f.particles.Particles() {
			p.From.Origin, p.To.Origin = p.From.Origin.Add(offset), p.To.Origin.Add(offset)
			frame.Parts = append(frame.Parts, scene.Part{
				Mesh: p.Mesh, Motion: scene.Motion{From: p.From, To: p.To},
				Scale: geom.V(p.Scale, p.Scale, p.Scale), Cell: cell, Opacity: p.Opacity,
			})
		}
	}
	s.parts = len(frame.Parts)
}

func (f *figure) hidden() bool {
	return f.overlay.Hidden || f.isOwn && f.own.Hidden || f.holder != nil && f.holder.hidden()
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
			Scale: m.Rig.Setup.Scale(i).Scale(scale), Cell: cell, Opacity: float32(opacity * f.overlay.Opacity(i)),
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
