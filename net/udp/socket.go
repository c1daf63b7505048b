// Package udp owns the sockets: a client's one, a server's pair, and a seeded
// bad network to put in front of either. It is the only part of the client that
// sees the password.
package udp

import (
	"bytes"
	"net"
	"net/netip"
)

// datagram is what a socket reads or writes, with the other end's address.
type datagram struct {
	peer netip.AddrPort
	data []byte
}

// socket is a UDP socket behind its faults. One goroutine reads; any may write.
type socket struct {
	conn    *net.UDPConn
	buffer  []byte
	in, out *faulty
	arrived []datagram
}

func bind(local netip.AddrPort, faults Faults, stream uint64) (*socket, error) {
	network := "udp6"
	if local.Addr().Is4() {
		network = "udp4"
	}
	conn, err := net.ListenUDP(network, net.UDPAddrFromAddrPort(local))
	if err != nil {
		return nil, err
	}
	// A login in a crowded town is a burst of a thousand datagrams. If the system
	// refuses the room, the transport asks again for what overflowed.
	_ = conn.SetReadBuffer(4 << 20)
	return &socket{conn: conn, buffer: make([]byte, 1<<16), in: faults.start(2 * stream), out: faults.start(2*stream + 1)}, nil
}

func (s *socket) local() netip.AddrPort { return s.conn.LocalAddr().(*net.UDPAddr).AddrPort() }

func (s *socket) read() (datagram, error) {
	for len(s.arrived) == 0 {
		n, from, err := s.conn.ReadFromUDPAddrPort(s.buffer)
		if err != nil {
			return datagram{}, err
		}
		s.arrived = s.in.pass(datagram{from, bytes.Clone(s.buffer[:n])})
	}
	d := s.arrived[0]
	s.arrived = s.arrived[1:]
	return d, nil
}

func (s *socket) write(d datagram) error {
	for _, d := range s.out.pass(d) {
		if _, err := s.conn.WriteToUDPAddrPort(d.data, d.peer); err != nil {
			return err
		}
	}
	return nil
}
