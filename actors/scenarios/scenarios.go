// Package scenarios is what "acdream explore" plays, and the invariants that it
// holds the game to. The real actors run against the built-in server or the inputs
// of a journal. The runtime's explore package schedules them, and shrinks a failure.
package scenarios

import (
	"context"
	"runtime"
	"slices"

	"acdream/actors/msg"
	"acdream/actors/readcache"
	"acdream/actors/recording"
	"acdream/actors/roles"
	"acdream/actors/runtime/explore"
	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
	"acdream/net/message"
	"acdream/net/server"
)

const (
	// workers is how many Dat and Pak each have: the fewest that can overtake each other.
	workers       = 2
	movesPerInput = 400
)

// Config describes what to explore.
type Config struct {
	Content *roles.Content
	// Named is what the header of a failing journal says of Content.
	Named recording.Content
	// From, if set, gives the inputs in place of the built-in scenarios.
	From *recording.Journal
	// Alter, if set, may change each role before it is used.
	Alter func(*kernel.Role)
}

// Explorer runs schedules, and keeps what they have read. Run may be called
// again and again, by one goroutine at a time.
type Explorer struct {
	configs []explore.Config // one for each core
}

// source gives one goroutine its scenarios.
type source struct {
	server   server.Config
	dats     []message.DatVersion
	recorded *plan // with Config.From
}

// New returns an Explorer that uses every core.
func New(config Config) (*Explorer, error) {
	s := source{dats: message.VersionsOf(config.Content.DATs)}
	var err error
	if config.From != nil {
		s.recorded, err = recordedPlan(config.From)
		if err != nil {
			return nil, err
		}
	}
	e, reads := &Explorer{}, readcache.New()
	for range runtime.GOMAXPROCS(0) {
		s.server, err = server.ConfigFor(config.Content.DATs, nil)
		if err != nil {
			return nil, err
		}
		e.configs = append(e.configs, explore.Config{
			Vocabulary: msg.Vocabulary, Roles: config.roles(reads), Scenario: s.scenario,
			Faults: faultKinds, MovesPerInput: movesPerInput, Header: config.header,
		})
	}
	return e, nil
}

func (c Config) roles(reads *readcache.Cache) []kernel.Role {
	all := roles.All(c.Content, workers)
	for i := range all {
		reads.Serve(&all[i])
		if c.Alter != nil {
			c.Alter(&all[i])
		}
	}
	return all
}

func (c Config) header(h journal.Header) journal.ProgramHeader {
	return recording.Header{Header: h, Content: c.Named, Workers: workers}
}

func (s source) scenario(seed uint64) explore.Scenario {
	p := s.recorded
	if p == nil {
		p = s.builtinPlan(seed)
	}
	inputs := make([]explore.Input, len(p.inputs))
	for i, in := range p.inputs {
		inputs[i] = in.Input
	}
	return explore.Scenario{Name: p.name, Inputs: inputs, Start: func(run *explore.Run) explore.Hooks {
		return start(run, p, s.server, seed)
	}}
}

// Run tries some seeds with a new Explorer.
func Run(ctx context.Context, config Config, first uint64, count int, progress func(done int)) (explore.Result, error) {
	e, err := New(config)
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
