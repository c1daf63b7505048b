package replay_test

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"

	"acdream/actors/recording"
	"acdream/actors/recording/importer"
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
