package udp

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"
	"unicode"
)

// DefaultPort is where servers listen unless they say otherwise.
const DefaultPort = 9000

// Address is a server's host and first port. It also uses the port after that.
type Address struct {
	Host string
	Port uint16
}

func (a Address) String() string { return net.JoinHostPort(a.Host, strconv.Itoa(int(a.Port))) }

// ParseAddress reads HOST:PORT, HOST PORT or a bare HOST, with any spaces around
// the parts. Port 0, which lets Listen choose, is accepted here and refused by Dial.
func ParseAddress(text string) (Address, error) {
	host, port := strings.TrimSpace(text), strconv.Itoa(DefaultPort)
	if ip, ok := parseIP(strings.Trim(host, "[]")); ok {
		host = ip.String()
	} else if h, p, err := net.SplitHostPort(host); err == nil {
		host, port = strings.TrimSpace(h), strings.TrimSpace(p)
	} else if words := strings.Fields(host); len(words) == 2 {
		host, port = words[0], words[1]
	}
	if _, ok := parseIP(host); !ok && (host == "" || strings.ContainsFunc(host, notInName)) {
		return Address{}, fmt.Errorf("%.80q is not a server's address: write HOST:PORT, such as 127.0.0.1:%d", text, DefaultPort)
	}
	n, err := strconv.ParseUint(port, 10, 16)
	if err != nil || n == 0xFFFF {
		return Address{}, fmt.Errorf("%.80q has no usable port: write a number up to 65534, such as %d", text, DefaultPort)
	}
	return Address{host, uint16(n)}, nil
}

// parseIP keeps a zone from taking in what follows it, as in [fe80::1%eth0]:9000.
func parseIP(text string) (netip.Addr, bool) {
	ip, err := netip.ParseAddr(text)
	return ip, err == nil && !strings.ContainsFunc(ip.Zone(), notInName)
}

func notInName(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(".-_", r)
}

// resolve prefers IPv4, which is all that ACE listens on.
func (a Address) resolve(ctx context.Context) (netip.AddrPort, error) {
	found, err := net.DefaultResolver.LookupNetIP(ctx, "ip", a.Host)
	if err != nil {
		return netip.AddrPort{}, fmt.Errorf("cannot find %s; check its spelling, and your connection: %w", a.Host, err)
	}
	best := found[0].Unmap()
	for _, ip := range found {
		if !best.Is4() && ip.Unmap().Is4() {
			best = ip.Unmap()
		}
	}
	return netip.AddrPortFrom(best, a.Port), nil
}

func secondPort(first netip.AddrPort) netip.AddrPort {
	return netip.AddrPortFrom(first.Addr(), first.Port()+1)
}
