package main

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
)

// cost is what one run of the program took.
type cost struct {
	wall, cpu time.Duration
	memory    int64 // the most that was seen resident, apart from mapped files; 0 where the system does not say
}

// execute runs the program on so many cores, or with 0 on all. The user's own
// variables do not reach it.
func (b *bench) execute(cores int, args ...string) (c cost, err error) {
	cmd := exec.Command(b.acdream, args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "ACDREAM_") })
	if cores > 0 {
		cmd.Env = append(cmd.Env, "GOMAXPROCS="+strconv.Itoa(cores))
	}
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	began := time.Now()
	if err := startOn(cores, cmd); err != nil {
		return c, err
	}
	ended := make(chan error)
	go func() { ended <- cmd.Wait() }()
	for look := time.Tick(10 * time.Millisecond); ; {
		select {
		case <-look:
			c.memory = max(c.memory, residentBytes(cmd.Process.Pid))
		case err := <-ended:
			if err != nil {
				return c, fmt.Errorf("%v: %w\n%s", cmd, err, &complaints)
			}
			c.wall, c.cpu = time.Since(began), cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime()
			return c, nil
		}
	}
}

// play runs a script headless, with a journal as usual.
func (b *bench) play(script string, args ...string) (cost, error) {
	path, journal := filepath.Join(b.scratch, "script.txt"), filepath.Join(b.scratch, "run.acj")
	if err := os.WriteFile(path, []byte(script), 0o644); err != nil {
		return cost{}, err
	}
	c, err := b.execute(0, append([]string{"play", "--offline", "--headless", "--script", path, "--record", journal}, args...)...)
	if err != nil {
		return c, err
	}
	return c, os.Remove(journal)
}

func (b *bench) judgeMemory(what string, c cost, limit int64) {
	if c.memory == 0 {
		b.note(what, "not measured on %s", runtime.GOOS)
		return
	}
	b.judge(what, fmt.Sprintf("at most %.0f MB", megabytes(limit)), c.memory <= limit, "%.0f MB", megabytes(c.memory))
}

func (b *bench) decode() error {
	// The first run brings the files into memory.
	least := time.Duration(math.MaxInt64)
	for range 3 {
		c, err := b.execute(1, "dat", "verify", "--dat-dir", b.dir)
		if err != nil {
			return err
		}
		least = min(least, c.cpu)
	}
	const what, target = "Decoding every record, CPU time on one core", "twice DatReaderWriter's speed"
	if b.reference == 0 {
		b.rows = append(b.rows, row{what, target, fmt.Sprintf("%.2f s; give theirs with -datreaderwriter", least.Seconds()), "?"})
		return nil
	}
	b.judge(what, target, ratio(b.reference, least) >= 2, "%.2f s against %.2f s: %.1f times", least.Seconds(), b.reference.Seconds(), ratio(b.reference, least))
	return nil
}

// start runs an empty script, which still loads the window around the starting place.
func (b *bench) start() error {
	var times [2][]time.Duration
	for range 9 {
		for i, world := range [][]string{{"--dat-dir", b.dir, "--pak", b.pak}, nil} {
			c, err := b.play("", world...)
			if err != nil {
				return err
			}
			times[i] = append(times[i], c.wall)
		}
	}
	large, small := percentile(times[0], 50), percentile(times[1], 50)
	b.judge("Start and quit, against the built-in world", "at most 3 times", ratio(large, small) <= 3,
		"%.0f ms against %.0f ms: %.1f times", ms(large), ms(small), ratio(large, small))
	return nil
}

func (b *bench) bake() error {
	half, err := b.halfWorld()
	if err != nil {
		return err
	}
	var costs [3]cost
	var sizes [3]int64
	for i, run := range []struct {
		dir   string
		cores int
	}{{b.dir, 1}, {b.dir, 2}, {half, 1}} {
		// Reading the files once keeps the disk's speed out of the comparison.
		if _, err := b.execute(0, "dat", "verify", "--dat-dir", run.dir); err != nil {
			return err
		}
		if costs[i], sizes[i], err = b.timeBake(run.dir, run.cores); err != nil {
			return err
		}
	}
	one, two := costs[0], costs[1]
	b.judge("Bake on two cores, against one", "1.7 times faster", ratio(one.wall, two.wall) >= 1.7,
		"%.1f s against %.1f s: %.2f times", two.wall.Seconds(), one.wall.Seconds(), ratio(one.wall, two.wall))
	longer, larger := ratio(one.cpu, costs[2].cpu), ratio(sizes[0], sizes[2])
	b.judge("Bake's CPU time, against half the world's", "linear, within 15%", longer <= larger*1.15, "%.2f times for a pak %.2f times the size", longer, larger)
	b.judgeMemory("Bake's memory", cost{memory: max(one.memory, two.memory)}, 1e9)
	return nil
}

// timeBake returns the median times of several bakes, the most memory of any, and the pak's size.
func (b *bench) timeBake(dir string, cores int) (c cost, size int64, err error) {
	path := filepath.Join(b.scratch, "timed.pak")
	var walls, cpus []time.Duration
	for range rounds {
		one, err := b.execute(cores, "bake", "--dat-dir", dir, "--pak", path)
		if err != nil {
			return c, 0, err
		}
		info, err := os.Stat(path)
		if err = errors.Join(err, os.Remove(path)); err != nil {
			return c, 0, err
		}
		walls, cpus, c.memory, size = append(walls, one.wall), append(cpus, one.cpu), max(c.memory, one.memory), info.Size()
	}
	c.wall, c.cpu = percentile(walls, 50), percentile(cpus, 50)
	return c, size, nil
}

func (b *bench) memory() error {
	c, err := b.play(strings.Repeat(routeScript, 2), "--dat-dir", b.dir, "--pak", b.pak,
		"--radius", strconv.Itoa(radius), "--far-radius", strconv.Itoa(farRadius))
	if err != nil {
		return err
	}
	b.judgeMemory("Memory on the route", c, 500e6)
	return b.laps()
}
