package transport

import "acdream/net/packet"

const (
	// Sequences start here, and cannot wrap: 2³² packets are weeks of a flood.
	firstSequence = 2

	// The packets held behind a gap are bounded in how far ahead they are, and in bytes.
	maxAhead     = 4096
	maxHeldBytes = 8 << 20
)

// inbox checks keys, and puts packets back in order.
//
// A packet's key cannot be told from its sequence alone: when ACE rejects a
// request, that packet takes a sequence and no key, and it may be one of those
// lost. So a key is looked for among all that the packets before it could leave.
type inbox struct {
	stream  *packet.Keys
	keys    []uint32 // drawn, and later than the key of any packet passed
	spent   int      // how many keys came before those
	unknown int      // abandoned packets passed since the last key, each of which may have had one

	next      uint32 // the first sequence not passed
	highest   uint32 // the last that the peer is known to have sent
	held      map[uint32]slot
	heldBytes int

	messages assembler
}

type slot struct {
	packet *packet.Packet // nil if abandoned
	spends int            // the keys up to and including this packet's, or 0 if it has none
}

func newInbox(seed, firstMessage uint32) *inbox {
	return &inbox{
		stream: packet.NewKeys(seed), next: firstSequence, highest: firstSequence - 1,
		held: map[uint32]slot{}, messages: newAssembler(firstMessage),
	}
}

func weight(p *packet.Packet) int {
	bytes := 256 + 4*(len(p.Request)+len(p.Reject))
	for _, f := range p.Fragments {
		bytes += fragmentWeight(f)
	}
	return bytes
}

// admit reports whether p is genuine and new, and holds it if it has a place in the order.
func (in *inbox) admit(p *packet.Packet, fromServer bool, n *Counters) bool {
	keyed := p.Flags.Has(packet.FlagKeyed)
	if !keyed && len(p.Fragments) > 0 {
		n.BadChecksum++ // anyone could have made it
		return false
	}
	if keyed || fromServer && p.Flags.Has(packet.FlagReject) {
		if !in.hold(p, n) {
			return false
		}
	}
	// A plain packet repeats the last sequence sent, which shows up a loss at the end of a burst.
	in.highest = max(in.highest, min(p.Sequence, in.next+maxAhead-1))
	for _, s := range p.Reject {
		if _, have := in.held[s]; !have && s >= in.next && s <= in.highest {
			in.held[s] = slot{}
			n.Abandoned++
		}
	}
	return true
}

func (in *inbox) hold(p *packet.Packet, n *Counters) bool {
	if p.Sequence < in.next || in.held[p.Sequence].packet != nil {
		n.Duplicate++
		return false
	}
	ahead := p.Sequence - in.next
	if ahead >= maxAhead || ahead > 0 && in.heldBytes+weight(p) > maxHeldBytes {
		n.NoRoom++
		return false
	}
	s := slot{packet: p}
	if p.Flags.Has(packet.FlagKeyed) {
		s.spends = in.findKey(p.Key, int(ahead)+in.unknown)
		if s.spends == 0 {
			n.BadChecksum++
			return false
		}
	}
	in.held[p.Sequence] = s
	in.heldBytes += weight(p)
	return true
}

// findKey looks from keys[last] backwards, and returns how many keys that one spends.
func (in *inbox) findKey(key uint32, last int) int {
	for len(in.keys) <= last {
		in.keys = append(in.keys, in.stream.Next())
	}
	for i := last; i >= 0; i-- {
		if in.keys[i] == key {
			return in.spent + i + 1
		}
	}
	return 0
}

// advance returns the next packet in order, if it has come.
func (in *inbox) advance() (*packet.Packet, bool) {
	for {
		s, ok := in.held[in.next]
		if !ok {
			return nil, false
		}
		delete(in.held, in.next)
		in.next++
		if s.packet == nil {
			in.unknown = min(in.unknown+1, maxAhead)
			continue
		}
		if s.spends > in.spent {
			in.keys, in.spent, in.unknown = in.keys[s.spends-in.spent:], s.spends, 0
		}
		in.heldBytes -= weight(s.packet)
		return s.packet, true
	}
}

func (in *inbox) caughtUp() bool { return in.highest < in.next }

// missing returns the first sequences that the peer has sent and we lack.
func (in *inbox) missing() (sequences []uint32) {
	want := min(int(in.highest+1-in.next)-len(in.held), packet.MaxRequests)
	for s := in.next; len(sequences) < want; s++ {
		if _, have := in.held[s]; !have {
			sequences = append(sequences, s)
		}
	}
	return sequences
}
