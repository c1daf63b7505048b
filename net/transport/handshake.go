package transport

import (
	"math"
	"time"

	"acdream/net/packet"
)

const (
	serverID  = 11 // as ACE
	iteration = 1  // servers that restart could raise it; none does

	handshakeTimeout = 20 * time.Second
	loginInterval    = 2 * time.Second
	cookieInterval   = time.Second / 3
	// A Login that crosses the Connect makes ACE forget the client. Only a
	// new Login mends that, but one sent too soon would be the cause of it.
	loginRestart = 5 * time.Second
	maxEarly     = 8
	maxRivals    = 4
	never        = time.Duration(math.MaxInt64)
)

// Dial returns a client's end. The account is in Windows-1252. Its Login packets
// have an empty password, for the socket's owner to fill in; the first is due at now.
func Dial(now time.Duration, account string) *Conn {
	return &Conn{
		client: true, began: now, heard: now, flushed: now, handshakeBy: now + handshakeTimeout, loginDue: now, greetingDue: never,
		login: packet.Login{Version: packet.Version, Auth: packet.AuthPassword, Account: account},
	}
}

// Accept returns a server's end, for a client whose Login has come. Give it that
// client's datagrams from both ports. The first Flush sends connect; to refuse
// the client, Send the reason at once, and otherwise wait until Established.
func Accept(now time.Duration, connect packet.Connect) *Conn {
	c := &Conn{began: now, heard: now, flushed: now, handshakeBy: now + handshakeTimeout, greetingDue: now}
	c.start(now, connect)
	return c
}

func (c *Conn) start(now time.Duration, connect packet.Connect) {
	c.connect, c.acked = connect, firstSequence-1
	c.setClock(now, connect.ServerTime)
	c.out.sequence = firstSequence - 1
	if c.client { // whose messages count from 1, where a server's count from 0
		c.in, c.out.keys = newInbox(connect.ServerSeed, 0), packet.NewKeys(connect.ClientSeed)
	} else {
		c.in, c.out.keys = newInbox(connect.ClientSeed, 1), packet.NewKeys(connect.ServerSeed)
	}
}

// handshake deals with p if it belongs to the handshake, or comes before there are keys.
func (c *Conn) handshake(now time.Duration, p *packet.Packet) bool {
	switch {
	case c.client && now < c.began: // it has yet to ask, so this answers an earlier try
	case p.Flags == packet.FlagConnect && c.client:
		// One that is older than the last belongs to a session that the server has dropped.
		if c.established || c.in != nil && (p.Connect == c.connect || p.Connect.ServerTime < c.connect.ServerTime) {
			c.counters.Duplicate++
			break
		}
		if c.in != nil && p.Connect.ServerTime == c.connect.ServerTime {
			c.rivals = append(c.rivals[max(0, len(c.rivals)-maxRivals+1):], c.connect)
		} else {
			c.rivals = nil
		}
		c.start(now, p.Connect)
		c.greetingDue, c.loginDue = now, now+loginRestart
		early := c.early
		c.early = nil
		for _, p := range early {
			c.receive(now, p)
		}
	case p.Flags == packet.FlagCookie && !c.client:
		if p.Cookie == c.connect.Cookie {
			c.established, c.heard = true, now
		}
	case p.Flags.Has(packet.FlagLogin | packet.FlagConnect | packet.FlagCookie):
	case c.in != nil:
		if !c.established && p.Flags.Has(packet.FlagKeyed) {
			c.chooseKeys(now, p)
		}
		return false
	case p.Flags.Has(packet.FlagError | packet.FlagFatalError):
		c.err = ErrPeerLeft
	case !p.Flags.Has(packet.FlagKeyed): // from an earlier connection, for all that can be told
	case len(c.early) < maxEarly:
		c.early = append(c.early, p)
	default:
		c.counters.NoRoom++
	}
	return true
}

// chooseKeys takes up the rival, if there is one, whose keys a packet has.
func (c *Conn) chooseKeys(now time.Duration, p *packet.Packet) {
	for _, rival := range c.rivals {
		if newInbox(rival.ServerSeed, 0).hold(p, &Counters{}) {
			c.start(now, rival)
			return
		}
	}
}

// sendHandshake sends what is due of the handshake.
func (c *Conn) sendHandshake(now time.Duration) {
	if !c.client {
		if due(&c.greetingDue, now, never-now) {
			c.emit(c.stamped(now, packet.Packet{Flags: packet.FlagConnect, Connect: c.connect}), false)
		}
		return
	}
	if due(&c.loginDue, now, loginInterval) {
		c.emit(&packet.Packet{Flags: packet.FlagLogin, Login: c.login}, false)
	}
	if due(&c.greetingDue, now, cookieInterval) {
		c.emit(&packet.Packet{Flags: packet.FlagCookie, Cookie: c.connect.Cookie, ID: c.id(), Iteration: iteration}, true)
	}
}

// due reports whether the time at has come, and if so moves it on.
func due(at *time.Duration, now, interval time.Duration) bool {
	if now < *at {
		return false
	}
	*at = now + interval
	return true
}
