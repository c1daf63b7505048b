package realm

import (
	"cmp"
	"time"

	"acdream/content/geom"
	"acdream/net/message"
)

// standing returns the motion of something that stays in one state, out of combat.
func standing(state message.Command) *message.Motion {
	return &message.Motion{Stance: message.CommandNonCombat, Style: message.CommandNonCombat, Forward: message.Drive{Command: state, Speed: 1}}
}

// orderedMotion returns a move-to or turn-to motion, with ACE's defaults.
func orderedMotion(kind message.MotionType, goal message.Goal) *message.Motion {
	const farthest, runBeyond = 1e30, 15
	goal.Flags |= message.GoalCanWalk | message.GoalMoveTowards
	goal.Speed, goal.RunRate, goal.FailDistance, goal.RunBeyond = cmp.Or(goal.Speed, 1), cmp.Or(goal.RunRate, 1), farthest, runBeyond
	return &message.Motion{Type: kind, Stance: message.CommandNonCombat, Goal: goal}
}

// gesturing returns the motion of something that stands and makes a gesture. Each gesture needs a new stamp.
func gesturing(gesture message.Command, stamp uint16) *message.Motion {
	m := standing(message.CommandReady)
	m.Gestures = []message.Gesture{{Command: gesture, Stamp: stamp & 0x7FFF, Speed: 1}}
	return m
}

// turn faces an object another way, and returns how long a client takes to show that.
func (o *object) turn(heading, speed float32) time.Duration {
	const turnRate = 86 // degrees a second, as the retail human
	angle := geom.WrapDegrees(heading - o.Position.Rotation.Heading())
	o.Position.Rotation = geom.FromHeading(heading)
	return seconds(min(angle, 360-angle) / (turnRate * speed))
}

func seconds(n float32) time.Duration { return time.Duration(float64(n) * float64(time.Second)) }
