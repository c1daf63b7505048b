package doctor

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"go.uber.org/zap"

	"acdream/actors/recording"
	"acdream/render/loop"
)

// GL starts the real renderer with no window. It belongs on the main thread.
func GL() Check {
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "CGO_ENABLED", Value: "0"}) {
		return Check{"gl", Warning, "this is the headless build, which draws nothing", "For a window or pictures, use the full build."}
	}
	l, err := loop.OpenOffscreen(zap.NewNop())
	if err != nil {
		return Check{"gl", Fault, err.Error(), "Install a graphics driver with OpenGL 4.1, or play with --headless."}
	}
	defer l.Close()
	info := l.Renderer.Info()
	found := fmt.Sprintf("%s, %s, OpenGL %s; %d processors", info.Vendor, info.Renderer, info.Version, runtime.NumCPU())
	switch {
	case runtime.GOOS != "windows" && runtime.GOOS != "darwin" && os.Getenv("DISPLAY") == "":
		return Check{"gl", Warning, found + "\nDISPLAY is not set, so there can be pictures but no window", "Run on a desktop with X11 or XWayland, or use shot, tour and --headless."}
	case info.Software:
		return Check{"gl", Warning, found + "\nthe processor does the drawing, which is slow", "Install your graphics card's driver, or lower --size and --radius."}
	}
	return Check{"gl", OK, found, ""}
}

// Variables lists the client's environment variables that are set. refusal is
// what the command line has against them.
func Variables(refusal error) Check {
	var set []string
	for _, variable := range slices.Sorted(slices.Values(os.Environ())) {
		name, _, _ := strings.Cut(variable, "=")
		switch {
		case !strings.HasPrefix(name, "ACDREAM_"):
		case slices.Contains(shownVariables, name):
			set = append(set, variable)
		default:
			set = append(set, name+" is set")
		}
	}
	switch {
	case refusal != nil:
		return Check{"variables", Fault, strings.Join(append(set, refusal.Error()), "\n"), "Correct the variable, or unset it."}
	case set == nil:
		return Check{"variables", OK, "none is set", ""}
	}
	return Check{"variables", OK, strings.Join(set, "\n"), ""}
}

// shownVariables are those whose values are known to be no secret.
var shownVariables = []string{"ACDREAM_DAT_DIR", "ACDREAM_PAK_PATH", "ACDREAM_STREAM_RADIUS", "ACDREAM_SERVER", "ACDREAM_LIVE"}

// Journals names the newest recorded run, which a bug report should bring along.
func Journals() Check {
	dir, err := recording.DefaultDir()
	if err == nil {
		_, err = os.ReadDir(dir)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Check{"journals", Warning, "runs are not recorded: " + err.Error(), "Set XDG_STATE_HOME to a folder of your own."}
	}
	latest, err := recording.Latest(dir)
	if err != nil {
		return Check{"journals", OK, "none yet in " + dir, ""}
	}
	return Check{"journals", OK, "the last run is " + latest + "\nit holds your account's name and your chat, but no password", ""}
}
