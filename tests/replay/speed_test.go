//go:build unix

package replay_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"acdream/actors/client"
	"acdream/actors/msg"
	"acdream/actors/recording"
	"acdream/actors/roles"
	"acdream/actors/runtime/journal"
	"acdream/content/builtin"
	"acdream/content/sky"
	"acdream/content/worldgen"
	"acdream/net/server/island"
	"acdream/net/udp"
	"acdream/tests/worlds"
)

const (
	legs, legTime = 20, 3 * time.Second
	walkTime      = legs * legTime
	walkWorkers   = 2
)

func builtinWorld(t testing.TB) *roles.Content {
	dir, err := builtin.Ensure(t.Context(), nil)
	must(t, err)
	return worlds.Open(t, dir)
}

// BenchmarkWalker is one client of BenchmarkWalk. It has callgrind count the instructions of its walk alone.
func BenchmarkWalker(b *testing.B) {
	if os.Getenv("WALK_SERVER") == "" {
		b.Skip("BenchmarkWalk runs this")
	}
	at, err := udp.ParseAddress(os.Getenv("WALK_SERVER"))
	must(b, err)
	options := client.Options{Content: builtinWorld(b), Workers: walkWorkers, View: msg.Configure{Radius: 2, FarRadius: 8, FOV: 60, TimeOfDay: sky.Midday}}
	if path := os.Getenv("WALK_JOURNAL"); path != "" {
		recorder, err := recording.Start(recording.Header{Workers: walkWorkers}, recording.Options{Path: path})
		must(b, err)
		b.Cleanup(func() { must(b, recorder.Close()) })
		options.Recorder = recorder
	}
	r := start(b, options)
	r.enter(at, udp.Faults{})
	r.do("settle")
	must(b, r.Send(msg.Mark{}))
	countInstructions(b, "on")
	for leg := range legs {
		r.do(fmt.Sprint("face ", leg*100), fmt.Sprint("move forward ", legTime))
	}
	countInstructions(b, "off")
	r.finish()
}

func countInstructions(b *testing.B, onOrOff string) {
	if out, err := exec.Command("vgdb", fmt.Sprint("--pid=", os.Getpid()), "instrumentation", onOrOff).CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
}

// BenchmarkWalk has two clients walk through the built-in town for a minute, with no drawing, and
// records one. Each has its own process and server, and valgrind counts its instructions, which
// unlike its time do not depend on what else the machine does. Loading the world is left out.
func BenchmarkWalk(b *testing.B) {
	if _, err := exec.LookPath("valgrind"); err != nil {
		b.Skip("skipped:", err)
	}
	content := builtinWorld(b)
	var plain, recorded float64
	for b.Loop() {
		waitPlain, waitRecorded := walk(b, content, ""), walk(b, content, filepath.Join(b.TempDir(), "walk"+journal.Extension))
		plain, recorded = plain+waitPlain(), recorded+waitRecorded()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(plain/1e6/(walkTime.Seconds()*float64(b.N)), "M-instructions/s")
	b.ReportMetric(100*(recorded-plain)/plain, "%added-by-recording")
}

// walk starts a walker, and returns a function that waits for its count of instructions.
func walk(b *testing.B, content *roles.Content, path string) func() float64 {
	runner, counts := serve(b, content, island.Population(worldgen.NewAtlas(0))), filepath.Join(b.TempDir(), "counts")
	var out bytes.Buffer
	cmd := exec.CommandContext(b.Context(), "valgrind", "--tool=callgrind", "--instr-atstart=no", "--fair-sched=yes", "--callgrind-out-file="+counts,
		os.Args[0], "-test.run=^$", "-test.bench=Walker$", "-test.benchtime=1x")
	// With one processor no thread spins while it waits, and valgrind cannot follow a preemption by signal.
	cmd.Env = append(os.Environ(), "WALK_SERVER="+runner.Address().String(), "WALK_JOURNAL="+path, "GOMAXPROCS=1", "GODEBUG=asyncpreemptoff=1")
	cmd.Stdout, cmd.Stderr = &out, &out
	must(b, cmd.Start())
	return func() (instructions float64) {
		err := errors.Join(cmd.Wait(), runner.Close())
		text, readErr := os.ReadFile(counts)
		_, figure, _ := bytes.Cut(text, []byte("\ntotals: "))
		if _, scanErr := fmt.Sscan(string(figure), &instructions); errors.Join(err, readErr, scanErr) != nil {
			b.Fatalf("%v:\n%s", errors.Join(err, readErr, scanErr), &out)
		}
		return instructions
	}
}
