package runner

import (
	"fmt"
	"runtime/metrics"
	"strings"
	"sync"
	"time"

	"github.com/HdrHistogram/hdrhistogram-go"

	"acdream/actors/flood/internal/flooders"
	"acdream/actors/msg"
	"acdream/actors/report"
)

// Summary is what a flood found and what it cost. Its JSON keys are kept stable.
type Summary struct {
	flooders.Tally
	PerSecond float64 `json:"per_second"` // spawns
	Seconds   float64 `json:"seconds"`
	// Latency runs from when a message was sent to when World had applied it.
	LatencyP50Ms   float64 `json:"latency_p50_ms"`
	LatencyP99Ms   float64 `json:"latency_p99_ms"`
	LatencyMaxMs   float64 `json:"latency_max_ms"`
	DeepestMailbox int64   `json:"deepest_mailbox"`
	DeepestActor   string  `json:"deepest_actor"`
	// PeakMemoryBytes is the most that Go held of the system's memory, for the whole process.
	PeakMemoryBytes uint64 `json:"peak_memory_bytes"`
	Teleports       int    `json:"teleports"`
	Clients         int    `json:"clients,omitzero"`
	Faults          Faults `json:"faults,omitzero"`
	Seed            uint64 `json:"seed"`
	Journal         string `json:"journal,omitzero"`
	// Timing is for whoever drew the flood to fill in.
	Timing report.Timing `json:"timing,omitzero"`
}

func (s *Summary) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "Sent %d: %d shown, %d parked, %d deleted", s.Sent, s.Shown, s.Parked, s.Deleted)
	if s.Unseen > 0 {
		fmt.Fprintf(&text, ", %d out of every client's sight", s.Unseen)
	}
	fmt.Fprintf(&text, ".\nLost %d, duplicated %d, misplaced %d, refused %d.\n", s.Lost, s.Duplicated, s.Misplaced, s.Refused)
	fmt.Fprintf(&text, "Rate             %.0f spawns a second, for %.2f s, with %d teleports\n", s.PerSecond, s.Seconds, s.Teleports)
	fmt.Fprintf(&text, "Latency          p50 %.1f ms, p99 %.1f ms, most %.1f ms\n", s.LatencyP50Ms, s.LatencyP99Ms, s.LatencyMaxMs)
	fmt.Fprintf(&text, "Deepest mailbox  %d messages, at %s\n", s.DeepestMailbox, s.DeepestActor)
	fmt.Fprintf(&text, "Peak memory      %d MB\n", s.PeakMemoryBytes/1e6)
	if s.Clients > 0 {
		fmt.Fprintf(&text, "Clients          %d, none dropped\n", s.Clients)
	}
	if f := s.Faults; f != (Faults{}) {
		fmt.Fprintf(&text, "Faults           %d panics, %d read errors, %d stalls\n", f.Panics, f.ReadErrors, f.Stalls)
	}
	if t := s.Timing; t.Frames > 0 {
		fmt.Fprintf(&text, "Frames           %d: p50 %.1f ms, p99 %.1f ms, worst %.1f ms\n", t.Frames, t.FrameP50Ms, t.FrameP99Ms, t.FrameWorstMs)
	}
	if s.Journal != "" {
		fmt.Fprintf(&text, "Journal          %s\n", s.Journal)
	}
	return text.String()
}

// meter measures by the wall clock, from outside the actors.
type meter struct {
	mu      sync.Mutex
	latency *hdrhistogram.Histogram // microseconds

	// These belong to whoever feeds the flood.
	peak      uint64
	sampledAt time.Time
}

const longestLatency = time.Hour

func (m *meter) init() { m.latency = hdrhistogram.New(1, longestLatency.Microseconds(), 3) }

func (m *meter) record(took time.Duration, messages int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	_ = m.latency.RecordValues(min(took, longestLatency).Microseconds(), int64(messages)) // fails only out of range
}

// sampleMemory need not be called often, because Go is slow to give memory back.
func (m *meter) sampleMemory() {
	if time.Since(m.sampledAt) < 20*time.Millisecond {
		return
	}
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	m.peak, m.sampledAt = max(m.peak, samples[0].Value.Uint64()-samples[1].Value.Uint64()), time.Now()
}

func (r *run) summarise(tally flooders.Tally, took time.Duration) *Summary {
	r.meter.sampledAt = time.Time{}
	r.meter.sampleMemory()
	s := &Summary{
		Tally: tally, PerSecond: float64(tally.Sent) / took.Seconds(), Seconds: took.Seconds(), PeakMemoryBytes: r.meter.peak,
		Teleports: int(r.teleports.Load()), Clients: r.Clients, Faults: r.faults.counts(), Seed: r.Plan.Seed,
	}
	for _, m := range r.clients {
		for address, load := range m.Host().Loads() {
			if load.Deepest > s.DeepestMailbox {
				s.DeepestMailbox, s.DeepestActor = load.Deepest, msg.AddressName(address)
			}
		}
	}
	r.meter.mu.Lock()
	defer r.meter.mu.Unlock()
	ms := func(percentile float64) float64 { return float64(r.meter.latency.ValueAtPercentile(percentile)) / 1000 }
	s.LatencyP50Ms, s.LatencyP99Ms, s.LatencyMaxMs = ms(50), ms(99), ms(100)
	return s
}
