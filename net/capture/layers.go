package capture

import (
	"encoding/binary"
	"net/netip"
	"slices"
)

var be = binary.BigEndian

// network returns what follows a frame's link header, and whether the link type is known.
func network(f frame) ([]byte, bool) {
	const (
		null, ethernet, rawBSD, rawOpenBSD, raw = 0, 1, 12, 14, 101
		loop, cooked, rawV4, rawV6, cookedV2    = 108, 113, 228, 229, 276
		vlan                                    = 0x8100
	)
	size := 0
	switch f.link {
	case null, loop:
		size = 4
	case ethernet:
		for size = 14; len(f.data) >= size && be.Uint16(f.data[size-2:]) == vlan; {
			size += 4
		}
	case cooked:
		size = 16
	case cookedV2:
		size = 20
	case raw, rawBSD, rawOpenBSD, rawV4, rawV6:
	default:
		return nil, false
	}
	return f.data[min(size, len(f.data)):], true
}

// flow is a UDP datagram with its two ends.
type flow struct {
	from, to netip.AddrPort
	data     []byte
}

// split is an IPv4 packet that came in pieces, as ACE's largest datagrams do.
type split struct {
	key    [10]byte // both addresses, and the id
	pieces []piece
	size   int // known once the last piece has come
}

type piece struct {
	at   int
	data []byte
}

// Limits on the pieces held.
const (
	maxSplits = 16
	maxPieces = 64
)

// joiner takes UDP datagrams out of IP packets. Stated lengths and checksums count
// for nothing in a whole packet: network cards fill them in after the capture, and
// the community's logger makes its headers up. So data may end in padding.
type joiner struct{ splits []*split }

func (j *joiner) udp(ip []byte) (flow, bool) {
	const protocolUDP = 17
	var from, to netip.Addr
	var body []byte
	switch {
	case len(ip) >= 20 && ip[0]>>4 == 4 && ip[9] == protocolUDP:
		from, to = netip.AddrFrom4([4]byte(ip[12:])), netip.AddrFrom4([4]byte(ip[16:]))
		body = j.join(ip)
	case len(ip) >= 40 && ip[0]>>4 == 6 && ip[6] == protocolUDP:
		from, to, body = netip.AddrFrom16([16]byte(ip[8:])), netip.AddrFrom16([16]byte(ip[24:])), ip[40:]
	}
	if len(body) < 8 {
		return flow{}, false
	}
	return flow{netip.AddrPortFrom(from, be.Uint16(body)), netip.AddrPortFrom(to, be.Uint16(body[2:])), body[8:]}, true
}

// join returns an IPv4 packet's body, or nil while pieces of it are missing.
func (j *joiner) join(ip []byte) []byte {
	header := min(len(ip), int(ip[0]&0xF)*4)
	more, at := ip[6]&0x20 != 0, int(be.Uint16(ip[6:])&0x1FFF)*8
	if !more && at == 0 {
		return ip[header:]
	}
	data := ip[header:max(header, min(len(ip), int(be.Uint16(ip[2:]))))]
	key := [10]byte(slices.Concat(ip[12:20], ip[4:6]))
	i := slices.IndexFunc(j.splits, func(s *split) bool { return s.key == key })
	if i < 0 {
		j.splits = append(j.splits[max(0, len(j.splits)+1-maxSplits):], &split{key: key})
		i = len(j.splits) - 1
	}
	s := j.splits[i]
	if len(s.pieces) < maxPieces {
		s.pieces = append(s.pieces, piece{at, slices.Clone(data)})
	}
	if !more {
		s.size = at + len(data)
	}
	slices.SortStableFunc(s.pieces, func(a, b piece) int { return a.at - b.at })
	var whole []byte
	for _, p := range s.pieces {
		if p.at == len(whole) {
			whole = append(whole, p.data...)
		}
	}
	if s.size == 0 || len(whole) != s.size {
		return nil
	}
	j.splits = slices.Delete(j.splits, i, i+1)
	return whole
}
