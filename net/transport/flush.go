package transport

import (
	"time"

	"acdream/net/packet"
)

const (
	// ACE drops a client that gets more than 256 packets ahead of a gap.
	maxUnacknowledged = 250
	// window is how far ahead messages may go, which leaves room for heartbeats.
	window = 128
	// ackEvery packets are acknowledged at once, so that the peer's window stays open.
	ackEvery = window / 4

	// A peer notices a lost packet only by a later one, and ACE needs two. So
	// heartbeats come faster while a message is unacknowledged.
	busyBeat = 400 * time.Millisecond
	idleBeat = 2 * time.Second

	clientSyncInterval = 3 * time.Second
	serverSyncInterval = 20 * time.Second
	// A server sends from its second port, which a router forgets unless the client sends there too.
	pokeInterval = 30 * time.Second
	pokeCommand  = 1

	// gapPatience is how long a message waits for an earlier one that may have been abandoned.
	gapPatience = 5 * time.Second
)

// Flush returns the datagrams that are due, and notices a silent peer.
func (c *Conn) Flush(now time.Duration) []Datagram {
	c.discountPause(now)
	switch {
	case c.err != nil:
	case !c.established && now >= c.handshakeBy:
		c.end(ErrNoAnswer)
	case c.client && c.Silence() >= clientTimeout, !c.client && c.Silence() >= serverTimeout:
		c.end(ErrTimedOut)
	case c.established:
		c.repair(now)
		c.sendPeriodic(now)
		c.sendMessages(now)
	default:
		c.sendHandshake(now)
		if !c.client {
			c.repair(now)
			c.sendMessages(now)
		}
	}
	out := c.pending
	c.pending = nil
	return out
}

// discountPause moves the deadlines on by any pause since the last Flush. The clock
// that is echoed is left alone, for a server compares it with its own.
func (c *Conn) discountPause(now time.Duration) {
	if gap := now - c.flushed; gap > LongestGap {
		c.heard, c.handshakeBy = min(c.heard+gap, now), c.handshakeBy+gap
	}
	c.flushed = max(c.flushed, now)
}

func (c *Conn) id() uint16 {
	if c.client {
		return uint16(c.connect.ClientID)
	}
	return serverID
}

func (c *Conn) fromSecond() bool { return !c.client && c.established }

func (c *Conn) stamped(now time.Duration, p packet.Packet) *packet.Packet {
	p.ID, p.Iteration, p.Time = c.id(), iteration, uint16((now-c.began)/(time.Second/2))
	if !c.client {
		p.Time = uint16(uint64(c.ServerTime(now)))
	}
	return &p
}

func (c *Conn) emit(p *packet.Packet, second bool) {
	c.counters.DatagramsOut++
	c.pending = append(c.pending, Datagram{p.Bytes(), second})
}

// sendPlain sends a packet that takes no key and no sequence of its own, and is never resent.
func (c *Conn) sendPlain(now time.Duration, p packet.Packet) {
	p.Sequence = c.out.sequence
	c.emit(c.stamped(now, p), c.fromSecond())
}

func (c *Conn) sendKeyed(now time.Duration, p packet.Packet) {
	c.emit(c.out.seal(c.stamped(now, p)), c.fromSecond())
}

// repair resends what the peer asked for, and asks for what is missing here.
func (c *Conn) repair(now time.Duration) {
	for _, p := range c.out.takeRequested() {
		c.counters.Resent++
		c.emit(p, c.fromSecond())
	}
	if now >= c.requestDue {
		if missing := c.in.missing(); len(missing) > 0 {
			c.counters.Requested += uint64(len(missing))
			c.requestDue = now + c.requestInterval()
			c.sendPlain(now, packet.Packet{Flags: packet.FlagRequest, Request: missing})
		}
	}
	if c.counters.Abandoned > 0 && c.in.caughtUp() {
		c.counters.Skipped += c.in.messages.skipGap(now - gapPatience)
	}
}

func (c *Conn) requestInterval() time.Duration {
	if c.roundTrip == 0 {
		return 300 * time.Millisecond
	}
	return min(max(c.roundTrip*3/2, 50*time.Millisecond), 600*time.Millisecond)
}

// sendPeriodic sends the acknowledgement, and the clocks, if any of them is due.
func (c *Conn) sendPeriodic(now time.Duration) {
	if c.client && c.pokeDue == 0 {
		c.pokeDue = now + pokeInterval
	}
	if c.client && due(&c.pokeDue, now, pokeInterval) {
		c.emit(&packet.Packet{Flags: packet.FlagCommand, Command: pokeCommand}, true)
	}
	p := packet.Packet{Flags: packet.FlagAck, Ack: c.in.next - 1}
	room := len(c.out.unacknowledged) < maxUnacknowledged
	if room {
		c.addClocks(now, &p)
	}
	interval := idleBeat
	if c.owesAck || !c.out.idle() {
		interval = busyBeat
	}
	if p.Flags == packet.FlagAck && now-c.lastBeat < interval && p.Ack-c.acked < ackEvery {
		return
	}
	c.lastBeat, c.acked, c.owesAck = now, p.Ack, false
	// A client's acknowledgements are keyed: ACE can take a plain one that overtakes
	// a packet for that packet, use up the real one's key, and then wait for ever.
	if room && (c.client || p.Flags != packet.FlagAck) {
		c.sendKeyed(now, p)
	} else {
		c.sendPlain(now, p)
	}
}

func (c *Conn) addClocks(now time.Duration, p *packet.Packet) {
	p.TimeSync = c.ServerTime(now)
	if c.client && due(&c.syncDue, now, clientSyncInterval) {
		p.Flags |= packet.FlagTimeSync | packet.FlagEcho
		p.Echo = float32((now - c.began).Seconds())
	}
	if !c.client && due(&c.syncDue, now, serverSyncInterval) {
		p.Flags |= packet.FlagTimeSync
	}
	if c.echo != nil {
		p.Flags |= packet.FlagEchoReply
		p.EchoReply = packet.EchoReply{Echo: *c.echo, Difference: float32(p.TimeSync) - *c.echo}
		c.echo = nil
	}
}

func (c *Conn) sendMessages(now time.Duration) {
	for len(c.out.waiting) > 0 && len(c.out.unacknowledged) < window {
		c.sendKeyed(now, packet.Packet{Flags: packet.FlagFragments, Fragments: c.out.takeFragments()})
	}
}
