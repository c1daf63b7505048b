package avatar

import (
	"slices"
	"time"

	"acdream/actors/command"
	"acdream/actors/msg"
)

// steering is what the player pushes: the held keys, with any running move commands on top.
type steering struct {
	held   msg.Steer
	pushes []push
	steer  msg.Steer // for the next Step
}

type push struct {
	direction command.Direction
	until     time.Duration
}

// Hold takes the keys that are held from now on.
func (s *steering) Hold(keys msg.Steer) { s.held = keys }

// Push holds a direction in every step that begins before a time.
func (s *steering) Push(direction command.Direction, until time.Duration) {
	s.pushes = append(s.pushes, push{direction, until})
}

// SteerAt works out what is pushed in a step that begins at a time.
func (s *steering) SteerAt(now time.Duration) {
	s.pushes = slices.DeleteFunc(s.pushes, func(p push) bool { return p.until <= now })
	s.steer = s.held
	for _, p := range s.pushes {
		switch p.direction {
		case command.Forward:
			s.steer.Forward = 1
		case command.Back:
			s.steer.Forward = -1
		case command.Right:
			s.steer.Right = 1
		case command.Left:
			s.steer.Right = -1
		case command.Up:
			s.steer.Up = 1
		case command.Down:
			s.steer.Up = -1
		}
	}
}

// Pushed reports whether the player is moving by the keys or a command. Turning does not count.
func (s *steering) Pushed() bool { return s.steer.Forward != 0 || s.steer.Right != 0 }
