package pakactor

import (
	"fmt"
	"slices"
	"testing"

	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/sim"
	"acdream/content/asset"
	"acdream/content/pak"
	"acdream/content/texture"
)

// Keys that the test's pak treats specially.
const missing, corrupt, panics, huge = 100, 101, 102, 200

type bench struct {
	*testing.T
	sim     *sim.Sim
	logs    *observer.ObservedLogs
	reads   []uint64
	answers []string // "ticket outcome"
}

func (b *bench) Lend(ref asset.Ref) (pak.Asset, error) {
	b.reads = append(b.reads, ref.Key.ID)
	size := 1
	switch id := ref.Key.ID; {
	case id == missing:
		return pak.Asset{}, pak.ErrMissing
	case id == corrupt:
		return pak.Asset{}, pak.ErrCorrupt
	case id == panics:
		panic("a bug")
	case id >= huge:
		size = CacheBytes / 3
	}
	return pak.Asset{Image: &texture.Image{Levels: [][]byte{make([]byte, size)}}}, nil
}

func newBench(t *testing.T) *bench {
	core, logs := observer.New(zap.InfoLevel)
	b := &bench{T: t, logs: logs}
	b.sim = sim.New(sim.Config{
		Log: zap.New(core),
		Roles: []kernel.Role{
			{Address: msg.Pak, New: func() kernel.Actor { return New(1) }},
			{Address: msg.Worker(msg.Pak, 0), Overseer: msg.Pak, Restarts: 9, New: func() kernel.Actor { return NewWorker(b, nil) }},
		},
		Exit: func(e kernel.Envelope) {
			a, ok := e.Message.(msg.Answer)
			if !ok {
				t.Fatal(e.Message)
			}
			if (a.Result.Texture != nil) != (a.Result.Outcome == msg.Loaded) {
				t.Errorf("%v came with the data %v", a.Result.Outcome, a.Result.Texture)
			}
			b.answers = append(b.answers, fmt.Sprint(a.Ticket, " ", a.Result.Outcome))
		},
	})
	return b
}

func request(ticket msg.Ticket, key uint64, rank int) kernel.Message {
	return msg.Request{Ticket: ticket, Rank: rank, Job: msg.AssetJob{Ref: asset.Ref{Key: asset.Key{Kind: asset.Texture, ID: key}}}}
}

// expect queues all the messages before the worker gets to any.
func (b *bench) expect(reads []uint64, answers []string, messages ...kernel.Message) {
	b.Helper()
	b.reads, b.answers = nil, nil
	for _, m := range messages {
		if err := b.sim.Input(msg.Control, msg.Pak, m); err != nil {
			b.Fatal(err)
		}
	}
	if err := b.sim.Settle(); err != nil {
		b.Fatal(err)
	}
	if !slices.Equal(b.reads, reads) || !slices.Equal(b.answers, answers) {
		b.Errorf("it read %v and answered %q; want %v and %q", b.reads, b.answers, reads, answers)
	}
}

func TestEqualRequestsShareOneRead(t *testing.T) {
	b := newBench(t)
	b.expect([]uint64{1, 2}, []string{"1 loaded", "2 loaded", "3 loaded", "4 loaded"},
		request(1, 1, 0), request(2, 1, 0), request(3, 2, 0), request(4, 2, 0))
	b.expect(nil, []string{"5 loaded"}, request(5, 1, 0))
}

func TestTheNearestAndThenTheNewestGoFirst(t *testing.T) {
	newBench(t).expect([]uint64{1, 4, 3, 2}, []string{"1 loaded", "4 loaded", "3 loaded", "2 loaded"},
		request(1, 1, 5), request(2, 2, 9), request(3, 3, 1), request(4, 4, 1))
}

func TestACancelledRequestIsNotReadAndCanBeArmedAgain(t *testing.T) {
	b := newBench(t)
	b.expect([]uint64{1}, []string{"2 cancelled", "1 cancelled"},
		request(1, 1, 0), request(2, 2, 0), msg.Cancel{Ticket: 2}, msg.Cancel{Ticket: 1})
	b.expect([]uint64{2}, []string{"3 loaded", "4 loaded"}, request(3, 1, 0), request(4, 2, 0))
}

func TestMissingAndCorruptAreFinalAndLoggedOnce(t *testing.T) {
	b := newBench(t)
	b.expect([]uint64{missing, corrupt}, []string{"1 missing", "2 corrupt"}, request(1, missing, 0), request(2, corrupt, 0))
	b.expect(nil, []string{"3 missing", "4 corrupt"}, request(3, missing, 0), request(4, corrupt, 0))
	if b.logs.Len() != 2 {
		t.Errorf("it logged %v", b.logs.All())
	}
}

func TestAWorkerThatPanicsLosesOnlyItsJob(t *testing.T) {
	newBench(t).expect([]uint64{panics, 1}, []string{"1 worker-crashed", "2 loaded"}, request(1, panics, 0), request(2, 1, 0))
}

func TestTheCacheDropsWhatWasUsedLongestAgo(t *testing.T) {
	b := newBench(t)
	for i, c := range []struct {
		key   uint64
		reads []uint64
	}{{huge, []uint64{huge}}, {huge + 1, []uint64{huge + 1}}, {huge, nil}, {huge + 2, []uint64{huge + 2}}, {huge, nil}, {huge + 1, []uint64{huge + 1}}} {
		b.expect(c.reads, []string{fmt.Sprint(i, " loaded")}, request(msg.Ticket(i), c.key, 0))
	}
}
