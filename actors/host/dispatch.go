package host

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

// Throughput is protoactor's usual count of messages between yields.
func (dispatcher) Throughput() int { return 300 }

//go:noinline
func growStack(i int) byte {
	var room [6 << 10]byte
	return room[i]
}
