// Package host runs the actors live on protoactor-go, each with its own
// mailbox, and is the one entrance through which the outside world reaches them.
package host

import (
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/asynkron/protoactor-go/actor"
	"go.uber.org/zap"
	"go.uber.org/zap/exp/zapslog"
	"go.uber.org/zap/zapcore"

	"acdream/actors/kernel"
	"acdream/actors/msg"
)

// ErrStopped is the answer to an input that comes after Stop.
var ErrStopped = errors.New("the client has shut down")

// ErrPanicked begins the error of a run whose recorder, watcher or edge panicked.
var ErrPanicked = errors.New("there was a panic while passing on the messages of")

// Recorder is told of every delivery, from many goroutines.
type Recorder interface {
	// Delivered is called as a handler starts, or as a message leaves by an
	// edge, and numbers that step.
	Delivered(in kernel.Envelope) kernel.Step
	// Faulted is called before anything that the step sent is delivered.
	Faulted(step kernel.Step, fault kernel.Fault)
}

// Config describes a run.
type Config struct {
	Roles []kernel.Role
	Seed  uint64
	Log   *zap.Logger
	// Exit takes each message that is sent to an edge. It runs on the sender's
	// goroutine, so it must not block.
	Exit     func(kernel.Envelope)
	Recorder Recorder // optional
	// Watch, if set, sees each delivery as a Recorder does, and must not block.
	Watch func(kernel.Envelope)
	// Inject, if set, is asked before each delivery what should go wrong in it.
	Inject func(kernel.Envelope) kernel.Fault
	// Latency, if set, is told how long messages took from being sent to having been
	// handled. Of several that one handler sent to one actor, it hears of the last.
	Latency func(last kernel.Envelope, took time.Duration)
	// Hung, if set, is told when the watchdog gives up on an actor.
	Hung func(HungError)
	// Panicked, if set, is told of the first panic in any function above. The run cannot go on.
	Panicked func(error)
}

// Host is a running actor system.
type Host struct {
	config  Config
	system  *actor.ActorSystem
	seats   []*seat // by address
	edgeSeq [msg.World]atomic.Uint64

	inFlight atomic.Int64
	stopping atomic.Bool
	drained  chan struct{} // signalled when inFlight reaches zero while stopping
	running  sync.WaitGroup
	stop     sync.Once
	watchdog watchdog
	panicked atomic.Pointer[error]
}

// Start spawns the actors.
func Start(config Config) (*Host, error) {
	h := &Host{config: config, drained: make(chan struct{}, 1), watchdog: watchdog{stop: make(chan struct{}), hung: make(chan struct{})}}
	h.system = actor.NewActorSystem(actor.WithLoggerFactory(func(*actor.ActorSystem) *slog.Logger {
		quiet := config.Log
		if quiet.Core().Enabled(zapcore.InfoLevel) {
			quiet = quiet.WithOptions(zap.IncreaseLevel(zapcore.WarnLevel))
		}
		return slog.New(zapslog.NewHandler(quiet.Core(), zapslog.WithName("protoactor")))
	}))
	spawners := map[msg.Address]actor.SpawnerContext{}
	for _, role := range config.Roles {
		var spawner actor.SpawnerContext = h.system.Root
		if role.Child {
			spawner = spawners[role.Overseer]
		}
		s := &seat{host: h, role: role, cell: kernel.NewCell(role, config.Seed, config.Log)}
		// The lock-free mailbox lets the render goroutine acknowledge without waiting.
		props := actor.PropsFromProducer(func() actor.Actor { return s },
			actor.WithMailbox(actor.UnboundedLockfree()),
			actor.WithDispatcher(dispatcher{}),
			actor.WithOnInit(func(ctx actor.Context) { spawners[role.Address] = ctx }))
		pid, err := spawner.SpawnNamed(props, role.Address.String())
		if err != nil {
			h.Stop()
			return nil, fmt.Errorf("starting the %v actor: %w", role.Address, err)
		}
		h.running.Add(1)
		s.pid = pid
		for len(h.seats) <= int(role.Address) {
			h.seats = append(h.seats, nil)
		}
		h.seats[role.Address] = s
	}
	h.watchdog.running.Go(h.watch)
	return h, nil
}

// Input sends a message from an edge to an actor. It never blocks, and any
// goroutine may call it.
func (h *Host) Input(from, to msg.Address, m msg.Message) error {
	if !from.IsEdge() || h.seat(to) == nil {
		return fmt.Errorf("%s cannot go from %v to %v", msg.Name(m), from, to)
	}
	// Counting first means that Stop either sees this input or refuses it.
	h.inFlight.Add(1)
	defer h.landed()
	if h.stopping.Load() {
		return ErrStopped
	}
	h.post([]kernel.Envelope{{From: from, To: to, Seq: h.edgeSeq[from].Add(1), Message: m}})
	return nil
}

// Stop refuses further inputs, waits until every message has been handled, and
// stops the actors. If one has hung, it leaves them as they are, and Err says so.
// It is safe to call twice.
func (h *Host) Stop() {
	h.stop.Do(func() {
		h.stopping.Store(true)
		defer h.watchdog.running.Wait()
		defer close(h.watchdog.stop)
		for h.inFlight.Load() > 0 {
			select {
			case <-h.drained:
			case <-h.watchdog.hung:
				return
			}
		}
		for _, s := range h.seats {
			if s != nil && !s.role.Child {
				h.system.Root.Stop(s.pid)
			}
		}
		h.running.Wait()
		h.system.Shutdown()
	})
}

func (h *Host) seat(a msg.Address) *seat {
	if int(a) >= len(h.seats) {
		return nil
	}
	return h.seats[a]
}

// post sends on what one handler sent, in order.
func (h *Host) post(sent []kernel.Envelope) {
	for len(sent) > 0 {
		n := 1
		for n < len(sent) && sent[n].To == sent[0].To {
			n++
		}
		h.postTo(sent[0].To, sent[:n])
		sent = sent[n:]
	}
}

func (h *Host) postTo(to msg.Address, run []kernel.Envelope) {
	switch s := h.seat(to); {
	case to.IsEdge():
		for _, e := range run {
			h.record(e)
			h.config.Exit(e)
		}
	case s == nil:
		h.config.Log.Error("no such actor", zap.Stringer("from", run[0].From), zap.Stringer("to", to),
			zap.String("message", msg.Name(run[0].Message)))
	default:
		p := pack(run)
		if h.config.Latency != nil {
			p.sent = time.Now()
		}
		h.inFlight.Add(1)
		s.posted.Add(int64(len(run)))
		h.system.Root.Send(s.pid, p)
	}
}

func (h *Host) record(e kernel.Envelope) kernel.Step {
	if h.config.Watch != nil {
		h.config.Watch(e)
	}
	if h.config.Recorder == nil {
		return 0
	}
	return h.config.Recorder.Delivered(e)
}

func (h *Host) landed() {
	if h.inFlight.Add(-1) == 0 && h.stopping.Load() {
		select {
		case h.drained <- struct{}{}:
		default:
		}
	}
}
