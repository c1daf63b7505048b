package stress

import (
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/asynkron/protoactor-go/actor"

	"acdream/actors/stress"
	"acdream/actors/stress/swarm"
	"acdream/tests/worlds"
)

// Each benchmark is one of the targets in docs/stress.md, and fails if it is missed.
// Run them with -benchtime 1x.

const million = 1_000_000

func BenchmarkMillion(b *testing.B) {
	o := options(worlds.BuiltIn(b), swarm.Spread, million, 1000)
	for b.Loop() {
		debug.FreeOSMemory()
		s := flood(b, o)
		b.ReportMetric(s.PerSecond, "spawns/s")
		b.ReportMetric(s.LatencyP99Ms, "p99-ms")
		if b.ReportMetric(float64(s.PeakMemoryBytes)/1e6, "peak-MB"); s.PeakMemoryBytes > 1e9 {
			b.Error("it took more than 1 GB")
		}
	}
}

// rounds is how often the two sides of a ratio are run in turn. Their medians are compared.
const rounds = 5

func medians(first, second func() float64) (float64, float64) {
	var x, y [rounds]float64
	for i := range rounds {
		debug.FreeOSMemory()
		x[i] = first()
		debug.FreeOSMemory()
		y[i] = second()
	}
	slices.Sort(x[:])
	slices.Sort(y[:])
	return x[rounds/2], y[rounds/2]
}

// The observer stays out of this one: its fixed cost would flatter the larger flood.
func BenchmarkCostOfASpawn(b *testing.B) {
	content := worlds.BuiltIn(b)
	cost := func(spawns int) func() float64 {
		o := options(content, swarm.Spread, spawns, 1000)
		o.Teleports = 0
		return func() float64 { return 1e9 / flood(b, o).PerSecond }
	}
	for b.Loop() {
		small, large := medians(cost(million/10), cost(million))
		b.ReportMetric(small, "ns/spawn@100k")
		b.ReportMetric(large, "ns/spawn@1M")
		if b.ReportMetric(large/small, "ratio"); large > 1.5*small {
			b.Errorf("a spawn costs %.0f ns among a million, and %.0f ns among 100,000", large, small)
		}
	}
}

func BenchmarkRate(b *testing.B) {
	o := options(worlds.BuiltIn(b), swarm.Spread, million, 1000)
	for b.Loop() {
		bare, spawns := medians(func() float64 { return bareRate(b, 1000, million) }, func() float64 { return flood(b, o).PerSecond })
		b.ReportMetric(bare, "bare-msgs/s")
		b.ReportMetric(spawns, "spawns/s")
		if b.ReportMetric(spawns/bare, "ratio"); spawns < bare/5 {
			b.Errorf("%.0f spawns a second is under a fifth of %.0f messages", spawns, bare)
		}
	}
}

// bareRate returns how many empty messages a second protoactor-go delivers from
// many actors to one, with the mailbox that the client uses.
func bareRate(t testing.TB, senders, messages int) float64 {
	type empty struct{}
	system := actor.NewActorSystem(actor.WithLoggerFactory(quiet))
	defer system.Shutdown()
	done, left := make(chan struct{}), messages/senders*senders
	spawn := func(name string, handle func(actor.Context)) *actor.PID {
		pid, err := system.Root.SpawnNamed(actor.PropsFromFunc(func(ctx actor.Context) {
			if _, ok := ctx.Message().(empty); ok {
				handle(ctx)
			}
		}, actor.WithMailbox(actor.UnboundedLockfree())), name)
		check(t, err)
		return pid
	}
	sink := spawn("sink", func(actor.Context) {
		if left--; left == 0 {
			close(done)
		}
	})
	pids := make([]*actor.PID, senders)
	for n := range pids {
		pids[n] = spawn(strconv.Itoa(n), func(ctx actor.Context) {
			for range messages / senders {
				ctx.Send(sink, empty{})
			}
		})
	}
	runtime.GC()
	began := time.Now()
	for _, pid := range pids {
		system.Root.Send(pid, empty{})
	}
	<-done
	return float64(messages) / time.Since(began).Seconds()
}

func BenchmarkHundredClients(b *testing.B) {
	o := options(worlds.BuiltIn(b), swarm.Churn, 30_000, 50)
	o.Clients, o.Duration = 100, 5*time.Minute
	for b.Loop() {
		b.Logf("\n%v", flood(b, o))
	}
}

func BenchmarkThousandFaults(b *testing.B) {
	o := options(worlds.BuiltIn(b), swarm.Churn, stress.DefaultSpawns, 1000)
	o.Faults = 1000
	for b.Loop() {
		b.Logf("\n%v", flood(b, o))
	}
}
