package world

import (
	"testing"

	"go.uber.org/zap"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
)

// A tick too many would make a script's result depend on the scheduler.
func TestACommandEndsBeforeItsLastTickIsAnswered(t *testing.T) {
	cell := kernel.NewCell(msg.Vocabulary, kernel.Role{Address: msg.World, New: func() kernel.Actor { return New() }}, 1, zap.NewNop())
	wait := msg.Command{ID: 1, Command: command.Wait{Duration: msg.TickLength}}
	cell.Deliver(1, kernel.Envelope{Message: wait}, kernel.Fault{})
	sent, _ := cell.Deliver(2, kernel.Envelope{Message: kernel.Tick{Now: msg.TickLength}}, kernel.Fault{})
	if n := len(sent); n < 2 || kernel.Name(sent[n-2].Message) != "Done" || kernel.Name(sent[n-1].Message) != "Ticked" {
		t.Errorf("it sent %v", sent)
	}
}
