package client

import (
	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/sim"
	"acdream/render/scene"
)

// Headless is a renderer with no GL. It takes the same apply messages, and keeps
// the same ledger. The zero Headless holds nothing.
type Headless struct {
	ledger scene.Ledger
	count  uint64
}

// Apply enters a change in the ledger, and returns its acknowledgement.
func (h *Headless) Apply(m msg.Apply) (msg.Applied, error) {
	h.count++
	err := h.ledger.Apply(m.Change)
	return msg.Applied{Count: h.count, Resources: h.ledger.Resources()}, err
}

// Acknowledge stands in for the renderer in a simulated run: if out is a change, it applies that and answers.
func (h *Headless) Acknowledge(out kernel.Envelope, run *sim.Sim) error {
	apply, ok := out.Message.(msg.Apply)
	if !ok {
		return nil
	}
	applied, err := h.Apply(apply)
	if err != nil {
		return err
	}
	return run.Input(out.To, out.From, applied)
}

// Undo returns the changes that release all that is held.
func (h *Headless) Undo() []scene.Apply { return h.ledger.Undo() }
