package runner

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	random "math/rand/v2"
	"slices"
	"sync"
	"time"

	"go.uber.org/zap"
	"golang.org/x/sync/errgroup"

	"acdream/actors/client"
	"acdream/actors/flood/internal/flooders"
	"acdream/actors/msg"
	"acdream/actors/readcache"
	"acdream/actors/recording"
	"acdream/actors/runtime/kernel"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/net/message"
	"acdream/net/server"
	"acdream/net/server/realm"
	"acdream/net/udp"
)

const (
	// wireCredit is how many bytes may wait for the slowest client before the flood pauses.
	wireCredit = 128 << 10
	// wireTurn is how many steps the flood actors take before the server has its turn.
	wireTurn = 256
	// serverPoll, for each client, spaces the questions to the server, each of which costs it a tick.
	serverPoll = 5 * time.Millisecond
	// maxSkipped leaves a client that no one watches three frames a second.
	maxSkipped = 9
	// quickTrips is how long the trips of a flood with no duration may last: enough to outlast the server's late creates.
	quickTrips = 2 * realm.CreateDelay
	// longestLingering is ample for a client to forget the last thing that left its view.
	longestLingering = 3 * realm.ForgetAfter
	// loginsAtOnce keeps a crowd of clients from starving each other's handshakes.
	loginsAtOnce = 8
)

// wire has the flood actors work on a built-in server, which tells its clients
// over UDP on loopback. The clients form parties, each with a stop for its home.
type wire struct {
	*run
	runner *server.Runner
	land   realm.Land // for the server's goroutine only

	// These belong to the server's goroutine.
	server  *server.Server
	next    int // whose turn it is
	done    int
	failure error

	mu      sync.Mutex
	created map[id.Object]time.Time // of objects that no client has yet
}

func (w *wire) start(ctx context.Context) error {
	log := w.Client.Log.Named("server")
	config, err := server.ConfigFor(w.Client.Content.DATs, func(line string) { log.Debug("event", zap.String("line", line)) })
	if err != nil {
		return err
	}
	w.land, w.created = config.Land, map[id.Object]time.Time{}
	config.Seed, config.Population.Start = w.Plan.Seed, w.land.Resolve(w.group.Area().Away(0))
	if w.runner, err = server.Start(ctx, config, udp.Address{}, udp.Lossy(w.Loss, w.Plan.Seed)); err != nil {
		return err
	}
	options := w.Client
	options.Latency = w.arrived
	if w.Clients > 1 {
		options.ReadCache = readcache.New()
	}
	for n := range w.Clients {
		options.SkipFrames = min(maxSkipped, w.Clients/10)
		if n == 0 && options.Render != nil {
			options.SkipFrames = 0
		}
		m, err := w.join(options, recording.Guests{})
		if err != nil {
			return err
		}
		m.account = fmt.Sprintf("client%d", n)
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(loginsAtOnce)
	for _, m := range w.clients {
		group.Go(func() error {
			if err := w.logIn(ctx, m); err != nil {
				return fmt.Errorf("logging %s in: %w", m.account, err)
			}
			return nil
		})
	}
	return group.Wait()
}

func (w *wire) logIn(ctx context.Context, m *floodClient) error {
	if err := m.Connect(ctx, client.Account{Server: w.runner.Address(), Name: m.account, Password: rand.Text(), Enter: true}); err != nil {
		return err
	}
	if _, err := m.AwaitSession(ctx, msg.InWorld); err != nil {
		return err
	}
	if err := w.awaitArrival(ctx, m); err != nil {
		return err
	}
	return w.send(ctx, m, w.group.Area().Stop(m.n))
}

// arrived measures the latency of a sample: the last create of each datagram.
func (w *wire) arrived(last kernel.Envelope, _ time.Duration) {
	from, _ := last.Message.(msg.FromServer)
	if create, ok := from.Message.(*message.CreateObject); ok {
		if at, ok := w.forget(create.Object); ok {
			w.meter.record(time.Since(at), 1)
		}
	}
}

func (w *wire) forget(guid id.Object) (created time.Time, known bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	created, known = w.created[guid]
	delete(w.created, guid)
	return created, known
}

func (w *wire) feed(spawns int) (more bool, err error) {
	if spawns <= int(w.applied.Load()) && spawns < w.Plan.Spawns {
		return false, nil
	}
	stopped := w.runner.Do(func(s *server.Server) {
		defer func() {
			if reason := recover(); reason != nil {
				err = fmt.Errorf("a flood actor crashed: %v", reason)
			}
		}()
		w.server = s
		for steps, idle := 0, 0; s.Backlog() < wireCredit && idle < w.Plan.Actors && !more; {
			f := w.group.Flooder(w.next)
			w.next = (w.next + 1) % w.Plan.Actors
			before := f.Done()
			idle++
			stepped := f.Step(spawns, w)
			if stepped {
				w.done, steps, idle = w.done+f.Done()-before, steps+1, 0
				more = steps == wireTurn
			}
		}
		// The flood has not ended until the clients have acknowledged all but a last few bytes.
		if w.done < w.Plan.Spawns || s.Backlog() == 0 {
			w.applied.Store(int64(w.done))
		}
		err = w.failure
	})
	return more, errors.Join(stopped, err)
}

func (w *wire) check(err error) {
	if w.failure == nil {
		w.failure = err
	}
}

// Create, Move and Delete implement flooders.Outlet. The server keeps its own sequences.
func (w *wire) Create(guid id.Object, _ message.Sequence, at place.Position) {
	const mostTimed = 1 << 20
	w.mu.Lock()
	if len(w.created) < mostTimed {
		w.created[guid] = time.Now()
	}
	w.mu.Unlock()
	_, err := w.server.Realm.Create(realm.Object{ID: guid, Name: flooders.Name, Look: realm.Look{Setup: flooders.Setup, MotionTable: flooders.Motions}, State: flooders.State, Position: at})
	w.check(err)
}

func (w *wire) Move(guid id.Object, _, _ message.Sequence, to place.Position) {
	w.check(w.server.Realm.Move(guid, to))
}

func (w *wire) Delete(guid id.Object, _ message.Sequence) {
	w.forget(guid)
	w.check(w.server.Realm.Delete(guid))
}

// travel goes away and comes home again, from portal space if the trip is short.
func (w *wire) travel(ctx context.Context, m *floodClient, leg int) error {
	w.teleports.Add(2)
	// A player does not set out with the news of the last arrival still to come.
	if err := w.await(ctx, func(s *server.Server) bool { return s.Backlog() < 2*wireCredit }); err != nil {
		return err
	}
	if err := w.teleport(m, w.group.Area().Away(m.n)); err != nil {
		return err
	}
	select {
	case <-time.After(w.tripLength(m.n, leg)):
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	return w.send(ctx, m, w.group.Area().Stop(m.n))
}

// tripLength spreads a client's trips evenly from no time at all to a leg's share of the flood's duration.
func (w *wire) tripLength(client, leg int) time.Duration {
	legs := max(1, w.Teleports)
	longest := max(quickTrips, w.Duration/time.Duration(legs))
	jitter := random.New(random.NewPCG(w.Plan.Seed, uint64(client)<<32|uint64(leg))).Float64()
	return time.Duration(float64(longest) * (float64(leg%legs) + jitter) / float64(legs))
}

func (w *wire) teleport(m *floodClient, to place.Place) (err error) {
	stopped := w.runner.Do(func(s *server.Server) { err = s.Realm.Teleport(m.account, w.land.Resolve(to)) })
	return errors.Join(stopped, err)
}

func (w *wire) send(ctx context.Context, m *floodClient, to place.Place) error {
	if err := w.teleport(m, to); err != nil {
		return err
	}
	return w.awaitArrival(ctx, m)
}

func (w *wire) awaitArrival(ctx context.Context, m *floodClient) error {
	return w.await(ctx, func(s *server.Server) bool {
		player, in := s.Realm.Player(m.account)
		return in && !player.InPortal || m.Err() != nil
	})
}

func (w *wire) await(ctx context.Context, done func(*server.Server) bool) error {
	var stopped error
	err := until(ctx, serverPoll*time.Duration(w.Clients), func() (yes bool) {
		stopped = w.runner.Do(func(s *server.Server) { yes = done(s) })
		return yes || stopped != nil
	})
	return errors.Join(err, stopped)
}

func (w *wire) audit(ctx context.Context) (flooders.Tally, *floodClient, error) {
	states := make([]flooders.ClientState, len(w.clients))
	group, asking := errgroup.WithContext(ctx)
	for n, m := range w.clients {
		group.Go(func() (err error) {
			states[n], err = w.stateOf(asking, m)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return flooders.Tally{}, nil, err
	}
	tally, atFault := w.group.AuditClients(states)
	for n, state := range states {
		if err := w.checkWindow(&tally, w.group.Area().Stop(n).Landblock, state.Census.Resident); err != nil {
			return tally, w.clients[n], err
		}
	}
	return tally, w.clients[atFault], nil
}

// stateOf takes a client's census at a moment when nothing is on its way to it.
func (w *wire) stateOf(ctx context.Context, m *floodClient) (state flooders.ClientState, err error) {
	home, began := w.group.Area().Stop(m.n).Landblock, time.Now()
	for steady := false; !steady && err == nil; {
		err = w.await(ctx, func(s *server.Server) bool {
			if !s.Idle() {
				return false
			}
			player, _ := s.Realm.Player(m.account)
			state.Self, state.Known = player.ID, s.Realm.Known(m.account)
			return true
		})
		// Session may acknowledge a message before it has handed it on.
		if handled := m.Host().Load(msg.Session).Handled; err == nil {
			err = until(ctx, msg.TickLength, func() bool { return m.Host().Load(msg.Session).Handled > handled })
		}
		if err == nil {
			state.Census, err = m.census(ctx)
		}
		if err == nil {
			err = w.runner.Do(func(s *server.Server) { steady = slices.Equal(state.Known, s.Realm.Known(m.account)) })
		}
		if steady && lingers(state, home) && time.Since(began) < longestLingering {
			steady = false
		}
	}
	return state, err
}

// lingers reports whether a client still has something out of view that the server
// has forgotten, such as an object that moved to another party. A client forgets a little later.
func lingers(state flooders.ClientState, home id.Landblock) bool {
	return slices.ContainsFunc(state.Census.Objects, func(o msg.Counted) bool {
		return home.Distance(o.Cell.Landblock()) > 1 && !slices.ContainsFunc(state.Known, func(k realm.Known) bool { return k.ID == o.GUID })
	})
}

func (w *wire) stop() error {
	if w.runner == nil {
		return nil
	}
	return w.runner.Close()
}
