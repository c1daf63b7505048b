package explore

import (
	"math/rand/v2"
	"slices"

	"acdream/actors/msg"
)

// Each use of a seed has a stream of its own, so that shrinking one leaves the others be.
const (
	planStream = iota
	choiceStream
	orderStream
	faultStream
)

func stream(seed, which uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, which)) }

// maxDepth is the most ordering constraints that a PCT schedule aims to meet.
const maxDepth = 3

// scheduler picks who moves next: at random, or by PCT (Burckhardt and others,
// 2010). There the party with the highest priority always moves, and at depth d
// it drops to the lowest at d-1 moves of the run. That finds the races with a
// long gap, which random choice all but never leaves open.
type scheduler struct {
	random     *rand.Rand
	priorities []int // by address; nil for random choice
	changes    []int // the moves at which a priority drops
	moves      int
}

// newScheduler takes the length of the run, roughly, in moves.
func newScheduler(random *rand.Rand, length int) *scheduler {
	s := &scheduler{random: random}
	if depth := random.IntN(maxDepth + 1); depth > 0 {
		s.priorities = random.Perm(int(parties))
		for range depth - 1 {
			s.changes = append(s.changes, 1+random.IntN(length))
		}
	}
	return s
}

func (s *scheduler) pick(ready []msg.Address) msg.Address {
	s.moves++
	if s.priorities == nil {
		return ready[s.random.IntN(len(ready))]
	}
	best := ready[0]
	for _, a := range ready[1:] {
		if s.priorities[a] > s.priorities[best] {
			best = a
		}
	}
	if slices.Contains(s.changes, s.moves) {
		s.priorities[best] = -s.moves
	}
	return best
}
