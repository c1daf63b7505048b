// Package anim moves the parts of a Setup. A Rig is loaded once, off the tick,
// and shared; each object has a Player, which reads no file.
package anim

import "acdream/content/geom"

// Command is a motion or a stance as the wire has it: the low half of the
// number in a motion table.
type Command uint16

// The commands that the client gives by itself, or treats specially.
const (
	Ready         Command = 0x03
	WalkForward   Command = 0x05
	WalkBackwards Command = 0x06
	RunForward    Command = 0x07
	On            Command = 0x0B // a door is open
	Off           Command = 0x0C
	TurnRight     Command = 0x0D
	TurnLeft      Command = 0x0E
	SidestepRight Command = 0x0F
	SidestepLeft  Command = 0x10
	Dead          Command = 0x11
	Falling       Command = 0x15
	NonCombat     Command = 0x3D
	Wave          Command = 0x87
)

// The game's own figures for a human at speed 1.
const (
	walkSpeed     = 3.12 // metres a second
	runSpeed      = 4
	sidestepSpeed = 1.25
	turnSpeed     = 1.5 // radians a second

	backwardsFactor = 0.65
	sidestepFactor  = 0.5 * walkSpeed / sidestepSpeed
	runTurnFactor   = 1.5
	maxSidestep     = 3
	maxSpeed        = 100
)

// Motion is a command and how fast it is carried out: 1 is as the table has it,
// and a negative speed plays backwards. A Speed of 0 means 1, as a speed that a
// message leaves out does. The zero Motion is none.
type Motion struct {
	Command Command
	Speed   float32
}

// State is what an object is doing. The zero State stands at rest.
type State struct {
	Stance Command // 0 for the table's default
	// Forward is walking or running, but also any held pose: sitting, dead, open.
	Forward, Sidestep, Turn Motion
}

// normal puts m as tables have it: they know only one direction of each movement.
func (m Motion) normal() Motion {
	if m.Command == 0 {
		return Motion{}
	}
	if m.Speed == 0 || !geom.Finite(m.Speed) {
		m.Speed = 1
	}
	m.Speed = min(max(m.Speed, -maxSpeed), maxSpeed)
	switch m.Command {
	case WalkBackwards:
		return Motion{WalkForward, float32(m.Speed * -backwardsFactor)}
	case TurnLeft:
		return Motion{TurnRight, -m.Speed}
	case SidestepLeft:
		return Motion{SidestepRight, -m.Speed}
	}
	return m
}

func (s State) normal() State {
	return State{s.Stance, s.Forward.normal(), s.Sidestep.normal(), s.Turn.normal()}
}

// Keys is what a player holds down. Each direction is -1, 0 or 1.
type Keys struct {
	Forward, Right, TurnRight int
	Run                       bool
}

// State returns what the keys mean for a character whose skill gives runRate,
// which is 1 for a beginner. A server tells others the same.
func (k Keys) State(stance Command, runRate float32) State {
	s := State{Stance: stance}
	rate, turnRate := float32(1), float32(1)
	if k.Run {
		rate, turnRate = runRate, runTurnFactor
	}
	switch {
	case k.Forward > 0 && k.Run:
		s.Forward = Motion{RunForward, rate}
	case k.Forward > 0:
		s.Forward = Motion{WalkForward, 1}
	case k.Forward < 0:
		s.Forward = Motion{WalkBackwards, rate}.normal()
	}
	if k.Right != 0 {
		s.Sidestep = Motion{SidestepRight, float32(k.Right) * min(rate*sidestepFactor, maxSidestep)}
	}
	if k.TurnRight != 0 {
		s.Turn = Motion{TurnRight, float32(k.TurnRight) * turnRate}
	}
	return s
}

// Pace is how fast an object moves and turns. Multiply Velocity by its scale.
type Pace struct {
	Velocity geom.Vec3 // metres a second in its own space: x right, y forward
	Turn     float32   // degrees a second, clockwise
}

func (p Pace) plus(o Pace, times float32) Pace {
	return Pace{p.Velocity.Add(o.Velocity.Scale(times)), p.Turn + float32(o.Turn*times)}
}

// NominalPace returns a human's pace by the game's built-in figures. The game
// launches a jump with it, whatever the table says; it also serves a figure
// that has no Rig.
func (s State) NominalPace() Pace {
	s = s.normal()
	var pace Pace
	for _, m := range [...]Motion{s.Forward, s.Sidestep, s.Turn} {
		pace = pace.plus(nominalPace(m.Command), m.Speed)
	}
	return pace
}

func (c Command) moves() bool { return nominalPace(c) != Pace{} }

func nominalPace(c Command) Pace {
	switch c {
	case WalkForward:
		return Pace{Velocity: geom.Vec3{Y: walkSpeed}}
	case RunForward:
		return Pace{Velocity: geom.Vec3{Y: runSpeed}}
	case SidestepRight:
		return Pace{Velocity: geom.Vec3{X: sidestepSpeed}}
	case TurnRight:
		return Pace{Turn: geom.Degrees(turnSpeed)}
	}
	return Pace{}
}
