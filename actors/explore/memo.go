package explore

import (
	"sync"

	"acdream/actors/kernel"
	"acdream/actors/msg"
	"acdream/actors/pool"
)

// maxMemoBytes bounds the reads that are kept. Any further one is made each time.
const maxMemoBytes = 512 << 20

// memo shares the workers' reads among all schedules, which would otherwise
// spend nearly all their time decoding the same few landblocks.
type memo struct {
	mu      sync.RWMutex
	results map[msg.JobKey]msg.Result
	bytes   int
}

func newMemo() *memo { return &memo{results: map[msg.JobKey]msg.Result{}} }

// serve makes a role read through the memo, if it is a worker's.
func (m *memo) serve(role *kernel.Role) {
	load, ok := role.New().(pool.Worker)
	if !ok {
		return
	}
	role.New = func() msg.Actor {
		return pool.Worker(func(job msg.Job) msg.Result {
			result := m.read(job, load)
			if result.Block != nil {
				// The world tells one load from another by its address, as a replay will.
				result.Block = new(*result.Block)
			}
			return result
		})
	}
}

func (m *memo) read(job msg.Job, load pool.Worker) msg.Result {
	key := job.Key()
	m.mu.RLock()
	result, ok := m.results[key]
	m.mu.RUnlock()
	if ok {
		return result
	}
	result = load(job)
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.bytes < maxMemoBytes {
		m.results[key] = result
		m.bytes += result.Bytes
	}
	return result
}
