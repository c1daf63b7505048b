// Package readcache shares the workers' reads among the runs of one process: the
// schedules of an exploration, or the clients of a flood. Each would otherwise
// decode, and hold, its own copy of the same few landblocks.
package readcache

import (
	"sync"

	"acdream/actors/msg"
	"acdream/actors/pool"
	"acdream/actors/runtime/kernel"
)

// maxBytes bounds the reads that are kept. Any further one is made each time.
const maxBytes = 512 << 20

// Cache holds what has been read of one set of content. Any goroutine may use it.
type Cache struct {
	mu      sync.RWMutex
	results map[msg.JobKey]msg.Result
	bytes   int
}

// New returns an empty Cache.
func New() *Cache { return &Cache{results: map[msg.JobKey]msg.Result{}} }

// Serve makes a role read through the cache, if it is a worker's.
func (c *Cache) Serve(role *kernel.Role) {
	if worker, ok := role.New().(pool.Worker); ok {
		role.New = func() kernel.Actor { return pool.Worker{Loader: loader{c, worker.Loader}} }
	}
}

// loader is a pool.Loader that asks the cache first.
type loader struct {
	cache *Cache
	own   pool.Loader
}

func (l loader) Load(job msg.Job) msg.Result { return l.cache.read(job, l.own) }

func (c *Cache) read(job msg.Job, from pool.Loader) msg.Result {
	key := job.Key()
	c.mu.RLock()
	result, ok := c.results[key]
	c.mu.RUnlock()
	if ok {
		return result
	}
	result = from.Load(job)
	c.mu.Lock()
	defer c.mu.Unlock()
	if first, ok := c.results[key]; ok {
		return first
	}
	if c.bytes < maxBytes {
		c.results[key] = result
		c.bytes += result.Bytes
	}
	return result
}
