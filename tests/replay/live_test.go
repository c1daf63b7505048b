package replay_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"acdream/actors/client"
	"acdream/actors/msg"
	"acdream/actors/recording"
	"acdream/actors/recording/playback"
	"acdream/actors/roles"
	"acdream/actors/runtime/digest"
	"acdream/actors/runtime/kernel"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/net/server/realm"
	"acdream/net/udp"
	"acdream/render/scene"
	"acdream/tests/fixture"
	"acdream/tests/worlds"
)

var flight = []string{
	"view fly", "teleport A9B4", "move up 1s", "face 90", "move forward 8s", "teleport 01DF", "wait 200ms", "teleport 0000", "say far out",
	"teleport ABB6", "face 200", "move forward 3s",
}

func TestAHeadlessFlightReplaysToTheSameState(t *testing.T) {
	content := worlds.Open(t, fixture.World(t))
	r := record(t, client.Options{Content: content, Workers: 3, Seed: 1, View: nearView, Logical: true})
	r.do(flight...)
	live, j := r.finish()
	if len(live.Landblocks.Visible) != 9 || live.Resources.Meshes == 0 {
		t.Fatalf("the flight ended with %+v", live)
	}
	expectSame(t, live, replayed(t, content, j, false))
	// A script on logical time waits for each load, so order cannot matter to it.
	expectSame(t, live, replayed(t, content, j, true))

	var renderer scene.Ledger
	viewer := playback.NewViewer(playback.Config{Journal: j, Roles: roles.All(content, 3), Exit: func(e kernel.Envelope) {
		if m, ok := e.Message.(msg.Apply); ok {
			must(t, renderer.Apply(m.Change))
		}
	}})
	must(t, viewer.Pass(5*time.Second))
	played := renderer.Resources()
	for _, to := range []time.Duration{11 * time.Second, time.Second, time.Hour, 5 * time.Second} {
		must(t, viewer.Seek(to))
	}
	if sought := renderer.Resources(); sought != played || played.Meshes == 0 {
		t.Errorf("after seeking the renderer holds %+v, and after playing %+v", sought, played)
	}
}

// crowd is forty things in and around the conformance world's first town.
func crowd() realm.Population {
	const humanoid, motions, table = 0x02003255, 0x09007C54, 0x0200322E
	at := func(block id.Landblock, x, y float32) place.Position {
		return place.Outdoors(block, geom.Frame{Origin: geom.V(x, y, 62), Rotation: geom.NoRotation})
	}
	person := realm.Look{Setup: humanoid, MotionTable: motions}
	p := realm.Population{Start: at(0xA9B4, 90, 80), Looks: []realm.Look{person}}
	for i := range 40 {
		block, x := []id.Landblock{0xA9B4, 0xAAB4}[i%2], float32(60+2*i)
		o := realm.Object{Name: fmt.Sprint("Table ", i), Look: realm.Look{Setup: table}, Position: at(block, x, 70)}
		if i%4 < 2 {
			o.Name, o.Look, o.Life = fmt.Sprint("Walker ", i), person, &realm.Life{Route: []place.Position{at(block, x, 60)}, Pace: 3}
		}
		p.Objects = append(p.Objects, o)
	}
	return p
}

// mischief fails some reads, crashes some workers and owners, and shakes the scheduler.
func mischief(seed uint64) func(kernel.Envelope) kernel.Fault {
	var count atomic.Uint64
	return func(e kernel.Envelope) (fault kernel.Fault) {
		_, work := e.Message.(msg.Work)
		switch luck := digest.Of([2]uint64{seed, count.Add(1)}) % 2000; {
		case luck < 40 && work:
			fault.Read = msg.Status{Outcome: msg.Failed, Reason: "injected"}.Failure()
		case luck < 80 && work, luck == 0 && e.To != msg.World && e.To != msg.Session:
			fault.Panic = true
		case luck > 1800:
			runtime.Gosched()
		}
		return fault
	}
}

// rush gives commands without waiting for them, and quits in the middle of loading.
func rush(t *testing.T, content *roles.Content, seed uint64) *recording.Journal {
	random := rand.New(rand.NewPCG(seed, 0))
	r := record(t, client.Options{Content: content, Workers: 1 + random.IntN(4), Seed: seed, View: nearView, Inject: mischief(seed)})
	places := []string{"A9B4", "AAB4", "ABB6", "A8B2", "01DF", "0000"}
	if seed%2 == 0 {
		runner := serve(t, content, crowd())
		r.enter(runner.Address(), udp.Lossy(float64(seed%3)*0.02, seed))
		defer func() { must(t, runner.Close()) }()
	}
	for range 8 {
		for _, line := range []string{"teleport " + places[random.IntN(len(places))], "move forward 100ms", "say hello"}[random.IntN(2):] {
			_, err := r.Begin(parse(t, line))
			must(t, err)
		}
		must(t, r.Send(msg.Look{Heading: 90 * random.Float32()}))
		time.Sleep(time.Duration(random.IntN(100)) * time.Millisecond)
	}
	live, j := r.finish()
	expectSame(t, live, replayed(t, content, j, false))
	return j
}

// ACDREAM_REPLAY_RUNS=1000 makes this the long test.
func TestLiveRunsUnderLoadEachReplayToTheSameState(t *testing.T) {
	runs := 6
	if text := os.Getenv("ACDREAM_REPLAY_RUNS"); text != "" {
		var err error
		runs, err = strconv.Atoi(text)
		must(t, err)
	}
	content := worlds.Open(t, fixture.World(t))
	var next, steps, faults, creates atomic.Int64
	var lanes sync.WaitGroup
	for range 8 {
		lanes.Go(func() {
			for seed := next.Add(1); seed <= int64(runs); seed = next.Add(1) {
				t.Run(fmt.Sprint(seed), func(t *testing.T) {
					for e, err := range rush(t, content, uint64(seed)).Entries() {
						must(t, err)
						if steps.Add(1); e.Fault.Panic || msg.Outcome(e.Fault.Read.Outcome) == msg.Failed {
							faults.Add(1)
						}
						if e.Detail == "CreateObject" {
							creates.Add(1)
						}
					}
				})
			}
		})
	}
	lanes.Wait()
	t.Logf("%d runs: %d steps, %d injected faults, %d objects created", runs, steps.Load(), faults.Load(), creates.Load())
	if faults.Load() == 0 || creates.Load() == 0 {
		t.Error("the runs met no fault, or no object")
	}
}

func TestNoPasswordIsInAJournal(t *testing.T) {
	content := worlds.Open(t, fixture.World(t))
	// The same login with two passwords must leave the same digest for the datagram that carries them.
	var digests []uint64
	for _, secret := range []string{password, "another, and of another length"} {
		r := record(t, client.Options{Content: content, Workers: 1, View: nearView})
		must(t, r.Connect(t.Context(), client.Account{Server: serve(t, content, crowd()).Address(), Name: account, Password: secret, Enter: true}))
		r.do("settle")
		_, j := r.finish()
		named := false
		for e, err := range j.Entries() {
			must(t, err)
			if named = named || bytes.Contains(e.Payload, []byte(account)); bytes.Contains(e.Payload, []byte(secret)) {
				t.Errorf("step %d holds the password", e.Step)
			}
			if e.Type == "Transmit" && (len(digests) == 0 || len(digests) == 1 && secret != password) {
				digests = append(digests, e.Digest)
			}
		}
		if !named {
			t.Error("the search does not even find the account's name")
		}
	}
	if len(digests) != 2 || digests[0] != digests[1] {
		t.Errorf("the first datagram's digest depends on the password: %x", digests)
	}
}
