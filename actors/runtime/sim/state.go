package sim

import (
	"cmp"
	"slices"

	"acdream/actors/runtime/kernel"
)

// State is a run between two moves, for a checkpoint. It shares its memory
// with the run, so save it with package snapshot before the next move.
type State struct {
	Steps   kernel.Step
	EdgeSeq [kernel.FirstActor]uint64
	Actors  []ActorState // by address
}

// ActorState is one actor, with the messages that it has yet to handle and to send.
type ActorState struct {
	Address kernel.Address
	kernel.CellState
	Mailbox, Outbox []kernel.Envelope
}

// State returns the run's state.
func (s *Sim) State() State {
	state := State{Steps: s.steps, EdgeSeq: s.edgeSeq}
	for _, at := range s.processes {
		if at != nil {
			state.Actors = append(state.Actors, ActorState{at.address, at.cell.State(), at.mailbox.all(), at.outbox.all()})
		}
	}
	return state
}

// Resume takes up the state of a run with the same roles. An actor that the state leaves out stays as it is.
func (s *Sim) Resume(state State) {
	s.steps, s.edgeSeq = state.Steps, state.EdgeSeq
	for _, actor := range state.Actors {
		at := s.processes[actor.Address]
		at.cell.Resume(actor.CellState)
		at.mailbox, at.outbox = queue{items: actor.Mailbox}, queue{items: actor.Outbox}
		s.update(at)
	}
}

// Unsent returns what waits in the outboxes, in the order in which the handlers sent it.
func (s *Sim) Unsent() (all []kernel.Envelope) {
	for _, a := range s.ready {
		all = append(all, s.processes[a].outbox.all()...)
	}
	slices.SortStableFunc(all, func(x, y kernel.Envelope) int { return cmp.Compare(x.Cause, y.Cause) })
	return all
}

// PostUnsent is for a run that has followed a known order with Take, and goes on with Move. What
// that left in the outboxes would have been in the mailboxes by now, and so must not be overtaken.
func (s *Sim) PostUnsent() {
	for _, e := range s.Unsent() {
		s.Move(e.From, kernel.Fault{})
	}
	// The order of the ready must not depend on whether the run came here by a checkpoint.
	slices.Sort(s.ready)
	for i, a := range s.ready {
		s.processes[a].place = i
	}
}
