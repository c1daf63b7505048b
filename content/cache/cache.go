// Package cache keeps the values last used, up to a total cost. What it evicts
// follows from the calls alone, so actors may use it.
package cache

import (
	"math"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// Cache belongs to one goroutine at a time.
type Cache[K comparable, V any] struct {
	recent      *simplelru.LRU[K, entry[V]]
	cost, limit int
}

type entry[V any] struct {
	value V
	cost  int
}

// New returns an empty Cache whose values cost at most limit together.
func New[K comparable, V any](limit int) *Cache[K, V] {
	c := &Cache[K, V]{limit: limit}
	// The only error is for a count that is not positive.
	c.recent, _ = simplelru.NewLRU[K, entry[V]](math.MaxInt, nil)
	return c
}

// Get returns a key's value, if the Cache still has it.
func (c *Cache[K, V]) Get(key K) (V, bool) {
	found, ok := c.recent.Get(key)
	return found.value, ok
}

// Put keeps a value in place of any that the key had, unless it costs more than the limit.
func (c *Cache[K, V]) Put(key K, value V, cost int) {
	if old, had := c.recent.Peek(key); had {
		c.recent.Remove(key)
		c.cost -= old.cost
	}
	if cost > c.limit {
		return
	}
	c.recent.Add(key, entry[V]{value, cost})
	c.cost += cost
	for c.cost > c.limit {
		_, oldest, _ := c.recent.RemoveOldest()
		c.cost -= oldest.cost
	}
}

// Load is Get, but loads a value that is missing and keeps it at a cost of one.
func (c *Cache[K, V]) Load(key K, load func(K) V) V {
	value, ok := c.Get(key)
	if !ok {
		value = load(key)
		c.Put(key, value, 1)
	}
	return value
}

// Len returns the number of values.
func (c *Cache[K, V]) Len() int { return c.recent.Len() }

// Cost returns what they cost together.
func (c *Cache[K, V]) Cost() int { return c.cost }
