package explore

import "math/rand/v2"

// faultKind is one way in which the outside world goes wrong.
type faultKind int

const (
	slowRead faultKind = iota
	failedRead
	workerPanic
	ownerPanic
	lateAck
	lostDatagram
	reorderedDatagram
	faultKinds
)

var faultNames = [faultKinds]string{
	"slow reads", "failed reads", "panics of a worker", "panics of Dat, Pak or Streamer",
	"late acknowledgements", "lost datagrams", "reordered datagrams",
}

// odds says, for each kind of fault, of how many chances one is taken. Zero is never.
type odds [faultKinds]int

// maxFaults is how often one kind of fault strikes in a run. With no end to
// them, a client would be right never to come to rest.
const maxFaults = 6

// chooseFaults gives a run a few kinds only. With all at once, the first
// failures would keep it from the states in which the others matter.
func chooseFaults(seed uint64) (o odds) {
	random := stream(seed, choiceStream)
	usual := odds{slowRead: 12, failedRead: 16, workerPanic: 6, ownerPanic: 48, lateAck: 16, lostDatagram: 8, reorderedDatagram: 3}
	for kind := range o {
		if random.IntN(3) == 0 {
			o[kind] = max(2, usual[kind]<<random.IntN(4)/4)
		}
	}
	return o
}

func (o odds) names() (names []string) {
	for kind, chances := range o {
		if chances > 0 {
			names = append(names, faultNames[kind])
		}
	}
	return names
}

// injector decides when faults strike.
type injector struct {
	odds   odds
	random *rand.Rand
	struck [faultKinds]int
}

func (f *injector) strikes(kind faultKind) bool {
	if f.odds[kind] == 0 || f.struck[kind] == maxFaults || f.random.IntN(f.odds[kind]) > 0 {
		return false
	}
	f.struck[kind]++
	return true
}
