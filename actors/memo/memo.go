// Package memo shares the workers' reads among the runs of one process: the
// schedules of an exploration, or the clients of a flood. Each would otherwise
// decode, and hold, its own copy of the same few landblocks.
package memo

import (
	"sync"

	"acdream/actors/kernel"
	"acdream/actors/msg"
	"acdream/actors/pool"
)

// maxMemoBytes bounds the reads that are kept. Any further one is made each time.
const maxMemoBytes = 512 << 20

// Memo holds what has been read of one set of content. Any goroutine may use it.
type Memo struct {
	mu      sync.RWMutex
	results map[msg.JobKey]msg.Result
	bytes   int
}

// New returns an empty Memo.
func New() *Memo { return &Memo{results: map[msg.JobKey]msg.Result{}} }

// Serve makes a role read through the memo, if it is a worker's.
func (m *Memo) Serve(role *kernel.Role) {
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

func (m *Memo) read(job msg.Job, load pool.Worker) msg.Result {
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
	if first, ok := m.results[key]; ok {
		return first
	}
	if m.bytes < maxMemoBytes {
		m.results[key] = result
		m.bytes += result.Bytes
	}
	return result
}
