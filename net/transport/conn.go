// Package transport turns datagrams that may be lost, doubled or reordered into
// messages that arrive once and in order, for a client or for a server.
//
// It does no I/O and reads no clock. The caller hands each datagram to Receive,
// takes messages from Next, gives messages to Send, and sends what Flush returns,
// calling it after any of those and at least ten times a second.
//
// Nothing is acknowledged until Next has taken it, so a caller that stops taking
// messages slows the peer, and loses nothing.
package transport

import (
	"errors"
	"fmt"
	"time"

	"acdream/net/packet"
)

// Why a connection ended.
var (
	ErrNoAnswer = errors.New("the handshake got no answer")
	ErrTimedOut = errors.New("the peer has gone silent")
	ErrPeerLeft = errors.New("the peer closed the connection")
	ErrClosed   = errors.New("the connection is closed")
	ErrOverflow = errors.New("the peer sent more unfinished messages than can be held")
)

// Why Send refused a message. The connection goes on.
var (
	ErrBacklog  = errors.New("too much is waiting to be sent")
	ErrTooLarge = errors.New("the message is too large")
)

// Limits on what one connection holds, in bytes.
const (
	MaxMessage = 8 << 20
	// MaxBacklog bounds the messages that wait for the peer's acknowledgements to make room.
	MaxBacklog = 16 << 20
)

const (
	clientTimeout = 140 * time.Second // as the retail client
	serverTimeout = 60 * time.Second  // as ACE
)

// LongestGap is the most time between two calls of Flush that counts as waiting
// for the peer. A longer gap is a pause of our own process, which could hear nothing.
const LongestGap = 5 * time.Second

// Datagram is something to send. A server has two ports, P and P+1: Second says
// that a client sends this to P+1, or that a server sends it from there.
type Datagram struct {
	Data   []byte
	Second bool
}

// Message is one whole message. Its data may be part of a datagram given to Receive.
type Message struct {
	Queue packet.Queue
	Data  []byte
}

// Counters says what a connection has seen and done.
type Counters struct {
	DatagramsIn, DatagramsOut uint64
	MessagesIn, MessagesOut   uint64
	// Datagrams that were dropped: unreadable, failing their checksum, seen
	// before, or too far ahead to hold (those are asked for later).
	Malformed, BadChecksum, Duplicate, NoRoom uint64
	// Packets that we asked for again, and that we sent again.
	Requested, Resent uint64
	// Packets that the peer could not send again, and messages lost for good.
	Abandoned, Skipped uint64
}

// parse counts a datagram in, and returns nil if it cannot be used.
func (n *Counters) parse(datagram []byte) *packet.Packet {
	n.DatagramsIn++
	p, err := packet.Parse(datagram)
	if errors.Is(err, packet.ErrChecksum) {
		n.BadChecksum++
	} else if err != nil {
		n.Malformed++
	}
	return p
}

// Conn is one end of a connection.
type Conn struct {
	client      bool
	established bool
	err         error
	counters    Counters

	began, heard time.Duration
	flushed      time.Duration
	handshakeBy  time.Duration
	login        packet.Login
	connect      packet.Connect
	early        []*packet.Packet // what overtook the Connect
	// rivals is earlier Connects with the same time as connect. Only a keyed packet shows which the server has kept.
	rivals      []packet.Connect
	loginDue    time.Duration
	greetingDue time.Duration

	in      *inbox // nil until there are keys
	out     outbox
	pending []Datagram

	serverClock
	roundTrip time.Duration
	echo      *float32 // the peer's, to be answered

	acked                                  uint32
	owesAck                                bool
	lastBeat, syncDue, requestDue, pokeDue time.Duration
}

// Err returns why the connection has ended, or nil. Next still gives what had arrived.
func (c *Conn) Err() error { return c.err }

// Established reports whether the handshake has finished.
func (c *Conn) Established() bool { return c.established }

// Counters returns the counts so far.
func (c *Conn) Counters() Counters { return c.counters }

// RoundTrip returns a client's last measure of the delay, or zero if it has none.
func (c *Conn) RoundTrip() time.Duration { return c.roundTrip }

// Silence returns for how long the peer had not been heard at the last Flush, pauses left out.
func (c *Conn) Silence() time.Duration { return max(0, c.flushed-c.heard) }

// Backlog returns the bytes that have been given to Send and not yet to Flush.
func (c *Conn) Backlog() int { return c.out.backlog }

// Idle reports whether the peer has acknowledged every message.
func (c *Conn) Idle() bool { return c.out.idle() }

// Send queues a message, and keeps data.
func (c *Conn) Send(queue packet.Queue, data []byte) error {
	switch {
	case c.err != nil:
		return c.err
	case len(data) > MaxMessage:
		return fmt.Errorf("%w: %d bytes, and the limit is %d", ErrTooLarge, len(data), MaxMessage)
	case c.out.backlog+len(data) > MaxBacklog:
		return ErrBacklog
	}
	c.out.add(queue, data, c.client)
	c.counters.MessagesOut++
	return nil
}

// Receive takes a datagram that came from the peer's address, and keeps it.
func (c *Conn) Receive(now time.Duration, datagram []byte) {
	if p := c.counters.parse(datagram); p != nil && c.err == nil {
		c.receive(now, p)
	}
}

func (c *Conn) receive(now time.Duration, p *packet.Packet) {
	if c.handshake(now, p) || !c.in.admit(p, c.client, &c.counters) {
		return
	}
	c.heard = now
	if c.client && p.Sequence >= firstSequence && (len(c.rivals) == 0 || p.Flags.Has(packet.FlagKeyed)) {
		c.established = true
	}
	if p.Flags.Has(packet.FlagDisconnect | packet.FlagFatalError) {
		c.err = ErrPeerLeft
		return
	}
	if p.Flags.Has(packet.FlagAck) {
		c.out.acknowledge(p.Ack)
	}
	if len(p.Request) > 0 {
		c.out.acknowledge(p.Request[0] - 1) // a request starts at the first gap
		c.out.request(p.Request)
	}
	if !p.Flags.Has(packet.FlagResent) { // else the times in it are stale
		c.readClocks(now, p)
	}
}

func (c *Conn) readClocks(now time.Duration, p *packet.Packet) {
	if !c.client {
		if p.Flags.Has(packet.FlagEcho) {
			c.echo = &p.Echo
		}
		return
	}
	if p.Flags.Has(packet.FlagTimeSync) {
		c.setClock(now, p.TimeSync)
	}
	if sent := float64(p.EchoReply.Echo); p.Flags.Has(packet.FlagEchoReply) && sent >= 0 && sent <= (now-c.began+time.Second).Seconds() {
		c.roundTrip = max(time.Millisecond, now-c.began-time.Duration(sent*float64(time.Second)))
	}
}

// Next returns the next message, if it has arrived.
func (c *Conn) Next() (Message, bool) {
	for c.in != nil {
		if m, ok := c.in.messages.pop(); ok {
			c.counters.MessagesIn++
			return m, true
		}
		p, ok := c.in.advance()
		if !ok {
			break
		}
		for _, f := range p.Fragments {
			c.owesAck = true
			c.in.messages.add(c.heard, f)
		}
		if c.in.messages.full() {
			c.end(ErrOverflow)
			c.in = nil
		}
	}
	return Message{}, false
}

// Close ends the connection. The next Flush gives the goodbye, which is not
// acknowledged and so is said three times.
func (c *Conn) Close() {
	if c.err == nil {
		c.end(ErrClosed)
	}
}

// end says goodbye, but for a server that has timed its client out. A client does
// even then: until ACE has dropped it, ACE would ignore its next Login.
func (c *Conn) end(err error) {
	c.err = err
	if c.in != nil && (c.client || errors.Is(err, ErrClosed)) {
		for _, p := range goodbye(c.id()) {
			c.emit(p, c.fromSecond())
		}
	}
}

func goodbye(id uint16) []*packet.Packet {
	p := &packet.Packet{Flags: packet.FlagDisconnect, ID: id, Iteration: iteration}
	return []*packet.Packet{p, p, p}
}

// Goodbye ends a client's connection whose Conn is lost, given any datagram that it
// sent to the first port after the handshake. A goodbye takes no key and no sequence.
func Goodbye(sent Datagram) ([]Datagram, error) {
	last, err := packet.Parse(sent.Data)
	if err != nil {
		return nil, err
	}
	var all []Datagram
	for _, p := range goodbye(last.ID) {
		all = append(all, Datagram{Data: p.Bytes()})
	}
	return all, nil
}
