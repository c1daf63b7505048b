package explore

import (
	"math/rand/v2"
	"slices"

	"acdream/actors/runtime/digest"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/sim"
	"acdream/actors/runtime/snapshot"
	"acdream/actors/runtime/sometimes"
)

var restored = sometimes.New("a checkpoint is restored")

// Checkpoints has schedules check RestoresAlike.
type Checkpoints struct {
	// Without lists the actors that are not saved, such as a stand-in for a server.
	Without []kernel.Address
	// Saving and Restoring may be nil. If they load their content apart, a restored
	// actor shares no pointer with the run, and so one that compares pointers is found out.
	Saving, Restoring *snapshot.Library
}

// maxRestores is how often one run is saved and restored.
const maxRestores = 3

// twin is a copy of the actors, restored from a checkpoint. It is given each message that they get.
type twin struct {
	random *rand.Rand
	oneIn  int // of the steps; zero is never
	count  int

	sim   *sim.Sim
	since kernel.Step
	sent  []kernel.Envelope
}

// newTwin gives a third of the runs one, since it doubles their work.
func newTwin(config *Config, seed uint64) twin {
	t := twin{random: stream(seed, twinStream)}
	if config.Checkpoints != nil && t.random.IntN(3) == 0 {
		t.oneIn = 100 << t.random.IntN(5)
	}
	return t
}

// twinIsDue follows a journal in this too, so that a failure of RestoresAlike comes again.
func (r *Run) twinIsDue() bool {
	t := &r.twin
	if r.following {
		return r.config.Checkpoints != nil && r.Steps() > 0 && r.Steps() == r.scenario.Follow.Journal.Header.Restored
	}
	return t.oneIn > 0 && t.count < maxRestores && t.random.IntN(t.oneIn) == 0
}

// restoreTwin is called between two moves, and sometimes makes a new twin.
func (r *Run) restoreTwin() {
	t, c := &r.twin, r.config.Checkpoints
	if !r.twinIsDue() {
		return
	}
	state := r.sim.State()
	state.Actors = slices.DeleteFunc(state.Actors, func(a sim.ActorState) bool { return slices.Contains(c.Without, a.Address) })
	data, err := snapshot.Save(state, c.Saving)
	if err == nil {
		state, err = snapshot.Restore[sim.State](data, c.Restoring)
	}
	if err != nil {
		r.Fail(RestoresAlike, "there can be no checkpoint: %v", err)
		return
	}
	restored.Reach()
	t.sim = sim.New(sim.Config{Vocabulary: r.config.Vocabulary, Roles: r.config.Roles, Handled: func(h sim.Handling) { t.sent = h.Sent }})
	t.sim.Resume(state)
	t.since, t.count = r.Steps(), t.count+1
}

// checkTwin gives the twin a message that an actor has just handled.
func (r *Run) checkTwin(h sim.Handling) {
	t := &r.twin
	if t.sim == nil || slices.Contains(r.config.Checkpoints.Without, h.In.To) {
		return
	}
	t.sim.Deliver(h.In, h.Fault)
	for i := range max(len(h.Sent), len(t.sent)) {
		if i >= min(len(h.Sent), len(t.sent)) || h.Sent[i].To != t.sent[i].To || digest.Of(h.Sent[i].Message) != digest.Of(t.sent[i].Message) {
			r.Fail(RestoresAlike, "%s sends %s on %s, but %s when it is restored from a checkpoint of step %d",
				r.config.Vocabulary.NameOf(h.In.To), nameAt(h.Sent, i), kernel.Name(h.In.Message), otherAt(h.Sent, t.sent, i), t.since)
			return
		}
	}
	for _, e := range t.sent {
		t.sim.Take(e.From, e.To)
	}
}

func nameAt(sent []kernel.Envelope, i int) string {
	if i >= len(sent) {
		return "no more"
	}
	return kernel.Name(sent[i].Message)
}

func otherAt(first, second []kernel.Envelope, i int) string {
	if name := nameAt(second, i); name != nameAt(first, i) {
		return name
	}
	return "another one"
}
