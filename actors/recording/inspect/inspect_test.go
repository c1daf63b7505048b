package inspect

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"acdream/actors/msg"
	"acdream/actors/recording"
	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/net/message"
)

const (
	town id.Landblock = 0xA9B4
	door id.Object    = 0x80000001
)

// story is a door that is created, whose landblock then fails to load and is unloaded.
func story() []kernel.Envelope {
	create := &message.CreateObject{Object: door}
	create.Physics.Position = place.Position{Cell: town.Cell(1)}
	job := msg.LandblockJob{ID: town}
	return []kernel.Envelope{
		1:  {From: msg.Socket, To: msg.Session, Message: msg.Datagram{Data: []byte{0xCA, 0xFE}}},
		2:  {From: msg.Session, To: msg.World, Cause: 1, Message: msg.FromServer{Message: create}},
		3:  {From: msg.Clock, To: msg.World, Message: kernel.Tick{Now: time.Second}},
		4:  {From: msg.World, To: msg.Streamer, Cause: 2, Message: msg.WantModel{Handle: 1}},
		5:  {From: msg.World, To: msg.Streamer, Cause: 3, Message: msg.Focus{Center: town}},
		6:  {From: msg.Streamer, To: msg.Dat, Cause: 5, Message: msg.Request{Ticket: 1, Job: job}},
		7:  {From: msg.Clock, To: msg.World, Message: kernel.Tick{Now: 2 * time.Second}},
		8:  {From: msg.Dat, To: msg.Worker(msg.Dat, 0), Cause: 6, Message: msg.Work{Job: job}},
		9:  {From: msg.Streamer, To: msg.World, Cause: 5, Message: msg.LandblockUnloaded{ID: town}},
		10: {From: msg.Streamer, To: msg.World, Cause: 5, Message: msg.LandblockUnloaded{ID: town + 1}},
	}[1:]
}

func record(t *testing.T, run []kernel.Envelope) *recording.Journal {
	t.Helper()
	var file bytes.Buffer
	w := journal.NewWriter(&file, msg.Vocabulary, journal.Header{Origin: "test", Note: "\x1b[2J"})
	for _, e := range run {
		w.Delivered(e)
	}
	w.Faulted(8, kernel.Fault{Read: msg.Status{Outcome: msg.Failed, Reason: "bad sector"}.Failure()})
	must(t, w.Close())
	j, err := recording.FromBytes("story", file.Bytes())
	must(t, err)
	return j
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expectSteps(t *testing.T, what string, lines []Line, want ...kernel.Step) {
	t.Helper()
	var got []kernel.Step
	for _, l := range lines {
		got = append(got, l.Step)
	}
	if !slices.Equal(got, want) {
		t.Errorf("%s: steps %v, want %v", what, got, want)
	}
}

func TestFilters(t *testing.T) {
	j := record(t, story())
	for name, c := range map[string]struct {
		filter Filter
		want   []kernel.Step
	}{
		"actor":     {Filter{Actors: []kernel.Address{msg.Dat}}, []kernel.Step{6, 8}},
		"types":     {Filter{Types: []string{"tick", "createobject", "Work/LandblockJob"}}, []kernel.Step{2, 3, 7, 8}},
		"landblock": {Filter{Landblock: new(town)}, []kernel.Step{2, 5, 6, 8, 9}},
		"object":    {Filter{Object: door}, []kernel.Step{2}},
		"time":      {Filter{From: time.Second, To: new(time.Second)}, []kernel.Step{3, 4, 5, 6}},
		"two":       {Filter{Landblock: new(town), From: 2 * time.Second}, []kernel.Step{8, 9}},
		"none":      {Filter{Types: []string{"Quit"}}, nil},
	} {
		var out bytes.Buffer
		must(t, ShowJSON(&out, j, c.filter, Detail{Payloads: true}))
		var document struct{ Messages []Line }
		must(t, json.Unmarshal(out.Bytes(), &document))
		expectSteps(t, name, document.Messages, c.want...)
	}
}

func TestShowPrintsPayloadsAndFaultsButNoControlCharacters(t *testing.T) {
	var out strings.Builder
	must(t, Show(&out, record(t, story()), Filter{}, Detail{Payloads: true}))
	for _, want := range []string{`{"Data": h'cafe'}`, `[failed: "bad sector"]`, "FromServer/CreateObject  object 0x80000001", `\x1b[2J`} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %s in:\n%s", want, &out)
		}
	}
}

func TestWhy(t *testing.T) {
	j := record(t, story())
	chain, err := Why(j, 8)
	must(t, err)
	expectSteps(t, "causes", chain, 3, 5, 6, 8)
	lines, err := ObjectLife(j, door)
	must(t, err)
	expectSteps(t, "object", lines, 2, 4, 9)
	lines, err = LandblockLife(j, town+1)
	must(t, err)
	if expectSteps(t, "landblock", lines, 10); lines[0].Origin != 3 {
		t.Errorf("it goes back to step %d", lines[0].Origin)
	}
	if _, err := Why(j, 11); err == nil {
		t.Error("a step past the end has causes")
	}
}

func TestDiff(t *testing.T) {
	partings := func(other []kernel.Envelope) (found []string) {
		all, err := Diff(record(t, story()), record(t, other))
		must(t, err)
		for _, p := range all {
			head, _, _ := strings.Cut(p.String(), "\n")
			found = append(found, head)
		}
		return found
	}
	swapped, later := story(), story()
	swapped[5], swapped[6] = swapped[6], swapped[5]
	later[6].Message = kernel.Tick{Now: 3 * time.Second}
	for name, c := range map[string]struct{ got, want []string }{
		"the same":    {partings(story()), nil},
		"interleaved": {partings(swapped), []string{"In the run, after 5 alike:"}},
		"an input":    {partings(later), []string{"In the run, after 6 alike:", "In what clock sent, after 1 alike:", "In what world handled, after 2 alike:"}},
		"shorter":     {partings(story()[:9]), []string{"In the run, after 9 alike:", "In what world handled, after 4 alike:"}},
	} {
		if !slices.Equal(c.got, c.want) {
			t.Errorf("%s: %q", name, c.got)
		}
	}
}

func TestTraceHasATrackForEachPartyAndAnArrowForEachMessage(t *testing.T) {
	var out bytes.Buffer
	must(t, Trace(&out, record(t, story()), Filter{}))
	var trace struct {
		TraceEvents []struct {
			Name, Ph string
			Ts, ID   int64
			Tid      kernel.Address
		}
	}
	must(t, json.Unmarshal(out.Bytes(), &trace))
	tracks, arrows := 0, 0
	drawn, sent := map[[2]int64]bool{}, map[int64]int64{}
	for _, e := range trace.TraceEvents {
		at := [2]int64{int64(e.Tid), e.Ts}
		switch e.Ph {
		case "M":
			if e.Name == "thread_name" {
				tracks++
			}
		case "X":
			drawn[at] = true
		case "s":
			if sent[e.ID] = e.Ts; !drawn[at] || e.Tid != story()[e.ID-1].From {
				t.Errorf("arrow %d begins at no step of its sender", e.ID)
			}
		case "f":
			if arrows++; !drawn[at] || sent[e.ID] >= e.Ts {
				t.Errorf("arrow %d ends at no later step", e.ID)
			}
		}
	}
	if tracks != 7 || arrows != 10 {
		t.Errorf("%d tracks and %d arrows", tracks, arrows)
	}
}
