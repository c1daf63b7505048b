//go:build unix

package cli

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"
)

func TestAWrongCallEndsWith2AndAFailedJobWith1(t *testing.T) {
	h := newHome(t)
	for line, says := range map[string]string{
		"bkae --workers 2":              "the nearest is: acdream bake",
		"--dat-dir ac LOCATE":           "the nearest is: acdream locate",
		"dat verfy":                     "the nearest is: acdream dat verify",
		"help relpay":                   "the nearest is: acdream replay",
		"completion bsh":                "the nearest is: acdream completion bash",
		"play --radious 3":              "the nearest is --radius",
		"play -headless":                "two dashes",
		"play --at 42.1N, 33.6E":        "in quotes",
		"--dat-dir my game":             "in quotes",
		"play --report no/such.json":    "no folder",
		"shot --at A9B4 -o no/such.png": "no folder",
		"shot --at A9B4 -o .":           "is a folder",
		"play --report a --record ./a":  "are one file",
		"explore --from my run.acj":     "in quotes",
		"play --radius 9":               "--radius",
		"play --radius two":             "--radius",
		"play --script nowhere.txt":     "nowhere.txt",
		"play --time 25:00":             "25:00",
		"shot --at A9B4":                "output",
		"dat":                           "acdream dat verify",
		"dat show holtburg":             "holtburg",
		"bake --workers 0":              "--workers",
		"generate --out x --scale z":    "--scale",
		"serve --loss 2":                "--loss",
		"replay":                        "1 arg",
	} {
		if o := h.run("acdream "+line).ends(2, says, "--help'"); o.out != "" {
			t.Errorf("%s printed %q", line, o.out)
		}
	}
	h.write("letter.txt", []byte(strings.Repeat("Dear diary. ", 200)))
	for line, says := range map[string]string{
		"dat show 0x0100FFF0":           "no such record",
		"dat list letter.txt":           "not a DAT",
		"pak verify --pak letter.txt":   "not a pak",
		"replay letter.txt":             "not an acdream journal",
		"import letter.txt -o x.acj":    "letter.txt",
		"locate --dat-dir nowhere A9B4": "nowhere",
	} {
		h.run("acdream "+line).ends(1, says)
	}
	for _, line := range []string{"-h", "--help", "help dat list", "--version", "__complete pl"} {
		if o := h.run("acdream " + line).ends(0); o.out == "" {
			t.Errorf("%s printed nothing", line)
		}
	}
}

// has reports whether a document holds a path such as "a.b", looking into the first of each list.
func has(document json.RawMessage, path string) bool {
	var list []json.RawMessage
	if json.Unmarshal(document, &list) == nil && len(list) > 0 {
		document = list[0]
	}
	var fields map[string]json.RawMessage
	key, rest, deeper := strings.Cut(path, ".")
	if json.Unmarshal(document, &fields) != nil || fields[key] == nil || string(fields[key]) == "null" {
		return false
	}
	return !deeper || has(fields[key], rest)
}

func TestJSONHasItsStableKeys(t *testing.T) {
	h := newHome(t)
	h.install("ac")
	h.write("settle.txt", []byte("settle"))
	const ofReport = "state_hash player.cell player.position player.heading landblocks.visible landblocks.resident landblocks.far " +
		"objects.guid objects.name objects.setup objects.shown chat resources.meshes resources.textures resources.bytes failures timing"
	const ofPak = "format keys.gfx_obj_mesh keys.setup_mesh keys.env_cell_mesh keys.texture blobs.gfx_obj_mesh blobs.setup_mesh blobs.env_cell_mesh blobs.texture"
	for _, c := range [][2]string{
		{"version", "commit go platform formats.pak formats.bake formats.journal formats.settings formats.patches world"},
		{"locate A9B4", "cell position ground coords"},
		{"dat list ac/" + cell, "iteration records.id records.size"},
		{"dat landblock A9B4", "statics buildings cells scenery.id scenery.position scenery.heading scenery.scale"},
		{"dat verify", "records failures"},
		{"pak info", ofPak},
		{"pak verify", "failures"},
		{"play --headless --radius 0 --far-radius 0 --script settle.txt", ofReport},
		{"replay last", ofReport},
		{"explore --schedules 2", "schedules steps distinct_orders failures"},
		{"flood --faults 2 --spawns 200 --actors 4 --teleports 1 --radius 0 --far-radius 0", "sent shown parked deleted lost duplicated per_second"},
	} {
		document := decode[json.RawMessage](h.run("acdream --json " + c[0]).ends(0))
		for path := range strings.FieldsSeq(c[1]) {
			if !has(document, path) {
				t.Errorf("%s has no %s: %.500s", c[0], path, document)
			}
		}
	}
	if o := h.run("acdream locate --json").ends(0); o.out != "[]\n" {
		t.Errorf("no places are printed as %q", o.out)
	}
}

func TestAFlagWinsOverItsVariable(t *testing.T) {
	h := newHome(t)
	h.install("ac")
	lost := h.with("ACDREAM_DAT_DIR=nowhere")
	lost.run("acdream locate A9B4").ends(1, "nowhere")
	lost.run("acdream locate A9B4 --dat-dir ac").ends(0)
	lost = h.with("ACDREAM_PAK_PATH=nowhere.pak")
	lost.run("acdream pak info").ends(1, "nowhere.pak")
	lost.run(`acdream pak info --pak "$1"/acdream.pak`, h.world).ends(0)
}

func TestStreamRadius(t *testing.T) {
	h := newHome(t)
	h.write("nothing.txt", nil)
	const play = "acdream play --offline --headless --no-record --far-radius 0 --script nothing.txt"
	for value, used := range map[string]int{"": 2, " 1 ": 1, "0": 0, "-3": 0, "9": 8, "99999999999999999999": 8} {
		o := h.with("ACDREAM_STREAM_RADIUS="+value).run(play).ends(0, fmt.Sprintf(`"radius": %d,`, used))
		if outside := value != "" && strings.TrimSpace(value) != fmt.Sprint(used); outside != strings.Contains(o.log, "WARN ACDREAM_STREAM_RADIUS") {
			t.Errorf("for %q the log is:\n%s", value, o.log)
		}
	}
	for _, value := range []string{"far", "2.5"} {
		h.with("ACDREAM_STREAM_RADIUS="+value).run(play).ends(2, "ACDREAM_STREAM_RADIUS", value)
	}
	h.write("settle.txt", []byte("settle"))
	got := decode[report](h.with("ACDREAM_STREAM_RADIUS=far").run(play + " --script settle.txt --radius 1 --json").ends(0))
	if len(got.Landblocks.Visible) != 9 {
		t.Errorf("--radius 1 shows %v", got.Landblocks.Visible)
	}
}

// serve starts a server on a free pair of loopback ports, and returns the first.
func (h home) serve(flags ...string) (port string) {
	port, _ = h.startServer(flags...)
	return port
}

func (h home) startServer(flags ...string) (port string, cmd *exec.Cmd) {
	cmd = h.command(h.Context(), `exec acdream serve --listen 127.0.0.1:0 --json "$@"`, flags...)
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	out, err := cmd.StdoutPipe()
	h.must(err)
	h.must(cmd.Start())
	h.Cleanup(func() { _ = cmd.Wait() }) // its error says only that the test has ended
	var listening struct{ Address string }
	h.must(json.NewDecoder(bufio.NewReader(out)).Decode(&listening))
	return strings.TrimPrefix(listening.Address, "127.0.0.1:"), cmd
}

func TestServerAddresses(t *testing.T) {
	h := newHome(t)
	h.write("settle.txt", []byte("settle"))
	port := h.serve()
	h = h.with("ACDREAM_PASSWORD=secret", "ACDREAM_SERVER=not/a/server", "ACDREAM_ACCOUNT=variable")
	const play = "acdream play --headless --no-record --radius 0 --far-radius 0 --script settle.txt --json"
	// The server holds each logoff for seconds, as ACE does, so the logins go together.
	var logins sync.WaitGroup
	for account, form := range map[string]string{"spaced": " 127.0.0.1 : PORT\t", "named": "localhost PORT"} {
		logins.Go(func() {
			t.Run(account, func(t *testing.T) {
				h := h
				h.T = t
				o := h.run(play+` --server "$1" --account "$2"`, strings.Replace(form, "PORT", port, 1), account).ends(0)
				if name := decode[report](o).Player.Name; !strings.EqualFold(name, account) || strings.Contains(o.out+o.log, "secret") {
					t.Errorf("played as %q:\n%s", name, o.log)
				}
			})
		})
	}
	logins.Wait()
	h.run(play).ends(2, "not/a/server", "HOST:PORT")
	h.run(play+" --server 127.0.0.1:http").ends(2, "port")
	// Port 9000 may be someone's real server, so a bare host is followed only as far as the password.
	h.with("ACDREAM_PASSWORD=").run(play+" --server ' 127.0.0.1 '").ends(2, "ACDREAM_PASSWORD")
}

func TestDoctor(t *testing.T) {
	h := newHome(t).with("ACDREAM_PASSWORD=secret", "ACDREAM_ACCOUNT=private")
	type check struct{ Name, Status, Found, Mend string }
	examine := func(h home, flags, name, status string) check {
		t.Helper()
		o := h.run("acdream doctor --json " + flags)
		found, wantStatus := check{}, 0
		for _, c := range decode[struct{ Checks []check }](o).Checks {
			if c.Status == "fault" {
				wantStatus = 1
			}
			if c.Name == name {
				found = c
			}
			if c.Status != "ok" && c.Mend == "" {
				t.Errorf("%+v has no way out", c)
			}
		}
		if o.ends(wantStatus); found.Status != status || regexp.MustCompile("secret|=private").MatchString(o.out) {
			t.Errorf("want %s to be %s:\n%s", name, status, o.out)
		}
		return found
	}
	examine(h.with("XDG_CACHE_HOME="+h.path("cache")), "", "dats", "ok")
	if left, err := os.ReadDir(h.dir); err != nil || len(left) > 1 || h.run("test -e cache/acdream").status == 0 {
		t.Errorf("doctor left %v: %v", left, err)
	}
	examine(h, "--dat-dir nowhere", "dats", "fault")
	examine(h.with("ACDREAM_STREAM_RADIUS=far"), "", "variables", "fault")

	h.install("ac")
	h.run(lastLine(examine(h, "--dat-dir ac", "pak", "fault").Mend)).ends(0)
	examine(h, "--dat-dir ac", "pak", "ok")
	baked := h.read("ac/acdream.pak")
	baked[len(baked)/2] ^= 1
	h.write("ac/acdream.pak", baked)
	examine(h, "--dat-dir ac", "pak", "fault")

	h.write(h.config("settings.toml"), []byte("[last]\nfolder = 'ac'\naccount = 'secret'"))
	examine(h, "", "pak", "fault")
	h.write(h.config("settings.toml"), []byte("[display]\nradius = 99"))
	if found := examine(h, "", "settings", "fault").Found; !strings.Contains(found, "line 2") {
		t.Errorf("of the settings it says: %s", found)
	}
}

func lastLine(text string) string {
	text = strings.TrimSpace(text)
	return text[strings.LastIndex(text, "\n")+1:]
}
