package explore

import (
	"errors"
	"time"

	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/replay"
)

// longestDelay is the most logical time for which a message may wait undelivered while a journal is followed.
const longestDelay = 5 * time.Second

// Follow makes a run begin as a recorded one did, in its order and with its faults. The hooks see those steps too.
type Follow struct {
	Journal *journal.Journal
	// Until is the last step that is followed. It must not be past what Limit returns.
	Until kernel.Step
	// MayDiffer is as in replay.Config.
	MayDiffer func(recorded journal.Entry) bool
}

// Limit returns the last step up to which some roles can follow the journal. If that is because a handler
// now sends something else, it returns the Difference too. Until is not looked at.
func (f Follow) Limit(roles []kernel.Role, stop <-chan struct{}) (kernel.Step, *replay.Difference, error) {
	player := replay.New(replay.Config{Journal: f.Journal, Roles: roles, MayDiffer: f.MayDiffer, Stop: stop})
	err := player.Run()
	if d, differs := errors.AsType[*replay.Difference](err); differs {
		return d.Step, d, nil
	}
	unsent := player.Sim().Unsent()
	if err != nil || len(unsent) == 0 {
		return player.Last().Step, nil, err
	}
	// A journal that ends early does not say whether the run sent these. To hold one back for long would make a hang of it.
	for e, err := range f.Journal.Entries() {
		if err != nil {
			return 0, nil, err
		}
		if e.Step == unsent[0].Cause && f.Journal.Duration-e.Time > longestDelay {
			return e.Step, nil, nil
		}
	}
	return player.Last().Step, nil, nil
}

// follow makes the recorded steps, and then leaves the run to its schedule.
func (r *Run) follow(player *replay.Player) {
	if resume := r.hooks.Resume; resume != nil && r.recorder == nil {
		if state, ok := resume(); ok {
			player.Resume(state)
		}
	}
	for r.Steps() < r.scenario.Follow.Until && !r.over() {
		r.restoreTwin()
		before := r.Steps()
		err := player.RunUntil(before + 1)
		// What has been sent by now may differ. It is only the next recorded step that cannot be made.
		if r.Steps() == before {
			r.Abort(err)
			break
		}
	}
	if r.hooks.Followed != nil && !r.over() {
		r.hooks.Followed(len(r.sim.Ready()) == 0)
	}
	r.following = false
	if !r.over() {
		r.sim.PostUnsent()
	}
}

// Following reports whether the run's steps are still those of Scenario.Follow.
func (r *Run) Following() bool { return r.following }
