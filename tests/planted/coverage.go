package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/cover"
)

// actorCode lists the folders of each actor's own code, with all below them.
var actorCode = []struct {
	actor   string
	folders []string
}{
	{"world", []string{"world"}},
	{"session", []string{"session"}},
	{"streamer", []string{"streamer"}},
	{"dat", []string{"datactor", "pool"}},
	{"pak", []string{"pakactor", "pool"}},
}

// printCoverage says what share of each actor's statements the schedules run.
func (h hunter) printCoverage(ctx context.Context) error {
	program, counts, profile := filepath.Join(h.work, "covered"), filepath.Join(h.work, "counts"), filepath.Join(h.work, "coverage.txt")
	if err := os.MkdirAll(counts, 0o700); err != nil {
		return err
	}
	for _, line := range [][]string{
		{"go", "build", "-cover", "-coverpkg=./actors/...,./cmd/acdream", "-o", program, "./cmd/acdream"},
		{program, "explore", "--schedules", strconv.Itoa(h.schedules), "--out", h.work},
		{"go", "tool", "covdata", "textfmt", "-i", counts, "-o", profile},
	} {
		step := exec.CommandContext(ctx, line[0], line[1:]...)
		step.Dir, step.Env, step.Stdout, step.Stderr = h.root, append(os.Environ(), "GOCOVERDIR="+counts), os.Stdout, os.Stderr
		if err := step.Run(); err != nil {
			return fmt.Errorf("%s: %w", strings.Join(line, " "), err)
		}
	}
	files, err := cover.ParseProfiles(profile)
	for _, code := range actorCode {
		run, all := statements(files, code.folders)
		fmt.Printf("%-9s %.1f%% of %d statements\n", code.actor, 100*float64(run)/float64(all), all)
	}
	return err
}

func statements(files []*cover.Profile, folders []string) (run, all int) {
	for _, file := range files {
		if !slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(file.FileName, "acdream/actors/"+folder+"/") }) {
			continue
		}
		for _, block := range file.Blocks {
			all += block.NumStmt
			run += block.NumStmt * min(block.Count, 1)
		}
	}
	return run, all
}
