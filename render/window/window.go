//go:build cgo

package window

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"acdream/render/input"
)

// Window is an open window. A process has at most one at a time.
type Window struct {
	glfw   *glfw.Window
	events []input.Event

	// Sizes are kept from callbacks, because asking GLFW allocates.
	width, height int
	density       float32 // framebuffer pixels to a screen coordinate
	scale         float32
	minimised     bool

	x, y    float64 // the pointer, in screen coordinates
	tracked bool    // whether the next move is measured from x, y

	vsync    bool
	windowed [4]int // position and size to go back to from full screen
}

// Open opens a window, with vertical sync on. The size is before the display's
// scaling, and is cut down to what the screen has room for.
func Open(title string, width, height int) (*Window, error) {
	undo, err := askForStrongGPU()
	if err != nil {
		return nil, err
	}
	w, err := open(title, width, height, true)
	if err != nil && undo != nil {
		if err := undo(); err != nil {
			return nil, err
		}
		return open(title, width, height, true)
	}
	return w, err
}

func open(title string, width, height int, visible bool) (*Window, error) {
	if width <= 0 || height <= 0 {
		return nil, fmt.Errorf("a window cannot be %d by %d pixels", width, height)
	}
	if err := start(); err != nil {
		return nil, err
	}
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	// The renderer has its own targets, and only draws their colour into the window.
	glfw.WindowHint(glfw.DepthBits, 0)
	glfw.WindowHint(glfw.StencilBits, 0)
	glfw.WindowHint(glfw.ScaleToMonitor, glfw.True)
	glfw.WindowHint(glfw.CocoaGraphicsSwitching, glfw.False) // keeps a MacBook on its strong GPU
	if !visible {
		glfw.WindowHint(glfw.Visible, glfw.False)
	}
	handle, err := create(title, width, height)
	if err != nil {
		glfw.Terminate()
		return nil, fmt.Errorf("%w: no window with OpenGL 4.1 (%w); update the graphics driver", ErrUnavailable, err)
	}
	if visible {
		keepInWorkArea(handle)
	}
	handle.MakeContextCurrent()
	w := &Window{glfw: handle, density: 1}
	w.scale, _ = handle.GetContentScale()
	w.resized(handle.GetFramebufferSize())
	w.listen()
	w.SetVSync(true)
	return w, nil
}

// start initialises GLFW. With no display its Init reports success, and the
// next call panics.
func start() (err error) {
	display := os.Getenv("DISPLAY")
	usesX := runtime.GOOS != "windows" && runtime.GOOS != "darwin"
	if usesX && display == "" {
		return fmt.Errorf("%w: there is no display, as DISPLAY is not set; run on a desktop, or without a window", ErrUnavailable)
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
		if err != nil {
			err = fmt.Errorf("%w: the display %q does not answer (%w)", ErrUnavailable, display, err)
		}
	}()
	if err := glfw.Init(); err != nil {
		return err
	}
	glfw.PollEvents()
	return nil
}

// create is glfw.CreateWindow, which panics on errors that it does not expect.
func create(title string, width, height int) (handle *glfw.Window, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	handle, err = glfw.CreateWindow(width, height, title, nil, nil)
	if err == nil && handle == nil {
		err = errors.New("the system refused")
	}
	return handle, err
}

func (w *Window) resized(width, height int) {
	w.width, w.height = width, height
	if across, _ := w.glfw.GetSize(); across > 0 && width > 0 {
		w.density = float32(width) / float32(across)
	}
	w.push(input.Event{Kind: input.Resize, X: float32(width), Y: float32(height)})
}

func (w *Window) push(event input.Event) { w.events = append(w.events, event) }

func (w *Window) pushAtPointer(event input.Event) {
	event.X, event.Y = float32(w.x)*w.density, float32(w.y)*w.density
	w.push(event)
}

func (w *Window) listen() {
	w.glfw.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, mods glfw.ModifierKey) {
		kinds := [...]input.Kind{glfw.Release: input.KeyUp, glfw.Press: input.KeyDown, glfw.Repeat: input.KeyRepeat}
		if named := keyOf(key); named != 0 {
			w.push(input.Event{Kind: kinds[action], Key: named, Mods: modsOf(mods)})
		}
	})
	w.glfw.SetCharCallback(func(_ *glfw.Window, char rune) { w.push(input.Event{Kind: input.Text, Rune: char}) })
	w.glfw.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) {
		event := input.Event{Kind: input.MouseMove}
		if w.tracked {
			event.DX, event.DY = float32(x-w.x), float32(y-w.y)
		}
		w.x, w.y, w.tracked = x, y, true
		w.pushAtPointer(event)
	})
	w.glfw.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, mods glfw.ModifierKey) {
		kinds := [...]input.Kind{glfw.Release: input.ButtonUp, glfw.Press: input.ButtonDown}
		if button >= glfw.MouseButtonMiddle && button <= glfw.MouseButton5 {
			kinds = [...]input.Kind{glfw.Release: input.KeyUp, glfw.Press: input.KeyDown}
			w.push(input.Event{Kind: kinds[action], Key: input.KeyMiddleButton + input.Key(button-glfw.MouseButtonMiddle), Mods: modsOf(mods)})
		} else if button < glfw.MouseButtonMiddle {
			w.pushAtPointer(input.Event{Kind: kinds[action], Button: input.LeftButton + input.Button(button), Mods: modsOf(mods)})
		}
	})
	w.glfw.SetScrollCallback(func(_ *glfw.Window, dx, dy float64) {
		w.pushAtPointer(input.Event{Kind: input.Wheel, DX: float32(dx), DY: float32(dy)})
	})
	w.glfw.SetFocusCallback(func(_ *glfw.Window, focused bool) {
		w.tracked = false
		if focused {
			w.push(input.Event{Kind: input.FocusGained})
		} else {
			w.push(input.Event{Kind: input.FocusLost})
		}
	})
	w.glfw.SetFramebufferSizeCallback(func(_ *glfw.Window, width, height int) { w.resized(width, height) })
	w.glfw.SetContentScaleCallback(func(_ *glfw.Window, scale, _ float32) { w.scale = scale })
	w.glfw.SetIconifyCallback(func(_ *glfw.Window, minimised bool) { w.minimised = minimised })
	w.glfw.SetCloseCallback(func(*glfw.Window) { w.push(input.Event{Kind: input.Close}) })
}

// ProcAddress finds a GL function for the window's context.
func (*Window) ProcAddress(name string) unsafe.Pointer { return glfw.GetProcAddress(name) }

// Poll appends what has happened since the last call, and never waits. The
// first event of all is a Resize.
func (w *Window) Poll(events []input.Event) []input.Event {
	glfw.PollEvents()
	events = append(events, w.events...)
	w.events = w.events[:0]
	return events
}

// Swap shows what was drawn. With vertical sync it waits for the display.
func (w *Window) Swap() { w.glfw.SwapBuffers() }

// Size returns the framebuffer's size in pixels.
func (w *Window) Size() (width, height int) { return w.width, w.height }

// Scale returns how much larger than usual the player's display wants text.
func (w *Window) Scale() float32 { return w.scale }

// Minimised reports whether drawing would be seen by no one.
func (w *Window) Minimised() bool { return w.minimised || w.width == 0 || w.height == 0 }

// CaptureCursor hides the pointer and lets the mouse move without bounds, or ends that.
func (w *Window) CaptureCursor(on bool) {
	mode, raw := glfw.CursorNormal, glfw.False
	if on {
		mode, raw = glfw.CursorDisabled, glfw.True
	}
	if w.glfw.GetInputMode(glfw.CursorMode) == mode {
		return
	}
	w.glfw.SetInputMode(glfw.CursorMode, mode)
	if glfw.RawMouseMotionSupported() {
		w.glfw.SetInputMode(glfw.RawMouseMotion, raw)
	}
	w.x, w.y = w.glfw.GetCursorPos()
}

// SetVSync chooses whether Swap waits for the display.
func (w *Window) SetVSync(on bool) {
	w.vsync = on
	if on {
		glfw.SwapInterval(1)
	} else {
		glfw.SwapInterval(0)
	}
}

// FullScreen reports whether the window fills a monitor.
func (w *Window) FullScreen() bool { return w.glfw.GetMonitor() != nil }

// SetFullScreen fills the window's monitor at its present resolution, or goes back.
func (w *Window) SetFullScreen(on bool) {
	if on == w.FullScreen() {
		return
	}
	if on {
		w.windowed[0], w.windowed[1] = w.glfw.GetPos()
		w.windowed[2], w.windowed[3] = w.glfw.GetSize()
		monitor, mode := monitorAt(w.windowed[0]+w.windowed[2]/2, w.windowed[1]+w.windowed[3]/2)
		if mode == nil {
			return
		}
		w.glfw.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
	} else {
		w.glfw.SetMonitor(nil, w.windowed[0], w.windowed[1], w.windowed[2], w.windowed[3], glfw.DontCare)
	}
	w.SetVSync(w.vsync) // some drivers forget it
}

// Clipboard returns the clipboard's text, or "" if it holds none.
func (w *Window) Clipboard() string { return glfw.GetClipboardString() }

// SetClipboard puts text on the clipboard.
func (w *Window) SetClipboard(text string) { glfw.SetClipboardString(text) }

// SetTitle changes the title.
func (w *Window) SetTitle(title string) { w.glfw.SetTitle(title) }

// Close closes the window and its context. Closing twice is safe.
func (w *Window) Close() {
	if w.glfw != nil {
		w.glfw.Destroy()
		w.glfw = nil
		glfw.Terminate()
	}
}
