package udp

import (
	"math/rand/v2"
	"sync"
)

// Faults is a bad network: the chance, from 0 to 1, of each thing happening to a
// datagram, in each direction. The zero value is a perfect one.
type Faults struct {
	Loss, Duplicate, Reorder float64
	Seed                     uint64
}

// Lossy returns faults that lose, double and reorder the same share of datagrams.
func Lossy(share float64, seed uint64) Faults { return Faults{share, share, share, seed} }

// faulty applies Faults to one direction of one socket.
type faulty struct {
	Faults
	mu      sync.Mutex
	random  *rand.Rand
	delayed []datagram
}

func (f Faults) start(stream uint64) *faulty {
	return &faulty{Faults: f, random: rand.New(rand.NewPCG(f.Seed, stream))}
}

// pass returns what gets through now. A delayed datagram follows the next that is not.
func (f *faulty) pass(d datagram) []datagram {
	const maxDelayed = 16
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.random.Float64() < f.Loss {
		return nil
	}
	through := []datagram{d}
	if f.random.Float64() < f.Duplicate {
		through = append(through, d)
	}
	if f.random.Float64() < f.Reorder && len(f.delayed) < maxDelayed {
		f.delayed = append(through, f.delayed...)
		return nil
	}
	through, f.delayed = append(through, f.delayed...), nil
	return through
}
