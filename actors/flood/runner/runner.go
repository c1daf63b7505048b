// Package runner runs a flood: it starts the clients and, over the wire, a server;
// feeds the flood actors; sends the observer round; injects faults; and at the end
// audits the world. It is for the flood command, and may change: other programs use package flood.
package runner

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"go.uber.org/zap"
	"golang.org/x/sync/errgroup"

	"acdream/actors/client"
	"acdream/actors/flood/internal/flooders"
	"acdream/actors/msg"
	"acdream/actors/recording"
	"acdream/content/text"
)

// Defaults of a flood, and limits on its Options.
const (
	DefaultSpawns    = 100_000
	DefaultActors    = 1000
	DefaultTeleports = 8
	DefaultPattern   = flooders.Spread
	PatternNames     = flooders.PatternNames

	MaxClients   = 1000
	MaxTeleports = 100_000
	MaxFaults    = 1_000_000
)

// Options describes a flood.
type Options struct {
	Plan flooders.Plan // its Homes is set by Run
	// Custom makes the actors of a flooders.Custom plan.
	Custom func(n int) flooders.Behaviour
	// Client gives each client its Content, Workers, Log, View and Watch, and the first its Render.
	Client client.Options
	// Started, if set, is handed the first client before anything is asked of it.
	Started func(*client.Client)

	// Teleports is how many the observer makes while the flood runs. The flood
	// waits for the observer if it gets more than one of them ahead.
	Teleports int
	// Duration, unless zero, spreads the spawns evenly over that long.
	Duration time.Duration
	// Clients, unless zero, sends the flood through a server to that many clients.
	Clients int
	// Loss is the share of datagrams that are lost, doubled and reordered.
	Loss   float64
	Faults int

	Record   *Record               // nil for no journal
	Progress func(done, total int) // optional; called from one goroutine
}

// Record says where journals go. Each client after the first adds its number to a Path.
type Record struct {
	Content recording.Content
	Path    string // empty for the state folder
}

// Check returns an error unless Run can follow the options.
func (o Options) Check() error {
	switch {
	case o.Clients < 0 || o.Clients > MaxClients:
		return fmt.Errorf("clients must be from 1 to %d, not %d", MaxClients, o.Clients)
	case o.Teleports < 0 || o.Teleports > MaxTeleports:
		return fmt.Errorf("teleports must be from 0 to %d, not %d", MaxTeleports, o.Teleports)
	case o.Faults < 0 || o.Faults > MaxFaults:
		return fmt.Errorf("faults must be from 0 to %d, not %d", MaxFaults, o.Faults)
	case o.Duration < 0:
		return fmt.Errorf("the duration cannot be %v", o.Duration)
	case !(o.Loss >= 0 && o.Loss < 1):
		return fmt.Errorf("loss is a share from 0 to below 1, such as 0.1, not %v", o.Loss)
	case o.Plan.Pattern == flooders.Custom && o.Custom == nil:
		return fmt.Errorf("%q is no pattern: try %s", o.Plan.Pattern, PatternNames)
	case o.Loss > 0 && o.Clients == 0:
		return errors.New("only a flood over the wire has datagrams to lose")
	}
	return o.Plan.Check()
}

// route is the way by which a flood reaches the clients.
type route interface {
	// start starts the clients, through run.join.
	start(ctx context.Context) error
	// feed lets the flood actors go on towards the flood's first spawns, and reports
	// whether it is worth calling again at once.
	feed(spawns int) (more bool, err error)
	// travel teleports a client's observer on its nth leg, and waits until it has arrived.
	travel(ctx context.Context, m *floodClient, leg int) error
	// audit checks the ledgers once all are at rest, and names the client at fault.
	audit(ctx context.Context) (flooders.Tally, *floodClient, error)
	// stop ends what start began, once run has closed the clients.
	stop() error
}

// run is a flood in progress.
type run struct {
	Options
	group   *flooders.Group
	route   route
	clients []*floodClient
	faults  injector
	meter   meter

	allowed   atomic.Int64 // spawns that the observer has let through
	applied   atomic.Int64
	teleports atomic.Int64
}

// Run floods, and returns what it found. The error is nil only if the world
// matches the ledgers; with any other there may still be a Summary.
func Run(ctx context.Context, options Options) (*Summary, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	r := &run{Options: options}
	if r.Client.Log == nil {
		r.Client.Log = zap.NewNop()
	}
	r.Plan.Homes = min(r.Clients, flooders.Stops)
	var err error
	if r.group, err = flooders.New(r.Plan, r.Client.Content.DATs, r.Custom); err != nil {
		return nil, err
	}
	r.faults.init(r.Plan.Seed, r.Faults)
	r.meter.init()
	r.route = &direct{run: r}
	if r.Clients > 0 {
		r.route = &wire{run: r}
	}
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	summary, atFault, err := r.flood(ctx, abort)
	if atFault == nil {
		atFault = r.firstFailed()
	}
	// All close at once, or each would wait for a processor that the others keep busy.
	var closing errgroup.Group
	for _, m := range r.clients {
		closing.Go(m.close)
	}
	err = errors.Join(err, closing.Wait(), r.route.stop())
	if atFault != nil && atFault.recorder != nil {
		if summary != nil {
			summary.Journal = atFault.recorder.Path()
		}
		if err != nil && !errors.Is(err, context.Canceled) {
			err = fmt.Errorf("%w\nTo see it happen again: acdream replay %s", err, text.Word(atFault.recorder.Path()))
		}
	}
	return summary, err
}

// firstFailed returns the first client that has failed, or else the first of all, if any.
func (r *run) firstFailed() *floodClient {
	for _, m := range r.clients {
		if m.Err() != nil {
			return m
		}
	}
	if len(r.clients) > 0 {
		return r.clients[0]
	}
	return nil
}

func (r *run) flood(ctx context.Context, abort context.CancelCauseFunc) (*Summary, *floodClient, error) {
	if err := r.route.start(ctx); err != nil {
		return nil, nil, err
	}
	for _, m := range r.clients {
		defer m.guard(ctx, abort)()
	}
	var took time.Duration
	group, during := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		took, err = r.feedAll(during)
		return err
	})
	for _, m := range r.clients {
		group.Go(func() error { return r.observe(during, m) })
	}
	if err := group.Wait(); err != nil {
		return nil, nil, err
	}
	tally, atFault, err := r.route.audit(ctx)
	if err != nil {
		return nil, nil, err
	}
	return r.summarise(tally, took), atFault, tally.Err()
}

// feedAll feeds the flood actors as far as the observer and the duration allow, and
// returns how long it took for every spawn to be applied.
func (r *run) feedAll(ctx context.Context) (time.Duration, error) {
	const slice = 50 * time.Millisecond
	began, total := time.Now(), r.Plan.Spawns
	var failure error
	err := until(ctx, time.Millisecond, func() bool {
		for more := true; more && failure == nil && ctx.Err() == nil; {
			spawns := int(r.allowed.Load())
			if passed := time.Since(began).Truncate(slice); passed < r.Duration {
				spawns = min(spawns, int(float64(total)*passed.Seconds()/r.Duration.Seconds()))
			}
			more, failure = r.route.feed(spawns)
			r.meter.sampleMemory()
			if r.Progress != nil {
				r.Progress(int(r.applied.Load()), total)
			}
		}
		return failure != nil || int(r.applied.Load()) >= total
	})
	if err != nil {
		_, failure = r.route.feed(0)
	}
	return time.Since(began), errors.Join(err, failure)
}

// observe sends a client's player round, running in small circles between teleports.
func (r *run) observe(ctx context.Context, m *floodClient) error {
	const poll = 2 * time.Millisecond
	total, legs := int64(r.Plan.Spawns), int64(r.Teleports)
	allow := func(part int64) {
		if m.n == 0 {
			r.allowed.Store(min(total, total*part/max(legs, 1)))
		}
	}
	reach := func(spawns int64) error {
		return until(ctx, poll*time.Duration(len(r.clients)), func() bool { return r.applied.Load() >= spawns })
	}
	if err := m.Send(msg.Steer{Forward: 1, Turn: 1}); err != nil {
		return err
	}
	allow(1)
	leg := int64(0)
	// Faults are injected only while content is on its way, so the observer goes on until all are.
	for ; leg < legs || r.faults.left() > 0; leg++ {
		if leg < legs {
			// The clients take turns, so that each sees the others come and go.
			clients := int64(len(r.clients))
			if err := reach(total * (leg*clients + int64(m.n)) / (legs * clients)); err != nil {
				return err
			}
		}
		if err := r.route.travel(ctx, m, int(leg)); err != nil {
			return err
		}
		allow(leg + 2)
		if err := m.Do(ctx, stride); err != nil {
			return err
		}
	}
	if err := reach(total); err != nil {
		return err
	}
	// With the faults over, one more round trip must leave nothing missing.
	if err := m.Send(msg.Steer{}); err != nil {
		return err
	}
	return errors.Join(m.Do(ctx, stride), r.comeHome(ctx, m))
}

func (r *run) comeHome(ctx context.Context, m *floodClient) error {
	if r.Clients == 0 && r.Faults > 0 {
		if err := r.route.travel(ctx, m, 1); err != nil {
			return err
		}
		if err := m.Do(ctx, settle); err != nil {
			return err
		}
	}
	if err := r.route.travel(ctx, m, 0); err != nil {
		return err
	}
	return m.Do(ctx, settle)
}

// until polls until done reports true, or ctx ends.
func until(ctx context.Context, every time.Duration, done func() bool) error {
	ticker := time.NewTicker(every)
	defer ticker.Stop()
	for !done() {
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return nil
}
