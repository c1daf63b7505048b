// Package moveto carries out a server's move-to and turn-to orders, for the
// player and for other creatures alike.
package moveto

import (
	"acdream/content/anim"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/rules"
	"acdream/net/message"
)

const (
	turnRate = 270 // degrees a second
	// aimed is how far off the way, in degrees, a creature may face and still walk.
	aimed = 30
	// nearest keeps a creature from circling a point that it cannot hit exactly.
	nearest = 0.15
	// margin is how much nearer than it is told to, in metres, a creature comes.
	// On the very line, the server's rounding could put it out of reach.
	margin = 0.05
)

// Finder returns where a live object is, and how large.
type Finder func(id.Object) (at place.Position, extent rules.Extent, known bool)

// Step is what a creature does in one tick.
type Step struct {
	Heading float32
	Forward anim.Motion // zero while it stands
	Done    bool
}

// targetOf returns the order's object if that is known, and else its point.
func targetOf(order *message.Motion, find Finder) (target rules.Placed, known bool) {
	if order.Type == message.MotionMoveToObject || order.Type == message.MotionTurnToObject {
		target.Position, target.Extent, known = find(order.Goal.Target)
	}
	if !known {
		target = rules.Placed{Position: place.Position{Cell: order.Goal.Cell, Frame: geom.At(order.Goal.Origin)}}
	}
	return target, known
}

// Left returns how many metres a creature is from the end of a move-to order, as a server measures it.
func Left(order *message.Motion, self rules.Placed, find Finder) float32 {
	target, _ := targetOf(order, find)
	if order.Goal.Flags&message.GoalUseSpheres == 0 {
		return self.Way(target).Len() - order.Goal.Distance
	}
	return self.Gap(target) - order.Goal.Distance
}

// Next returns a creature's next step of an order.
func Next(order *message.Motion, self rules.Placed, seconds float32, find Finder) Step {
	goal := &order.Goal
	target, known := targetOf(order, find)
	way, left := self.Way(target), Left(order, self, find)
	way.Z = 0
	heading := self.Rotation.Heading()

	switch {
	case order.Type == message.MotionTurnToHeading:
		return turn(heading, goal.Heading, seconds)
	case order.Type == message.MotionTurnToObject && !known:
		return turn(heading, goal.TargetHeading, seconds)
	case order.Type == message.MotionTurnToObject:
		return turn(heading, way.Heading(), seconds)
	case left > -margin && way.Len() > nearest:
		step := Step{Heading: turn(heading, way.Heading(), seconds).Heading}
		if geom.Abs(difference(step.Heading, way.Heading())) < aimed {
			step.Forward = gait(goal, left)
		}
		return step
	case goal.Flags&message.GoalFinalHeading != 0 && !known:
		return turn(heading, goal.Heading, seconds)
	}
	return Step{Heading: heading, Done: true}
}

func gait(goal *message.Goal, distance float32) anim.Motion {
	canWalk, canRun := goal.Flags&message.GoalCanWalk != 0, goal.Flags&message.GoalCanRun != 0
	if goal.Flags&message.GoalCanCharge != 0 || canRun && (!canWalk || distance > goal.RunBeyond) {
		return anim.Motion{Command: anim.RunForward, Speed: float32(goal.Speed * goal.RunRate)}
	}
	return anim.Motion{Command: anim.WalkForward, Speed: goal.Speed}
}

func turn(from, to, seconds float32) Step {
	left, most := difference(from, to), float32(turnRate*seconds)
	return Step{Heading: geom.WrapDegrees(from + max(-most, min(most, left))), Done: geom.Abs(left) <= most}
}

// difference returns the short way from one heading to another, clockwise.
func difference(from, to float32) float32 { return geom.WrapDegrees(to-from+180) - 180 }
