package startup

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.uber.org/zap"

	"acdream/actors/client"
	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/recording"
	"acdream/actors/recording/playback"
	"acdream/actors/report"
	"acdream/actors/roles"
	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
	"acdream/content/gamefiles"
	"acdream/content/place"
	"acdream/tests/fixture"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T) (*Content, client.Plan) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	content, err := Open(t.Context(), gamefiles.Location{DatDir: fixture.World(t)}, gamefiles.Options{Bake: true})
	check(t, err)
	t.Cleanup(func() { check(t, content.Close()) })
	return content, client.Plan{Client: client.Options{Workers: 1, Log: zap.NewNop(), View: msg.Configure{FOV: 60}}}
}

func TestACrashNamesTheCommandThatReplaysIt(t *testing.T) {
	content, plan := open(t)
	plan.Client.Inject = func(in kernel.Envelope) kernel.Fault { return kernel.Fault{Panic: in.To == msg.World} }
	path := filepath.Join(t.TempDir(), "crash.acj")
	_, err := content.Play(t.Context(), plan, Options{Journal: path}, func(plan client.Plan) (*report.Report, error) { return client.Play(t.Context(), plan) })
	if err == nil || !strings.Contains(err.Error(), "acdream replay") {
		t.Errorf("the run ended with %v", err)
	}
	j, err := recording.Open(path)
	check(t, err)
	check(t, j.Short)
	if j.Header.Content.DatDir != content.DATs.Dir() {
		t.Errorf("the journal names %v", j.Header.Content)
	}
	player := playback.New(playback.Config{Journal: j, Roles: roles.All(content.Actors, j.Header.Workers)})
	check(t, player.Run())
	if player.Crash() == nil {
		t.Error("its replay does not crash")
	}
}

func TestOnlyARunThatBeganIsTheLast(t *testing.T) {
	content, plan := open(t)
	dir, err := recording.DefaultDir()
	check(t, err)
	noGL := errors.New("no GL")
	if _, err := content.Play(t.Context(), plan, Options{}, func(client.Plan) (*report.Report, error) { return nil, noGL }); !errors.Is(err, noGL) {
		t.Fatal(err)
	}
	if path, err := recording.Latest(dir); err == nil {
		t.Errorf("it left %s", path)
	}
	_, err = content.Play(t.Context(), plan, Options{}, func(plan client.Plan) (*report.Report, error) { return client.Play(t.Context(), plan) })
	check(t, err)
	_, err = recording.Latest(dir)
	check(t, err)
}

func TestWhoPractisesAndWhereTheOthersStart(t *testing.T) {
	content, plan := open(t)
	completed := func(options Options) (given client.Plan) {
		options.NoJournal = true
		_, err := content.Play(t.Context(), plan, options, func(plan client.Plan) (*report.Report, error) {
			given = plan
			return nil, nil
		})
		check(t, err)
		return given
	}
	if p := completed(Options{}); p.Account != nil || p.Opening[0] != (command.Teleport{Place: place.In(holtburg)}) {
		t.Errorf("in other DATs: %+v", p)
	}
	content.Location.DatDir = ""
	if p := completed(Options{Offline: true}); p.Account != nil || len(p.Opening) != 1 || p.Opening[0] == (command.Teleport{Place: place.In(holtburg)}) {
		t.Errorf("offline in the built-in world: %+v", p)
	}
	if p := completed(Options{Character: "Ann"}); p.Account == nil || p.Account.Name != "wanderer" || p.Account.Character != "Ann" || p.Opening != nil {
		t.Errorf("in the built-in world: %+v", p)
	}
}

func TestAJournalChoosesOnlyFilesThatAreSafeToChoose(t *testing.T) {
	type at = gamefiles.Location
	dir := t.TempDir()
	pak := filepath.Join(dir, "their.pak")
	check(t, os.WriteFile(pak, nil, 0o644))
	for name, c := range map[string]struct {
		recorded, chosen, want at
		bake, refused          bool
	}{
		"the built-in world":  {},
		"its own files":       {recorded: at{DatDir: dir, Pak: pak}, want: at{DatDir: dir, Pak: pak}},
		"no pak to bake over": {recorded: at{DatDir: dir, Pak: pak}, bake: true, want: at{DatDir: dir}},
		"the user's DATs":     {recorded: at{DatDir: dir, Pak: pak}, chosen: at{DatDir: "mine"}, want: at{DatDir: "mine"}},
		"the user's pak":      {recorded: at{DatDir: dir, Pak: pak}, chosen: at{Pak: "mine"}, want: at{DatDir: dir, Pak: "mine"}},
		"a missing folder":    {recorded: at{DatDir: filepath.Join(dir, "gone")}, refused: true},
		"a share's spelling":  {recorded: at{DatDir: "/" + filepath.ToSlash(dir)}, refused: true},
	} {
		j := &recording.Journal{Journal: &journal.Journal{}}
		j.Header.Content = recording.Content{DatDir: c.recorded.DatDir, Pak: c.recorded.Pak}
		if got, err := RecordedLocation(j, c.chosen, c.bake); (err != nil) != c.refused || got != c.want {
			t.Errorf("%s: %+v, %v", name, got, err)
		}
	}
}
