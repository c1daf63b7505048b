// Package sometimes lets code mark a situation that should sometimes come about, such as an
// answer that crosses its cancellation. explore reports the marks that it never reached, so
// that "0 failed" says what was not tried. Marks are counted for the whole process, and no
// handler can read a count, so they change nothing in a run.
package sometimes

import (
	"sync/atomic"
)

// Mark is one such situation.
type Mark struct {
	name  string
	count atomic.Uint64
}

var all []*Mark

// New declares a Mark. Call it only to set a package's variable, so that every Mark is known before any run begins.
func New(name string) *Mark {
	all = append(all, &Mark{name: name})
	return all[len(all)-1]
}

// Reach notes that the situation has come about.
func (m *Mark) Reach() { m.count.Add(1) }

// ReachIf is Reach if happens is true.
func (m *Mark) ReachIf(happens bool) {
	if happens {
		m.Reach()
	}
}

// Counts returns how often each Mark has been reached, by name.
func Counts() map[string]uint64 {
	counts := make(map[string]uint64, len(all))
	for _, m := range all {
		counts[m.name] += m.count.Load()
	}
	return counts
}
