package live

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"acdream/actors/client"
	"acdream/actors/msg"
	"acdream/actors/report"
	"acdream/actors/roles"
	"acdream/actors/runtime/host"
	"acdream/actors/runtime/kernel"
	"acdream/actors/script"
	"acdream/content/dat"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/pak"
	"acdream/net/message"
	"acdream/net/server"
	"acdream/net/transport"
	"acdream/net/udp"
	"acdream/tests/fixture"
	"acdream/tests/worlds"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func check(t *testing.T, err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

func options(t *testing.T, content *roles.Content, lines ...string) client.Plan {
	parsed, err := script.Parse(strings.NewReader(strings.Join(lines, "\n")))
	check(t, err)
	return client.Plan{Script: parsed, Client: client.Options{
		Content: content, Workers: 2, Log: zap.NewNop(), View: msg.Configure{Radius: 2, FarRadius: 8, FOV: 60},
	}}
}

func run(t *testing.T, o client.Plan) *report.Report {
	t.Helper()
	last, err := client.Play(t.Context(), o)
	check(t, err)
	return last
}

func TestAFlightStreamsAheadAndEndsTheSameWithAnyWorkers(t *testing.T) {
	o := options(t, worlds.Conformance(t), "view fly", "teleport 0xA9B40025 [96 96 200]", "pitch 0", "face 90", "move forward 10s")
	first := run(t, o)
	if blocks := first.Landblocks; first.Player.Cell.Landblock() != 0xACB4 || len(blocks.Visible) != 25 || len(blocks.Resident) != 35 ||
		slices.Contains(blocks.Resident, 0xA7B4) || len(first.Failures) > 0 {
		t.Errorf("it ended with %+v", first)
	}
	o.Client.Workers = 7
	if second := run(t, o); second.StateHash != first.StateHash || second.Resources != first.Resources {
		t.Errorf("with more workers it ended with %+v", second)
	}
}

func TestAScriptWalksInAtEachDoorAndNotThroughTheWallBesideIt(t *testing.T) {
	content := worlds.Conformance(t)
	loader, err := landblock.NewLoader(content.DATs)
	check(t, err)
	town, err := loader.Load(0xA9B4, landblock.Near)
	check(t, err)
	doors := 0
	for _, cell := range town.Cells {
		for _, portal := range cell.Portals {
			if portal.To != 0 {
				continue
			}
			doors++
			middle, in := portal.Polygon[0].Lerp(portal.Polygon[2], 0.5), portal.Plane.Normal
			for _, aside := range []float32{0, 1.6} {
				from := middle.Sub(in.Scale(3))
				o := options(t, content, fmt.Sprintf("teleport 0xA9B40001 [%v %v %v]", from.X+in.Y*aside, from.Y-in.X*aside, from.Z),
					"wait 1s", fmt.Sprint("face ", in.Heading()), "move forward 1200ms")
				o.Client.View.Radius, o.Client.View.FarRadius = 0, 0
				if ended := run(t, o).Player.Cell; ended.Interior() != (aside == 0) {
					t.Errorf("%v m beside the door of %v, the walk ended in %v", aside, cell.ID, ended)
				}
			}
		}
	}
	if doors < 4 {
		t.Errorf("the town has %d doors", doors)
	}
}

// spoil overwrites some bytes of a file.
func spoil(t *testing.T, path string, offset int64) {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	check(t, err)
	_, err = file.WriteAt([]byte{0xFF, 0xFF, 0xFF, 0x7F, 0xFF, 0xFF, 0xFF, 0x7F}, offset)
	check(t, errors.Join(err, file.Close()))
}

func TestTheWorldGoesOnAroundWhatIsCorrupt(t *testing.T) {
	dir := fixture.World(t)
	cells, err := dat.OpenFile(filepath.Join(dir, dat.Cell.FileName()))
	check(t, err)
	entry, _, err := cells.Lookup(id.Landblock(0xA8B4).Info())
	check(t, errors.Join(err, cells.Close()))
	spoil(t, cells.Path(), int64(entry.Offset)+8) // its count of statics
	content := worlds.Open(t, dir)
	// Textures are the last blobs, and most of the file.
	for offset := content.Pak.Info().Bytes / 2; offset < content.Pak.Info().Bytes*3/4; offset += 8 << 10 {
		spoil(t, pak.DefaultPath(dir), offset)
	}

	o := options(t, content, "teleport A9B4", "wait 1s", "teleport AAB4", "teleport A9B4")
	core, logs := observer.New(zap.WarnLevel)
	o.Client.Log = zap.New(core)
	last := run(t, o)
	outcomes := map[string]int{}
	for _, failure := range last.Failures {
		outcomes[failure.Outcome]++
	}
	if outcomes["failed"] != 1 || outcomes["corrupt"] == 0 || logs.Len() != len(last.Failures) || len(last.Landblocks.Visible) != 24 {
		t.Errorf("%d landblocks are visible, with %d log lines for %+v", len(last.Landblocks.Visible), logs.Len(), last.Failures)
	}
	if failure := last.Failures[0]; !strings.Contains(failure.Error, "client_cell_1.dat") || !strings.Contains(failure.Error, "0xA8B4FFFE") {
		t.Errorf("%q does not name the file and the record", failure.Error)
	}
}

func TestClosingMidLoadIsSafeTwiceAndRefusesWhatComesAfter(t *testing.T) {
	o := options(t, worlds.Conformance(t), "teleport A9B4")
	for range 20 {
		c, err := client.Start(o.Client)
		check(t, err)
		_, err = c.Begin(o.Script[0].Command)
		check(t, errors.Join(err, c.Close(), c.Close()))
		_, reportErr := c.Report(t.Context(), report.Timing{})
		if err := c.Do(t.Context(), o.Script[0].Command); !errors.Is(err, host.ErrStopped) || !errors.Is(reportErr, host.ErrStopped) {
			t.Fatalf("after Close: %v, %v", err, reportErr)
		}
	}
}

func serve(t *testing.T, content *roles.Content, change func(*server.Config)) *server.Runner {
	config, err := server.ConfigFor(content.DATs, nil)
	check(t, err)
	change(&config)
	runner, err := server.Start(t.Context(), config, udp.Address{}, udp.Faults{})
	check(t, err)
	t.Cleanup(func() { check(t, runner.Close()) })
	return runner
}

func TestAnInterruptLogsOff(t *testing.T) {
	content := worlds.Conformance(t)
	runner := serve(t, content, func(c *server.Config) { c.LogOffDelay = 200 * time.Millisecond })
	inWorld := func() (in bool) {
		check(t, runner.Do(func(s *server.Server) { p, ok := s.Realm.Player("me"); in = ok && !p.InPortal }))
		return in
	}
	o := options(t, content)
	o.Account = &client.Account{Server: runner.Address(), Name: "me", Password: "secret", Enter: true}
	ctx, interrupt := context.WithCancel(t.Context())
	go func() {
		for ctx.Err() == nil && !inWorld() {
			time.Sleep(10 * time.Millisecond)
		}
		interrupt()
	}()
	last, err := client.Play(ctx, o)
	if interrupt(); err != nil || last.Player.Name == "" || inWorld() {
		t.Errorf("the run ended with %v; still in the world: %v", err, inWorld())
	}
}

func TestAPanicOfSessionStillTakesTheCharacterOutOfTheWorld(t *testing.T) {
	content := worlds.Conformance(t)
	gone := make(chan string, 1)
	runner := serve(t, content, func(c *server.Config) {
		c.Log = func(line string) {
			if strings.Contains(line, "has gone") {
				gone <- line
			}
		}
	})
	o := options(t, content, "say Goodbye", "settle")
	o.Account = &client.Account{Server: runner.Address(), Name: "me", Password: "secret", Enter: true}
	o.Client.Inject = func(in kernel.Envelope) kernel.Fault {
		out, _ := in.Message.(msg.ToServer)
		_, talks := out.Message.(*message.Talk)
		return kernel.Fault{Panic: talks}
	}
	_, err := client.Play(t.Context(), o)
	if crash, ok := errors.AsType[client.CrashError](err); !ok || crash.Who != msg.Session {
		t.Fatalf("the run ended with %v", err)
	}
	// With no goodbye, the server gives the client up as silent after a minute.
	if line := <-gone; !strings.Contains(line, transport.ErrPeerLeft.Error()) {
		t.Errorf("the server says: %s", line)
	}
}

func TestEachRefusalEndsTheRunWithItsOwnWords(t *testing.T) {
	content := worlds.Conformance(t)
	runner := serve(t, content, func(c *server.Config) { c.Banned, c.Characterless = []string{"thief"}, []string{"new"} })
	patched := serve(t, content, func(c *server.Config) { c.Dats[0].Iteration++ })
	o := options(t, content, "settle")
	o.Account = &client.Account{Server: runner.Address(), Name: "me", Password: "right-word", Enter: true}
	run(t, o)
	said := map[string]bool{}
	for want, account := range map[msg.Reason]client.Account{
		msg.WrongPassword: {Server: runner.Address(), Name: "me"},
		msg.AccountBanned: {Server: runner.Address(), Name: "thief"},
		msg.NoCharacter:   {Server: runner.Address(), Name: "new"},
		msg.DatMismatch:   {Server: patched.Address(), Name: "me"},
	} {
		account.Password, account.Enter, o.Account = "other-word", true, &account
		_, err := client.Play(t.Context(), o)
		refusal, _ := errors.AsType[client.SessionError](err)
		if refusal.Reason != want || said[err.Error()] || strings.Contains(err.Error(), "-word") {
			t.Fatalf("for reason %d it said: %v", want, err)
		}
		said[err.Error()] = true
	}
}
