//go:build unix

package replay_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"acdream/actors/client"
	"acdream/actors/msg"
	"acdream/actors/recording"
	"acdream/actors/recording/playback"
	"acdream/actors/roles"
	"acdream/actors/runtime/journal"
	"acdream/content/builtin"
	"acdream/content/sky"
	"acdream/content/worldgen"
	"acdream/net/server/realm"
	"acdream/net/udp"
	"acdream/tests/worlds"
)

const (
	legs, legTime = 20, 3 * time.Second
	walkTime      = legs * legTime
	walkWorkers   = 2
)

func cpuTime(t testing.TB) time.Duration {
	var usage syscall.Rusage
	must(t, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func builtinWorld(t testing.TB) *roles.Content {
	dir, err := builtin.Ensure(t.Context(), nil)
	must(t, err)
	return worlds.Open(t, dir)
}

// BenchmarkWalker is one client of BenchmarkWalk. It prints the CPU time of its walk.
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
	began := cpuTime(b)
	for leg := range legs {
		r.do(fmt.Sprint("face ", leg*100), fmt.Sprint("move forward ", legTime))
	}
	fmt.Printf("walked in %d\n", cpuTime(b)-began)
	r.finish()
}

// BenchmarkWalk has two clients walk through the built-in town for a minute,
// with no drawing, and records one. They walk at the same time, so that both meet
// the same load, and each has its own process and server. Loading the world at
// login counts only in the size, and in the last figure.
func BenchmarkWalk(b *testing.B) {
	content := builtinWorld(b)
	var plain, recorded, replaying, replayingAll, played time.Duration
	var size int
	for b.Loop() {
		path := filepath.Join(b.TempDir(), "walk"+journal.Extension)
		waitPlain, waitRecorded := walk(b, content, ""), walk(b, content, path)
		plain, recorded = plain+waitPlain(), recorded+waitRecorded()

		began := cpuTime(b)
		j, err := recording.Open(path)
		must(b, err)
		marks, err := j.Marks()
		must(b, err)
		player := playback.New(playback.Config{Journal: j, Roles: roles.All(content, walkWorkers)})
		must(b, player.RunUntil(marks[0].Step))
		settled := cpuTime(b)
		must(b, player.Run())
		replaying, replayingAll = replaying+cpuTime(b)-settled, replayingAll+cpuTime(b)-began
		size, played = size+j.Bytes, played+j.Duration
	}
	walked := walkTime * time.Duration(b.N)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(100*plain.Seconds()/walked.Seconds(), "%core-unrecorded")
	b.ReportMetric(100*(recorded-plain).Seconds()/plain.Seconds(), "%added-by-recording")
	b.ReportMetric(float64(size)/1e6/played.Hours(), "MB/hour")
	b.ReportMetric(walked.Seconds()/replaying.Seconds(), "x-replay")
	b.ReportMetric(played.Seconds()/replayingAll.Seconds(), "x-replay-with-login")
}

// walk starts a walker, and returns a function that waits for its CPU time.
func walk(b *testing.B, content *roles.Content, path string) func() time.Duration {
	runner := serve(b, content, realm.Builtin(worldgen.NewAtlas(0)))
	var out bytes.Buffer
	cmd := exec.CommandContext(b.Context(), os.Args[0], "-test.run=^$", "-test.bench=Walker$", "-test.benchtime=1x")
	cmd.Env = append(os.Environ(), "WALK_SERVER="+runner.Address().String(), "WALK_JOURNAL="+path)
	cmd.Stdout, cmd.Stderr = &out, &out
	must(b, cmd.Start())
	return func() (took time.Duration) {
		err := cmd.Wait()
		_, figure, _ := bytes.Cut(out.Bytes(), []byte("walked in "))
		if _, scanErr := fmt.Sscan(string(figure), &took); err != nil || scanErr != nil {
			b.Fatalf("%v, %v:\n%s", err, scanErr, &out)
		}
		must(b, runner.Close())
		return took
	}
}
