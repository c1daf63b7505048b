package udp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/netip"
	"sync/atomic"

	"acdream/net/message"
	"acdream/net/packet"
	"acdream/net/transport"
)

// maxPassword is the longest that ACE reads correctly.
const maxPassword = 127

// Client is a socket that talks to the two ports of one server.
type Client struct {
	socket   *socket
	server   netip.AddrPort
	password packet.Password
	foreign  atomic.Uint64
	last     atomic.Pointer[transport.Datagram] // sent to the first port, but for Logins
}

// Dial opens a socket for the server. It sends nothing.
func Dial(ctx context.Context, server Address, password string, faults Faults) (*Client, error) {
	raw := message.Windows1252(password)
	switch {
	case server.Port == 0:
		return nil, fmt.Errorf("%v has no usable port: most servers use %d", server, DefaultPort)
	case len(raw) > maxPassword:
		return nil, fmt.Errorf("the password is too long: servers take up to %d characters", maxPassword)
	case message.FromWindows1252(raw) != password:
		return nil, errors.New("the password has a character that the game cannot send: it knows only Western European letters")
	}
	remote, err := server.resolve(ctx)
	if err != nil {
		return nil, err
	}
	local := netip.IPv6Unspecified()
	switch ip := remote.Addr(); {
	case ip.IsUnspecified() || ip.IsMulticast():
		return nil, fmt.Errorf("%v is not one machine's address: for a server on this one, use 127.0.0.1:%d", server, server.Port)
	case ip.Is4() && ip.IsLoopback():
		local = netip.AddrFrom4([4]byte{127, 0, 0, 1})
	case ip.IsLoopback():
		local = ip
	case ip.Is4():
		local = netip.IPv4Unspecified()
	}
	s, err := bind(netip.AddrPortFrom(local, 0), faults, 0)
	if err != nil {
		return nil, fmt.Errorf("cannot open a socket for %v: %w", server, err)
	}
	return &Client{socket: s, server: remote, password: packet.Password(raw)}, nil
}

// Send sends d, with the password put in if it is a LoginRequest. An error means
// that this datagram is lost, as any may be: later ones may get through.
func (c *Client) Send(d transport.Datagram) error {
	data, err := packet.WithPassword(d.Data, c.password)
	if err != nil {
		return err
	}
	if d.Second {
		return c.socket.write(datagram{secondPort(c.server), data})
	}
	if !packet.IsLogin(data) {
		c.last.Store(&d)
	}
	return c.socket.write(datagram{c.server, data})
}

// HangUp says goodbye for a connection whose owner no longer can, so that the
// server logs its character off. Before the handshake's end it does nothing.
func (c *Client) HangUp() error {
	last := c.last.Load()
	if last == nil {
		return nil
	}
	goodbye, err := transport.Goodbye(*last)
	for _, d := range goodbye {
		err = cmp.Or(err, c.Send(d))
	}
	return err
}

// Receive waits for a datagram from the server, and drops any other. After Close
// it returns [net.ErrClosed]. Only one goroutine may call it.
func (c *Client) Receive() ([]byte, error) {
	for {
		d, err := c.socket.read()
		if err != nil {
			return nil, err
		}
		if (d.peer == c.server || d.peer == secondPort(c.server)) && !packet.IsLogin(d.data) {
			return d.data, nil
		}
		c.foreign.Add(1)
	}
}

// Foreign returns how many datagrams were dropped as not the server's. That counts
// our own LoginRequest if something echoes it, which would put the password in a journal.
func (c *Client) Foreign() uint64 { return c.foreign.Load() }

// Close closes the socket.
func (c *Client) Close() error { return c.socket.conn.Close() }
