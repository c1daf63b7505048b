//go:build unix

package cli

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"acdream/tests/fixture"
	"acdream/tests/worlds"
)

func TestAPatchedRunReplaysAfterItsStoreHasGrown(t *testing.T) {
	h := newHome(t)
	players, servers := worlds.Patched(t, fixture.World(t))
	before, err := os.ReadFile(filepath.Join(players, portal))
	h.must(err)
	h = h.with("XDG_STATE_HOME="+h.path("state"), "ACDREAM_DAT_DIR="+players, "ACDREAM_PASSWORD=secret",
		"ACDREAM_SERVER=127.0.0.1:"+h.serve("--patch", "--dat-dir", servers))
	h.write("town.txt", []byte("settle"))
	h.write("dungeon.txt", []byte("teleport 0x01DF0100 [2 -40 0]\nsettle"))
	const play = `acdream play --headless --bake --radius 1 --far-radius 1 --account "$1" --script "$1.txt" --record "$1.acj" --report "$1.json"`
	h.run(play, "town").ends(0, "taking the server's patch")
	if o := h.run(play, "dungeon").ends(0); strings.Contains(o.log, "taking the server's patch") {
		t.Errorf("the second login was patched again:\n%s", o.log)
	}
	for _, run := range []string{"town", "dungeon"} {
		h.run(`acdream replay "$1.acj" --report again.json && cmp "$1.json" again.json && acdream replay "$1.acj" --inputs-only`, run).ends(0)
	}
	if after, err := os.ReadFile(filepath.Join(players, portal)); err != nil || !bytes.Equal(before, after) {
		t.Errorf("the player's DAT has changed: %v", err)
	}

	// The first run holds its whole patch, and the second names the file that it needs.
	h.must(os.RemoveAll(h.path("state/acdream/patches")))
	h.run("acdream replay town.acj").ends(0)
	h.run("acdream replay dungeon.acj").ends(1, "needs a copy", "state/acdream/patches/127.0.0.1_")
}
