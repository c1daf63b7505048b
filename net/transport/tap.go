package transport

import (
	"time"

	"acdream/net/packet"
)

// Tap takes the messages out of one direction of someone else's connection, as
// a capture has it. It needs no handshake, so it cannot check keys, and it cannot
// ask for what is missing: it waits five seconds for a resend, and then skips the gap.
// The zero value is ready to use.
type Tap struct {
	serverClock
	messages assembler
	cookie   uint64
	ready    []Message
	counters Counters
}

// newConnection is how far back a message's number must be to show that the
// connection has been replaced, rather than that a packet was resent.
const newConnection = 1 << 14

// Counters returns the counts so far.
func (t *Tap) Counters() Counters { return t.counters }

// Receive takes a datagram, and keeps it. It returns the messages that are now in order.
func (t *Tap) Receive(now time.Duration, datagram []byte) []Message {
	p := t.counters.parse(datagram)
	if p == nil {
		return nil
	}
	if p.Flags.Has(packet.FlagConnect) && p.Connect.Cookie != t.cookie {
		t.cookie = p.Connect.Cookie
		t.restart(0)
	}
	if p.Flags.Has(packet.FlagTimeSync) {
		t.setClock(now, p.TimeSync)
	}
	for _, f := range p.Fragments {
		if t.messages.partial == nil || uint64(f.Sequence)+newConnection < uint64(t.messages.next) {
			t.restart(f.Sequence)
		}
		t.messages.add(now, f)
	}
	if t.messages.full() {
		t.restart(t.messages.next)
	}
	t.collect()
	return t.take()
}

// Wait returns the messages that have waited long enough behind a gap.
func (t *Tap) Wait(now time.Duration) []Message {
	t.skip(now - gapPatience)
	return t.take()
}

// End returns every whole message that is left, at the end of the capture.
func (t *Tap) End() []Message { return t.Wait(never) }

func (t *Tap) restart(first uint32) {
	t.skip(never)
	t.messages = newAssembler(first)
}

func (t *Tap) skip(since time.Duration) {
	for {
		t.collect()
		skipped := t.messages.skipGap(since)
		if skipped == 0 {
			return
		}
		t.counters.Skipped += skipped
	}
}

func (t *Tap) collect() {
	for m, ok := t.messages.pop(); ok; m, ok = t.messages.pop() {
		t.counters.MessagesIn++
		t.ready = append(t.ready, m)
	}
}

func (t *Tap) take() []Message {
	ready := t.ready
	t.ready = nil
	return ready
}
