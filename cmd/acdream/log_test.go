package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"go.uber.org/zap"
)

func TestAStackHasLinesOnTheTerminalAndItsKeyInTheFile(t *testing.T) {
	const stack = "goroutine 1 [running]:\nmain.main()\n\tmain.go:3\n"
	for _, key := range []string{"stack", "stacks"} {
		var terminal strings.Builder
		cmd := &cobra.Command{}
		cmd.SetErr(&terminal)
		var g globals
		g.logPath = filepath.Join(t.TempDir(), "log")
		if err := g.withLogFile(func() error {
			g.logger(cmd).With(zap.String("actor", "world")).Error("panic", zap.ByteString(key, []byte(stack)), zap.String("reason", "planted"))
			return nil
		}); err != nil {
			t.Fatal(err)
		}

		first, rest, _ := strings.Cut(terminal.String(), "\n")
		if !strings.HasSuffix(first, `panic {"actor": "world", "reason": "planted"}`) || rest != stack {
			t.Errorf("the terminal shows:\n%s", &terminal)
		}

		line, err := os.ReadFile(g.logPath)
		if err != nil {
			t.Fatal(err)
		}
		var logged map[string]string
		if err := json.Unmarshal(line, &logged); err != nil || logged[key] != stack || logged["reason"] != "planted" {
			t.Errorf("the file holds %s (%v)", line, err)
		}
	}
}
