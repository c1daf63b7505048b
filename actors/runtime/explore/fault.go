package explore

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// FaultKind is one way in which the outside world goes wrong.
type FaultKind struct {
	Name string // such as "lost datagrams"
	// OneIn is roughly of how many chances one is taken, in a schedule that has this kind.
	OneIn int
}

// maxFaults is how often one kind of fault happens in a run. With no end to
// them, a program would be right never to come to rest.
const maxFaults = 6

// chooseFaults gives a run a few kinds only. With all at once, the first
// failures would keep it from the states in which the others matter.
func chooseFaults(kinds []FaultKind, seed uint64) []int {
	random, odds := stream(seed, choiceStream), make([]int, len(kinds))
	for i, kind := range kinds {
		if random.IntN(3) == 0 {
			odds[i] = max(2, kind.OneIn<<random.IntN(4)/4)
		}
	}
	return odds
}

type injector struct {
	random *rand.Rand
	counts []int // by kind, of those that have happened
}

// DrawFault is called at each chance for one of Config.Faults, and reports
// whether the caller is to make it happen now.
func (r *Run) DrawFault(kind FaultKind) bool {
	i := slices.Index(r.config.Faults, kind)
	if i < 0 {
		r.Abort(fmt.Errorf("the fault %q is not among Config.Faults", kind.Name))
		return false
	}
	if r.odds[i] == 0 || r.faults.counts[i] == maxFaults {
		return false
	}
	happens := r.faults.random.IntN(r.odds[i]) == 0
	if happens {
		r.faults.counts[i]++
	}
	return happens
}
