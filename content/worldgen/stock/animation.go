package stock

import (
	"slices"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/record"
)

// FrameRate is that of every animation in stock, and the rate at which the game
// plays a Setup's default animation.
const FrameRate = 30

// Poser gives each part's frame at a time from 0 to 1.
type Poser func(t float32) []geom.Frame

// Loop returns frames of a motion whose end is its beginning.
func Loop(frames int, pose Poser) []record.Pose { return Once(frames+1, pose)[:frames] }

// Once returns frames of a motion, from its very beginning to its very end.
func Once(frames int, pose Poser) []record.Pose {
	poses := make([]record.Pose, frames)
	for i := range poses {
		poses[i].Parts = pose(float32(i) / float32(frames-1))
	}
	return poses
}

// Animation stores an animation.
func (s *Stock) Animation(frames []record.Pose) id.Animation { return s.Travelling(frames, 0) }

// Travelling stores an animation whose position frames carry its object forward, at a speed in metres a second.
func (s *Stock) Travelling(frames []record.Pose, speed float32) id.Animation {
	animation := record.Animation{ID: id.Animation(s.Next(Animations)), Parts: len(frames[0].Parts), Frames: frames}
	if speed != 0 {
		animation.Moves = slices.Repeat([]geom.Frame{geom.At(geom.V(0, speed/FrameRate, 0))}, len(frames))
	}
	s.Put(&animation)
	return animation.ID
}

// Peace is the retail stance of one who is not fighting, and of doors.
const Peace record.Command = 0x8000003D

// Play returns the clips that play an animation through at a speed, which is negative for backwards.
func Play(animation id.Animation, speed float32) []record.Clip {
	return []record.Clip{{Animation: animation, HighFrame: -1, FrameRate: speed * FrameRate}}
}

// Hold returns the clips that stay on one frame of an animation.
func Hold(animation id.Animation, frame int) []record.Clip {
	return []record.Clip{{Animation: animation, LowFrame: int32(frame), HighFrame: int32(frame)}}
}
