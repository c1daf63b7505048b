package kernel

import (
	"math/rand/v2"
	"time"

	"acdream/actors/runtime/snapshot"
)

// CellState is all that a Cell holds between two messages, for a checkpoint.
// It shares its memory with the Cell, so save it before the next message.
type CellState struct {
	Actor   Actor // nil after a fatal panic
	Sent    uint64
	Crashes int
	Now     time.Duration
	Timers  []timer
	random  *rand.Rand
}

// State returns the cell's state.
func (c *Cell) State() CellState {
	return CellState{Actor: c.actor, Sent: c.seq, Crashes: c.crashes, Now: c.ctx.now, Timers: c.ctx.timers, random: c.ctx.random}
}

// Resume takes up a state that has been restored. Those of the actor's
// own fields that a snapshot leaves out are as Role.New makes them.
func (c *Cell) Resume(s CellState) {
	c.actor, c.seq, c.crashes = snapshot.Keep(s.Actor, c.role.New()), s.Sent, s.Crashes
	c.ctx.now, c.ctx.timers, c.ctx.random = s.Now, s.Timers, s.random
}
