package playback

import (
	"errors"
	"io/fs"
	"slices"
	"time"

	"go.uber.org/zap"

	"acdream/actors/recording/checkpoints"
	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/replay"
	"acdream/actors/runtime/snapshot"
)

// maxRemembered is how many checkpoints a Player keeps in memory, beside its store's.
const maxRemembered = 32

// Checkpoint is a whole replay between two steps.
type Checkpoint struct {
	Replay replay.State
	Account
}

// seeker is what a Player needs to save and restore checkpoints.
type seeker struct {
	canSave    bool
	library    checkpoints.Library
	store      *checkpoints.Store // or nil
	readOnly   bool
	remembered []remembered // oldest first
}

type remembered struct {
	checkpoints.Entry
	data []byte
}

// newSeeker leaves out a run with guests, whose state is not plain data.
func newSeeker(config Config) seeker {
	if config.InputsOnly || config.Journal.Header.Guests.Kind != "" {
		return seeker{}
	}
	// The store's checkpoints say that the replay is exact up to them.
	return seeker{canSave: true, library: checkpoints.NewLibrary(config.Roles), store: config.Store, readOnly: config.MayDiffer != nil}
}

// Run plays to the end.
func (p *Player) Run() error { return p.RunUntil(p.config.Journal.Steps) }

// RunUntil plays every step up to and including one, or to the end if that comes first.
func (p *Player) RunUntil(step kernel.Step) error {
	return p.playWhile(func(next *journal.Entry) bool { return next.Step <= step })
}

// AdvanceTo plays every step up to a logical time.
func (p *Player) AdvanceTo(now time.Duration) error {
	return p.playWhile(func(next *journal.Entry) bool { return next.Time <= now })
}

func (p *Player) playWhile(wanted func(next *journal.Entry) bool) error {
	for next := p.Next(); next != nil && wanted(next); next = p.Next() {
		step := next.Step
		if err := p.Player.RunUntil(step); err != nil {
			return err
		}
		if p.store != nil && !p.readOnly && step%p.store.Spacing() == 0 && p.store.Wants(step) {
			p.saveToStore()
		}
	}
	return p.Err()
}

// Save returns a snapshot of the Checkpoint at the last step.
func (p *Player) Save() ([]byte, error) {
	if !p.canSave {
		return nil, errors.New("this replay can have no checkpoint")
	}
	return snapshot.Save(Checkpoint{p.State(), p.Account}, p.library.Library)
}

func (p *Player) entry() checkpoints.Entry {
	return checkpoints.Entry{Step: p.Last().Step, Time: p.Last().Time}
}

func (p *Player) saveToStore() {
	data, err := p.Save()
	if err == nil {
		err = p.store.Write(p.entry(), data)
	}
	if err != nil {
		p.config.Log.Warn("no more checkpoints are saved, so seeking will be slow", zap.Error(err))
		p.readOnly = true
	}
}

// remember keeps a checkpoint of the last step in memory.
func (p *Player) remember() {
	at := p.entry()
	if !p.canSave || p.Next() == nil || slices.ContainsFunc(p.remembered, func(r remembered) bool { return r.Step == at.Step }) {
		return
	}
	data, err := p.Save()
	if err != nil {
		p.config.Log.Warn("this replay has no checkpoints, so seeking will be slow", zap.Error(err))
		p.canSave = false
		return
	}
	p.remembered = append(p.remembered[max(0, len(p.remembered)-maxRemembered+1):], remembered{at, data})
}

// Seek is RunUntil for a step in either direction. It starts from the nearest
// checkpoint, so Config.Exit and Config.Watch miss the steps before that.
func (p *Player) Seek(step kernel.Step) error {
	p.startBefore(func(e checkpoints.Entry) bool { return e.Step <= step })
	return p.RunUntil(step)
}

// SeekTime is Seek for AdvanceTo.
func (p *Player) SeekTime(now time.Duration) error {
	p.startBeforeTime(now)
	return p.AdvanceTo(now)
}

func (p *Player) startBeforeTime(now time.Duration) {
	p.startBefore(func(e checkpoints.Entry) bool { return e.Time <= now })
}

// startBefore goes to the latest checkpoint that is early enough, unless the replay already stands as well.
func (p *Player) startBefore(early func(checkpoints.Entry) bool) {
	for {
		best := p.latest(early)
		switch here := p.entry(); {
		case early(here) && here.Step >= best.Step:
			return
		case best.Step == 0:
			p.restart()
			return
		}
		err := p.restore(best)
		if err == nil {
			return
		}
		p.remembered = slices.DeleteFunc(p.remembered, func(r remembered) bool { return r.Step == best.Step })
		gone := errors.Is(err, fs.ErrNotExist) // to make room
		if best.data == nil {
			err = errors.Join(err, p.store.Discard(best.Entry))
		}
		if !gone {
			p.config.Log.Warn("a checkpoint cannot be used, and is made again", zap.Uint64("step", uint64(best.Step)), zap.Error(err))
		}
	}
}

// latest returns one with no data if it is the store's, and with no step if there is none.
func (p *Player) latest(early func(checkpoints.Entry) bool) (best remembered) {
	all := slices.Clone(p.remembered)
	if p.store != nil {
		for _, e := range p.store.Entries() {
			all = append(all, remembered{Entry: e})
		}
	}
	for _, r := range all {
		if early(r.Entry) && r.Step > best.Step {
			best = r
		}
	}
	return best
}

func (p *Player) restore(from remembered) (err error) {
	if from.data == nil {
		from.data, err = p.store.Read(from.Entry)
		if err != nil {
			return err
		}
	}
	c, err := snapshot.Restore[Checkpoint](from.data, p.library.Library)
	if err != nil {
		return err
	}
	p.Resume(c.Replay)
	p.Account = c.Account
	p.Checker.Attach(p.Sim())
	return nil
}
