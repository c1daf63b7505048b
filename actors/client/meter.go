package client

import (
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"acdream/actors/msg"
	"acdream/actors/report"
	"acdream/actors/runtime/kernel"
	"acdream/content/id"
	"acdream/content/landblock"
)

// maxTeleports is how many of the latest a report times.
const maxTeleports = 64

// meter times a run by watching its deliveries, so that no actor needs a clock.
type meter struct {
	dat, pak cacheCounts
	// sent and applied count apply messages. Only World's goroutine touches them.
	sent, applied uint64

	mu        sync.Mutex
	demands   uint64 // as msg.Idle counts them
	center    *id.Landblock
	underway  *journey
	teleports []report.Teleport
}

type cacheCounts struct{ hits, misses atomic.Uint64 }

// journey is a teleport whose window is not yet complete.
type journey struct {
	report.Teleport
	began     time.Time
	allocated uint64 // before it
	demand    uint64
	streamed  bool // Streamer has handed over all of it
}

func (m *meter) watch(e kernel.Envelope) {
	switch message := e.Message.(type) {
	case msg.Answer:
		counts := &m.dat
		if e.From == msg.Pak {
			counts = &m.pak
		}
		if message.Cached {
			counts.hits.Add(1)
		} else if message.Result.Outcome != msg.Cancelled {
			counts.misses.Add(1)
		}
	case msg.Apply:
		m.sent++
	case msg.Begin, msg.Focus, msg.Unfocus, msg.WantModel, msg.ReleaseModel:
		m.demand(message)
	case msg.Ground, msg.LandblockLoaded, msg.LandblockMissed, msg.Idle, msg.Applied:
		m.progress(message)
	}
}

func (m *meter) demand(message kernel.Message) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.demands++
	switch message := message.(type) {
	case msg.Begin:
		m.demands, m.underway = 0, nil
	case msg.Unfocus:
		m.center, m.underway = nil, nil
	case msg.Focus:
		if m.center == nil || m.center.Distance(message.Center) > 1 {
			m.underway = &journey{Teleport: report.Teleport{To: message.Center}, began: time.Now(), allocated: Allocated(), demand: m.demands}
		}
		m.center = &message.Center
	}
}

func (m *meter) progress(message kernel.Message) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if applied, ok := message.(msg.Applied); ok {
		m.applied = applied.Count
	}
	j := m.underway
	if j == nil {
		return
	}
	arrived := false
	switch message := message.(type) {
	case msg.Ground:
		arrived = message.Block != nil && message.Block.ID == j.To
	case msg.LandblockLoaded:
		arrived = message.Block.ID == j.To && message.Block.Detail == landblock.Near
	case msg.LandblockMissed:
		arrived = message.ID == j.To
	case msg.Idle:
		j.streamed = message.Demands >= j.demand
	}
	if arrived && j.MovableMs == 0 {
		j.MovableMs = report.Milliseconds(time.Since(j.began))
	}
	if j.streamed && m.applied == m.sent {
		j.CompleteMs, j.AllocatedBytes = report.Milliseconds(time.Since(j.began)), Allocated()-j.allocated
		m.teleports, m.underway = append(m.teleports[max(0, len(m.teleports)-maxTeleports+1):], j.Teleport), nil
	}
}

// Allocated returns the bytes that the process has taken from the heap since it began.
func Allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

func (m *meter) fill(t *report.Timing) {
	var gc debug.GCStats
	debug.ReadGCStats(&gc)
	t.GC = report.GC{
		Cycles: int(gc.NumGC), PauseTotalMs: report.Milliseconds(gc.PauseTotal),
		PauseWorstMs: report.Milliseconds(slices.Max(append(gc.Pause, 0))),
	}
	t.DatCache = report.Cache{Hits: m.dat.hits.Load(), Misses: m.dat.misses.Load()}
	t.PakCache = report.Cache{Hits: m.pak.hits.Load(), Misses: m.pak.misses.Load()}
	m.mu.Lock()
	defer m.mu.Unlock()
	t.Teleports = slices.Clone(m.teleports)
}
