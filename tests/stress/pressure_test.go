package stress

import (
	"crypto/rand"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"acdream/actors/client"
	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/report"
	"acdream/actors/runtime/kernel"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/net/server"
	"acdream/net/server/realm"
	"acdream/net/udp"
	"acdream/tests/worlds"
)

const town id.Landblock = 0xA9B4

var (
	settle   = command.Settle{}
	fullView = msg.Configure{Radius: 2, FarRadius: 8}
)

func teleport(to id.Landblock) command.Command {
	return command.Teleport{Place: place.In(to)}
}

func start(t *testing.T, o client.Options) *client.Client {
	o.Workers = 2
	c, err := client.Start(o)
	check(t, err)
	t.Cleanup(func() { check(t, c.Close()) })
	return c
}

func begin(t *testing.T, c *client.Client, asked command.Command) {
	_, err := c.Begin(asked)
	check(t, err)
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("it never came about that %s", what)
		}
	}
}

// rest waits until no actor can go on, but for those that are held up.
func rest(t *testing.T, c *client.Client, heldUp func(kernel.Address) bool) {
	t.Helper()
	last := int64(-1)
	eventually(t, "the actors came to rest", func() bool {
		var handled, waiting int64
		for address, load := range c.Host().Loads() {
			if handled += load.Handled; !heldUp(address) {
				waiting += load.Depth
			}
		}
		still := handled == last && waiting == 0
		last = handled
		return still
	})
}

func state(t *testing.T, c *client.Client) *report.Report {
	t.Helper()
	check(t, c.Do(t.Context(), settle))
	r, err := c.Report(t.Context(), report.Timing{})
	check(t, err)
	return r
}

// undisturbed returns the state of a client that has gone straight to a landblock.
func undisturbed(t *testing.T, o client.Options, at id.Landblock) *report.Report {
	c := start(t, client.Options{Content: o.Content, View: o.View, Logical: true})
	check(t, c.Do(t.Context(), teleport(at)))
	return state(t, c)
}

func expectSame(t *testing.T, got, want *report.Report) {
	t.Helper()
	if got.StateHash != want.StateHash || got.Resources != want.Resources || got.Landblocks.Far != want.Landblocks.Far || len(got.Failures) > 0 {
		t.Errorf("it ended with\n%+v\nwant\n%+v", got, want)
	}
}

func TestAStalledRendererStopsTheStreamerAndLosesNothing(t *testing.T) {
	queue := make(chan msg.Apply, 1<<16)
	var queued atomic.Int64
	o := client.Options{Content: worlds.Conformance(t), View: fullView, Logical: true, Render: func(m kernel.Message) {
		if apply, ok := m.(msg.Apply); ok {
			queued.Add(1)
			queue <- apply
		}
	}}
	c := start(t, o)
	// The player goes to and fro until that no longer adds to the renderer's queue.
	const nowhere, mostTrips = 0x2020, 500
	trips := 0
	for before := int64(-1); queued.Load() != before; trips++ {
		if before = queued.Load(); trips == mostTrips {
			t.Fatalf("%d changes wait for the renderer, and still more come", before)
		}
		for _, to := range []id.Landblock{town, nowhere} {
			begin(t, c, teleport(to))
			rest(t, c, func(kernel.Address) bool { return false })
		}
	}
	t.Logf("the queue stopped at %d changes, after %d trips", queued.Load(), trips)

	var renderer sync.WaitGroup
	stop := make(chan struct{})
	defer renderer.Wait()
	defer close(stop)
	renderer.Go(func() {
		var books client.Headless
		for {
			select {
			case apply := <-queue:
				applied, err := books.Apply(apply)
				if err == nil {
					err = c.Applied(applied)
				}
				if err != nil {
					t.Error(err)
				}
			case <-stop:
				return
			}
		}
	})
	check(t, c.Do(t.Context(), teleport(town)))
	expectSame(t, state(t, c), undisturbed(t, o, town))
}

func TestAStalledDiskHoldsUpOnlyTheWorkers(t *testing.T) {
	disk := make(chan struct{})
	o := client.Options{Content: worlds.Conformance(t), View: fullView, Logical: true, Inject: func(in kernel.Envelope) kernel.Fault {
		if _, ok := in.Message.(msg.Work); ok {
			<-disk
		}
		return kernel.Fault{}
	}}
	c := start(t, o)
	isWorker := func(a kernel.Address) bool { return a >= msg.Worker(msg.Dat, 0) }
	for n := range id.Landblock(100) {
		begin(t, c, teleport(0x2020+n<<8))
		rest(t, c, isWorker)
	}
	// 100 windows of 289 landblocks have been asked for. World still answers, and nothing has piled up.
	r, err := c.Report(t.Context(), report.Timing{})
	if err != nil || !r.Player.InPortalSpace {
		t.Errorf("during the stall the report is %+v, %v", r, err)
	}
	for address, load := range c.Host().Loads() {
		if load.Deepest > 64 || isWorker(address) && load.Depth > 1 {
			t.Errorf("%v has %+v", address, load)
		}
	}
	close(disk)
	check(t, c.Do(t.Context(), teleport(town)))
	expectSame(t, state(t, c), undisturbed(t, o, town))
}

// serve starts a server, and returns an account on it.
func serve(t *testing.T, o client.Options) (*server.Runner, *client.Account) {
	config, err := server.ConfigFor(o.Content.DATs, nil)
	check(t, err)
	runner, err := server.Start(t.Context(), config, udp.Address{}, udp.Faults{})
	check(t, err)
	t.Cleanup(func() { check(t, runner.Close()) })
	return runner, &client.Account{Server: runner.Address(), Name: "me", Password: rand.Text(), Enter: true}
}

func TestAStalledWorldStopsTheSocketAndLosesNothing(t *testing.T) {
	var stall sync.RWMutex
	o := client.Options{Content: worlds.Conformance(t), Inject: func(in kernel.Envelope) kernel.Fault {
		if in.To == msg.World {
			stall.RLock()
			defer stall.RUnlock()
		}
		return kernel.Fault{}
	}}
	runner, account := serve(t, o)
	c := start(t, o)
	check(t, c.Connect(t.Context(), *account))
	_, err := c.AwaitSession(t.Context(), msg.InWorld)
	check(t, err)
	check(t, c.Do(t.Context(), settle))

	const spawns = 20_000
	stall.Lock()
	check(t, runner.Do(func(s *server.Server) {
		me, _ := s.Realm.Player("me")
		for range spawns {
			if _, err := s.Realm.Create(realm.Object{Position: place.Position{Cell: me.Position.Cell, Frame: geom.At(me.Position.Origin)}}); err != nil {
				t.Error(err)
			}
		}
	}))
	eventually(t, "World's mailbox filled", func() bool { return c.Host().Load(msg.World).Depth >= 4096 })
	time.Sleep(300 * time.Millisecond)
	var backlog int
	check(t, runner.Do(func(s *server.Server) { backlog = s.Backlog() }))
	// What Session already had, a window of datagrams, comes on top of the bound.
	if depth := c.Host().Load(msg.World).Depth; depth > 4096+2048 || backlog == 0 {
		t.Errorf("%d messages wait for World, and %d bytes at the server", depth, backlog)
	}
	stall.Unlock()
	eventually(t, "every object arrived", func() bool {
		all, _ := c.Objects()
		return all == spawns+1
	})
}
