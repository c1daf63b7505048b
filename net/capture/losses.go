package capture

import (
	"cmp"
	"slices"

	"acdream/net/packet"
)

const (
	// firstNumbered is the sequence of a server's first packet after the handshake.
	firstNumbered = 2
	// A sequence that is this far behind or ahead belongs to another connection.
	farBehind, farAhead = 1 << 14, 1 << 20
	// maxGaps is how many gaps wait for a resend. An older one stays lost.
	maxGaps = 1 << 10
)

// Losses counts the packets that a server sent to one client, and that the capture
// lacks even as a resend. It cannot know of any before its first or after its last.
// The zero value is ready to use.
type Losses struct {
	lost   int
	begun  bool
	cookie uint64
	next   int64 // the sequence after the highest that is known to have been sent
	gaps   []gap // in order
}

// gap is the sequences from first up to, but not including, end.
type gap struct{ first, end int64 }

// Count returns how many packets are lost so far.
func (l *Losses) Count() int { return l.lost }

// Add takes the server's next datagram.
func (l *Losses) Add(d Datagram) {
	p, err := packet.Parse(d.Data)
	if err != nil {
		return
	}
	if p.Flags.Has(packet.FlagConnect) {
		if !l.begun || p.Connect.Cookie != l.cookie {
			*l = Losses{lost: l.lost, begun: true, cookie: p.Connect.Cookie, next: firstNumbered}
		}
		return
	}
	sequence := int64(p.Sequence)
	if sequence < firstNumbered {
		return
	}
	if !l.begun || sequence+farBehind < l.next || sequence > l.next+farAhead {
		if !p.Flags.Has(packet.FlagResent) { // a resend may be of any age
			*l = Losses{lost: l.lost, begun: true, cookie: l.cookie, next: sequence + 1}
		}
		return
	}
	if sequence >= l.next {
		l.miss(gap{l.next, sequence + 1})
		l.next = sequence + 1
	}
	// A bare acknowledgement or a request repeats the number of the packet before it.
	if p.Flags&^packet.FlagResent != packet.FlagAck && !p.Flags.Has(packet.FlagRequest) {
		l.fill(sequence)
	}
}

func (l *Losses) miss(g gap) {
	l.lost += int(g.end - g.first)
	l.gaps = append(l.gaps[max(0, len(l.gaps)-maxGaps):], g)
}

func (l *Losses) fill(sequence int64) {
	i, _ := slices.BinarySearchFunc(l.gaps, sequence+1, func(g gap, after int64) int { return cmp.Compare(g.end, after) })
	if i == len(l.gaps) || sequence < l.gaps[i].first {
		return
	}
	l.lost--
	rest := []gap{{l.gaps[i].first, sequence}, {sequence + 1, l.gaps[i].end}}
	l.gaps = slices.Replace(l.gaps, i, i+1, slices.DeleteFunc(rest, func(g gap) bool { return g.first == g.end })...)
	l.gaps = l.gaps[max(0, len(l.gaps)-maxGaps):]
}
