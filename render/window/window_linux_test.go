//go:build cgo

package window

import (
	"bufio"
	"errors"
	"image"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"acdream/render/input"
	"acdream/tests/fixture"
)

func lockThread(t *testing.T) {
	runtime.LockOSThread()
	t.Cleanup(runtime.UnlockOSThread)
}

// startDisplay starts an X server of the test's own.
func startDisplay(t *testing.T) {
	fixture.NeedsXServer(t)
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "640x480x24")
	out, err := server.StdoutPipe()
	if err = errors.Join(err, server.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := errors.Join(server.Process.Signal(syscall.SIGTERM), server.Wait()); err != nil {
			t.Error(err)
		}
	})
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("DISPLAY", ":"+strings.TrimSpace(number))
}

func TestNoDisplayIsAnError(t *testing.T) {
	lockThread(t)
	t.Setenv("DISPLAY", "")
	if _, err := Open("test", 64, 64); !errors.Is(err, ErrUnavailable) || !strings.Contains(err.Error(), "DISPLAY is not set") {
		t.Errorf("with none: %v", err)
	}
	t.Setenv("DISPLAY", "not a display")
	if _, err := Open("test", 64, 64); !errors.Is(err, ErrUnavailable) || !strings.Contains(err.Error(), os.Getenv("DISPLAY")) {
		t.Errorf("with a bad name: %v", err)
	}
}

func TestTheFirstWindowStaysInsideTheWorkArea(t *testing.T) {
	room := image.Rect(1921, 30, 3200, 680)
	for was, want := range map[image.Rectangle]image.Rectangle{
		image.Rect(2000, 50, 2400, 350):  image.Rect(2000, 50, 2400, 350),
		image.Rect(3000, 500, 3400, 800): image.Rect(2800, 380, 3200, 680),
		image.Rect(1900, 0, 3820, 1080):  room,
	} {
		if got := fitInto(was, room); got != want {
			t.Errorf("%v became %v, want %v", was, got, want)
		}
	}

	lockThread(t)
	startDisplay(t)
	w, err := Open("acdream test", 1280, 400)
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	if width, height := w.Size(); width != 640 || height != 400 {
		t.Errorf("on a screen 640 wide, the window is %d by %d", width, height)
	}
}

func TestARealWindowReportsRealInput(t *testing.T) {
	lockThread(t)
	startDisplay(t)
	w, err := Open("acdream test", 320, 200)
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	xdotool := func(script string) {
		if out, err := exec.Command("xdotool", strings.Fields(script)...).CombinedOutput(); err != nil {
			t.Fatalf("xdotool %s: %v: %s", script, err, out)
		}
	}
	await := func(wanted ...input.Event) {
		t.Helper()
		var events []input.Event
		for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(5 * time.Millisecond) {
			events = w.Poll(events)
			if !slices.ContainsFunc(wanted, func(e input.Event) bool { return !slices.Contains(events, e) }) {
				return
			}
			if time.Now().After(deadline) {
				t.Fatalf("got %+v, want %+v", events, wanted)
			}
		}
	}
	await(input.Event{Kind: input.Resize, X: 320, Y: 200})
	xdotool("search --name ^acdream.test$ windowfocus --sync mousemove --window %1 30 40")
	xdotool("key shift+w key F5 key Up click 3 click 4")
	await(
		input.Event{Kind: input.KeyDown, Key: input.KeyW, Mods: input.Shift}, input.Event{Kind: input.Text, Rune: 'W'},
		input.Event{Kind: input.KeyUp, Key: input.KeyF5}, input.Event{Kind: input.KeyDown, Key: input.KeyArrowUp},
		input.Event{Kind: input.ButtonDown, Button: input.RightButton, X: 30, Y: 40}, input.Event{Kind: input.Wheel, DY: 1, X: 30, Y: 40})
	xdotool("mousemove_relative 5 7")
	await(input.Event{Kind: input.MouseMove, X: 35, Y: 47, DX: 5, DY: 7})
	xdotool("search --name ^acdream.test$ windowsize 200 100")
	await(input.Event{Kind: input.Resize, X: 200, Y: 100})
	if width, height := w.Size(); width != 200 || height != 100 || w.Minimised() {
		t.Errorf("the size is %d by %d", width, height)
	}

	if w.SetClipboard("Holtburg"); w.Clipboard() != "Holtburg" {
		t.Errorf("the clipboard holds %q", w.Clipboard())
	}
	events := w.Poll(nil)
	if n := testing.AllocsPerRun(10, func() { events = w.Poll(events[:0]); w.Swap() }); n != 0 {
		t.Errorf("Poll and Swap allocate %v times", n)
	}
	w.CaptureCursor(true)
	w.CaptureCursor(false)
	for _, on := range []bool{true, false} {
		if w.SetFullScreen(on); w.FullScreen() != on {
			t.Errorf("full screen is not %v", on)
		}
	}
	w.Close()
}
