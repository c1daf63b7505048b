// Package scenarios is what "acdream explore" plays. The real actors run against the practice
// server, or after a journal. The runtime's explore package schedules them and shrinks a
// failure, and package invariants says what must hold.
package scenarios

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"

	"acdream/actors/msg"
	"acdream/actors/practice"
	"acdream/actors/readcache"
	"acdream/actors/recording"
	"acdream/actors/recording/checkpoints"
	"acdream/actors/recording/playback"
	"acdream/actors/roles"
	"acdream/actors/runtime/explore"
	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/replay"
	"acdream/actors/runtime/snapshot"
	"acdream/content/worldgen"
	"acdream/net/message"
	"acdream/net/server"
)

const (
	// scenarioWorkers is how many Dat and Pak each have: the fewest that can overtake each other.
	scenarioWorkers = 2
	movesPerInput   = 400
)

// Config describes what to explore.
type Config struct {
	Content *roles.Content
	// Named is what the header of a failing journal says of Content.
	Named recording.Content
	// Alter, if set, may change each role before it is used.
	Alter func(*kernel.Role)

	// From, if set, is followed and explored in place of the built-in scenarios.
	From *recording.Journal
	// Faithful is the seed of the schedule that follows From as far as the code allows.
	Faithful uint64
	// Start, unless it is zero, is the step up to which every schedule follows From.
	Start kernel.Step
	// Store, if set, has checkpoints of From.
	Store *checkpoints.Store
}

// Explorer runs schedules, and keeps what they have read. Run may be called
// again and again, by one goroutine at a time.
type Explorer struct {
	config  Config
	configs []explore.Config // one for each core

	recorded *recorded
	start    []byte // a playback.Checkpoint at Config.Start, if the run can have one
	// Limit is the last step of Config.From that is followed, and Parted why it is not the last of all, if a handler is to blame.
	Limit  kernel.Step
	Parted *replay.Difference
}

// New returns an Explorer that uses every core.
func New(ctx context.Context, config Config) (*Explorer, error) {
	e := &Explorer{config: config}
	reads, restoredReads := readcache.New(), readcache.New()
	for range runtime.GOMAXPROCS(0) {
		one, err := e.newSource(reads, restoredReads)
		if err != nil {
			return nil, err
		}
		e.configs = append(e.configs, one)
	}
	if config.From == nil {
		return e, nil
	}
	var err error
	e.recorded, err = readRecorded(config.From)
	if err != nil {
		return nil, err
	}
	return e, e.findLimit(ctx)
}

// findLimit replays the journal once, as far as the schedules will follow it.
func (e *Explorer) findLimit(ctx context.Context) (err error) {
	c, all := e.config, e.configs[0].Roles
	if c.Start == 0 {
		e.Limit, e.Parted, err = explore.Follow{Journal: c.From.Journal, MayDiffer: mayDiffer}.Limit(all, ctx.Done())
		return err
	}
	config := playback.Config{Journal: c.From, Roles: all, Stop: ctx.Done(), Store: c.Store}
	if c.From.Header.Build != journal.ThisBuild() {
		config.MayDiffer = mayDiffer
	}
	player := playback.New(config)
	err = player.Seek(c.Start)
	if err == nil {
		err = player.Check()
	}
	if broken := player.Broken(); err == nil && broken != nil {
		err = broken
	}
	if err != nil {
		return fmt.Errorf("it cannot start as late as step %d, because %w", c.Start, err)
	}
	e.Limit = c.Start
	if !e.recorded.scripted {
		e.start, err = player.Save()
	}
	return err
}

// source gives one goroutine its scenarios.
type source struct {
	*Explorer
	setting
	library checkpoints.Library
}

func (e *Explorer) newSource(reads, restoredReads *readcache.Cache) (explore.Config, error) {
	dats := e.config.Content.DATs
	land, err := server.ConfigFor(dats, nil)
	if err != nil {
		return explore.Config{}, err
	}
	newcomer, err := newcomerOf(dats, land.Tables)
	if err != nil {
		return explore.Config{}, err
	}
	serverRole, err := practice.Role(dats)
	all := append(e.roles(reads), serverRole)
	s := source{e, setting{land.Land, message.VersionsOf(dats), worldgen.NewAtlas(0).Looks, newcomer}, checkpoints.NewLibrary(all)}
	return explore.Config{
		Vocabulary: msg.Vocabulary, Roles: all, Scenario: s.scenario, Faults: faultKinds, MovesPerInput: movesPerInput, Header: e.header,
		Checkpoints: &explore.Checkpoints{
			Without: []kernel.Address{msg.Server}, Saving: s.library.Library, Restoring: checkpoints.NewLibrary(e.roles(restoredReads)).Library,
		},
	}, err
}

func (e *Explorer) workers() int {
	if from := e.config.From; from != nil {
		return from.Header.Workers
	}
	return scenarioWorkers
}

func (e *Explorer) roles(reads *readcache.Cache) []kernel.Role {
	all := roles.All(e.config.Content, e.workers())
	if e.config.From == nil || e.config.From.Header.Guests.Kind == practice.GuestKind {
		all = append(all, practice.PartnerRoles(e.config.Content)...)
	}
	for i := range all {
		reads.Serve(&all[i])
		if e.config.Alter != nil {
			e.config.Alter(&all[i])
		}
	}
	return all
}

func (e *Explorer) header(h journal.Header) journal.ProgramHeader {
	header := recording.Header{Header: h, Content: e.config.Named, Workers: e.workers()}
	if e.recorded == nil || e.recorded.scripted {
		header.Guests.Kind = practice.GuestKind
	}
	return header
}

func (s source) scenario(seed uint64) (scenario explore.Scenario) {
	var p *plan
	if s.recorded == nil {
		p = s.builtinPlan(seed)
	} else {
		random := rand.New(rand.NewPCG(seed, 0))
		scenario.Follow = explore.Follow{Journal: s.config.From.Journal, Until: s.Limit, MayDiffer: mayDiffer}
		if seed != s.config.Faithful && s.config.Start == 0 {
			scenario.Follow.Until = branch(random, s.Limit)
		}
		p = s.recorded.after(scenario.Follow.Until, random.IntN(2) == 0)
	}
	scenario.Name = p.name
	for _, in := range p.inputs {
		scenario.Inputs = append(scenario.Inputs, in.Input)
	}
	scenario.Start = func(run *explore.Run) explore.Hooks { return s.hooks(newOutside(run, p)) }
	return scenario
}

func (s source) hooks(o *outside) explore.Hooks {
	hooks := o.hooks()
	hooks.Delivered = func(e kernel.Envelope) {
		s.library.Watch(e)
		o.delivered(e)
	}
	hooks.Resume = func() (replay.State, bool) {
		if s.start == nil {
			return replay.State{}, false
		}
		at, err := snapshot.Restore[playback.Checkpoint](s.start, s.library.Library)
		o.run.Abort(err)
		if err == nil {
			o.checker = at.Checker
			o.checker.Attach(o.run)
		}
		return at.Replay, err == nil
	}
	return hooks
}

// Run tries some seeds with a new Explorer.
func Run(ctx context.Context, config Config, first uint64, count int, progress func(done int)) (explore.Result, error) {
	e, err := New(ctx, config)
	if err != nil {
		return explore.Result{}, err
	}
	return e.Run(ctx, first, count, progress)
}

// Run tries count seeds from first on, as explore.Search does. progress may be nil.
func (e *Explorer) Run(ctx context.Context, first uint64, count int, progress func(done int)) (explore.Result, error) {
	configs := slices.Clone(e.configs)
	for i := range configs {
		configs[i].Progress = progress
	}
	return explore.Search(ctx, first, count, configs...)
}
