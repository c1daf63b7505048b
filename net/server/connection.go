package server

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"time"

	"acdream/content/id"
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

// connection is one client, and the messages that wait to be sent to it.
type connection struct {
	address   netip.AddrPort
	transport *transport.Conn
	encoder   message.Encoder
	account   *account  // nil once it is refused
	playing   id.Object // its character in the world, or zero at the character list
	dropped   bool
	patches   patchQueue

	unsorted     []transport.Message // queued since the last flush
	waiting      []transport.Message
	waitingBytes int // of both

	heldAck *transport.Datagram
	ackDue  time.Duration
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

func (c *connection) queue(m transport.Message) {
	if !c.dropped && c.waitingBytes <= MaxBacklog { // past that, the next flush cuts the client off
		c.unsorted, c.waitingBytes = append(c.unsorted, m), c.waitingBytes+len(m.Data)
	}
}

// feed hands the transport as much as it should hold.
func (c *connection) feed() error {
	if c.waitingBytes > MaxBacklog {
		return fmt.Errorf("the client is over %d MiB behind", MaxBacklog>>20)
	}
	// ACE sends what one tick has queued a queue at a time, so text and UseDone overtake news of objects.
	slices.SortStableFunc(c.unsorted, func(a, b transport.Message) int { return cmp.Compare(a.Queue, b.Queue) })
	c.waiting, c.unsorted = append(c.waiting, c.unsorted...), nil
	for len(c.waiting) > 0 && c.transport.Backlog() < feedLimit {
		m := c.waiting[0]
		c.waiting[0], c.waiting = transport.Message{}, c.waiting[1:]
		c.waitingBytes -= len(m.Data)
		if err := c.transport.Send(m.Queue, m.Data); err != nil {
			return err
		}
	}
	return nil
}

// flush returns the datagrams to send, and why the connection has ended, if it has.
func (c *connection) flush(now time.Duration) (out []transport.Datagram, err error) {
	err = c.feed()
	if err != nil {
		c.transport.Close()
	}
	for _, d := range c.transport.Flush(now) {
		if flagsOf(d.Data) == packet.FlagAck {
			c.heldAck = &d
		} else {
			out = append(out, d)
		}
	}
	// The transport would acknowledge sooner than ACE does, and so hide a client's impatience.
	if c.heldAck != nil && now >= c.ackDue {
		out = append(out, *c.heldAck)
		c.heldAck, c.ackDue = nil, now+ackInterval
	}
	return out, cmp.Or(err, c.transport.Err())
}
