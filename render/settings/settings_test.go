package settings

import (
	"bytes"
	_ "embed"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"acdream/actors/command"
	"acdream/render/controls"
	"acdream/render/input"
	"acdream/render/scene"
)

//go:embed testdata/version-1.toml
var versionOne string

//go:embed testdata/version-2.toml
var versionTwo string

//go:embed testdata/version-3.toml
var versionThree string

//go:embed testdata/version-4.toml
var versionFour string

func TestVersionFourHasChordsAndButtons(t *testing.T) {
	for _, source := range []string{versionFour, strings.Replace(versionFour, "Control+M", "ctrl + m", 1)} {
		got, err := Read(strings.NewReader(source))
		must(t, err)
		if names := strings.Join(got.Keys.Names("map"), " "); names != "Button4 Control+M" || got.Display.Radius != 4 {
			t.Errorf("the map's keys are %s, in %+v", names, got.Display)
		}
	}
}

//go:embed testdata/version-5.toml
var versionFive string

func TestVersionFiveHasSoundChatAndProfiles(t *testing.T) {
	was, err := Read(strings.NewReader(versionFive))
	must(t, err)
	mara, tam := Profile{"127.0.0.1:9000", "alice", "Mara Thorn", true}, Profile{"127.0.0.1:9000", "Alice", "Tam", false}
	if was.Sound != (Sound{0.5, 0.25, 0, true}) || !was.Chat.Log || was.Chat.Trade || !cmp.Equal(was.Profiles.Sorted(), []Profile{mara}) {
		t.Errorf("%+v", was)
	}
	is := was
	is.Profiles = was.Profiles.Without(mara).With(tam)
	edited, err := edit(versionFive, was, is)
	must(t, err)
	if got, err := parse(edited); err != nil || !cmp.Equal(got, is) {
		t.Errorf("%v:\n%s", err, edited)
	}
	if _, err := parse(strings.Replace(versionFive, "keyring", "hunter2", 1)); err == nil || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("a password in a profile: %v", err)
	}
}

func sample() Settings {
	return Settings{
		Last{Folder: `C:\Turbine\Asheron's Call`, Server: "127.0.0.1:9000", Account: "alice", Character: "Zoë"},
		nil,
		Preferences{
			Display{Radius: 4, FarRadius: 12, FOV: 75, Scale: 1.25, FullScreen: true},
			Default().Graphics,
			Mouse{Sensitivity: 1.5, InvertY: true},
			Default().Sound, Default().Chat,
			controls.RetailKeys().With(command.HoldBack.Verb(), input.KeyS),
			nil,
		},
	}
}

func must(t *testing.T, err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

func TestVersionOneReadsHoweverItWasSaved(t *testing.T) {
	clean := strings.ReplaceAll(versionOne, "\r", "")
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	notepad, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	must(t, err)
	for name, source := range map[string]string{
		"clean": clean, "CRLF": crlf, "byte-order mark": "\uFEFF" + clean, "UTF-16": notepad,
		"no-break spaces":      strings.ReplaceAll(clean, " = ", "\u00A0=\u00A0"),
		"blank lines and tabs": strings.NewReplacer("\n", "\n\n\t", " = ", "\t=\t").Replace(clean),
		"letter case": strings.NewReplacer("[display]", "[Display]", "[keys]", "[KEYS]", "fov", "FOV", "true", "True",
			"false", "FALSE # off", "back", "Back", `"Up"`, `"up"`).Replace(clean),
		"a pasted Windows path": strings.ReplaceAll(clean, `\\`, `\`),
		"plain values":          strings.NewReplacer(`["S"]`, `"S"`, "75.0", "75", "stop = []", `stop = "none"`).Replace(clean),
	} {
		got, err := Read(strings.NewReader(source))
		if diff := cmp.Diff(sample(), got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestVersionTwoHasTheGraphics(t *testing.T) {
	want := sample()
	want.Graphics = Graphics{AntiAliasing: 8, Anisotropy: 1, Shadows: Switch(scene.Off), RenderScale: 0.75}
	var written strings.Builder
	must(t, Write(&written, want))
	for name, source := range map[string]string{
		"the sample": versionTwo, "written now": written.String(),
		"as other games spell it": strings.NewReplacer("aliasing = 8", `aliasing = "8X"`, `"off"`, "0", "shadows = false", `Shadows = "Off"`).Replace(versionTwo),
	} {
		got, err := Read(strings.NewReader(source))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestVersionThreeHasTheWindows(t *testing.T) {
	want, err := Read(strings.NewReader(versionTwo))
	must(t, err)
	want.Windows = Windows{"map": {40, 30, 600, 500}, "overlay": {700, 0, 520, 256}}
	var written strings.Builder
	must(t, Write(&written, want))
	for name, source := range map[string]string{"the sample": versionThree, "written now": written.String()} {
		got, err := Read(strings.NewReader(source))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestANewDefaultKeyNeverTakesOneThatIsSaved(t *testing.T) {
	got, err := Read(strings.NewReader("version = 1\n[keys]\nforward = [\"I\"]\njump = [\"1\"]\n"))
	must(t, err)
	for key, want := range map[input.Key]command.Verb{input.KeyI: "forward", input.Key1: "jump", input.KeyG: "pickup"} {
		if got.Keys[key] != want {
			t.Errorf("%v does %q, want %q", key, got.Keys[key], want)
		}
	}
}

func TestAFaultNamesItsLine(t *testing.T) {
	for source, want := range map[string]string{
		"version = 1\n\n[display\n":                      "line ",
		"[display]\n\nfov = \"wide\"":                    "line 3",
		"[display]\nfar_radius = 3\nradius = 9":          `line 3: "radius" must be from 0 to 8`,
		"[display]\n# fov = 1\nfov = nan":                `line 3: "fov" must be from 1 to 170`,
		"[mouse]\n\n\nspeed = 2":                         `line 4: "speed" is not a setting`,
		"\n[music]\non = true":                           `line 2: "music" is not a setting`,
		"[keys]\njump = \"Spacebar\"":                    `line 2: "Spacebar" is not a key`,
		"[keys]\njump = \"Escape\"":                      "line 2: Escape is kept",
		"[keys]\n\ndance = \"J\"":                        `line 3: "dance" is not something`,
		"[keys]\nfly = \"J\"\njump = \"j\"":              `line 3: "jump" has the key J, which "fly" has too`,
		"# new\nversion = 6\n[display]\nfov = [1]":       `line 2: "version" is 6`,
		"[graphics]\n\nanti_aliasing = 3":                `line 3: "3" is not "auto", "off", 2, 4, 8 or 16`,
		"[graphics]\nshadows = 'soft'":                   `line 2: "soft" is not "auto", true or false`,
		"[graphics]\nrender_scale = 75":                  `line 2: "render_scale" must be from 0.25 to 2`,
		"[windows]\n\nmap = [1, 2, 3]":                   "line 3: a window's place is [left, top, width, height]",
		"[windows]\nmap = [1, 2, 3, -4]":                 `line 2: "-4" in a window's place is not a whole number`,
		"[windows]\n'my map' = []":                       `line 2: "my map" is not the name of a window`,
		"\na = " + strings.Repeat("[", 60_000):           "line 2: a file may have 512 brackets",
		strings.Repeat("a.", 30_000) + "a = 1":           "line 1: a file may have",
		strings.Repeat("# padding\n", 7000):              "over the limit",
		"[last]\naccount = \"a\"\npassword = \"secret\"": `line 3: "password" is not a setting`,
	} {
		got, err := Read(strings.NewReader(source))
		if err == nil || !strings.Contains(err.Error(), want) || !cmp.Equal(got, Default()) {
			t.Errorf("%.50q gave %v, want the defaults and %q", source, err, want)
		}
	}
}

func TestAStoreKeepsChanges(t *testing.T) {
	path := filepath.Join(t.TempDir(), "acdream", "settings.toml")
	store := Open(path)
	if !store.New || store.Problem != nil {
		t.Fatalf("with no file: new is %v, and the problem %v", store.New, store.Problem)
	}
	store.Update(func(s *Settings) { *s = sample() })
	<-store.Changed()
	must(t, store.Save())
	if again := Open(path); again.New || !cmp.Equal(again.Get(), sample()) {
		t.Errorf("read back %+v, %v", again.Get(), again.Problem)
	}
}

func TestABrokenFileIsNeverOverwritten(t *testing.T) {
	const broken = "[display]\nfov = = 70\n"
	path := filepath.Join(t.TempDir(), "settings.toml")
	openedBefore := Open(path)
	must(t, os.WriteFile(path, []byte(broken), 0o644))
	openedAfter := Open(path)
	must(t, openedAfter.Save())
	for _, err := range []error{openedAfter.Problem, openedBefore.Save()} {
		if err == nil || !strings.Contains(err.Error(), path+": line 2") {
			t.Errorf("got %v, want the file and its line", err)
		}
	}
	if kept, err := os.ReadFile(path); string(kept) != broken || openedAfter.New {
		t.Errorf("the file now holds %q, %v", kept, err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(versionOne)
	f.Add(versionTwo)
	f.Add(versionThree)
	f.Add("keys = {jump = [1, 'f1']}\nDISPLAY.fov = 1e2")
	f.Fuzz(func(t *testing.T, source string) {
		first, err := Read(strings.NewReader(source))
		if err != nil {
			return
		}
		var written bytes.Buffer
		must(t, Write(&written, first))
		// Writing spells out what reading tolerated, which may pass a limit.
		second, err := Read(&written)
		if err == nil && !cmp.Equal(first, second) {
			t.Error(cmp.Diff(first, second))
		}
	})
}
