// Package host runs the actors live on protoactor-go, each with its own
// mailbox, and is the one entrance through which the outside world reaches them.
package host

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/asynkron/protoactor-go/actor"
	"go.uber.org/zap"
	"go.uber.org/zap/exp/zapslog"
	"go.uber.org/zap/zapcore"

	"acdream/actors/runtime/kernel"
)

// ErrStopped is the answer to an input that comes after Stop.
var ErrStopped = errors.New("the actors have shut down")

// ErrPanicked begins the error of a run whose recorder, watcher or edge panicked.
var ErrPanicked = errors.New("there was a panic while passing on the messages of")

// Config describes a run.
type Config struct {
	Vocabulary kernel.Vocabulary
	Roles      []kernel.Role
	Seed       uint64

	// The rest is optional.

	Log *zap.Logger
	// Exit takes each message that is sent to an edge. It runs on the sender's
	// goroutine, so it must not block. Without it, a fatal kernel.Crashed fails the run.
	Exit     func(kernel.Envelope)
	Recorder kernel.Recorder
	// Watch sees each delivery as a Recorder does, and must not block.
	Watch func(kernel.Envelope)
	// Inject is asked before each delivery what should go wrong in it.
	Inject func(kernel.Envelope) kernel.Fault
	// Latency is told how long messages took from being sent to having been
	// handled. Of several that one handler sent to one actor, it hears of the last.
	Latency func(last kernel.Envelope, took time.Duration)
	// Failed is told why the run cannot go on: a HungError, say, or ErrPanicked for a panic in a function above.
	Failed func(error)
}

// Host is a running actor system.
type Host struct {
	config    Config
	timer     kernel.Timer // the Recorder, if it is one
	began     time.Time
	system    *actor.ActorSystem
	processes []*process // by address
	edgeSeq   [kernel.FirstActor]atomic.Uint64

	inFlight atomic.Int64 // batches that are not yet handled, and inputs on their way in
	stopping atomic.Bool
	drained  chan struct{} // signalled when inFlight reaches zero while stopping
	running  sync.WaitGroup
	stop     sync.Once
	watchdog watchdog
	failure  atomic.Pointer[error]
}

// Start spawns the actors.
func Start(config Config) (*Host, error) {
	if err := kernel.CheckRoles(config.Roles); err != nil {
		return nil, err
	}
	config.Log = cmp.Or(config.Log, zap.NewNop())
	h := &Host{config: config, drained: make(chan struct{}, 1), watchdog: watchdog{stop: make(chan struct{}), hung: make(chan struct{})}}
	h.timer, _ = config.Recorder.(kernel.Timer)
	h.began = time.Now()
	h.system = actor.NewActorSystem(actor.WithLoggerFactory(func(*actor.ActorSystem) *slog.Logger {
		quiet := config.Log
		if quiet.Core().Enabled(zapcore.InfoLevel) {
			quiet = quiet.WithOptions(zap.IncreaseLevel(zapcore.WarnLevel))
		}
		return slog.New(zapslog.NewHandler(quiet.Core(), zapslog.WithName("protoactor")))
	}))
	spawners := map[kernel.Address]actor.SpawnerContext{}
	for _, role := range config.Roles {
		var spawner actor.SpawnerContext = h.system.Root
		if role.Child {
			spawner = spawners[role.Overseer]
		}
		p := &process{host: h, role: role, cell: kernel.NewCell(config.Vocabulary, role, config.Seed, config.Log)}
		// The lock-free mailbox lets the render goroutine acknowledge without waiting.
		props := actor.PropsFromProducer(func() actor.Actor { return p },
			actor.WithMailbox(actor.UnboundedLockfree()),
			actor.WithDispatcher(dispatcher{}),
			actor.WithOnInit(func(ctx actor.Context) { spawners[role.Address] = ctx }))
		pid, err := spawner.SpawnNamed(props, h.name(role.Address))
		if err != nil {
			return nil, errors.Join(fmt.Errorf("starting the %s actor: %w", h.name(role.Address), err), h.Stop())
		}
		h.running.Add(1)
		p.pid = pid
		for len(h.processes) <= int(role.Address) {
			h.processes = append(h.processes, nil)
		}
		h.processes[role.Address] = p
	}
	h.watchdog.running.Go(h.watch)
	return h, nil
}

// Input sends a message from an edge to an actor. It never blocks, and any
// goroutine may call it.
func (h *Host) Input(from, to kernel.Address, m kernel.Message) error {
	if !from.IsEdge() || h.process(to) == nil {
		return fmt.Errorf("the input %s cannot go from %s to %s: it must go from an edge to an actor", kernel.Name(m), h.name(from), h.name(to))
	}
	// Counting first means that Stop either sees this input or refuses it.
	h.inFlight.Add(1)
	defer h.finishOne()
	if h.stopping.Load() {
		return ErrStopped
	}
	h.post([]kernel.Envelope{{From: from, To: to, Seq: h.edgeSeq[from].Add(1), Message: m}})
	return nil
}

// Stop refuses further inputs, waits until every message has been handled, and
// stops the actors. If one has hung, it leaves them as they are. It returns Err,
// and is safe to call twice.
func (h *Host) Stop() error {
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
		for _, p := range h.processes {
			if p != nil && !p.role.Child {
				h.system.Root.Stop(p.pid)
			}
		}
		h.running.Wait()
		h.system.Shutdown()
	})
	return h.Err()
}

func (h *Host) name(a kernel.Address) string { return h.config.Vocabulary.NameOf(a) }

func (h *Host) process(a kernel.Address) *process {
	if int(a) >= len(h.processes) {
		return nil
	}
	return h.processes[a]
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

func (h *Host) postTo(to kernel.Address, run []kernel.Envelope) {
	switch p := h.process(to); {
	case to.IsEdge():
		for _, e := range run {
			h.record(e)
			h.exit(e)
		}
	case p == nil:
		h.config.Log.Error("no such actor", zap.String("from", h.name(run[0].From)), zap.String("to", h.name(to)),
			zap.String("message", kernel.Name(run[0].Message)))
	default:
		b := &batch{messages: slices.Clone(run)}
		if h.config.Latency != nil {
			b.sent = time.Now()
		}
		h.inFlight.Add(1)
		p.posted.Add(int64(len(run)))
		h.system.Root.Send(p.pid, b)
	}
}

func (h *Host) exit(e kernel.Envelope) {
	if h.config.Exit != nil {
		h.config.Exit(e)
	} else if crash, ok := e.Message.(kernel.Crashed); ok && crash.Fatal {
		h.fail(fmt.Errorf("the %s actor crashed on %s: %s", h.name(crash.Who), kernel.Name(crash.Lost), crash.Reason))
	}
}

// fail keeps the first reason why the run cannot go on.
func (h *Host) fail(err error) {
	first := h.failure.CompareAndSwap(nil, &err)
	if first && h.config.Failed != nil {
		h.config.Failed(err)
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

// finishOne counts off one of inFlight.
func (h *Host) finishOne() {
	left := h.inFlight.Add(-1)
	if left == 0 && h.stopping.Load() {
		select {
		case h.drained <- struct{}{}:
		default:
		}
	}
}
