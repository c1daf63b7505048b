package main

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"acdream/tests/fixture"
)

func TestFlood(t *testing.T) {
	dats, dir := fixture.World(t), t.TempDir()
	journal, log := filepath.Join(dir, "flood.acj"), filepath.Join(dir, "log.json")
	execute := func(args ...string) (string, error) {
		var out strings.Builder
		root := rootCommand()
		root.SetOut(&out)
		root.SetErr(new(strings.Builder))
		root.SetArgs(append(args, "--dat-dir", dats, "--bake"))
		err := root.ExecuteContext(t.Context())
		return out.String(), err
	}
	flood := func(args ...string) (string, error) {
		return execute(append([]string{"flood", "--spawns", "500", "--actors", "7", "--teleports", "1", "--record", journal}, args...)...)
	}

	out, err := flood("--json", "--faults", "20", "--debug-addr", "0", "--log-file", log)
	var got map[string]json.RawMessage
	if err = errors.Join(err, json.Unmarshal([]byte(out), &got)); err != nil {
		t.Fatal(err)
	}
	for key, want := range map[string]string{"sent": "500", "deleted": "0", "lost": "0", "duplicated": "0", "shown": "", "parked": "", "per_second": "", "faults": ""} {
		if value, ok := got[key]; !ok || want != "" && string(value) != want {
			t.Errorf("%s is %s", key, value)
		}
	}

	if _, err := flood("--limit", "400", "--log-file", log); err == nil || !strings.Contains(err.Error(), "acdream replay") || errors.As(err, new(usageError)) {
		t.Errorf("past the limit it ended with %v", err)
	}
	if _, err := execute("replay", journal); err == nil || !strings.Contains(err.Error(), "100 creates were refused") {
		t.Errorf("the replay ended with %v", err)
	}
	text, err := os.ReadFile(log)
	if err != nil || !strings.Contains(string(text), `"metrics":"http://127.0.0.1:`) || !strings.Contains(string(text), "the command failed") {
		t.Errorf("the log holds %s, %v", text, err)
	}
	for line := range strings.Lines(string(text)) {
		if !json.Valid([]byte(line)) {
			t.Errorf("the log holds %s", line)
		}
	}
	if _, err := flood("--log-file", journal); err == nil || !strings.Contains(err.Error(), "is not a log") {
		t.Errorf("logging to a journal gave %v", err)
	}

	for _, args := range [][]string{
		{"--spawns", "0"}, {"--actors", "-1"}, {"--pattern", "custom"}, {"--pattern", "tide"}, {"--clients", "0"},
		{"--loss", "0.1"}, {"--limit", "0"}, {"--faults=-1"}, {"--duration", "-1s"}, {"--debug-addr", "here"},
	} {
		if _, err := flood(args...); !errors.As(err, new(usageError)) {
			t.Errorf("%v: %v", args, err)
		}
	}
}
