package transport

import (
	"slices"

	"acdream/net/packet"
)

// outbox splits messages into packets, and keeps each until it is acknowledged.
// It never gives one up, so it never has a request to reject.
type outbox struct {
	keys     *packet.Keys
	sequence uint32 // of the last packet sent
	messages uint32 // how many have been added

	waiting []packet.Fragment
	backlog int

	unacknowledged []*packet.Packet // ends at sequence, with no gaps
	withMessages   int              // how many of those hold fragments
	requested      []uint32
}

func (o *outbox) idle() bool { return len(o.waiting) == 0 && o.withMessages == 0 }

func (o *outbox) add(queue packet.Queue, data []byte, client bool) {
	f := packet.Fragment{Sequence: o.messages, ID: 0x80000000, Queue: queue}
	o.messages++
	if client {
		// The retail client's ids repeat the sequence, under a class for the queue.
		f.Sequence, f.ID = o.messages, 0x23000000|o.messages&0xFFFF
		if queue == packet.QueueActions {
			f.ID &^= 0x20000000
		}
	}
	f.Count = uint16(max(1, (len(data)+packet.MaxFragmentData-1)/packet.MaxFragmentData))
	for ; f.Index < f.Count; f.Index++ {
		n := min(len(data), packet.MaxFragmentData)
		f.Data, data = data[:n], data[n:]
		o.waiting = append(o.waiting, f)
		o.backlog += f.Size()
	}
}

// takeFragments returns as many as fit in one packet.
func (o *outbox) takeFragments() []packet.Fragment {
	n, size := 0, 0
	for ; n < len(o.waiting) && size+o.waiting[n].Size() <= packet.MaxBody; n++ {
		size += o.waiting[n].Size()
	}
	taken := slices.Clone(o.waiting[:n])
	clear(o.waiting[:n])
	o.waiting, o.backlog = o.waiting[n:], o.backlog-size
	return taken
}

// seal gives p the next sequence and key, and keeps it.
func (o *outbox) seal(p *packet.Packet) *packet.Packet {
	o.sequence++
	p.Sequence, p.Key, p.Flags = o.sequence, o.keys.Next(), p.Flags|packet.FlagKeyed
	o.unacknowledged = append(o.unacknowledged, p)
	if len(p.Fragments) > 0 {
		o.withMessages++
	}
	return p
}

// index returns where a sequence is in unacknowledged.
func (o *outbox) index(sequence uint32) (int, bool) {
	back := o.sequence - sequence
	return len(o.unacknowledged) - 1 - int(back), back < uint32(len(o.unacknowledged))
}

func (o *outbox) acknowledge(sequence uint32) {
	last, ok := o.index(sequence)
	if !ok {
		return
	}
	for _, p := range o.unacknowledged[:last+1] {
		if len(p.Fragments) > 0 {
			o.withMessages--
		}
	}
	o.unacknowledged = slices.Delete(o.unacknowledged, 0, last+1)
}

// request notes what to resend. A request for what has been acknowledged is only a late one.
func (o *outbox) request(sequences []uint32) {
	for _, s := range sequences {
		if _, ok := o.index(s); ok && !slices.Contains(o.requested, s) {
			o.requested = append(o.requested, s)
		}
	}
}

func (o *outbox) takeRequested() (packets []*packet.Packet) {
	for _, s := range o.requested {
		if i, ok := o.index(s); ok {
			o.unacknowledged[i].Flags |= packet.FlagResent
			packets = append(packets, o.unacknowledged[i])
		}
	}
	o.requested = o.requested[:0]
	return packets
}
