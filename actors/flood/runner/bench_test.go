//go:build unix

package runner_test

import (
	"log/slog"
	"math"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/asynkron/protoactor-go/actor"

	"acdream/actors/flood/internal/flooders"
	"acdream/actors/flood/runner"
	"acdream/tests/worlds"
)

// These give the figures of docs/stress.md, and each fails if it misses its target.
// Run them with -benchtime 1x.

const million = 1_000_000

func BenchmarkMillion(b *testing.B) {
	o := options(worlds.BuiltIn(b), flooders.Spread, million, 1000)
	for b.Loop() {
		debug.FreeOSMemory()
		s := flood(b, o)
		b.ReportMetric(s.PerSecond, "spawns/s")
		b.ReportMetric(s.LatencyP99Ms, "p99-ms")
		b.ReportMetric(float64(s.PeakMemoryBytes)/1e6, "peak-MB")
		if s.PeakMemoryBytes > 1e9 {
			b.Error("it took more than 1 GB")
		}
	}
}

// cost is the nanoseconds that one spawn or message takes: by the wall clock, and
// of processor time on all threads, which other programs blur far less.
type cost struct{ wall, cpu float64 }

func processorTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	check(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// medians runs the two sides of a ratio in turn, each from an empty heap.
func medians(sides ...func() cost) []cost {
	const rounds = 5
	wall, cpu := make([][]float64, len(sides)), make([][]float64, len(sides))
	for range rounds {
		for i, side := range sides {
			debug.FreeOSMemory()
			c := side()
			wall[i], cpu[i] = append(wall[i], c.wall), append(cpu[i], c.cpu)
		}
	}
	middle := make([]cost, len(sides))
	for i := range middle {
		slices.Sort(wall[i])
		slices.Sort(cpu[i])
		middle[i] = cost{wall[i][rounds/2], cpu[i][rounds/2]}
	}
	return middle
}

// spawnCost leaves out the start of the client, and the audit.
func spawnCost(b *testing.B, o runner.Options) cost {
	var first, last time.Duration
	o.Progress = func(int, int) {
		last = processorTime(b)
		if first == 0 {
			first = last
		}
	}
	return cost{1e9 / flood(b, o).PerSecond, float64(last-first) / float64(o.Plan.Spawns)}
}

// The observer stays out of this one: its fixed cost would flatter the larger flood.
func BenchmarkCostOfASpawn(b *testing.B) {
	content := worlds.BuiltIn(b)
	among := func(spawns int) func() cost {
		o := options(content, flooders.Spread, spawns, 1000)
		o.Teleports = 0
		return func() cost { return spawnCost(b, o) }
	}
	for b.Loop() {
		costs := medians(among(million/10), among(million))
		small, large := costs[0], costs[1]
		b.Logf("ns a spawn at 100,000: %+.0f; at 1,000,000: %+.0f", small, large)
		b.ReportMetric(large.cpu/small.cpu, "cpu-ratio")
		b.ReportMetric(large.wall/small.wall, "ratio")
		if large.wall > 1.5*small.wall {
			b.Error("a spawn costs over 1.5 times as much among a million")
		}
	}
}

// This one has no target: it says what a spawn costs beside a message that does nothing.
func BenchmarkRateAgainstBareActors(b *testing.B) {
	o := options(worlds.BuiltIn(b), flooders.Spread, million, 1000)
	for b.Loop() {
		costs := medians(func() cost { return bareCost(b, o.Plan) }, func() cost { return spawnCost(b, o) })
		bare, spawn := costs[0], costs[1]
		b.Logf("ns a bare message: %+.1f; a spawn: %+.0f", bare, spawn)
		b.ReportMetric(bare.cpu/spawn.cpu, "cpu-ratio")
		b.ReportMetric(bare.wall/spawn.wall, "ratio")
	}
}

// bareCost is that of an empty message that protoactor-go delivers as it does a flood's:
// from as many actors to one, in batches of the same size that each wait for a receipt.
func bareCost(b *testing.B, plan flooders.Plan) cost {
	type (
		empty   struct{}
		receipt struct{}
		batch   []any
	)
	system := actor.NewActorSystem(actor.WithLoggerFactory(func(*actor.ActorSystem) *slog.Logger { return slog.New(slog.DiscardHandler) }))
	defer system.Shutdown()
	spawn := func(name string, handle func(actor.Context)) *actor.PID {
		pid, err := system.Root.SpawnNamed(actor.PropsFromFunc(handle, actor.WithMailbox(actor.UnboundedLockfree()),
			actor.WithDispatcher(actor.NewDefaultDispatcher(math.MaxInt))), name)
		check(b, err)
		return pid
	}
	done, handled := make(chan struct{}), 0
	sink := spawn("sink", func(ctx actor.Context) {
		messages, ok := ctx.Message().(batch)
		if !ok {
			return
		}
		for _, m := range messages {
			if m == (empty{}) {
				handled++
			}
		}
		ctx.Respond(receipt{})
		if handled == plan.Spawns {
			close(done)
		}
	})
	senders := make([]*actor.PID, plan.Actors)
	for n := range senders {
		left := plan.Spawns / plan.Actors
		senders[n] = spawn(strconv.Itoa(n), func(ctx actor.Context) {
			if _, ok := ctx.Message().(receipt); ok && left > 0 {
				size := min(left, plan.Credit())
				left -= size
				ctx.Request(sink, slices.Repeat(batch{empty{}}, size))
			}
		})
	}
	runtime.GC()
	began, spent := time.Now(), processorTime(b)
	for _, pid := range senders {
		system.Root.Send(pid, receipt{})
	}
	<-done
	return cost{float64(time.Since(began)) / float64(plan.Spawns), float64(processorTime(b)-spent) / float64(plan.Spawns)}
}

// The observer runs in circles over a landblock's border all the while, so it changes cell often.
func BenchmarkCostOverTheWire(b *testing.B) {
	content := worlds.BuiltIn(b)
	spent := func(spawns int) time.Duration {
		o := options(content, flooders.Spread, spawns, 1000)
		o.Clients = 1
		debug.FreeOSMemory()
		before := processorTime(b)
		flood(b, o)
		return processorTime(b) - before
	}
	for b.Loop() {
		small, large := spent(million/10), spent(million)
		b.Logf("processor time for 100,000: %v; for 1,000,000: %v", small, large)
		b.ReportMetric(float64(large)/float64(small), "cpu-ratio")
		if large > 12*small {
			b.Error("ten times the spawns cost over twelve times the processor time")
		}
	}
}

// Its trips last up to 45 s, and so cross the time at which the server forgets.
func BenchmarkTripsOfEveryLength(b *testing.B) {
	o := options(worlds.BuiltIn(b), flooders.Churn, 30_000, 50)
	o.Clients, o.Duration = 4, 6*time.Minute
	for b.Loop() {
		b.Logf("\n%v", flood(b, o))
	}
}

func BenchmarkHundredClients(b *testing.B) {
	o := options(worlds.BuiltIn(b), flooders.Churn, 30_000, 50)
	o.Clients, o.Duration, o.Teleports = 100, 5*time.Minute, 3
	for b.Loop() {
		b.Logf("\n%v", flood(b, o))
	}
}

func BenchmarkThousandFaults(b *testing.B) {
	o := options(worlds.BuiltIn(b), flooders.Churn, runner.DefaultSpawns, 1000)
	o.Faults = 1000
	for b.Loop() {
		b.Logf("\n%v", flood(b, o))
	}
}
