package anim

import (
	"acdream/content/geom"
	"acdream/content/record"
)

// clip is a stretch of an animation, with its frames in range.
type clip struct {
	*animation
	low, frames int
	rate        float32 // frames a second; negative plays backwards
}

// entry is one row of a motion table.
type entry struct {
	clips []clip
	pace  Pace
	flags uint8
}

// slot is a motion within a stance.
type slot struct{ stance, command Command }

func slotOf(key record.MotionKey) slot { return slot{Command(key >> 16), Command(key)} }

type linkKey struct {
	from slot
	to   Command
}

// table is a motion table, ready for lookups. The zero table knows no motion.
type table struct {
	stance    Command
	rests     map[Command]Command // each stance's default motion
	cycles    map[slot]*entry
	modifiers map[slot]*entry
	links     map[linkKey]*entry
}

// stanceFor returns the stance that stands in for one that the table may lack.
func (t *table) stanceFor(stance Command) Command {
	if _, known := t.rests[stance]; known {
		return stance
	}
	return t.stance
}

func (t *table) rest(stance Command) Motion { return Motion{t.rests[stance], 1} }

func (t *table) cycle(stance, command Command) *entry {
	if e := t.cycles[slot{stance, command}]; e != nil {
		return e
	}
	return t.cycles[slot{t.stance, command}]
}

func (t *table) modifier(stance, command Command) *entry {
	if e := t.modifiers[slot{stance, command}]; e != nil {
		return e
	}
	return t.modifiers[slot{0, command}]
}

// link returns the way from one motion to another, and the speed to play it at.
// A table has no links for moving backwards: the way into a backward motion is
// the way out of the forward one, reversed.
func (t *table) link(stance Command, from, to Motion) (*entry, float32) {
	if from.Speed < 0 || to.Speed < 0 {
		speed := to.Speed
		if speed > 0 {
			speed = from.Speed
		}
		return t.links[linkKey{slot{stance, to.Command}, from.Command}], speed
	}
	if e := t.links[linkKey{slot{stance, from.Command}, to.Command}]; e != nil {
		return e, to.Speed
	}
	return t.links[linkKey{slot{stance, 0}, to.Command}], to.Speed
}

// pace returns what one motion adds at speed 1. The motion whose cycle plays
// takes it from the cycle, and the others from their modifiers.
func (t *table) pace(stance, command Command, leads bool) Pace {
	first, second := t.modifier(stance, command), t.cycle(stance, command)
	if leads {
		first, second = second, first
	}
	for _, e := range [...]*entry{first, second} {
		if e != nil && e.pace != (Pace{}) {
			return e.pace
		}
	}
	return nominalPace(command)
}

// paceOf adds to a row's own velocity the mean of the steps in the clip that
// loops, which is where retail walks and runs keep theirs.
func paceOf(m record.Motion, clips []clip) Pace {
	pace := Pace{m.Velocity, -geom.Degrees(m.Omega.Z)}
	if len(clips) == 0 || len(clips[len(clips)-1].Moves) == 0 {
		return pace
	}
	loop := clips[len(clips)-1]
	for _, step := range loop.Moves[loop.low:][:loop.frames] {
		ahead := step.Rotation.Unit().Rotate(geom.Vec3{Y: 1})
		pace = pace.plus(Pace{step.Origin, geom.Degrees(geom.Atan2(ahead.X, ahead.Y))}, loop.rate/float32(loop.frames))
	}
	return pace
}
