package explore

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"acdream/actors/runtime/kernel"
)

// Each use of a seed has a stream of its own, so that shrinking one leaves the others be.
// Stream 0 is left for the program's scenarios.
const (
	choiceStream = iota + 1
	orderStream
	faultStream
	twinStream
)

func stream(seed, which uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, which)) }

const (
	// maxDepth is the most ordering constraints that a PCT schedule aims to meet.
	maxDepth = 3
	// maxStall is how many of the driver's moves a stall may last.
	maxStall = 12
	// maxRestless is how many moves in a row may be made without the driver's.
	maxRestless = 1 << 22

	usualMovesPerInput = 10

	// theDriver stands for the Driver among the addresses that can move.
	theDriver kernel.Address = math.MaxUint32
)

// schedule picks who moves next: at random, or by PCT (Burckhardt and others,
// 2010). There the party with the highest priority always moves, and at depth d
// it drops to the lowest at d-1 moves of the run. That finds the races with a
// long gap, which random choice all but never leaves open.
type schedule struct {
	priorities map[kernel.Address]int // drawn at first use; nil for random choice
	changes    []int                  // the moves at which a priority drops
	moves      int

	drives   int // the driver's moves so far
	pace     int // at most how many moves of others come between two of the driver's
	delay    int // how many do this time
	restless int // how many have

	wakeAt  map[kernel.Address]int // the driver's move that ends a stall
	ready   []kernel.Address       // who can move now
	stalled bool                   // someone could, but for a stall
}

func newSchedule(random *rand.Rand, config *Config, inputs int) schedule {
	s := schedule{wakeAt: map[kernel.Address]int{}, pace: 4 << random.IntN(8)}
	if depth := random.IntN(maxDepth + 1); depth > 0 {
		// Most of a long list of inputs are ticks and the like, which lead to little.
		length := max(1, cmp.Or(config.MovesPerInput, usualMovesPerInput)*min(inputs, 16)+inputs)
		s.priorities = map[kernel.Address]int{}
		for range depth - 1 {
			s.changes = append(s.changes, 1+random.IntN(length))
		}
	}
	return s
}

func (s *schedule) pick(random *rand.Rand) kernel.Address {
	s.moves++
	if s.priorities == nil {
		return s.ready[random.IntN(len(s.ready))]
	}
	best, highest := s.ready[0], math.MinInt
	for _, a := range s.ready {
		priority, drawn := s.priorities[a]
		if !drawn {
			priority = random.IntN(math.MaxInt32)
			s.priorities[a] = priority
		}
		if priority > highest {
			best, highest = a, priority
		}
	}
	if slices.Contains(s.changes, s.moves) {
		s.priorities[best] = -s.moves
	}
	return best
}

// Idle reports whether no one but the Driver can move.
func (r *Run) Idle() bool { return len(r.ready) == 0 }

// AtRest reports whether nothing is on its way: the run is Idle, and no one is stalled.
func (r *Run) AtRest() bool { return r.Idle() && !r.stalled }

// Stall keeps an actor or an Edge from moving for a few of the Driver's moves, as if it were slow.
func (r *Run) Stall(who kernel.Address) {
	r.wakeAt[who] = r.drives + 1 + r.faults.random.IntN(maxStall)
}

func (r *Run) isStalled(who kernel.Address) bool { return r.wakeAt[who] > r.drives }

// move makes one move, and reports whether the run goes on.
func (r *Run) move() bool {
	r.gather()
	if r.Idle() {
		if r.AtRest() {
			r.atRest()
		}
		return !r.over() && r.drive()
	}
	r.restless++
	if r.restless > maxRestless {
		r.Fail(ComesToRest, "%s still moves after %d moves with no input", r.config.Vocabulary.NameOf(r.ready[0]), maxRestless)
		return false
	}
	if r.restless >= r.delay && r.hooks.Driver.Ready() {
		r.ready = append(r.ready, theDriver)
	}
	switch who := r.pick(r.random); {
	case who == theDriver:
		return r.drive()
	case who.IsEdge():
		r.hooks.Edges[slices.IndexFunc(r.hooks.Edges, func(e Edge) bool { return e.Address == who })].Move()
	default:
		r.moveActor(who)
	}
	return true
}

// gather lists who can move, but for the driver.
func (r *Run) gather() {
	r.ready, r.stalled = r.ready[:0], false
	add := func(a kernel.Address) {
		if r.isStalled(a) {
			r.stalled = true
		} else {
			r.ready = append(r.ready, a)
		}
	}
	for _, a := range r.sim.Ready() {
		add(a)
	}
	for _, edge := range r.hooks.Edges {
		if edge.Ready() {
			add(edge.Address)
		}
	}
}

func (r *Run) drive() bool {
	r.drives++
	r.restless, r.delay = 0, r.random.IntN(r.pace)
	if r.Steps() == 0 {
		r.delay = 0 // what happens before the actors start takes none of their time
	}
	return r.hooks.Driver.Move()
}

func (r *Run) moveActor(who kernel.Address) {
	var fault kernel.Fault
	if next, sending := r.sim.Peek(who); !sending && r.hooks.Inject != nil {
		fault = r.hooks.Inject(next)
	}
	if !r.isStalled(who) {
		r.sim.Move(who, fault)
	}
}
