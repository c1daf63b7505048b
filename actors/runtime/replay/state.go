package replay

import (
	"io"

	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/sim"
)

// State is an exact replay between two steps, for a checkpoint. It shares its
// memory with the Player, so save it with package snapshot before the next step.
type State struct {
	Sim sim.State

	cursor     journal.Position
	last, next journal.Entry
	ended      bool
	crash      *kernel.Crashed
	panicked   *Panic
}

// State returns the state of a replay whose Err is nil.
func (p *Player) State() State {
	return State{Sim: p.sim.State(), cursor: p.cursor.Position, last: p.last, next: p.next, ended: p.err != nil, crash: p.crash, panicked: p.panicked}
}

// Resume goes on from the state of a replay of the same journal, with the same roles.
func (p *Player) Resume(s State) {
	j := p.config.Journal
	p.sim.Resume(s.Sim)
	p.cursor, p.last, p.next, p.err = j.CursorAt(s.cursor), j.Adopt(s.last), j.Adopt(s.next), nil
	p.crash, p.panicked = s.crash, s.panicked
	if s.ended {
		p.err = io.EOF
	}
}
