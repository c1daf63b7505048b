//go:build unix

package cli

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"os"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"acdream/tests/fixture"
)

var (
	le         = binary.LittleEndian
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
)

const game = "Turbine/Asheron's Call"

func TestDATFolders(t *testing.T) {
	h := newHome(t)
	const locate = `acdream locate A9B4 --dat-dir "$1"`
	want := h.run("acdream locate A9B4").ends(0).out
	rename := func(folder, from, to string) { h.must(os.Rename(h.path(folder+"/"+from), h.path(folder+"/"+to))) }
	for _, folder := range []string{game, "upper", "no high-res", "german", "read-only", "half", "old", "swapped"} {
		h.install(folder)
	}
	for _, name := range []string{portal, cell, highRes, local} {
		rename("upper", name, strings.ToUpper(name))
	}
	rename("german", local, "client_local_Deutsch.dat")
	h.must(errors.Join(os.Remove(h.path("no high-res/"+highRes)), os.Symlink(game, h.path("link")), os.Chmod(h.path("read-only"), 0o555)))
	t.Cleanup(func() { h.must(os.Chmod(h.path("read-only"), 0o755)) })
	for _, typed := range []string{
		game, `"` + game + `"`, "'" + game + "'", " " + game + " ", game + "/", "~/" + game, `"~/` + game + `/"`, game + "/" + portal,
		"link", "upper", "no high-res", "german", "read-only",
	} {
		if got := h.run(locate, typed).ends(0).out; got != want {
			t.Errorf("%s gives %q, and not %q", typed, got, want)
		}
	}
	h.with(`ACDREAM_DAT_DIR="~/` + game + `"`).run("acdream dat verify").ends(0)
	if os.Getuid() != 0 { // nothing is read-only to root
		h.run("acdream bake --dat-dir read-only").ends(1, "is read-only", "--pak")
	}

	whole := h.read("half/" + cell)
	h.write("half/"+cell, whole[:len(whole)/2])
	h.run(locate, "half").ends(1, cell, "half-copied")
	// Before June 2005 the header stood 20 bytes earlier.
	h.write("old/"+cell, whole[20:])
	h.run(locate, "old").ends(1, cell, "pre-2005")
	rename("swapped", cell, portal)
	h.write("swapped/"+cell, whole)
	h.run(locate, "swapped").ends(1, portal, "a cell DAT renamed as the portal DAT")
	h.run(locate, "Turbine").ends(1, portal, "where Asheron's Call is installed")
}

func TestOtherPaths(t *testing.T) {
	h := newHome(t)
	const script = "settle\nreport ~/early.json"
	h.write("my script.txt", []byte(script))
	h.must(os.Symlink(h.world+"/acdream.pak", h.path("my.pak")))
	h.with(`ACDREAM_PAK_PATH="~/my.pak"`).run(alone + ` --script '"~/my script.txt"' --report=~/my.json --log-file=~/my.log`).ends(0)
	h.run("test -s early.json && test -s my.log").ends(0)
	h.run(alone+` --script "my script.txt" --report "./my script.txt"`).ends(2, "would destroy")
	if got := string(h.read("my script.txt")); got != script || !strings.Contains(string(h.read("my.json")), "state_hash") {
		t.Errorf("the script now holds %q, or there is no report", got)
	}
}

func TestAPakInTheCacheServesDATsThatHaveNone(t *testing.T) {
	if runtime.GOOS == "darwin" {
		t.Skip("skipped: macOS has no variable for the cache folder")
	}
	h := newHome(t)
	h.install("ac")
	fingerprint := decode[struct{ Fingerprint string }](h.run("acdream pak info --json").ends(0)).Fingerprint
	h = h.with("XDG_CACHE_HOME=" + h.path("cache"))
	h.run("acdream pak info --dat-dir ac").ends(1, "has not been baked yet")
	h.run(`mkdir -p cache/acdream && ln -s "$1"/acdream.pak cache/acdream/"$2".pak`, h.world, strings.ToLower(strings.TrimPrefix(fingerprint, "0x"))).ends(0)
	h.run(alone + " --dat-dir ac").ends(0)
	if o := h.run("acdream doctor --dat-dir ac"); !strings.Contains(o.out, "bytes are sound") {
		t.Errorf("doctor does not find it:\n%s", o.out)
	}
}

func TestARunThatCannotDrawLeavesNoJournal(t *testing.T) {
	if runtime.GOOS == "darwin" {
		t.Skip("skipped: macOS always has a display")
	}
	h := newHome(t)
	h.run("acdream").ends(1, "--headless")
	h.run("acdream journal show last").ends(1, "acdream/journals")
}

func TestPlaces(t *testing.T) {
	h := newHome(t)
	for clean, forms := range map[string][]string{
		"0xA9B40019 [84 7.1 94.005] 1 0 0 0": {
			"Your location is: 0xA9B40019 [84.000000 7.100000 94.005000] 1.000000 0.000000 0.000000 0.000000",
			"A9B40019 [84 7.1 94.005]", "0xA9B40019 84 7.1 94.005", "0xa9b40019[84 7.1 94.005]", "@teleloc 0xA9B40019 84 7.1 94.005 1 0 0 0",
		},
		"42.1N, 33.6E": {"42.1n 33.6e", "42.1N,33.6E", "33.6E, 42.1N", "42,1N 33,6E"},
		"A9B4":         {"a9b4", "0xA9B4FFFF"},
	} {
		want := strings.Repeat(h.run(`acdream locate "$1"`, clean).ends(0).out, len(forms))
		h.write("places.txt", []byte(strings.Join(forms, "\r")))
		for _, o := range []outcome{h.run(`acdream locate "$@"`, forms...), h.run("acdream locate < places.txt")} {
			if o.ends(0).out != want {
				t.Errorf("%s gives\n%sand not\n%s", o.line, o.out, want)
			}
		}
	}
	for _, beyond := range []string{"142.1N, 33.6E", "FFFF", "0x00000001 [-500 0 0]"} {
		h.run(`acdream locate "$1"`, beyond).ends(2, "off the map")
		h.run(alone+` --at "$1"`, beyond).ends(2, "off the map")
	}
}

func TestScripts(t *testing.T) {
	h := newHome(t)
	const clean = "teleport 42.1N, 33.6E\nsettle\nface 90\nmove forward 1.5s\n"
	play := func(script string) outcome {
		h.write("script.txt", []byte(script))
		return h.run(alone + " --script script.txt --json")
	}
	want := decode[report](play(clean).ends(0)).StateHash
	windows := strings.ReplaceAll(clean, "\n", "\r\n")
	notepad, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	h.must(err)
	for _, form := range []string{
		windows, "\xEF\xBB\xBF" + clean, notepad, strings.ToUpper(clean),
		strings.NewReplacer(" ", "\t", "\n", " # why\n\n\t").Replace(clean),
	} {
		if got := decode[report](play(form).ends(0)).StateHash; got != want {
			t.Errorf("%q ends in the state %s, and not %s", form, got, want)
		}
	}
	if decode[report](play(clean+"move back 1s").ends(0)).StateHash == want {
		t.Error("another walk ends in the same state")
	}
	play("report early.json\n\nsetle\n").ends(2, "script.txt: line 3", `the nearest is "settle"`)
	if _, err := os.Stat(h.path("early.json")); err == nil {
		t.Error("a script with a fault began to run")
	}
}

// sealPak gives a pak's header the CRC of what it now says.
func sealPak(pak []byte) []byte {
	le.PutUint32(pak[252:], crc32.Checksum(pak[:252], castagnoli))
	return pak
}

func TestEachFaultOfThePakNamesTheCommandThatMendsIt(t *testing.T) {
	h := newHome(t)
	h.must(errors.Join(os.Mkdir(h.path("Turbine"), 0o755), os.Symlink(fixture.World(t), h.path(game))))
	h.write("settle.txt", []byte("settle"))
	const pak, play = game + "/acdream.pak", alone + ` --script settle.txt --dat-dir "` + game + `"`
	mended := func(says string) {
		t.Helper()
		h.run(lastLine(h.run(play).ends(1, says, "acdream bake --dat-dir").log)).ends(0)
		h.run(play).ends(0)
	}
	mended("has not been baked yet")

	h.must(errors.Join(os.Remove(h.path(pak)), os.Remove(h.path(game+"/"+highRes))))
	h.run(play + " --bake").ends(0)
	h.write(game+"/"+highRes, fixture.Bytes(t, "world/"+highRes))
	mended("was baked from other DATs")

	baked := h.read(pak)
	for _, bakeVersion := range []byte{2, baked[12] + 1} { // the first release's, and a later build's
		baked[12] = bakeVersion
		h.write(pak, sealPak(baked))
		mended("was baked by another version")
	}

	h.write(pak, h.read(pak)[:len(baked)/2])
	mended("is damaged")
}
