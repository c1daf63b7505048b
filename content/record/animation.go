package record

import (
	"acdream/content/geom"
	"acdream/content/id"
)

// Animation is a run of poses. Its frame rate comes from the Clip that plays it.
type Animation struct {
	ID       id.Animation
	Parts    int  // in each pose; a Setup may have more or fewer
	HasHooks bool // a hint that the game ignores; look at the frames
	// Moves is empty, or has for each frame the step that the whole object takes.
	Moves  []geom.Frame
	Frames []Pose
}

// Pose is where each part is, in object space, and what happens on reaching it.
type Pose struct {
	Parts []geom.Frame
	Hooks []Hook
}

// poseSize is the least that a pose takes.
func poseSize(parts int) int { return min(parts, MaxCount)*28 + 4 }

func (p *Pose) layout(c *codec, parts int) {
	array(c, &p.Parts, parts)
	sized(c, &p.Hooks, count[uint32](c, len(p.Hooks)), 8)
	for i := range p.Hooks {
		p.Hooks[i].layout(c)
	}
}

// ReadAnimation reads and decodes an Animation.
func ReadAnimation(src Source, which id.Animation) (*Animation, error) {
	return loadAsset[Animation](src, KindAnimation, which.Record())
}

func (a *Animation) key() *uint32 { return (*uint32)(&a.ID) }

func (a *Animation) layout(c *codec) {
	const hasMoves, hasHooks = 1, 2
	c.echo(a)
	flags := value(c, bit(hasMoves, len(a.Moves) > 0)|bit(hasHooks, a.HasHooks))
	set(c, &a.HasHooks, flags&hasHooks != 0)
	set(c, &a.Parts, count[uint32](c, a.Parts))
	frames := count[uint32](c, len(a.Frames))
	if flags&hasMoves != 0 {
		array(c, &a.Moves, frames)
	}
	for pose := range each(c, &a.Frames, frames, poseSize(a.Parts)) {
		pose.layout(c, a.Parts)
	}
}

// Summary stands for the Animation where an actor's state is shown.
func (a *Animation) Summary() string { return "animation " + a.ID.String() }
