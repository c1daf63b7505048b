package settings

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"acdream/actors/command"
	"acdream/render/input"
)

func TestASaveChangesOnlyItsValue(t *testing.T) {
	fov := func(s *Settings) { s.Display.FOV = 80 }
	smooth := func(s *Settings) { s.Graphics.AntiAliasing = 8 }
	jump := func(s *Settings) { s.Keys = s.Keys.With(command.Jump{}.Verb(), input.KeyJ) }
	moveMap := func(s *Settings) { s.Windows = s.Windows.With("map", Place{1, 2, 300, 400}) }
	resetWindows := func(s *Settings) { s.Windows = nil }
	for _, c := range []struct {
		before string
		change func(*Settings)
		after  string
	}{
		{"# Mine\n[Display]\n\tFOV\t= 70  # Wide\n# fov = 1\n", fov, "# Mine\n[Display]\n\tFOV\t= 80.0  # Wide\n# fov = 1\n"},
		{"[display]\r\nvsync = False # Tears = True\r\n\r\n# Slow\r\n[mouse]", fov, "[display]\r\nvsync = false # Tears = True\r\nfov = 80.0\r\n\r\n# Slow\r\n[mouse]"},
		{"[display] # none yet", fov, "[display] # none yet\nfov = 80.0"},
		{"# caf\xE9", fov, "# café\n\n[display]\nfov = 80.0\n"},
		{"version = 1\n[display]\n", fov, "version = 1\n[display]\nfov = 80.0\n"},
		{"version = 1 # Mine\n", smooth, "version = 5 # Mine\n\n[graphics]\nanti_aliasing = 8\n"},
		{"[graphics]\nanti_aliasing = 'auto'", smooth, "[graphics]\nanti_aliasing = 8"},
		{"version = 2\n", moveMap, "version = 5\n\n[windows]\nmap = [1, 2, 300, 400]\n"},
		{"[windows]\nMap = [5,5,5,5] # Big\nlater = [9,9,9,9]", moveMap, "[windows]\nMap = [1, 2, 300, 400] # Big\nlater = [9,9,9,9]"},
		{"[windows]\nmap = [5, 5, 5, 5] # Big\n", resetWindows, "[windows]\nmap = [] # Big\n"},
		{"display.radius = 3\n", fov, "display.radius = 3\ndisplay.fov = 80.0\n"},
		{"display = {radius = 3}", fov, "display = {fov = 80.0, radius = 3}"},
		{"display = { 'fov' = 3 }", fov, "display = { 'fov' = 80.0 }"},
		{"[keys]\njump = [\n  'L', # Easier\n] # End\n", jump, "[keys]\njump = [ # Easier\n\"J\"] # End\n"},
		{"[keys]\njump = 'W'\n", jump, "[keys]\njump = [\"J\"]\nforward = [\"Up\"]\n"},
	} {
		path := filepath.Join(t.TempDir(), "settings.toml")
		must(t, os.WriteFile(path, []byte(c.before), 0o644))
		store := Open(path)
		store.Update(c.change)
		must(t, store.Save())
		if got, err := os.ReadFile(path); string(got) != c.after {
			t.Errorf("%q became %q (%v), want %q", c.before, got, err, c.after)
		}
	}
}

func TestClientsKeepEachOthersChanges(t *testing.T) {
	path := filepath.Join(t.TempDir(), "settings.toml")
	const rounds = 10
	changes := []func(s *Settings, n int){
		func(s *Settings, n int) { s.Display.FOV = float64(60 + n) },
		func(s *Settings, n int) { s.Display.FarRadius = n },
		func(s *Settings, n int) { s.Last.Character = fmt.Sprint("Zoë ", n) },
		func(s *Settings, n int) { s.Windows = s.Windows.With("map", Place{n, 0, 400, 400}) },
		func(s *Settings, n int) { s.Windows = s.Windows.With("menu", Place{0, n, 300, 300}) },
	}
	var clients sync.WaitGroup
	want := Default()
	for _, change := range changes {
		change(&want, rounds)
		store := Open(path)
		clients.Go(func() {
			for n := 1; n <= rounds; n++ {
				store.Update(func(s *Settings) { change(s, n) })
				if err := store.Save(); err != nil {
					t.Error(err)
				}
			}
		})
	}
	clients.Wait()
	if diff := cmp.Diff(want, Open(path).Get()); diff != "" {
		t.Error(diff)
	}
}

func TestTheLaterClientWinsAKeyAndALogin(t *testing.T) {
	path := filepath.Join(t.TempDir(), "settings.toml")
	must(t, os.WriteFile(path, []byte(versionOne), 0o644))
	first, second := Open(path), Open(path)
	first.Update(func(s *Settings) {
		s.Keys, s.Last.Server, s.Last.Account = s.Keys.With(command.Fly{}.Verb(), input.KeyJ, input.KeyK), "other.example", "carol"
	})
	second.Update(func(s *Settings) { s.Keys, s.Last.Account = s.Keys.With(command.Jump{}.Verb(), input.KeyJ), "bob" })
	must(t, first.Save())
	must(t, second.Save())
	want := sample()
	want.Keys, want.Last.Account = want.Keys.With(command.Fly{}.Verb(), input.KeyK).With(command.Jump{}.Verb(), input.KeyJ), "bob"
	if diff := cmp.Diff(want, Open(path).Get()); diff != "" {
		t.Error(diff)
	}
}

func FuzzEdit(f *testing.F) {
	for _, seed := range []string{versionOne, versionThree, "", "keys = {}\nDISPLAY.fov = 1e2", "[last]\nfolder = '''\n#\n'''\n[mouse]"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		was, err := parse(source)
		if err != nil || len(source) > 4<<10 || strings.Count(source, "[")+strings.Count(source, "{") > maxBrackets/2 {
			return
		}
		// A file may be refused, but is never changed to one that says something else.
		if edited, err := edit(source, was, sample()); err == nil {
			if got, err := parse(edited); err != nil || !cmp.Equal(got, sample()) {
				t.Errorf("%q: %v\n%s", edited, err, cmp.Diff(sample(), got))
			}
		} else if source == versionOne || source == "" {
			t.Error(err)
		}
	})
}
