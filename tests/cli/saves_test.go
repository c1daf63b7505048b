//go:build unix

package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"os/exec"
	"testing"
)

func TestAKilledServerKeepsItsCharactersAndTheirPurchases(t *testing.T) {
	h := newHome(t).with("ACDREAM_ACCOUNT=Alice", "ACDREAM_PASSWORD=s3cret-word")
	port, server := h.startServer("--save", "island")
	h.run("acdream serve --listen 127.0.0.1:0 --save island").ends(1, "another acdream has it open")
	h = h.with("ACDREAM_SERVER=127.0.0.1:" + port)
	h.run("acdream characters create Mara --sex robot").ends(2, `there is no sex "robot"`)
	h.run("acdream characters create Mara --sex female").ends(0)

	// The report goes to a pipe, whose reader kills the server while the player is still in the world.
	const play = "acdream play --headless --no-record --radius 0 --far-radius 0 --character Mara"
	h.write("buy.txt", []byte("settle\nuse Smith\nbuy Helmet\nsell Dagger\nreport /dev/stdout\nwait 1h"))
	client := h.command(h.Context(), "exec "+play+" --script buy.txt")
	out, err := client.StdoutPipe()
	h.must(errors.Join(err, client.Start()))
	var before, after owner
	h.must(errors.Join(json.NewDecoder(out).Decode(&before), server.Process.Kill(), client.Process.Kill()))
	for _, killed := range []*exec.Cmd{server, client} {
		if killed.Wait() == nil {
			t.Fatal("it had ended by itself")
		}
	}

	h = h.with("ACDREAM_SERVER=127.0.0.1:" + h.serve("--save", "island"))
	h.write("settle.txt", []byte("settle"))
	after = decode[owner](h.run(play + " --script settle.txt --json").ends(0))
	if got := after.counts(); !maps.Equal(got, before.counts()) || got["Helmet"] != 1 || got["Dagger"] != 0 {
		t.Errorf("she had %v, and has %v", before.counts(), got)
	}
	h.with("ACDREAM_PASSWORD=guess").run("acdream characters list").ends(1, "password")
	if bytes.Contains(h.read("island/acdream.save"), []byte("s3cret")) {
		t.Error("the save holds the password")
	}
}

type owner struct {
	Character struct {
		Items []struct {
			Name  string
			Count int `json:"stack_size"`
		}
	}
}

func (o owner) counts() map[string]int {
	counts := map[string]int{}
	for _, item := range o.Character.Items {
		counts[item.Name] += max(1, item.Count)
	}
	return counts
}
