package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// fromSchedules is how many schedules check a fix.
const fromSchedules = "40"

// hunter looks for bugs as docs/debugging.md says to.
type hunter struct {
	root, work string
	clean      string // acdream with no bug in it
	schedules  int
}

type failure struct {
	Invariant, Journal string
	Seed               int
}

// finding is how a hunt went. Its Seed is zero if the bug was not found.
type finding struct {
	failure
	replayFails, fromFails, fixPasses bool
}

func (f finding) trusted() bool { return f.replayFails && f.fromFails && f.fixPasses }

// run returns what a command prints, and whether its exit status is 1. Any other but 0 is an error.
func run(ctx context.Context, program string, args ...string) (stdout []byte, stderr string, failed bool, err error) {
	var complaints bytes.Buffer
	command := exec.CommandContext(ctx, program, args...)
	command.Stderr = &complaints
	stdout, err = command.Output()
	if err != nil && command.ProcessState.ExitCode() != 1 {
		return nil, "", false, fmt.Errorf("acdream %s: %w\n%s", strings.Join(args, " "), err, &complaints)
	}
	return stdout, complaints.String(), err != nil, nil
}

// explore returns the failure with the lowest seed, or the zero failure.
func (h hunter) explore(ctx context.Context, program string, args ...string) (first failure, err error) {
	out, complaints, failed, err := run(ctx, program, append([]string{"explore", "--json", "--out", filepath.Join(h.work, filepath.Base(program)+"-out")}, args...)...)
	if err != nil {
		return first, err
	}
	var result struct{ Failures []failure }
	if err := json.Unmarshal(out, &result); err != nil || failed != (len(result.Failures) > 0) {
		return first, fmt.Errorf("explore gave no result: %s", complaints)
	}
	for _, f := range result.Failures {
		if first.Seed == 0 || f.Seed < first.Seed {
			first = f
		}
	}
	return first, nil
}

func (h hunter) hunt(ctx context.Context, b bug) (f finding, err error) {
	program := filepath.Join(h.work, b.name)
	if err := build(ctx, h.root, h.work, program, b); err != nil {
		return f, err
	}
	// Ever larger batches spare the schedules after an early find.
	for seed, count := 1, 25; f.Seed == 0 && seed <= h.schedules; seed, count = seed+count, 2*count {
		f.failure, err = h.explore(ctx, program, "--seed", strconv.Itoa(seed), "--schedules", strconv.Itoa(min(count, h.schedules-seed+1)))
		if err != nil {
			return f, err
		}
	}
	if f.Seed == 0 {
		return f, nil
	}
	_, complaints, failed, err := run(ctx, program, "replay", f.Journal)
	if err != nil {
		return f, err
	}
	f.replayFails = failed && strings.Contains(complaints, "the replay breaks ")
	withBug, err := h.explore(ctx, program, "--from", f.Journal, "--schedules", "1", "--out", filepath.Join(h.work, "again"))
	if err != nil {
		return f, err
	}
	without, err := h.explore(ctx, h.clean, "--from", f.Journal, "--schedules", fromSchedules)
	f.fromFails, f.fixPasses = withBug.Seed != 0, without.Seed == 0
	return f, err
}
