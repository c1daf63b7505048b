package msg

import "acdream/actors/runtime/kernel"

// The kernel's types, under the names that most of the game still uses.
//
//nolint:revive // the kernel documents each
type (
	Address   = kernel.Address
	Message   = kernel.Message
	Subject   = kernel.Subject
	Actor     = kernel.Actor
	Describer = kernel.Describer
	Context   = kernel.Context
	Tick      = kernel.Tick
	Crashed   = kernel.Crashed
)
