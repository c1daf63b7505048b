package explore

import (
	"maps"
	"slices"

	"acdream/actors/runtime/sometimes"
)

// Coverage sorts the program's marks, from package sometimes, by whether a schedule has reached them.
type Coverage struct {
	Reached []string `json:"reached"`
	Never   []string `json:"never"`
}

// coverageSince compares the marks' counts with earlier ones.
func coverageSince(before map[string]uint64) Coverage {
	c, now := Coverage{[]string{}, []string{}}, sometimes.Counts()
	for _, name := range slices.Sorted(maps.Keys(now)) {
		if now[name] > before[name] {
			c.Reached = append(c.Reached, name)
		} else {
			c.Never = append(c.Never, name)
		}
	}
	return c
}

func (c *Coverage) add(other Coverage) {
	if len(other.Reached)+len(other.Never) == 0 {
		return
	}
	union := func(x, y []string) []string {
		all := append(append([]string{}, x...), y...)
		slices.Sort(all)
		return slices.Compact(all)
	}
	c.Reached = union(c.Reached, other.Reached)
	c.Never = slices.DeleteFunc(union(c.Never, other.Never), func(name string) bool { return slices.Contains(c.Reached, name) })
}
