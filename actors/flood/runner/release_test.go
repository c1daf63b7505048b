//go:build unix

package runner_test

import (
	"encoding/json"
	"flag"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"acdream/actors/flood/runner"
)

const (
	releaseCommit = "aed9d1c"
	checkout      = "../../.."
)

var releaseBinary = flag.String("release", "", "the binary of release "+releaseCommit+" (default: build it from git)")

// output runs a program in dir, and returns what it printed and the processor time that it took.
func output(b *testing.B, dir string, args ...string) ([]byte, time.Duration) {
	var log strings.Builder
	cmd := exec.CommandContext(b.Context(), args[0], args[1:]...)
	cmd.Dir, cmd.Stderr = dir, &log
	out, err := cmd.Output()
	if err != nil {
		b.Fatalf("%q: %v\n%s", args, err, &log)
	}
	return out, cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
}

func build(b *testing.B, source string) string {
	binary := filepath.Join(b.TempDir(), "acdream")
	output(b, source, "go", "build", "-buildvcs=false", "-o", binary, "./cmd/acdream")
	return binary
}

func buildRelease(b *testing.B) string {
	source := b.TempDir()
	output(b, checkout, "git", "archive", "-o", filepath.Join(source, "release.tar"), releaseCommit)
	output(b, source, "tar", "xf", "release.tar")
	return build(b, source)
}

// Both builds flood the release's built-in world, each in processes of its own and with its own pak.
func BenchmarkRateAgainstTheRelease(b *testing.B) {
	release := *releaseBinary
	if release == "" {
		release = buildRelease(b)
	}
	current, world := build(b, checkout), b.TempDir()
	b.Setenv("XDG_CACHE_HOME", b.TempDir())
	output(b, ".", release, "generate", "--out", world)
	side := func(binary string) func() cost {
		content := []string{"--dat-dir", world, "--pak", filepath.Join(b.TempDir(), "world.pak")}
		output(b, ".", append([]string{binary, "bake"}, content...)...)
		return func() cost {
			out, cpu := output(b, ".", append([]string{binary, "flood", "--spawns", strconv.Itoa(million), "--no-record", "--json"}, content...)...)
			var summary runner.Summary
			check(b, json.Unmarshal(out, &summary))
			return cost{1e9 / summary.PerSecond, float64(cpu) / million}
		}
	}
	sides := []func() cost{side(release), side(current)}
	for b.Loop() {
		costs := medians(sides...)
		was, is := costs[0], costs[1]
		b.Logf("ns a spawn in the release: %+.0f; now: %+.0f", was, is)
		b.ReportMetric(was.cpu/is.cpu, "cpu-ratio")
		b.ReportMetric(was.wall/is.wall, "ratio")
		if is.wall > 2*was.wall {
			b.Error("spawns come at under half the release's rate")
		}
	}
}
