package main

import (
	"context"
	"errors"
	"strings"
	"testing"

	"acdream/tests/fixture"
)

// interrupter ends a command as soon as it has printed something.
type interrupter struct {
	strings.Builder
	interrupt context.CancelFunc
}

func (w *interrupter) Write(p []byte) (int, error) {
	w.interrupt()
	return w.Builder.Write(p)
}

func TestServe(t *testing.T) {
	dir := fixture.World(t)
	serve := func(args ...string) (string, error) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		out := &interrupter{interrupt: cancel}
		root := rootCommand()
		root.SetOut(out)
		root.SetArgs(append([]string{"serve", "--dat-dir", dir, "--listen", "127.0.0.1:0"}, args...))
		err := root.ExecuteContext(ctx)
		return out.String(), err
	}
	if out, err := serve("--json", "--loss", "0.1"); err != nil || !strings.Contains(out, `"address": "127.0.0.1:`) {
		t.Errorf("got %q, %v", out, err)
	}
	for _, args := range [][]string{{"--loss", "10"}, {"--loss", "NaN"}, {"--listen", "127.0.0.1:70000"}} {
		if _, err := serve(args...); !errors.As(err, new(usageError)) {
			t.Errorf("%v: %v", args, err)
		}
	}
}
