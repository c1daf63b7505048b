package cache

import "testing"

func TestTheLeastLatelyUsedGoFirst(t *testing.T) {
	c := New[string, int](10)
	c.Put("a", 1, 4)
	c.Put("b", 2, 4)
	c.Put("b", 3, 5)
	c.Get("a")
	c.Put("too dear", 4, 11)
	c.Put("c", 5, 2)
	for key, want := range map[string]int{"a": 1, "b": 0, "too dear": 0, "c": 5} {
		if got, ok := c.Get(key); got != want || ok != (want != 0) {
			t.Errorf("%s gives %d and %v, want %d", key, got, ok, want)
		}
	}
	if c.Len() != 2 || c.Cost() != 6 {
		t.Errorf("%d values cost %d", c.Len(), c.Cost())
	}
}
