package avatar

import (
	"acdream/content/geom"
	"acdream/content/physics"
)

// Skills is what the player's speed and jump depend on.
type Skills struct {
	Run, Jump int
	Load      float32 // as a share of what can be carried with no penalty
}

// burden returns the share of speed and jump that the load leaves.
func (s Skills) burden() float32 { return max(0, min(1, 2-s.Load)) }

// runRate is the game's factor on the motion table's run.
func (s Skills) runRate() float32 {
	if s.Run >= 800 {
		return 4.5
	}
	return 1 + float32(float32(s.burden()*2.75)*(float32(s.Run)/float32(s.Run+200)))
}

// jumpSpeed is the upward speed of a jump at some power, from the game's formula for its height.
func (s Skills) jumpSpeed(power float32) float32 {
	height := power * s.burden() * (float32(22.2*(float32(s.Jump)/float32(s.Jump+1300))) + 0.05)
	return geom.Sqrt(max(height, 0.35) * (2 * physics.Gravity))
}
