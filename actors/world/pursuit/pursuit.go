// Package pursuit carries out a server's move-to and turn-to orders, for the
// player and for other creatures alike.
package pursuit

import (
	"acdream/content/anim"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/net/message"
)

const (
	turnRate = 270 // degrees a second
	// aimed is how far off the way, in degrees, a creature may face and still walk.
	aimed = 30
	// nearest keeps a creature from circling a point that it cannot hit exactly.
	nearest = 0.15
)

// Finder returns where a live object is, and its radius.
type Finder func(id.Object) (at place.Position, radius float32, known bool)

// Step is what a creature does in one tick.
type Step struct {
	Heading float32
	Forward anim.Motion // zero while it stands
	Done    bool
}

// Next returns the next step of an order, for a creature of some radius.
func Next(order *message.Motion, at place.Position, radius, seconds float32, find Finder) Step {
	goal := &order.Goal
	target := place.Position{Cell: goal.Cell, Frame: geom.At(goal.Origin)}
	reach, known := max(goal.Distance, nearest), false
	if order.Type == message.MotionMoveToObject || order.Type == message.MotionTurnToObject {
		var found place.Position
		var girth float32
		if found, girth, known = find(goal.Target); known {
			target = found
		}
		if goal.Flags&message.GoalUseSpheres != 0 {
			reach += radius + girth
		}
	}
	way := target.In(at.Cell.Landblock()).Origin.Sub(at.Origin)
	way.Z = 0
	heading := at.Rotation.Heading()

	switch {
	case order.Type == message.MotionTurnToHeading:
		return turn(heading, goal.Heading, seconds)
	case order.Type == message.MotionTurnToObject && !known:
		return turn(heading, goal.TargetHeading, seconds)
	case order.Type == message.MotionTurnToObject:
		return turn(heading, way.Heading(), seconds)
	case way.Len() > reach:
		step := turn(heading, way.Heading(), seconds)
		if step.Done = false; geom.Abs(difference(step.Heading, way.Heading())) < aimed {
			step.Forward = gait(goal, way.Len()-reach)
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
