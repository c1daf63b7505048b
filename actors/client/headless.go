package client

import (
	"acdream/actors/msg"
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

// Undo returns the changes that release all that is held.
func (h *Headless) Undo() []scene.Apply { return h.ledger.Undo() }
