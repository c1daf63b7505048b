package host

import "math"

// dispatcher runs a mailbox on a new goroutine, as protoactor's own does, but first
// grows its stack. That costs little while the stack is empty, and was a
// fourteenth of a teleport's work when it came deep inside each handler.
type dispatcher struct{}

func (dispatcher) Schedule(run func()) {
	go func() {
		growStack(0)
		run()
	}()
}

// Throughput is the count of messages between yields. Go preempts a busy actor anyway,
// and a yield puts World behind every actor that it has just woken.
func (dispatcher) Throughput() int { return math.MaxInt }

//go:noinline
func growStack(i int) byte {
	var room [6 << 10]byte
	return room[i]
}
