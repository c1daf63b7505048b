package landblock

// cache remembers the values last asked for: at least limit of them, and at most
// twice as many.
type cache[K comparable, V any] struct {
	limit      int
	young, old map[K]V
}

// get returns the value of a key, and calls load if it has none.
func (c *cache[K, V]) get(key K, load func(K) V) V {
	if value, ok := c.young[key]; ok {
		return value
	}
	value, ok := c.old[key]
	if !ok {
		value = load(key)
	}
	if c.young == nil || len(c.young) >= c.limit {
		c.old, c.young = c.young, map[K]V{}
	}
	c.young[key] = value
	return value
}

// outcome lets a cache remember a failure as well.
type outcome[T any] struct {
	value *T
	err   error
}

func outcomeOf[T any](value *T, err error) outcome[T] { return outcome[T]{value, err} }
