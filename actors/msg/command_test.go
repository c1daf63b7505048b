package msg

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/fxamacker/cbor/v2"

	"acdream/actors/command"
	"acdream/content/id"
	"acdream/content/place"
)

func decode(t *testing.T, stored any) (m Command, err error) {
	data, err := cbor.Marshal(stored)
	if err != nil {
		t.Fatal(err)
	}
	return m, cbor.Unmarshal(data, &m)
}

func TestEveryCommandForTheWorldIsStoredWhole(t *testing.T) {
	for row := range command.All() {
		all := []command.Command{row.Command}
		if typed, err := command.Parse(row.Example); err == nil {
			all = append(all, typed)
		}
		for _, c := range all {
			if row.By == command.Screens {
				continue
			}
			want := Command{ID: 7, Command: c}
			if got, err := decode(t, want); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%+v came back as %+v: %v", want, got, err)
			}
			if text, err := json.Marshal(want); err != nil || !strings.Contains(string(text), `"Verb":"`+string(row.Verb())+`"`) {
				t.Errorf("%+v is shown as %s: %v", want, text, err)
			}
		}
	}
}

// The first journals hold every field of every command, whatever its verb.
func TestACommandWithAllFieldsIsRead(t *testing.T) {
	type flat struct {
		Verb, Direction, Viewpoint, Name, Text string
		Place                                  *place.Place
		Degrees                                float32
		Duration                               time.Duration
		Object                                 id.Object
	}
	town := place.In(0xA9B4)
	for _, c := range []struct {
		stored flat
		want   command.Command
	}{
		{flat{Verb: "teleport", Place: &town}, command.Teleport{Place: town}},
		{flat{Verb: "face", Degrees: 90}, command.Face{Degrees: 90}},
		{flat{Verb: "move", Direction: "back", Duration: time.Second}, command.Move{Direction: command.Back, Duration: time.Second}},
		{flat{Verb: "jump"}, command.Jump{}},
		{flat{Verb: "view", Viewpoint: "fly"}, command.View{Viewpoint: command.Flight}},
		{flat{Verb: "tell", Name: "Baker", Text: "hello"}, command.Tell{Name: "Baker", Text: "hello"}},
		{flat{Verb: "use", Name: "Door", Object: 5}, command.Use{Target: command.Target{Object: 5, Name: "Door"}}},
		{flat{Verb: "shot", Text: "a.png"}, command.Shot{Text: "a.png"}},
	} {
		if got, err := decode(t, storedCommand[flat]{3, c.stored}); err != nil || !reflect.DeepEqual(got, Command{3, c.want}) {
			t.Errorf("%+v is read as %+v: %v", c.stored, got, err)
		}
	}
	if _, err := decode(t, storedCommand[flat]{Command: flat{Verb: "levitate"}}); err == nil || !strings.Contains(err.Error(), "levitate") {
		t.Errorf("an unknown verb gives %v", err)
	}
}
