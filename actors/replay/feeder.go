package replay

import (
	"cmp"

	"acdream/actors/client"
	"acdream/actors/kernel"
	"acdream/actors/msg"
	"acdream/actors/sim"
)

// feeder runs the actors to rest after each input, with a renderer that has no GL.
type feeder struct {
	sim      *sim.Sim
	renderer client.Headless
	err      error
}

func newFeeder(config sim.Config) *feeder {
	f, exit := &feeder{}, config.Exit
	config.Exit = func(out kernel.Envelope) {
		if m, ok := out.Message.(msg.Apply); ok {
			applied, err := f.renderer.Apply(m)
			f.err = cmp.Or(f.err, err, f.sim.Input(msg.Render, msg.World, applied))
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
