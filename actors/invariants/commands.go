package invariants

import (
	"maps"
	"slices"
	"time"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
)

// MayFail is the least id of those that a scenario gives to commands which have a reason to fail.
const MayFail command.ID = 1 << 40

// commands is the account of those that have yet to end. An id may be in use twice.
type commands map[command.ID][]*openCommand

type openCommand struct {
	command command.Command
	step    kernel.Step
	idle    time.Duration // for which it has had nothing to wait for but time
	excused bool
}

// OpenCommands returns how many have yet to end.
func (c *Client) OpenCommands() (n int) {
	for _, open := range c.commands {
		n += len(open)
	}
	return n
}

func (c commands) delivered(f *facts, in kernel.Envelope) {
	switch m := in.Message.(type) {
	case msg.Command:
		c[m.ID] = append(c[m.ID], &openCommand{command: m.Command, step: f.run.Steps(), excused: m.ID >= MayFail || f.quit})
	case msg.LogOff, msg.Quit:
		for _, open := range c.inOrder() {
			open.excused = true
		}
	case view.Done:
		c.ended(f, m)
	}
}

func (c commands) ended(f *facts, m view.Done) {
	if len(c[m.ID]) == 0 {
		f.fail(RequestsAnswered, "command %d ends twice", m.ID)
		return
	}
	open := c[m.ID][0]
	c[m.ID] = c[m.ID][1:]
	if len(c[m.ID]) == 0 {
		delete(c, m.ID)
	}
	// With no ground or no models, the player cannot walk up to anything.
	_, walks := open.command.(command.Use)
	if m.Code != command.OK && f.strict && !open.excused && (!walks || !f.faulted) {
		f.fail(RequestsAnswered, "command %d, %s, fails: %s", m.ID, open.command.Verb(), m.Words)
	}
}

func (c commands) inOrder() (all []*openCommand) {
	for _, id := range slices.Sorted(maps.Keys(c)) {
		all = append(all, c[id]...)
	}
	return all
}

func (c commands) checkEnded(f *facts) {
	for _, open := range c.inOrder() {
		f.fail(RequestsAnswered, "the command %s of step %d never ends", open.command.Verb(), open.step)
	}
}
