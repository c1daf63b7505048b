//go:build linux && cgo

package window

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"acdream/actors/msg"
	"acdream/actors/report"
	"acdream/content/dat"
	"acdream/content/geom"
	"acdream/content/place"
	"acdream/content/worldgen"
	"acdream/net/server"
	"acdream/net/server/island"
	"acdream/net/server/realm"
	"acdream/net/udp"
	"acdream/render/screens"
	"acdream/render/settings"
	"acdream/tests/fixture"
	"acdream/tests/worlds"
)

const (
	password     = "wander-s3cret"
	settingsFile = ".config/acdream/settings.toml"
)

func TestInAWindow(t *testing.T) {
	program, dats := build(t), worlds.BuiltIn(t).DATs
	t.Run("on a server", func(t *testing.T) { playOnAServer(newDesktop(t, program), dats) })
	t.Run("making a character and shopping", func(t *testing.T) { makeACharacterAndShop(newDesktop(t, program), dats) })
	t.Run("coming back to the built-in game", func(t *testing.T) { comeBack(newDesktop(t, program)) })
	t.Run("from the first start", func(t *testing.T) { startAndFly(newDesktop(t, program), dats) })
	t.Run("from a launcher", func(t *testing.T) { launch(newDesktop(t, program), dats) })
	t.Run("with no port to serve on", func(t *testing.T) { startWithoutPorts(newDesktop(t, program)) })
	t.Run("watching a flood", func(t *testing.T) { watchAFlood(newDesktop(t, program)) })
}

// practice is the built-in server, with the built-in world's people.
type practice struct {
	*testing.T
	*server.Runner
}

func serve(t *testing.T, dats *dat.Set) practice {
	config, err := server.ConfigFor(dats, nil)
	must(t, err)
	config.Population, config.Banned = island.Population(worldgen.NewAtlas(0)), []string{"mallory"}
	runner, err := server.Start(t.Context(), config, udp.Address{}, udp.Faults{})
	must(t, err)
	t.Cleanup(func() { must(t, runner.Close()) })
	return practice{t, runner}
}

func (r practice) alice() (player realm.Player, online bool) {
	must(r.T, r.Do(func(s *server.Server) { player, online = s.Realm.Player("alice") }))
	return player, online
}

// from returns how far Alice is from a place, in metres, or -1 in portal space.
func (r practice) from(at place.Position) float32 {
	player, online := r.alice()
	if !online || player.InPortal {
		return -1
	}
	return player.Position.In(at.Cell.Landblock()).Origin.Sub(at.Origin).Len()
}

func playOnAServer(d *desktop, dats *dat.Set) {
	r, atlas := serve(d.T, dats), worldgen.NewAtlas(0)
	d.start("--dat-dir", dats.Dir(), "--server", r.Address().String(), "--record", "run.acj", "--report", "live.json")

	login := &screens.Login{}
	d.shows(login)
	d.typeLine("mallory")
	d.xdotool("type", "--delay", "30", password)
	d.click(login, "Log in")
	d.logs("this account is banned")
	d.shows(login)
	d.press("shift+Tab", "ctrl+a")
	d.typeLine("alice")
	d.typeLine(password)

	characters := &screens.Characters{Listed: []msg.Listing{{Name: "Alice"}}}
	d.shows(characters)
	d.click(characters, "Alice")
	d.showsTheWorld()

	d.xdotool("keydown", "w")
	d.until("a walk of two metres", func() bool { return r.from(atlas.Start) > 2 })
	d.xdotool("keyup", "w")

	d.chat("@passwd " + password + " other")
	d.chat("hello, town")
	d.logs(`You say, "hello, town"`)

	portal := atlas.Portals[0]
	before := place.Outdoors(portal.At.Cell.Landblock(), portal.At.Mul(geom.Frame{Origin: geom.V(0, 3, 0), Rotation: geom.FromHeading(180)}))
	must(d.T, r.Do(func(s *server.Server) { must(d.T, s.Realm.Teleport("alice", before)) }))
	d.until("the portal's side", func() bool { return r.from(before) >= 0 && r.from(before) < 1 })
	// The portal may not have been drawn yet, or someone may be strolling in front of it.
	var clicked time.Time
	d.until("the portal's far side", func() bool {
		away := r.from(portal.Destination)
		if away > 5 && time.Since(clicked) > 3*time.Second {
			d.clickAt(image.Pt(size.X*45/100, size.Y/2), 2) // the camera looks over the right shoulder
			clicked = time.Now()
		}
		return away >= 0 && away < 5
	})

	d.press("F9", "F12", "F3")
	d.logs("marked in the journal")
	d.logs("saved as")
	d.press("Escape", "Down", "Down", "Down", "Return")
	d.shows(characters)
	if _, online := r.alice(); online {
		d.Error("Alice is still in the world")
	}
	d.click(characters, "Back")
	d.shows(login)
	d.click(&screens.Login{Profiles: []settings.Profile{{Character: "Alice"}}}, "Quit") // it now lists her
	d.endsCleanly()

	checkWhatWasKept(d, r)
}

func checkWhatWasKept(d *desktop, r practice) {
	kept, err := settings.Load(d.path(settingsFile))
	if want := (settings.Last{Server: r.Address().String(), Account: "alice", Character: "Alice"}); err != nil || kept.Last != want {
		d.Errorf("remembered %+v, %v", kept.Last, err)
	}
	shots, err := filepath.Glob(d.path("acdream-*.png"))
	if err != nil || len(shots) != 1 {
		d.Fatalf("screenshots: %v, %v", shots, err)
	}
	if picture, err := png.Decode(strings.NewReader(d.read(filepath.Base(shots[0])))); err != nil || picture.Bounds().Size() != size {
		d.Errorf("the screenshot is not of the window's size: %v", err)
	}
	journal, err := d.command("journal", "show", "run.acj", "--payloads").Output()
	must(d.T, err)
	for _, input := range []string{"Mark", "Steer", "hello, town"} {
		if !strings.Contains(string(journal), input) {
			d.Errorf("the journal has no %s", input)
		}
	}
	if strings.Contains(string(journal)+d.read("log")+d.read(settingsFile), password) {
		d.Error("the password was kept")
	}
	if out, err := d.command("replay", "run.acj", "--report", "again.json").CombinedOutput(); err != nil || d.read("again.json") != d.read("live.json") {
		d.Errorf("the replay differs: %v\n%s", err, out)
	}
}

// report has the client write its state, by way of the chat box.
func (d *desktop) report() (state report.Report) {
	d.chat("/report now.json")
	d.logs(`saved as "now.json"`)
	must(d.T, json.Unmarshal([]byte(d.read("now.json")), &state))
	return state
}

func startAndFly(d *desktop, dats *dat.Set) {
	// The files are in a usual folder, with no pak yet.
	game := d.path("Documents/Asheron's Call")
	must(d.T, os.MkdirAll(game, 0o755))
	for _, file := range dats.Files() {
		must(d.T, os.Symlink(file.Path(), filepath.Join(game, file.Kind().FileName())))
	}
	d.start()
	start := &screens.Start{Found: []string{game}}
	d.shows(start)
	d.click(start, "Asheron's Call")
	d.logs("Getting the world ready")
	d.shows(&screens.Login{})
	d.click(&screens.Login{}, "Explore alone")
	d.showsTheWorld()

	first := d.report().Player.Cell.Landblock()
	d.chat("/face 0")
	d.chat("/pitch 10")
	d.press("f", "q")
	d.until("a flight of four landblocks", func() bool { return d.report().Player.Cell.Landblock().Distance(first) >= 4 })
	d.press("s")
	d.until("landblocks that stream in ahead and out behind", func() bool {
		state := d.report()
		blocks := state.Landblocks
		return len(blocks.Visible) == 9 && slices.Contains(blocks.Visible, state.Player.Cell.Landblock()) && !slices.Contains(blocks.Resident, first)
	})

	// The field of view is the third of the settings. The flags' radius must not be kept with it.
	d.press("Escape", "Down", "Return", "Down", "Down", "Right", "Escape")
	d.chat("/quit")
	d.endsCleanly()
	want := settings.Default().Display
	want.FOV++
	if kept, err := settings.Load(d.path(settingsFile)); err != nil || kept.Last.Folder != game || kept.Display != want {
		d.Errorf("kept %+v and %+v, %v", kept.Last, kept.Display, err)
	}

	d.start()
	d.shows(start)
	d.press("Return") // what was played last has the keyboard
	d.shows(&screens.Login{})
	must(d.T, d.client.Process.Signal(os.Interrupt))
	d.endsCleanly()
}

func launch(d *desktop, dats *dat.Set) {
	const broken = "[display]\nfov = wide\n"
	path := d.path(settingsFile)
	must(d.T, errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(broken), 0o644)))
	// A launcher starts the client in the game's folder.
	files, err := os.ReadDir(dats.Dir())
	must(d.T, err)
	for _, file := range files {
		must(d.T, os.Symlink(filepath.Join(dats.Dir(), file.Name()), d.path(file.Name())))
	}
	r := serve(d.T, dats)
	address := r.Address()
	for _, args := range []string{
		fmt.Sprintf("-a alice -v %s -h %v -rodat off", password, address),
		fmt.Sprintf("-h %s -p %d -a alice:%s", address.Host, address.Port, password),
	} {
		d.start(strings.Fields(args)...)
		d.logs("settings.toml: line 2")
		d.shows(&screens.Characters{})
		must(d.T, d.client.Process.Signal(os.Interrupt))
		d.endsCleanly()
	}
	if got := d.read(settingsFile); got != broken {
		d.Errorf("the broken settings became %q", got)
	}
}

func startWithoutPorts(d *desktop) {
	// The client gets a network of its own with one free port, and the built-in server needs two.
	const cramped = `exec unshare -rn sh -c 'echo 65535 65535 >/proc/sys/net/ipv4/ip_local_port_range && exec "$@"' sh `
	if out, err := exec.Command("sh", "-c", cramped+"true").CombinedOutput(); err != nil {
		fixture.Needs(d, fmt.Errorf("no network namespace can be made: %w: %s", err, out))
	}
	must(d.T, os.WriteFile(d.path("cramped"), fmt.Appendf(nil, "#!/bin/sh\n%s%q \"$@\"\n", cramped, d.program), 0o755))
	d.program, d.env = d.path("cramped"), append(d.env, "PATH="+os.Getenv("PATH"))
	d.start("--skip-start")
	d.logs("so you are alone")
	d.showsTheWorld()
	must(d.T, d.client.Process.Signal(os.Interrupt))
	d.endsCleanly()
}
