//go:build unix

package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

const checkout = "../.."

// shared holds the binary, and a cache with the built-in world and its pak.
var shared string

func TestMain(m *testing.M) {
	if name := os.Getenv(claimVariable); name != "" {
		fmt.Fprintln(os.Stderr, networkClaims[name].read())
		os.Exit(1)
	}
	var err error
	if shared, err = os.MkdirTemp("", "acdream-cli"); err == nil {
		status := m.Run()
		if err = os.RemoveAll(shared); err == nil {
			os.Exit(status)
		}
	}
	fmt.Fprintln(os.Stderr, err)
	os.Exit(1)
}

// builtInWorld builds the binary, and returns the folder of the world that it makes.
var builtInWorld = sync.OnceValues(func() (string, error) {
	// Reading the folders tells the test cache that the results depend on them.
	for _, top := range []string{"actors", "cmd", "content", "net", "render"} {
		if err := filepath.WalkDir(filepath.Join(checkout, top), func(_ string, _ fs.DirEntry, err error) error { return err }); err != nil {
			return "", err
		}
	}
	binary := filepath.Join(shared, "bin", "acdream")
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-o", binary, "acdream/cmd/acdream").CombinedOutput(); err != nil {
		return "", fmt.Errorf("building: %w\n%s", err, out)
	}
	bake := exec.Command(binary, "bake", "--json")
	bake.Env = []string{"HOME=" + shared, "XDG_CACHE_HOME=" + shared}
	bake.Stderr = os.Stderr
	var baked struct{ Path string }
	out, err := bake.Output()
	if err = errors.Join(err, json.Unmarshal(out, &baked)); err != nil {
		return "", fmt.Errorf("baking the built-in world: %w", err)
	}
	return filepath.Dir(baked.Path), nil
})

// home is a new player's home folder, which is also the working folder. There is
// no display, and none of the tester's own variables.
type home struct {
	*testing.T
	dir, world string
	env        []string
}

func newHome(t *testing.T) home {
	t.Parallel()
	world, err := builtInWorld()
	h := home{T: t, dir: t.TempDir(), world: world}
	h.must(err)
	return h.with("HOME="+h.dir, "XDG_CACHE_HOME="+shared, "PATH="+shared+"/bin:"+os.Getenv("PATH"))
}

func (h home) with(variables ...string) home {
	h.env = slices.Concat(h.env, variables)
	return h
}

func (h home) must(err error) {
	if h.Helper(); err != nil {
		h.Fatal(err)
	}
}

func (h home) path(name string) string { return filepath.Join(h.dir, name) }

// config returns the name of a file among the settings.
func (h home) config(name string) string {
	if runtime.GOOS == "darwin" {
		return "Library/Application Support/acdream/" + name
	}
	return ".config/acdream/" + name
}

func (h home) read(name string) []byte {
	h.Helper()
	data, err := os.ReadFile(h.path(name))
	h.must(err)
	return data
}

// write replaces a link, and not the shared file behind it.
func (h home) write(name string, data []byte) {
	h.Helper()
	h.must(errors.Join(os.MkdirAll(filepath.Dir(h.path(name)), 0o755), os.RemoveAll(h.path(name)), os.WriteFile(h.path(name), data, 0o644)))
}

// install makes a folder of the built-in world's DATs, with no pak.
func (h home) install(folder string) {
	h.Helper()
	h.must(os.MkdirAll(h.path(folder), 0o755))
	for _, name := range []string{portal, cell, highRes, local} {
		h.must(os.Symlink(filepath.Join(h.world, name), h.path(folder+"/"+name)))
	}
}

const (
	portal  = "client_portal.dat"
	cell    = "client_cell_1.dat"
	highRes = "client_highres.dat"
	local   = "client_local_English.dat"
)

// outcome is how a command line ended.
type outcome struct {
	h              home
	line, out, log string
	status         int
}

func (h home) command(ctx context.Context, line string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "sh", append([]string{"-c", line, "sh"}, args...)...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = h.dir, h.env, time.Second
	return cmd
}

// run gives a line to the shell, with args as $1 and so on.
func (h home) run(line string, args ...string) outcome {
	h.Helper()
	ctx, cancel := context.WithTimeout(h.Context(), 3*time.Minute)
	defer cancel()
	var out, log strings.Builder
	cmd := h.command(ctx, line, args...)
	cmd.Stdout, cmd.Stderr = &out, &log
	if err := cmd.Run(); !errors.As(err, new(*exec.ExitError)) {
		h.must(err)
	}
	return outcome{h, fmt.Sprintf("%s %q", line, args), out.String(), log.String(), cmd.ProcessState.ExitCode()}
}

// ends checks the status, and that standard error says each of the phrases.
func (o outcome) ends(status int, phrases ...string) outcome {
	o.h.Helper()
	if o.status != status || slices.ContainsFunc(phrases, func(p string) bool { return !strings.Contains(o.log, p) }) {
		o.h.Errorf("%s\nwant status %d and %q; got %d:\n%.1000s%.2000s", o.line, status, phrases, o.status, o.out, o.log)
	}
	return o
}

// decode reads standard output, which must be one JSON document and no more.
func decode[T any](o outcome) (document T) {
	o.h.Helper()
	if err := json.Unmarshal([]byte(o.out), &document); err != nil {
		o.h.Fatalf("%s: %v\n%.1000s%.2000s", o.line, err, o.out, o.log)
	}
	return document
}

// alone is the quickest run: offline, with one landblock.
const alone = "acdream play --offline --headless --no-record --radius 0 --far-radius 0"

// report is the part of a run's report that these tests compare.
type report struct {
	StateHash  string `json:"state_hash"`
	Player     struct{ Name string }
	Landblocks struct{ Visible []string }
}
