package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"acdream/actors/startup"
	"acdream/content/pak"
	"acdream/tests/fixture"
)

func TestBakeAndPakCommands(t *testing.T) {
	dir := fixture.World(t)
	path := pak.DefaultPath(dir)
	call := func(want error, args ...string) string {
		t.Helper()
		var out bytes.Buffer
		root := rootCommand()
		root.SetOut(&out)
		root.SetArgs(append(args, "--dat-dir", dir))
		if err := root.Execute(); !errors.Is(err, want) || err != nil && !strings.Contains(err.Error(), "acdream bake --dat-dir") {
			t.Fatalf("%v: got %v, want %v", args, err, want)
		}
		return out.String()
	}
	call(pak.ErrNoPak, "pak", "info")
	if out := call(nil, "bake", "--workers", "3"); !strings.Contains(out, "2489 cells sharing 18 meshes") {
		t.Errorf("bake said %s", out)
	}
	var info struct {
		Format      int
		Keys, Blobs map[string]int
	}
	if err := json.Unmarshal([]byte(call(nil, "pak", "info", "--json")), &info); err != nil || info.Format != pak.Format ||
		info.Keys["env_cell_mesh"] != 2489 || info.Blobs["env_cell_mesh"] != 18 || info.Keys["gfx_obj_mesh"] != 44 || info.Blobs["setup_mesh"] != 7 {
		t.Errorf("got %+v, %v", info, err)
	}
	call(nil, "pak", "verify", "--pak", path)

	data, err := os.ReadFile(path)
	data[300]++
	if err = errors.Join(err, os.WriteFile(path, data, 0o644)); err != nil {
		t.Fatal(err)
	}
	if out := call(pak.ErrDamaged, "pak", "verify", "--json"); !strings.Contains(out, "gfx_obj_mesh 0x01000000") {
		t.Errorf("verify said %s", out)
	}
}

func TestOpenPakBakesOnlyWhenAsked(t *testing.T) {
	cmd, g := &cobra.Command{}, &globals{datDir: fixture.World(t), pak: pak.DefaultPath(t.TempDir())}
	cmd.SetContext(t.Context())
	open := func(mend bool) error { return withContent(cmd, g, mend, func(*startup.Content) error { return nil }) }
	if err := open(false); !errors.Is(err, pak.ErrNoPak) || !strings.Contains(err.Error(), "--pak") {
		t.Errorf("before a bake: %v", err)
	}
	if err := errors.Join(open(true), open(false)); err != nil {
		t.Error(err)
	}
}
