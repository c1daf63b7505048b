// Package server is the built-in practice server. It speaks the game's protocol
// and is as strict as ACE, so that a client which works here has met the same
// rules: what is sent when, what is never sent again, and what is ignored.
// This package has the connections, accounts and DAT patches. The game is in realm.
//
// A Server is a state machine with no socket, clock or goroutine. Give it each
// datagram with Receive, and send what Tick returns, calling that after any other
// method and at least ten times a second. The same Config and the same calls give
// the same bytes. A Runner does this over UDP, by the wall clock.
package server

import (
	"fmt"
	"math/rand/v2"
	"net/netip"
	"slices"
	"time"

	"acdream/content/id"
	"acdream/net/message"
	"acdream/net/packet"
	"acdream/net/server/internal/timers"
	"acdream/net/server/realm"
	"acdream/net/transport"
)

// Output is a datagram to send.
type Output struct {
	To netip.AddrPort
	transport.Datagram
}

// Server is one realm and its connections. It belongs to one goroutine.
type Server struct {
	// Realm is the game. Its methods act at the time that Now returns.
	Realm *realm.Realm

	config   Config
	random   *rand.Rand
	timers   timers.Queue[timer]
	accounts map[string]*account
	players  *players

	deletions     map[id.Object]time.Duration // when each ends
	madeByPlayers bool                        // some character's name is not its account's
	changed       map[string]bool             // accounts
	unsaved       Saved
	saveDue       time.Duration
	err           error

	connections []*connection // in order of arrival
	byAddress   map[netip.AddrPort]*connection
	out         []Output
}

// timer is something that a connection has to do later.
type timer struct {
	connection *connection
	kind       timerKind
}

type timerKind uint8

const (
	lingerEnds timerKind = iota
	recordDue
)

// New returns a server at time zero. It fails if an object of the population cannot be made, or the Store cannot be used.
func New(config Config) (*Server, error) {
	s := &Server{
		config:    config,
		random:    rand.New(rand.NewPCG(config.Seed, 0)),
		accounts:  map[string]*account{},
		deletions: map[id.Object]time.Duration{},
		changed:   map[string]bool{},
		byAddress: map[netip.AddrPort]*connection{},
	}
	s.players = &players{server: s, byCharacter: map[id.Object]*connection{}}
	var err error
	s.Realm, err = realm.New(config.Config, s.random, s.players)
	if err == nil && config.Store != nil {
		err = saving{s}.load()
	}
	if err != nil {
		return nil, err
	}
	if owner := s.accounts[accountName(config.Owner.Account)]; owner != nil {
		owner.Secret = newSecret(config.Owner.Password, false)
	}
	return s, nil
}

// Now returns the latest time that the server has been given.
func (s *Server) Now() time.Duration { return s.timers.Now() }

func (s *Server) advance(now time.Duration) {
	s.Realm.Advance(now)
	for t := range s.timers.Advance(now) {
		switch t.kind {
		case lingerEnds:
			s.drop(t.connection)
		case recordDue:
			patcher{s}.sendNextRecord(t.connection)
		}
	}
}

// Receive takes a datagram that came to one of the server's two ports, and keeps it.
func (s *Server) Receive(now time.Duration, from netip.AddrPort, d transport.Datagram) {
	s.advance(now)
	c := s.byAddress[from]
	if packet.IsLogin(d.Data) {
		if p, err := packet.Parse(d.Data); err == nil && !d.Second {
			lobby{s}.login(from, c, p.Login)
		}
		return
	}
	// The second port takes the cookie and nothing else, and the first takes all the rest.
	if c == nil || d.Second != (flagsOf(d.Data) == packet.FlagCookie) {
		return
	}
	established := c.transport.Established()
	c.transport.Receive(s.Now(), d.Data)
	if !established && c.transport.Established() && c.account != nil {
		lobby{s}.greet(c)
	}
	for {
		m, ok := c.transport.Next()
		if !ok {
			break
		}
		// As on ACE, a message that is unknown or malformed is passed over.
		if decoded, err := message.DecodeFromClient(m.Data); err == nil && c.account != nil && c.transport.Established() {
			s.route(c, decoded)
		}
	}
	if c.transport.Err() != nil {
		s.flush(c) // frees the address for a login that follows
	}
}

func (s *Server) route(c *connection, m message.Message) {
	if c.playing == 0 {
		lobby{s}.handle(c, m)
		return
	}
	active := s.Realm.Handle(c.playing, m)
	if request, ok := m.(*message.DatRequest); ok && active {
		patcher{s}.requestRecord(c, request)
	}
}

// Tick moves the world on to now, and returns the datagrams to send.
func (s *Server) Tick(now time.Duration) []Output {
	s.advance(now)
	for _, c := range s.connections {
		s.flush(c)
	}
	s.connections = slices.DeleteFunc(s.connections, func(c *connection) bool { return c.dropped })
	out := s.out
	s.out = nil
	if !(saving{s}).save(false) {
		return nil
	}
	return out
}

// Shutdown ends every connection. The next Tick gives the goodbyes.
func (s *Server) Shutdown() {
	saving{s}.save(true)
	for _, c := range s.connections {
		c.transport.Close()
	}
}

// SendToAll sends every client a message of which the realm knows nothing. It may be any bytes.
func (s *Server) SendToAll(queue packet.Queue, data []byte) {
	for _, c := range s.connections {
		c.queue(transport.Message{Queue: queue, Data: data})
	}
}

// Backlog returns the most bytes that wait to be sent to any one client. Nothing
// is dropped on the way out, so whoever creates objects without end should pause
// while this is large: a client that falls MaxBacklog behind is cut off.
func (s *Server) Backlog() (bytes int) {
	const createBytes = 128 // about the size of a create
	for _, c := range s.connections {
		bytes = max(bytes, c.waitingBytes+c.transport.Backlog()+s.Realm.DelayedCreates(c.playing)*createBytes)
	}
	return bytes
}

// Idle reports whether every client has acknowledged all that it has been told.
func (s *Server) Idle() bool {
	return !slices.ContainsFunc(s.connections, func(c *connection) bool {
		return c.waitingBytes > 0 || s.Realm.DelayedCreates(c.playing) > 0 || !c.transport.Idle()
	})
}

func (s *Server) flush(c *connection) {
	if c.dropped {
		return
	}
	datagrams, err := c.flush(s.Now())
	for _, d := range datagrams {
		s.out = append(s.out, Output{c.address, d})
	}
	if err != nil {
		s.release(c, err.Error())
		s.drop(c)
	}
}

func (s *Server) send(c *connection, all ...message.Message) {
	for _, m := range all {
		if encoded, ok := s.encode(&c.encoder, m); ok {
			c.queue(encoded)
		}
	}
}

func (s *Server) encode(e *message.Encoder, m message.Message) (transport.Message, bool) {
	queue, data, err := e.Encode(m)
	if err != nil {
		s.config.log(err.Error())
	}
	return transport.Message{Queue: queue, Data: data}, err == nil
}

// refuse sends a last message, and soon forgets the connection without a word.
func (s *Server) refuse(c *connection, why string, last message.Message) {
	s.release(c, why)
	s.send(c, last)
	s.timers.After(lingerTime, timer{c, lingerEnds})
}

// release parts a connection from its account. Its character leaves as if it had asked to.
func (s *Server) release(c *connection, why string) {
	if c.account == nil {
		return
	}
	s.config.log(fmt.Sprintf("%q at %v has gone: %s", c.account.Name, c.address, why))
	if character := c.playing; character != 0 {
		s.players.detach(c)
		s.Realm.Handle(character, &message.LogOff{})
	}
	c.account.heldUntil = s.Now() + lingerTime
	c.account.connection, c.account = nil, nil
}

func (s *Server) drop(c *connection) {
	if !c.dropped {
		c.dropped, c.unsorted, c.waiting, c.waitingBytes = true, nil, nil, 0
		delete(s.byAddress, c.address)
	}
}
