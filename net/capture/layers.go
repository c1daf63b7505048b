package capture

import (
	"net"
	"net/netip"
	"time"

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/ip4defrag"
	"github.com/gopacket/gopacket/ip6defrag"
	"github.com/gopacket/gopacket/layers"
)

// linkDecoder returns what decodes a frame's first header, or nil for a link that is not read.
func linkDecoder(link layers.LinkType) gopacket.Decoder {
	const rawBSD, rawOpenBSD = 12, 14
	switch link {
	case layers.LinkTypeEthernet, layers.LinkTypeNull, layers.LinkTypeLoop, layers.LinkTypeLinuxSLL, layers.LinkTypeLinuxSLL2, layers.LinkTypePPP:
		return link
	case layers.LinkTypePPPEthernet:
		return layers.EthernetTypePPPoESession
	case layers.LinkTypeRaw, layers.LinkTypeIPv4, layers.LinkTypeIPv6, rawBSD, rawOpenBSD:
		return layers.LinkTypeRaw
	}
	return nil
}

// flow is a UDP datagram with its two ends.
type flow struct {
	from, to netip.AddrPort
	data     []byte
	stated   int // the length of data, if none was cut off
}

// dissected is what one frame turns out to be.
type dissected struct {
	udp   *flow // nil unless the frame holds or completes a UDP datagram
	other bool  // it is known to be of another protocol
	cut   bool  // the capture has less of it than was sent
}

// SetTruncated implements gopacket.DecodeFeedback.
func (d *dissected) SetTruncated() { d.cut = true }

const (
	// maxFrame has room for the largest IP packet and the headers before it.
	maxFrame = 1<<16 + 256
	// The pieces of IP packets may take maxHeld bytes. Each counts pieceCost more than its frame.
	maxHeld   = 16 << 20
	pieceCost = 2 << 10
	// piecePatience is how long a system waits for an IPv4 packet's other pieces. After that its id is used again.
	piecePatience = 30 * time.Second
)

// dissector takes UDP datagrams out of frames, and joins those that IP has split,
// as it does ACE's largest. Checksums count for nothing, since network cards fill
// them in after the capture.
type dissector struct {
	v4   *ip4defrag.IPv4Defragmenter
	v6   *ip6defrag.IPv6Defragmenter
	held int // an upper bound on what those two hold
}

func newDissector() dissector {
	return dissector{v4: ip4defrag.NewIPv4Defragmenter(), v6: ip6defrag.NewIPv6Defragmenter()}
}

func (s *dissector) dissect(f frame, link gopacket.Decoder) dissected {
	// A lazy packet stops at the layer asked for, so other programs' traffic is not decoded.
	p := gopacket.NewPacket(f.data[:min(len(f.data), maxFrame)], link, gopacket.Lazy)
	network := p.NetworkLayer()
	d := dissected{cut: f.cut || p.Metadata().Truncated}
	switch ip := network.(type) {
	case *layers.IPv4:
		if ip.SrcIP != nil { // else its header is cut or damaged
			d.readUDP(ip.SrcIP, ip.DstIP, s.bodyV4(f, ip, &d))
		}
	case *layers.IPv6:
		d.readUDP(ip.SrcIP, ip.DstIP, s.bodyV6(f, ip, &d))
	}
	// Pieces whose fellows were lost are dropped, if possible between two datagrams.
	if s.held > maxHeld || s.held > maxHeld/2 && d.udp != nil {
		*s = newDissector()
	}
	return d
}

// bodyV4 returns the UDP datagram that a packet holds or completes, or nil.
func (s *dissector) bodyV4(f frame, ip *layers.IPv4, d *dissected) []byte {
	if ip.Protocol != layers.IPProtocolUDP {
		d.other = true
		return nil
	}
	if ip.NextLayerType() != gopacket.LayerTypeFragment {
		return ip.Payload
	}
	now := time.Unix(0, 0).Add(f.at)
	s.held += len(f.data) + pieceCost
	s.v4.DiscardOlderThan(now.Add(-piecePatience))
	whole, err := s.v4.DefragIPv4WithTimestamp(ip, now)
	if err != nil || whole == nil { // a datagram that is never whole counts as lost
		return nil
	}
	return whole.Payload
}

// bodyV6 is bodyV4, past any extension headers.
func (s *dissector) bodyV6(f frame, ip *layers.IPv6, d *dissected) []byte {
	for next, body := ip.NextLayerType(), ip.Payload; len(body) > 0; {
		switch next {
		case layers.LayerTypeUDP:
			return body
		case layers.LayerTypeIPv6Routing, layers.LayerTypeIPv6Destination:
			var header layers.IPv6ExtensionSkipper
			if header.DecodeFromBytes(body, d) != nil {
				return nil
			}
			next, body = header.NextLayerType(), header.Payload
		case layers.LayerTypeIPv6Fragment:
			var piece layers.IPv6Fragment
			if piece.DecodeFromBytes(body, d) != nil || d.cut || s.held > maxHeld {
				return nil
			}
			s.held += len(f.data) + pieceCost
			whole := s.v6.DefragIPv6(ip, &piece)
			if whole == nil {
				return nil
			}
			next, body = whole.NextLayerType(), whole.Payload
		default:
			d.other = true
			return nil
		}
	}
	return nil
}

func (d *dissected) readUDP(from, to net.IP, body []byte) {
	const headerSize = 8
	var udp layers.UDP
	if body == nil || udp.DecodeFromBytes(body, d) != nil {
		return
	}
	end := func(ip net.IP, port layers.UDPPort) netip.AddrPort {
		address, _ := netip.AddrFromSlice(ip) // gopacket gives 4 or 16 bytes
		return netip.AddrPortFrom(address, uint16(port))
	}
	d.udp = &flow{end(from, udp.SrcPort), end(to, udp.DstPort), udp.Payload, int(udp.Length) - headerSize}
}
