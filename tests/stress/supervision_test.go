package stress

import (
	"errors"
	"path/filepath"
	"sync/atomic"
	"testing"

	"go.uber.org/zap"

	"acdream/actors/client"
	"acdream/actors/msg"
	"acdream/actors/recording"
	"acdream/actors/recording/playback"
	"acdream/actors/roles"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/content/landblock"
	"acdream/net/message"
	"acdream/net/server"
	"acdream/tests/worlds"
)

// panicAt makes those deliveries panic, counted from 1 among the ones that match.
func panicAt(matches func(kernel.Envelope) bool, which ...int64) func(kernel.Envelope) kernel.Fault {
	var count atomic.Int64
	return func(in kernel.Envelope) (fault kernel.Fault) {
		if matches(in) {
			n := count.Add(1)
			for _, doomed := range which {
				fault.Panic = fault.Panic || n == doomed
			}
		}
		return fault
	}
}

func TestWhatRestartsCatchesUpWithTheWorld(t *testing.T) {
	o := client.Options{Content: worlds.Conformance(t), View: fullView, Logical: true}
	want := undisturbed(t, o, town)
	for _, victim := range []kernel.Address{msg.Dat, msg.Pak, msg.Streamer, msg.Worker(msg.Dat, 0), msg.Worker(msg.Pak, 0)} {
		t.Run(msg.AddressName(victim), func(t *testing.T) {
			o.Inject = panicAt(func(in kernel.Envelope) bool { return in.To == victim }, 1, 3)
			if victim == msg.Streamer {
				o.Inject = panicAt(func(in kernel.Envelope) bool { return in.To == victim }, 1, 300)
			}
			c := start(t, o)
			check(t, c.Do(t.Context(), teleport(town)))
			expectSame(t, state(t, c), want)
			if panics := c.Host().Load(victim).Panics; panics != 2 {
				t.Errorf("it panicked %d times", panics)
			}
		})
	}
}

func TestAJobThatKeepsCrashingIsGivenUpAsWorkerCrashed(t *testing.T) {
	var tries atomic.Int64
	c := start(t, client.Options{Content: worlds.Conformance(t), View: fullView, Logical: true, Inject: func(in kernel.Envelope) kernel.Fault {
		work, _ := in.Message.(msg.Work)
		return kernel.Fault{Panic: work.Job == msg.LandblockJob{ID: town + 1, Detail: landblock.Near} && tries.Add(1) > 0}
	}})
	check(t, c.Do(t.Context(), teleport(town)))
	r := state(t, c)
	want := view.LoadFailed{What: "landblock 0xA9B5FFFF", Outcome: "worker-crashed", Error: "injected fault"}
	if len(r.Failures) != 1 || r.Failures[0] != want || tries.Load() != 3 || len(r.Landblocks.Resident) != 24 {
		t.Errorf("after %d tries it ended with %+v", tries.Load(), r)
	}
}

func TestAnOnlineTeleportOutlivesACrashOfDat(t *testing.T) {
	o := client.Options{Content: worlds.Conformance(t), Inject: panicAt(func(in kernel.Envelope) bool { return in.From == msg.World && in.To == msg.Dat }, 1)}
	_, account := serve(t, o)
	c := start(t, o)
	check(t, c.Connect(t.Context(), *account))
	_, err := c.AwaitSession(t.Context(), msg.InWorld)
	check(t, err)
	check(t, c.Do(t.Context(), teleport(town+1)))
	if r := state(t, c); r.Player.Cell.Landblock() != town+1 || c.Host().Load(msg.Dat).Panics != 1 {
		t.Errorf("the player is in %v", r.Player.Cell)
	}
}

func TestAPanicOfWorldOrSessionEndsTheRunWithAJournalThatReplaysIt(t *testing.T) {
	content := worlds.Conformance(t)
	for victim, matches := range map[kernel.Address]func(kernel.Envelope) bool{
		msg.World: func(in kernel.Envelope) bool { _, ok := in.Message.(msg.LandblockLoaded); return ok },
		msg.Session: func(in kernel.Envelope) bool {
			out, _ := in.Message.(msg.ToServer)
			_, ok := out.Message.(*message.LoginComplete)
			return ok
		},
	} {
		t.Run(msg.AddressName(victim), func(t *testing.T) {
			t.Parallel()
			recorder, err := recording.Start(recording.Header{Workers: 2}, recording.Options{Path: filepath.Join(t.TempDir(), "crash.acj")})
			check(t, err)
			o := client.Plan{Client: client.Options{Content: content, Workers: 2, Log: zap.NewNop(), Recorder: recorder, Inject: panicAt(matches, 1)}}
			var runner *server.Runner
			runner, o.Account = serve(t, o.Client)
			_, err = client.Play(t.Context(), o)
			check(t, recorder.Close())
			if crash, ok := errors.AsType[client.CrashError](err); !ok || crash.Who != victim {
				t.Fatalf("the run ended with %v", err)
			}
			j, err := recording.Open(recorder.Path())
			check(t, err)
			check(t, j.Short)
			player := playback.New(playback.Config{Journal: j, Roles: roles.All(content, j.Header.Workers)})
			check(t, player.Run())
			if player.Crash() == nil || player.Crash().Who != victim {
				t.Errorf("the replay met %+v", player.Crash())
			}
			eventually(t, "the character left the world", func() (gone bool) {
				check(t, runner.Do(func(s *server.Server) { _, in := s.Realm.Player("me"); gone = !in }))
				return gone
			})
		})
	}
}
