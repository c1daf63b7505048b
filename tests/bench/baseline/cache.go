package baseline

import (
	"math"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// cache keeps the values last used, up to a size.
type cache[K comparable, V any] struct {
	lru  *simplelru.LRU[K, sized[V]]
	room int // bytes
}

type sized[V any] struct {
	value V
	bytes int
}

func newCache[K comparable, V any](bytes int) *cache[K, V] {
	c := &cache[K, V]{room: bytes}
	// The only error is for a count that is not positive.
	c.lru, _ = simplelru.NewLRU(math.MaxInt, func(_ K, old sized[V]) { c.room += old.bytes })
	return c
}

func (c *cache[K, V]) get(key K) (V, bool) {
	found, ok := c.lru.Get(key)
	return found.value, ok
}

func (c *cache[K, V]) put(key K, value V, bytes int) {
	c.lru.Add(key, sized[V]{value, bytes})
	for c.room -= bytes; c.room < 0; {
		c.lru.RemoveOldest()
	}
}
