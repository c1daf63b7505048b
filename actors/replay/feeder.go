package replay

import (
	"cmp"

	"acdream/actors/kernel"
	"acdream/actors/msg"
	"acdream/actors/sim"
	"acdream/render/scene"
)

// feeder runs the actors to rest after each input, with a renderer that has no GL.
type feeder struct {
	sim     *sim.Sim
	ledger  scene.Ledger
	applied uint64
	err     error
}

func newFeeder(config sim.Config) *feeder {
	f, exit := &feeder{}, config.Exit
	config.Exit = func(out kernel.Envelope) {
		if m, ok := out.Message.(msg.Apply); ok {
			f.applied++
			f.err = cmp.Or(f.err, f.ledger.Apply(m.Change),
				f.sim.Input(msg.Render, msg.World, msg.Applied{Count: f.applied, Resources: f.ledger.Resources()}))
		}
		exit(out)
	}
	f.sim = sim.New(config)
	return f
}

// feed returns the first error that the run has had, and does nothing after one.
func (f *feeder) feed(from, to msg.Address, m msg.Message) error {
	if f.err == nil {
		f.err = f.sim.Input(from, to, m)
	}
	if f.err == nil {
		err := f.sim.Settle()
		f.err = cmp.Or(f.err, err)
	}
	return f.err
}
