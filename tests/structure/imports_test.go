package structure

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// layers says who may import whom. "a, b < c" lets c import a and b, and all that they may
// import. "a/..." is a and all below it, which may import each other, less what has a longer name
// here. Every package must be named. To keep a package from another, name it in no rule above that one.
const layers = `
	# The game's files, and all that is computed from them, know nothing else of ours.
	NONE < content/...;

	# The wire.
	content/... < net/packet < net/message, net/transport;
	net/message < net/capture;
	net/message, net/transport < net/udp < net/serverlist;
	net/message < net/server/internal/... < net/server/realm;
	net/server/realm < net/server/island;
	net/udp, net/server/realm < net/server < net/server/saves;

	# The runtime knows no game.
	NONE < actors/runtime/...;

	# The game's vocabulary knows no actor. render/scene is plain data, and no renderer.
	content/... < render/scene, actors/streamer/window;
	net/message < actors/command < actors/script;
	actors/command, actors/runtime/..., render/scene, actors/streamer/window < actors/view < actors/report;
	actors/report, net/transport < actors/msg < actors/pool < actors/readcache;

	# The five actors never import each other, and World's features never see World.
	actors/msg < actors/world/... < actors/world;
	actors/msg < actors/session;
	actors/msg, actors/streamer/window < actors/streamer;
	actors/pool < actors/datactor, actors/pakactor;
	actors/world, actors/session, actors/streamer, actors/datactor, actors/pakactor < actors/roles;

	# A whole client needs no renderer.
	actors/roles, actors/readcache, actors/script, net/udp < actors/client < actors/monitor;
	actors/msg < actors/recording;
	actors/roles, actors/recording, net/server, net/server/island < actors/practice < actors/invariants;
	actors/invariants, actors/client, net/capture < actors/recording/...;
	actors/recording/... < actors/flood/...;
	actors/recording/..., net/server/saves < actors/startup < actors/bot/... < actors/scenarios;

	# Drawing knows no actor, and the toolkit no game.
	NONE < render/input < render/window;
	render/scene < render/camera < render/draw < render/upload < render/opengl;
	render/input, render/scene < render/ui/...;
	actors/msg < render/feed;

	# What the player sees reads the view and gives commands. It knows no actor, and no GL.
	content/... < render/chart, render/audio;
	actors/msg, render/input < render/controls;
	render/controls, actors/streamer/window < render/settings;
	render/ui/..., render/settings, render/chart, render/camera < render/panels;
	render/panels, net/serverlist < render/screens < render/hud;
	render/ui/... < render/icons;

	# Runs that are drawn.
	render/hud, render/feed, render/opengl, render/window, actors/client < render/loop;
	render/loop < render/headless;
	render/headless, actors/startup < render/tour;
	render/loop, render/icons, render/audio, actors/startup < render/app;
	render/loop, actors/flood/... < render/watch;

	render/app, render/tour, render/watch, actors/scenarios, actors/monitor < cmd/..., tests/...;
`

// mayImport reads layers: for each name, all the names that it may import.
func mayImport(t *testing.T) map[string][]string {
	may := map[string][]string{"NONE": {"NONE"}}
	for rule := range strings.SplitSeq(regexp.MustCompile(`#.*|\s`).ReplaceAllString(layers, ""), ";") {
		steps := strings.Split(rule, "<")
		for i, step := range steps[1:] {
			for upper := range strings.SplitSeq(step, ",") {
				if may[upper] != nil {
					t.Fatalf("%s has two rules", upper)
				}
				may[upper] = []string{upper}
				for lower := range strings.SplitSeq(steps[i], ",") {
					if may[lower] == nil {
						t.Fatalf("%s is used before its own rule", lower)
					}
					may[upper] = append(may[upper], may[lower]...)
				}
				slices.Sort(may[upper])
				may[upper] = slices.Compact(may[upper])
			}
		}
	}
	return may
}

// nameIn returns the name that stands for a package, or "".
func nameIn(may map[string][]string, pkg string) string {
	if may[pkg] != nil {
		return pkg
	}
	for ; pkg != "."; pkg = path.Dir(pkg) {
		if may[pkg+"/..."] != nil {
			return pkg + "/..."
		}
	}
	return ""
}

// ours returns a package's imports from this module.
func (p pkg) ours() (names []string) {
	for _, imported := range p.Imports {
		if name, ok := strings.CutPrefix(imported, "acdream/"); ok {
			names = append(names, name)
		}
	}
	return names
}

func TestImportsFollowTheLayers(t *testing.T) {
	may, used := mayImport(t), map[string]bool{"NONE": true}
	for _, p := range packages(t) {
		name := nameIn(may, p.name())
		if name == "" {
			t.Errorf("%s has no place in the layers", p.name())
			continue
		}
		used[name] = true
		for _, imported := range p.ours() {
			if !slices.Contains(may[name], nameIn(may, imported)) {
				t.Errorf("%s imports %s", p.name(), imported)
			}
		}
	}
	for name := range may {
		if !used[name] {
			t.Errorf("the layers name %s, which is no package", name)
		}
	}
}

// The boundaries that the layers exist for, so that no new rule opens one by the way.
func TestTheLayersKeepTheirBoundaries(t *testing.T) {
	const renderer = "render/draw render/upload render/opengl render/window render/loop"
	actors := "actors/world/... " + strings.Join(fiveActors, " ")
	may := mayImport(t)
	for _, b := range []struct{ these, neverImport string }{
		{"actors/client actors/startup actors/flood/... actors/scenarios", renderer + " render/hud render/feed"},
		{"actors/command actors/view actors/msg", actors},
		{"actors/world/...", "actors/world"},
		{"render/hud", actors + " " + renderer},
		{"render/ui/...", "actors/command actors/view actors/msg net/message"},
	} {
		for _, name := range strings.Fields(b.these) {
			for _, other := range strings.Fields(b.neverImport) {
				if may[name] == nil || may[other] == nil || slices.Contains(may[name], other) {
					t.Errorf("the layers do not keep %s from %s", name, other)
				}
			}
		}
	}
}

// cmd stands above everything, so the layers would let it reach into anything.
func TestCmdOnlyWires(t *testing.T) {
	insides := strings.Fields(`render actors/world actors/session actors/streamer actors/datactor actors/pakactor actors/pool
		actors/runtime/host actors/runtime/sim net/transport net/packet net/message`)
	wired := map[string]string{
		"cmd/acdream": `render/app render/headless render/tour render/watch render/settings
			render/window actors/streamer/window actors/world/objects`, // for an error, and for the limits of flags
		"cmd/internal/doctor": "render/settings render/loop", // it tries whether the renderer starts
	}
	for _, p := range packages(t) {
		for _, imported := range p.ours() {
			if under(p.name(), "cmd") && under(imported, insides...) && !slices.Contains(strings.Fields(wired[p.name()]), imported) {
				t.Errorf("%s imports %s: move that work into a package", p.name(), imported)
			}
		}
	}
}

func TestOnlyTheEdgesUseCgoOrGL(t *testing.T) {
	isGL := func(imported string) bool { return strings.HasPrefix(imported, "github.com/go-gl/gl") }
	for _, p := range packages(t) {
		if (len(p.CgoFiles) > 0 || slices.ContainsFunc(p.Imports, isGL)) && !under(p.name(), "render/opengl", "render/window", "render/audio", "tests/bench/baseline") {
			t.Errorf("%s uses cgo or GL", p.name())
		}
	}
}

func TestEveryPackageSaysWhatItIs(t *testing.T) {
	for _, p := range packages(t) {
		if p.Doc == "" && len(p.GoFiles) > 0 {
			t.Errorf("%s has no doc comment", p.name())
		}
	}
}
