package app

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/zalando/go-keyring"

	"acdream/actors/client"
	"acdream/actors/command"
	"acdream/actors/recording"
	"acdream/actors/script"
	"acdream/actors/startup"
	"acdream/content/gamefiles"
	"acdream/net/server"
	"acdream/net/udp"
	"acdream/render/input"
	"acdream/render/panels"
	"acdream/render/settings"
	"acdream/tests/fixture"
)

// openWorld opens the conformance world, and moves into a private home.
func openWorld(t *testing.T) *startup.Content {
	privateHome(t)
	content, err := startup.Open(t.Context(), gamefiles.Location{DatDir: fixture.World(t)}, gamefiles.Options{Bake: true})
	check(t, err)
	t.Cleanup(func() { check(t, content.Close()) })
	return content
}

func serve(t *testing.T, content *startup.Content) (address udp.Address, online func(account string) bool) {
	config, err := server.ConfigFor(content.DATs, nil)
	check(t, err)
	config.Banned = []string{"mallory"}
	running, err := server.Start(t.Context(), config, udp.Address{}, udp.Faults{})
	check(t, err)
	t.Cleanup(func() { check(t, running.Close()) })
	return running.Address(), func(account string) (is bool) {
		check(t, running.Do(func(s *server.Server) { _, is = s.Realm.Player(account) }))
		return is
	}
}

func kept(t *testing.T) settings.Settings {
	s, err := settings.Load("settings.toml")
	check(t, err)
	return s
}

func TestAFirstStartChoosesAWorldAndEachRunHasItsJournal(t *testing.T) {
	privateHome(t)
	game := fixture.World(t)
	t.Chdir(game)
	p := start(t, Options{Startup: startup.Options{Journal: "run.acj"}})
	p.sees("Welcome")
	p.click("Find my game files…")
	p.sees("Game files")
	p.click("Back")
	p.click("Asheron's Call")
	p.sees("Log in")
	p.click("Explore alone")
	p.seesTheWorld()
	p.chat("/mark here")
	p.reads("marked in the journal")
	p.chat("/report here.json")
	p.reads(`saved as "here.json"`)
	p.press(input.KeyEscape)
	p.click("Choose another world")
	p.sees("Welcome")
	if last := p.closeWindow(); last == nil || last.Player.Cell.Landblock() != 0xA9B4 || p.surface.resets != 2 {
		t.Errorf("after %d runs: %+v", p.surface.resets, last)
	}
	if folder := kept(t).Last.Folder; filepath.Base(folder) != filepath.Base(game) {
		t.Errorf("it remembers %q", folder)
	}
	for n, want := range []int{0, 1} {
		j, err := recording.Open(recording.Numbered("run.acj", n))
		check(t, err)
		if marks, err := j.Marks(); err != nil || j.Short != nil || len(marks) != want {
			t.Errorf("%s has %d marks; %v, %v", j.Name, len(marks), err, j.Short)
		}
	}
}

func TestARememberedFolderThatIsGoneLeadsToTheChoice(t *testing.T) {
	store := settings.Open(filepath.Join(privateHome(t), "settings.toml"))
	store.Update(func(s *settings.Settings) { s.Last.Folder = "moved-away" })
	check(t, store.Save())
	p := start(t, Options{})
	p.sees("Welcome")
	p.reads("moved-away")
	p.click("Quit")
	if last, err := p.end(); last != nil || err != nil {
		t.Errorf("%+v, %v", last, err)
	}
}

func TestARefusalLeadsBackToTheLoginScreen(t *testing.T) {
	content := openWorld(t)
	address, _ := serve(t, content)
	p := start(t, Options{Content: content, Plan: client.Plan{Account: &client.Account{Server: address, Name: "mallory", Password: "secret"}}})
	p.reads("this account is banned")
	p.sees("Log in")
	p.closeWindow()
	if _, err := os.Stat("settings.toml"); err == nil {
		t.Errorf("it remembers %+v", kept(t).Last)
	}
}

func TestAPlayerLogsInAndOffAndTheOpeningComesOnce(t *testing.T) {
	content := openWorld(t)
	address, online := serve(t, content)
	p := start(t, Options{Content: content, Plan: client.Plan{
		Account: &client.Account{Server: address}, Opening: []command.Command{command.Say{Text: "I am here"}},
	}})
	p.sees("Log in")
	p.typeLine("alice")
	p.typeLine("secret")
	p.click("Alice")
	p.seesTheWorld()
	p.reads("I am here")
	p.press(input.KeyEscape)
	p.click("Log off")
	p.sees("Characters")
	p.click("Alice")
	p.seesTheWorld()
	p.chat("and again")
	p.reads("and again")
	p.closeWindow()
	if said := p.logs.FilterMessageSnippet("I am here").Len(); said != 1 || online("alice") {
		t.Errorf("the opening came %d times; still online: %v", said, online("alice"))
	}
	if last := kept(t).Last; last != (settings.Last{Server: address.String(), Account: "alice", Character: "Alice"}) {
		t.Errorf("it remembers %+v", last)
	}
}

func TestAFailureToDrawEndsTheRunAndLogsOff(t *testing.T) {
	content := openWorld(t)
	address, online := serve(t, content)
	p := start(t, Options{Content: content, Plan: client.Plan{Account: &client.Account{Server: address, Name: "alice", Password: "secret", Enter: true}}})
	p.seesTheWorld()
	lost := errors.New("the context is lost")
	p.surface.fail <- lost
	if last, err := p.end(); last == nil || !errors.Is(err, lost) || online("alice") {
		t.Errorf("it ended with %v; still online: %v", err, online("alice"))
	}
}

func TestAScriptEndsItsWindowAndAPlayerMayEndItSooner(t *testing.T) {
	content := openWorld(t)
	waiting := func(d time.Duration) Options {
		return Options{Content: content, Plan: client.Plan{Script: []script.Line{{Number: 1, Command: command.Wait{Duration: d}}}}}
	}
	if last, err := start(t, waiting(time.Millisecond)).end(); last == nil || err != nil {
		t.Errorf("%+v, %v", last, err)
	}
	p := start(t, waiting(10*time.Minute))
	p.seesTheWorld()
	if p.closeWindow() == nil {
		t.Error("there is no report")
	}
}

func TestAFlagsValueIsKeptOnlyOnceThePlayerChangesIt(t *testing.T) {
	p := start(t, Options{Content: openWorld(t)})
	p.seesTheWorld()
	usual := settings.Default().Display
	p.lobby.window.call(func(f *frontEnd) {
		prefs := f.prefs
		prefs.Display.Radius, prefs.Display.VSync = 1, !usual.VSync
		if err := f.carryOut(panels.Prefer{Preferences: prefs}); err != nil {
			t.Error(err)
		}
	})
	p.until("nine landblocks", func() (loaded bool) {
		p.lobby.window.call(func(*frontEnd) { loaded = len(p.surface.feed.Newest().View.Landblocks.Visible) == 9 })
		return loaded
	})
	p.closeWindow()
	if is := kept(t).Display; is.Radius != 1 || is.FOV != usual.FOV || is.FarRadius != usual.FarRadius || is.VSync == usual.VSync || p.surface.vsync == usual.VSync {
		t.Errorf("it keeps %+v", is)
	}
}

func TestFoldersAreListedWithHiddenOnesLast(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{".wine", "b", "A"} {
		check(t, os.Mkdir(filepath.Join(dir, name), 0o755))
	}
	check(t, os.WriteFile(filepath.Join(dir, "Client_Portal.DAT"), nil, 0o644))
	if screen := listFolder(dir); !slices.Equal(screen.Names, []string{"A", "b", ".wine"}) || screen.HoldsGame ||
		!slices.Equal(screen.Missing, []string{"client_cell_1.dat", "client_local_English.dat"}) {
		t.Errorf("%+v", screen)
	}
	if screen := listFolder(fixture.World(t)); !screen.HoldsGame || screen.Missing != nil {
		t.Errorf("%+v", screen)
	}
	if listFolder(filepath.Join(dir, "gone")).Problem == "" {
		t.Error("a missing folder is no problem")
	}
}

func TestAProfileLogsInWithOneClickAndALostConnectionComesBackWithAnother(t *testing.T) {
	keyring.MockInit()
	content := openWorld(t)
	address, online := serve(t, content)
	options := Options{Content: content, Plan: client.Plan{Account: &client.Account{Server: address}}}
	p := start(t, options)
	p.sees("Log in")
	p.typeLine("alice")
	p.click("Remember the password")
	p.click("Password")
	p.typeLine("s3cret")
	p.click("Alice")
	p.seesTheWorld()
	p.until("the title", func() bool { return p.surface.title.Load() == "Alice - acdream" })
	p.closeWindow()
	if stored, err := os.ReadFile("settings.toml"); err != nil || bytes.Contains(stored, []byte("s3cret")) || len(kept(t).Profiles) != 1 {
		t.Fatalf("%v:\n%s", err, stored)
	}

	p = start(t, options)
	p.sees("Log in")
	p.click("Alice")
	p.seesTheWorld()
	rival := start(t, Options{Content: content, Plan: client.Plan{Account: &client.Account{Server: address, Name: "alice", Password: "s3cret"}}})
	p.sees("Log in")
	rival.sees("Characters")
	rival.closeWindow()
	p.click("Reconnect")
	p.seesTheWorld()
	if !online("alice") {
		t.Error("she is not back")
	}
	p.closeWindow()

	p = start(t, options)
	p.sees("Log in")
	p.click("Forget")
	p.until("the profile's going", func() bool { return len(p.lobby.Settings.Get().Profiles) == 0 })
	p.closeWindow()
	if _, err := keyring.Get(keyringService, "alice on "+address.String()); !errors.Is(err, keyring.ErrNotFound) {
		t.Errorf("the keyring still has the password: %v", err)
	}
}

func TestTheChatsLogIsPrivate(t *testing.T) {
	home := privateHome(t)
	check(t, errors.Join(logChat("one"), logChat("two")))
	files, err := filepath.Glob(filepath.Join(home, "acdream", "chat", "*.log"))
	check(t, err)
	info, errInfo := os.Stat(files[0])
	lines, errLines := os.ReadFile(files[0])
	if check(t, errors.Join(errInfo, errLines)); runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 || !bytes.HasSuffix(lines, []byte(" two\n")) {
		t.Errorf("%v: %q", info.Mode(), lines)
	}
}
