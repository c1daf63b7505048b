package server

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"time"

	"acdream/net/message"
	"acdream/net/packet"
	"acdream/net/transport"
)

const (
	// MaxBacklog bounds the bytes that wait for one client.
	MaxBacklog = 256 << 20
	// feedLimit is how much is handed to the transport ahead of its window.
	feedLimit = 256 << 10

	ackInterval = 2 * time.Second
	// lingerTime is how long a connection that has ended still holds its account, as
	// on ACE. A client that was refused may ask for the refusal again in that time.
	lingerTime = 2 * time.Second
)

// session is one connection.
type session struct {
	address netip.AddrPort
	conn    *transport.Conn
	encoder message.Encoder
	account *account // nil once it is refused
	player  *player  // nil at the character list
	dropped bool
	patches patchQueue

	bundle       []transport.Message // queued since the last flush
	waiting      []transport.Message
	waitingBytes int // of both

	heldAck *transport.Datagram
	ackDue  time.Duration
}

// Receive takes a datagram that came to one of the server's two ports, and keeps it.
func (s *Server) Receive(now time.Duration, from netip.AddrPort, d transport.Datagram) {
	s.advance(now)
	c := s.byAddress[from]
	if packet.IsLogin(d.Data) {
		if p, err := packet.Parse(d.Data); err == nil && !d.Second {
			s.login(from, c, p.Login)
		}
		return
	}
	// The second port takes the cookie and nothing else, and the first takes all the rest.
	if c == nil || d.Second != (flagsOf(d.Data) == packet.FlagCookie) {
		return
	}
	established := c.conn.Established()
	c.conn.Receive(s.now, d.Data)
	if !established && c.conn.Established() && c.account != nil {
		s.greet(c)
	}
	for m, ok := c.conn.Next(); ok; m, ok = c.conn.Next() {
		// As on ACE, a message that is unknown or malformed is passed over.
		if decoded, err := message.DecodeFromClient(m.Data); err == nil && c.account != nil && c.conn.Established() {
			s.handle(c, decoded)
		}
	}
	if c.conn.Err() != nil {
		s.flush(c) // frees the address for a login that follows
	}
}

// flagsOf returns the flags of a packet that is too short to hold a message, or else zero.
func flagsOf(datagram []byte) packet.Flags {
	if len(datagram) <= packet.HeaderSize+8 {
		if p, err := packet.Parse(datagram); err == nil {
			return p.Flags
		}
	}
	return 0
}

func (s *Server) encode(e *message.Encoder, m message.Message) (transport.Message, bool) {
	queue, data, err := e.Encode(m)
	if err != nil {
		s.log(err.Error())
	}
	return transport.Message{Queue: queue, Data: data}, err == nil
}

func (s *Server) send(c *session, all ...message.Message) {
	for _, m := range all {
		if encoded, ok := s.encode(&c.encoder, m); ok {
			c.queue(encoded)
		}
	}
}

func (c *session) queue(m transport.Message) {
	if !c.dropped && c.waitingBytes <= MaxBacklog { // past that, the next flush cuts the client off
		c.bundle, c.waitingBytes = append(c.bundle, m), c.waitingBytes+len(m.Data)
	}
}

func (c *session) delayedCreates() int {
	if c.player == nil {
		return 0
	}
	return len(c.player.delayed.waiting)
}

// feed hands the transport as much as it should hold.
func (c *session) feed() error {
	if c.waitingBytes > MaxBacklog {
		return fmt.Errorf("the client is over %d MiB behind", MaxBacklog>>20)
	}
	// ACE sends what one tick has queued a queue at a time, so text and UseDone overtake news of objects.
	slices.SortStableFunc(c.bundle, func(a, b transport.Message) int { return cmp.Compare(a.Queue, b.Queue) })
	c.waiting, c.bundle = append(c.waiting, c.bundle...), nil
	for len(c.waiting) > 0 && c.conn.Backlog() < feedLimit {
		m := c.waiting[0]
		c.waiting[0], c.waiting = transport.Message{}, c.waiting[1:]
		c.waitingBytes -= len(m.Data)
		if err := c.conn.Send(m.Queue, m.Data); err != nil {
			return err
		}
	}
	return nil
}

func (s *Server) flush(c *session) {
	if c.dropped {
		return
	}
	err := c.feed()
	if err != nil {
		c.conn.Close()
	}
	for _, d := range c.conn.Flush(s.now) {
		if flagsOf(d.Data) == packet.FlagAck {
			c.heldAck = &d
		} else {
			s.out = append(s.out, Output{c.address, d})
		}
	}
	// The transport would acknowledge sooner than ACE does, and so hide a client's impatience.
	if c.heldAck != nil && s.now >= c.ackDue {
		s.out = append(s.out, Output{c.address, *c.heldAck})
		c.heldAck, c.ackDue = nil, s.now+ackInterval
	}
	if err == nil {
		err = c.conn.Err()
	}
	if err != nil {
		s.release(c, err.Error())
		s.drop(c)
	}
}

// refuse sends a last message, and soon forgets the connection without a word.
func (s *Server) refuse(c *session, why string, last message.Message) {
	s.release(c, why)
	s.send(c, last)
	s.after(lingerTime, func() { s.drop(c) })
}

// release parts a connection from its account. Its character leaves as if it had asked to.
func (s *Server) release(c *session, why string) {
	if c.account == nil {
		return
	}
	s.log(fmt.Sprintf("%q at %v has gone: %s", c.account.name, c.address, why))
	if p := c.player; p != nil {
		p.session, c.player = nil, nil
		s.logOff(p)
	}
	c.account.heldUntil = s.now + lingerTime
	c.account.session, c.account = nil, nil
}

func (s *Server) drop(c *session) {
	if !c.dropped {
		c.dropped, c.bundle, c.waiting, c.waitingBytes = true, nil, nil, 0
		delete(s.byAddress, c.address)
	}
}
