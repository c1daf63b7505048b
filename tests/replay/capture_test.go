package replay_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"testing"

	"acdream/actors/recording"
	"acdream/actors/recording/importer"
	"acdream/actors/recording/redact"
	"acdream/actors/report"
	"acdream/actors/roles"
	"acdream/content/id"
	"acdream/tests/fixture"
	"acdream/tests/worlds"
)

func imported(t *testing.T, content *roles.Content, capture []byte) (*report.Report, *recording.Journal) {
	survey, err := importer.SurveyCapture(bytes.NewReader(capture))
	must(t, err)
	var file bytes.Buffer
	last, err := importer.Import{Client: survey.Clients[0], Header: recording.Header{Workers: 2}, Roles: roles.All(content, 2), View: nearView}.
		Run(t.Context(), bytes.NewReader(capture), &file)
	must(t, err)
	j, err := recording.FromBytes("imported", file.Bytes())
	must(t, err)
	must(t, j.Short)
	expectSame(t, last, replayed(t, content, j, false))
	return last, j
}

func TestCapturesImportAndReplayToTheirObjects(t *testing.T) {
	read := func(name string) []byte {
		data, err := os.ReadFile(fixture.External(t, "net/captures/"+name))
		must(t, err)
		return data
	}
	whole := read("login_enter_world.pcap")
	content := worlds.Open(t, fixture.World(t))
	for _, name := range []string{"login_enter_world", "login_1", "login_2", "login_6", "equip_second_half", "ace_lossy_session"} {
		var want struct {
			Objects map[id.Object]struct {
				Name   string
				Setup  id.Setup
				Cell   id.Cell
				Pos    *[3]float32
				Parent id.Object
			} `json:"live_objects"`
		}
		must(t, json.Unmarshal(read(name+".json"), &want))
		// One capture was joined from two, and lacks the server's packets 6 to 13.
		survey, err := importer.SurveyCapture(bytes.NewReader(read(name + ".pcap")))
		if must(t, err); survey.CutFrames != 0 || survey.Clients[0].LostPackets != map[string]int{"login_enter_world": 8}[name] {
			t.Errorf("%s: %+v", name, survey)
		}
		last, j := imported(t, content, read(name+".pcap"))
		if len(last.Objects) != len(want.Objects) {
			t.Errorf("%s: %d objects, want %d", name, len(last.Objects), len(want.Objects))
		}
		for _, got := range last.Objects {
			o := want.Objects[got.GUID]
			if o.Parent != 0 {
				// ACE sends the holder's position with a held thing, which has no place of its own.
				o.Cell, o.Pos = 0, nil
			}
			if got.Name != o.Name || got.Setup != o.Setup || got.Cell != o.Cell || (o.Pos == nil) != (got.Position == nil) || o.Pos != nil && *got.Position != *o.Pos {
				t.Errorf("%s: got %+v at %v, want %+v at %v", name, got, got.Position, o, o.Pos)
			}
		}
		expectRedacted(t, content, j, last)
		for e, err := range j.Entries() {
			// The captures' passwords were replaced by runs of p.
			if must(t, err); bytes.Contains(e.Payload, []byte("pppp")) {
				t.Errorf("%s: step %d holds the password", name, e.Step)
			}
		}
	}
	if last, _ := imported(t, content, whole[:len(whole)*2/3]); len(last.Objects) == 0 {
		t.Error("a capture that is cut off gives no objects")
	}
}

// expectRedacted checks that a redacted copy replays exactly to as many objects, and holds none of their names.
func expectRedacted(t *testing.T, content *roles.Content, j *recording.Journal, last *report.Report) {
	t.Helper()
	var file bytes.Buffer
	parted, err := redact.Copy(&file, j, roles.All(content, j.Header.Workers), nil)
	must(t, errors.Join(parted, err))
	clean, err := recording.FromBytes("redacted", file.Bytes())
	must(t, err)
	if again := replayed(t, content, clean, false); len(again.Objects) != len(last.Objects) || again.Player.Position != last.Player.Position {
		t.Errorf("the copy has %d of %d objects, and the player at %v", len(again.Objects), len(last.Objects), again.Player)
	}
	for e, err := range clean.Entries() {
		must(t, err)
		for _, o := range last.Objects {
			if len(o.Name) > 4 && bytes.Contains(e.Payload, []byte(o.Name)) {
				t.Errorf("step %d of the copy names %q", e.Step, o.Name)
			}
		}
	}
}
