//go:build linux && cgo

package window

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"acdream/render/hud"
	"acdream/render/panels"
	"acdream/render/scene"
	"acdream/render/screens"
	"acdream/render/settings"
	"acdream/tests/fixture"
)

// patience is long, because software GL on a busy machine may draw less than a frame a second.
const patience = 90 * time.Second

var size = image.Pt(480, 270)

func must(t *testing.T, err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

func build(t *testing.T) (program string) {
	if testing.Short() {
		fixture.Needs(t, errors.New("it takes most of a minute"))
	}
	fixture.NeedsXServer(t)
	// Reading the folders tells the test cache that the results depend on them.
	for _, top := range []string{"../../cmd", "../../render", "../../actors"} {
		must(t, filepath.WalkDir(top, func(_ string, _ fs.DirEntry, err error) error { return err }))
	}
	program = filepath.Join(t.TempDir(), "acdream")
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-o", program, "acdream/cmd/acdream").CombinedOutput(); err != nil {
		t.Fatalf("building: %v\n%s", err, out)
	}
	return program
}

// desktop is a new player's machine: an X server of the test's own, and an empty home folder.
type desktop struct {
	*testing.T
	program, home string
	env           []string

	client *exec.Cmd
	ended  chan error
	seen   int // bytes of the client's log
}

func newDesktop(t *testing.T, program string) *desktop {
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "640x480x24")
	out, err := server.StdoutPipe()
	must(t, errors.Join(err, server.Start()))
	t.Cleanup(func() { must(t, errors.Join(server.Process.Signal(syscall.SIGTERM), server.Wait())) })
	number, err := bufio.NewReader(out).ReadString('\n')
	must(t, err)
	d := &desktop{T: t, program: program, home: t.TempDir()}
	d.env = []string{"HOME=" + d.home, "DISPLAY=:" + strings.TrimSpace(number), "LP_NUM_THREADS=1", "MESA_SHADER_CACHE_DISABLE=true"}
	// With no window manager, keys go to the window under the pointer.
	d.xdotool("mousemove", "5", "200")
	return d
}

func (d *desktop) path(name string) string { return filepath.Join(d.home, name) }

func (d *desktop) read(name string) string {
	data, err := os.ReadFile(d.path(name))
	if !errors.Is(err, fs.ErrNotExist) {
		must(d.T, err)
	}
	return string(data)
}

func (d *desktop) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(d.Context(), d.program, args...)
	cmd.Dir, cmd.Env = d.home, d.env
	return cmd
}

func (d *desktop) start(args ...string) {
	log, err := os.Create(d.path("log"))
	must(d.T, err)
	small := []string{"--verbose", "--size", fmt.Sprintf("%dx%d", size.X, size.Y), "--radius", "1", "--far-radius", "1"}
	client, ended := d.command(append(args, small...)...), make(chan error, 1)
	client.Stderr = log
	must(d.T, errors.Join(client.Start(), log.Close()))
	go func() {
		ended <- client.Wait()
		close(ended)
	}()
	d.Cleanup(func() {
		if err := <-ended; err != nil {
			d.Log("the client was stopped:", err)
		}
	})
	d.client, d.ended, d.seen = client, ended, 0
}

// until waits for something to come about.
func (d *desktop) until(what string, done func() bool) {
	d.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) || len(d.ended) > 0 && !done() {
			d.Fatalf("gave up waiting for %s; the log:\n%s", what, d.read("log"))
		}
	}
}

// logged reports whether the client has logged words since the last that were seen.
func (d *desktop) logged(words string) bool {
	at := strings.Index(d.read("log")[d.seen:], words)
	if at >= 0 {
		d.seen += at + len(words)
	}
	return at >= 0
}

func (d *desktop) logs(words string) {
	d.Helper()
	d.until(strconv.Quote(words), func() bool { return d.logged(words) })
}

func (d *desktop) shows(screen screens.Screen) {
	d.Helper()
	d.logs(`"acdream: ` + screen.Name() + `"`)
}

// showsTheWorld waits until no screen is in the way, and portal space is over.
func (d *desktop) showsTheWorld() {
	d.Helper()
	from := d.seen
	d.logs(`"screen": "acdream"`)
	d.seen = from
	d.logs(`"world": true`)
}

func (d *desktop) endsCleanly() {
	d.Helper()
	d.until("the end", func() bool { return len(d.ended) > 0 })
	if err := <-d.ended; err != nil {
		d.Fatalf("%v; the log:\n%s", err, d.read("log"))
	}
}

func (d *desktop) xdotool(args ...string) {
	d.Helper()
	cmd := exec.Command("xdotool", args...)
	cmd.Env = d.env
	if out, err := cmd.CombinedOutput(); err != nil {
		d.Fatalf("xdotool %v: %v\n%s", args, err, out)
	}
}

// press leaves time between keys, because GLFW drops a press that bears its last one's timestamp.
func (d *desktop) press(keys ...string) {
	d.xdotool(append([]string{"key", "--delay", "30"}, keys...)...)
}

func (d *desktop) typeLine(text string) {
	d.xdotool("type", "--delay", "30", text)
	d.press("Return")
}

func (d *desktop) chat(line string) {
	d.press("Return")
	d.typeLine(line)
}

func (d *desktop) clickAt(at image.Point, times int) {
	d.xdotool("mousemove", strconv.Itoa(at.X), strconv.Itoa(at.Y), "click", "--repeat", strconv.Itoa(times), "--delay", "30", "1")
}

// click finds a widget by laying the same screen out here.
func (d *desktop) click(screen screens.Screen, label string) {
	d.Helper()
	twin := hud.New(settings.Default().Preferences, nil)
	twin.Show(screen)
	twin.Draw(panels.Frame{Size: size, Scene: &scene.Frame{}})
	at, ok := twin.Locate(label)
	if !ok {
		d.Fatalf("%s has no %q", screen.Name(), label)
	}
	d.clickAt(at, 1)
}
