// Package replay_test records the real actors on real goroutines, and replays them.
package replay_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"acdream/actors/client"
	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/recording"
	"acdream/actors/recording/playback"
	"acdream/actors/report"
	"acdream/actors/roles"
	"acdream/actors/runtime/journal"
	"acdream/net/server"
	"acdream/net/server/realm"
	"acdream/net/udp"
)

const (
	account  = "tester"
	password = "correct-horse-battery"
)

var nearView = msg.Configure{Radius: 1, FarRadius: 2, FOV: 60}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// run is a live client that is being recorded.
type run struct {
	*client.Client
	t        testing.TB
	recorder *recording.Recorder
}

func record(t testing.TB, options client.Options) *run {
	recorder, err := recording.Start(recording.Header{Header: journal.Header{Origin: "play", Seed: options.Seed}, Workers: options.Workers},
		recording.Options{Path: filepath.Join(t.ArtifactDir(), "run"+journal.Extension)})
	must(t, err)
	t.Cleanup(func() {
		// With -artifacts, the journal of a run that failed is kept.
		if must(t, recorder.Close()); !t.Failed() {
			must(t, os.RemoveAll(recorder.Path()))
		}
	})
	options.Recorder = recorder
	r := start(t, options)
	r.recorder = recorder
	return r
}

func start(t testing.TB, options client.Options) *run {
	c, err := client.Start(options)
	must(t, err)
	t.Cleanup(func() { must(t, c.Close()) })
	return &run{Client: c, t: t}
}

func parse(t testing.TB, line string) command.Command {
	c, err := command.Parse(line)
	must(t, err)
	return c
}

func (r *run) do(lines ...string) {
	r.t.Helper()
	for _, line := range lines {
		must(r.t, r.Do(r.t.Context(), parse(r.t, line)))
	}
}

func (r *run) enter(at udp.Address, faults udp.Faults) {
	must(r.t, r.Connect(r.t.Context(), client.Account{Server: at, Name: account, Password: password, Enter: true, Faults: faults}))
	_, err := r.AwaitSession(r.t.Context(), msg.InWorld)
	must(r.t, err)
}

func (r *run) finish() (*report.Report, *recording.Journal) {
	last, err := r.Report(r.t.Context(), report.Timing{Frames: 1})
	must(r.t, errors.Join(err, r.Close()))
	if r.recorder == nil {
		return last, nil
	}
	must(r.t, r.recorder.Close())
	j, err := recording.Open(r.recorder.Path())
	must(r.t, err)
	must(r.t, j.Short)
	return last, j
}

func serve(t testing.TB, content *roles.Content, population realm.Population) *server.Runner {
	config, err := server.ConfigFor(content.DATs, nil)
	must(t, err)
	config.Population = population
	runner, err := server.Start(t.Context(), config, udp.Address{}, udp.Faults{})
	must(t, err)
	t.Cleanup(func() { must(t, runner.Close()) })
	return runner
}

func replayed(t testing.TB, content *roles.Content, j *recording.Journal, inputsOnly bool) *report.Report {
	t.Helper()
	player := playback.New(playback.Config{Journal: j, Roles: roles.All(content, j.Header.Workers), InputsOnly: inputsOnly})
	must(t, player.Run())
	if crash := player.Crash(); crash != nil {
		t.Fatalf("%+v", *crash)
	}
	last, err := player.Report()
	must(t, err)
	return last
}

func expectSame(t testing.TB, live, again *report.Report) {
	t.Helper()
	if diff := cmp.Diff(live, again); diff != "" {
		t.Fatalf("the replay's report is not the run's:\n%s", diff)
	}
}
