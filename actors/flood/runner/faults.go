package runner

import (
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
)

const (
	maxStall = 10 * time.Millisecond
	// maxOwnerPanics stays under the count after which an owner is no longer restarted.
	maxOwnerPanics = 900
	// One delivery in this many goes wrong. Streamer starts again from nothing, so
	// it must be let finish a window now and then.
	workerOdds, ownerOdds, streamerOdds, worldOdds = 4, 32, 128, 64
)

// Faults counts what was injected.
type Faults struct {
	Panics     int `json:"panics"`
	ReadErrors int `json:"read_errors"`
	Stalls     int `json:"stalls"`
}

// injector makes a set number of deliveries go wrong. World only ever stalls:
// its panic is fatal by design.
type injector struct {
	remaining atomic.Int64

	mu       sync.Mutex
	random   *rand.Rand
	injected Faults
	panics   map[kernel.Address]int
}

func (j *injector) init(seed uint64, count int) {
	j.random, j.panics = rand.New(rand.NewPCG(seed, ^uint64(0))), map[kernel.Address]int{}
	j.remaining.Store(int64(count))
}

func (j *injector) left() int64 { return j.remaining.Load() }

func (j *injector) counts() Faults {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.injected
}

// inject runs on the goroutine of the actor that is about to handle the message.
func (j *injector) inject(in kernel.Envelope) kernel.Fault {
	_, working := in.Message.(msg.Work)
	odds := 0
	switch {
	case j.left() == 0:
	case working:
		odds = workerOdds
	case in.To == msg.Dat, in.To == msg.Pak:
		odds = ownerOdds
	case in.To == msg.Streamer:
		odds = streamerOdds
	case in.To == msg.World && in.From == msg.Clock:
		odds = worldOdds
	}
	if odds == 0 {
		return kernel.Fault{}
	}
	fault, stall := j.choose(in.To, odds, working)
	time.Sleep(stall)
	return fault
}

func (j *injector) choose(who kernel.Address, odds int, working bool) (fault kernel.Fault, stall time.Duration) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.left() == 0 || j.random.IntN(odds) != 0 {
		return fault, 0
	}
	j.remaining.Add(-1)
	switch kind := j.random.IntN(3); {
	case kind == 0 || who == msg.World || !working && j.panics[who] == maxOwnerPanics:
		j.injected.Stalls++
		stall = time.Duration(j.random.Int64N(int64(maxStall)))
	case kind == 1 && working:
		j.injected.ReadErrors++
		fault.Read = msg.Status{Outcome: msg.Failed, Reason: "injected read error"}.Failure()
	default:
		j.injected.Panics++
		j.panics[who]++
		fault.Panic = true
	}
	return fault, stall
}
