package main

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"acdream/content/geom"
)

func TestEveryCommandHasAnExampleOfItself(t *testing.T) {
	var visit func(cmd *cobra.Command)
	visit = func(cmd *cobra.Command) {
		if cmd.Short == "" || !strings.Contains(cmd.Example, cmd.CommandPath()) {
			t.Errorf("%s has the summary %q and the example %q", cmd.CommandPath(), cmd.Short, cmd.Example)
		}
		for _, sub := range cmd.Commands() {
			visit(sub)
		}
	}
	visit(rootCommand())
}

func FuzzFindCommand(f *testing.F) {
	for _, seed := range []string{"bkae --workers 2", "help dat verfy", "--dat-dir", "-h -- x", "--=", "dat -xyz=1 é"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		if cmd, err := findCommand(rootCommand(), strings.Split(line, " ")); cmd == nil || err != nil && len(err.Error()) > 1000 {
			t.Errorf("found %v, with the error %v", cmd, err)
		}
	})
}

func FuzzParsePoint(f *testing.F) {
	for _, seed := range []string{"96,96,60", "[1 -2 3e1]", "1,nan,3", "1e39 0 0"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if p, _ := parsePoint(text); p != nil && (!geom.Finite(p.X) || !geom.Finite(p.Y) || !geom.Finite(p.Z)) {
			t.Errorf("read as %v", *p)
		}
	})
}
