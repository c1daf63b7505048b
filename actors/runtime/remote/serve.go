package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/asynkron/protoactor-go/actor"
	"go.uber.org/zap"
)

// maxLeases is how many coordinators may have a share running or waiting at one machine.
const maxLeases = 8

var errAbandoned = errors.New("its coordinator has gone")

// server is a machine that takes on shares.
type server struct {
	Machine
	identity identity
	ctx      context.Context
	jobs     []Job
	turn     chan struct{} // held by the share that runs

	mu      sync.Mutex
	leases  map[leaseKey]*lease
	running sync.WaitGroup
}

type leaseKey struct {
	coordinator string
	share       uint64
}

// lease is a share in hand. It lasts while its coordinator pings.
type lease struct {
	expiry *time.Timer
	cancel context.CancelCauseFunc
}

// Serve takes on shares until ctx ends. ready is told the address once it listens.
func (m Machine) Serve(ctx context.Context, at Address, ready func(address string) error, jobs ...Job) error {
	m.Log = cmp.Or(m.Log, zap.NewNop())
	ctx, cancel := context.WithCancel(ctx)
	s := &server{Machine: m, identity: thisIdentity(), ctx: ctx, jobs: jobs, turn: make(chan struct{}, 1), leases: map[leaseKey]*lease{}}
	n, err := m.start(serverName, at, s)
	if err == nil {
		err = ready(n.self.Address)
		if err == nil {
			<-ctx.Done()
		}
		n.stop()
	}
	s.mu.Lock()
	cancel() // under the lock, so that no share begins after the wait has
	s.mu.Unlock()
	s.running.Wait()
	return err
}

func (s *server) heard(n *node, from *actor.PID, m note) {
	s.mu.Lock()
	defer s.mu.Unlock()
	key := leaseKey{from.Address, m.ID}
	switch held := s.leases[key]; {
	case held != nil:
		held.expiry.Reset(silence)
		n.send(from, note{ID: m.ID})
	case m.Offer == nil, s.ctx.Err() != nil:
	default:
		job, err := s.admit(m.Offer)
		if err != nil {
			s.Log.Warn("refused a share", zap.String("coordinator", from.Address), zap.Error(err))
			n.send(from, note{ID: m.ID, End: &end{Refusal: err.Error()}})
			return
		}
		ctx, cancel := context.WithCancelCause(s.ctx)
		l := &lease{time.AfterFunc(silence, func() { cancel(errAbandoned) }), cancel}
		s.leases[key] = l
		s.running.Go(func() {
			if done := s.run(ctx, job, m.Offer); done != nil {
				n.send(from, note{ID: m.ID, End: done})
			}
			s.mu.Lock()
			defer s.mu.Unlock()
			l.expiry.Stop()
			cancel(nil)
			delete(s.leases, key)
		})
	}
}

func (s *server) admit(o *offer) (Job, error) {
	if err := s.identity.check(o.Identity); err != nil {
		return Job{}, err
	}
	switch i := slices.IndexFunc(s.jobs, func(j Job) bool { return j.kind == o.Kind }); {
	case i < 0:
		return Job{}, fmt.Errorf("it does no %.40q", o.Kind)
	case o.Seeds.Count < 1 || o.Seeds.Count > MaxShare:
		return Job{}, fmt.Errorf("a share has from 1 to %d seeds, not %d", MaxShare, o.Seeds.Count)
	case len(s.leases) >= maxLeases:
		return Job{}, fmt.Errorf("it has %d shares in hand already", maxLeases)
	default:
		return s.jobs[i], nil
	}
}

// run returns nil for a share that was stopped: half a result must not pass for a whole one.
func (s *server) run(ctx context.Context, job Job, o *offer) *end {
	log := s.Log.With(zap.String("kind", o.Kind), zap.Uint64("seed", o.Seeds.First), zap.Int("count", o.Seeds.Count))
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return nil
	}
	log.Info("took a share")
	result, err := job.run(ctx, o.Settings, o.Seeds)
	switch {
	case ctx.Err() != nil:
		log.Info("dropped a share", zap.NamedError("why", context.Cause(ctx)))
		return nil
	case err != nil:
		log.Warn("a share failed", zap.Error(err))
		return &end{Refusal: err.Error()}
	}
	return &end{Result: result}
}

func (s *server) lost(address string) {
	// Remote may say this from within a send, while the lock is held.
	go func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		for key, l := range s.leases {
			if key.coordinator == address {
				l.cancel(errAbandoned)
			}
		}
	}()
}
