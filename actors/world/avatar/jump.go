package avatar

import (
	"acdream/actors/command"
	"acdream/content/anim"
)

// fullCharge is how many seconds the jump key is held for a jump at full power.
const fullCharge = 1

// jumping is a jump that is being charged, or is about to be made.
type jumping struct {
	charging bool
	held     float32 // seconds
	// standing marks a charge that began at rest. The keys then only aim the jump,
	// which is how a player leaps from a narrow ledge.
	standing bool
	power    float32 // of the jump that the next tick makes, or zero
}

// Jump makes the body jump on the next tick, if it then stands on the ground.
// power is a share of the full height.
func (a *Avatar) Jump(power float32) {
	a.jump = jumping{power: command.LeastPower}
	if power > command.LeastPower {
		a.jump.power = min(power, 1)
	}
}

// Charge returns the power that the jump key has built up, or zero if it is not held.
func (a *Avatar) Charge() float32 { return min(1, a.jump.held/fullCharge) }

// charge follows the jump key for one tick. Letting go is not itself a jump, since
// the window may only have lost the keyboard.
func (a *Avatar) charge(held bool, seconds float32) {
	j := &a.jump
	if !held || j.power > 0 {
		*j = jumping{power: j.power}
		return
	}
	if !j.charging {
		j.charging, j.standing = true, a.Body.OnGround && a.keys == anim.Keys{Run: a.keys.Run}
	}
	j.held += seconds
}
