package main

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"acdream/actors/recording"
)

// format2 is a talk on the built-in server, with a mark. Every later build must open it, so never record it again.
const format2 = "testdata/format2.acj"

// talk records a run on the built-in server that holds words in each way that a journal can.
func (d desk) talk() string {
	path := d.path("talk.acj")
	script := d.write("talk", []byte("settle\nsay my café secret\nmark the vault code\nmove forward 200ms\nwait 200ms\n"))
	d.says("recording", "play", "--headless", "--radius", "0", "--far-radius", "0", "--character", "Wanderer", "--script", script, "--record", path)
	return path
}

func (d desk) decode(into any, args ...string) {
	d.Helper()
	d.must(json.Unmarshal([]byte(d.says("", append(args, "--json")...)), into))
}

func (d desk) inputsOf(path string) (all []byte) {
	j, err := recording.Open(path)
	d.must(err)
	for e, err := range j.Entries() {
		d.must(err)
		all = append(all, e.Payload...)
	}
	return all
}

func TestLookingInsideARun(t *testing.T) {
	d := newDesk(t)
	run := d.talk()
	t.Run("chat", func(*testing.T) {
		for _, line := range []string{"said   my café secret", `heard  Wanderer says, "my café secret"`, "noted  the vault code"} {
			d.says(line, "journal", "chat", run)
		}
	})
	t.Run("contents", func(*testing.T) {
		d.says("my café secret", "journal", "show", run, "--contents", "--type", "Datagram")
		d.says("0xA9B4FFFF", "journal", "show", run, "--contents", "--type", "Focus")
	})
	t.Run("state", func(*testing.T) {
		var state map[string]json.RawMessage
		d.decode(&state, "journal", "state", run, "vault")
		if len(state) < 5 || !bytes.Contains(state["world"], []byte("Wanderer")) {
			t.Errorf("%d actors, and the world is %.500s", len(state), state["world"])
		}
		var changes map[string][]json.RawMessage
		if d.decode(&changes, "journal", "state", run, "1", "mark"); len(changes["world"]) == 0 || len(changes["streamer"]) == 0 {
			t.Errorf("from the start to the mark: %d changes", len(changes))
		}
		if out := d.says("", "journal", "state", run, "mark", "mark"); out != "" {
			t.Errorf("from a step to itself: %.500s", out)
		}
		d.fails("no mark", "journal", "state", run, "elsewhere")
	})
	t.Run("trace", func(*testing.T) {
		var trace struct {
			TraceEvents []struct {
				Ph  string
				Dur int
			}
		}
		d.decode(&trace, "journal", "trace", run)
		long, depths := 0, 0
		for _, e := range trace.TraceEvents {
			if e.Ph == "C" {
				depths++
			} else if e.Dur > 1 {
				long++
			}
		}
		if long == 0 || depths == 0 {
			t.Errorf("%d steps have a length, and there are %d depths of mailboxes", long, depths)
		}
	})
	t.Run("redact", func(*testing.T) {
		clean := d.path("clean.acj")
		d.says("Wrote", "journal", "redact", run, "-o", clean)
		before, after := d.inputsOf(run), append(d.inputsOf(clean), d.read(clean)...)
		for _, word := range []string{"secret", "vault", "Wanderer"} {
			if !bytes.Contains(before, []byte(word)) || bytes.Contains(after, []byte(word)) {
				t.Errorf("%q is not only in the original", word)
			}
		}
		was, is := d.says("exactly", "replay", run), d.says("exactly", "replay", clean)
		if steps, _, _ := strings.Cut(was, "\n"); !strings.HasPrefix(is, steps) {
			t.Errorf("the run: %s\nits copy: %s", was, is)
		}
		if !d.fails("the journal itself", "journal", "redact", run, "-o", run) {
			t.Error("writing over the journal is not a wrong call")
		}
	})
}

func TestAJournalOfFormat2StillOpens(t *testing.T) {
	d := newDesk(t)
	d.says(`Wanderer says, "hello"`, "journal", "chat", format2)
	d.says(`"ph":"C"`, "journal", "trace", format2)
	d.says(`You say, \"hello\"`, "replay", format2, "--inputs-only", "--json")
}

func TestInputsOnlySaysWhereTheServerIsSentSomethingElse(t *testing.T) {
	d := newDesk(t)
	d.says("first sends the server something else after step", "replay", format1, "--inputs-only", "--dat-dir", d.dats)
}
