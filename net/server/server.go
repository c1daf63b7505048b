// Package server is the built-in practice server. It speaks the game's protocol
// and is as strict as ACE, so that a client which works here has met the same
// rules: what is sent when, what is never sent again, and what is ignored.
//
// A Server is a state machine with no socket, clock or goroutine. Give it each
// datagram with Receive, and send what Tick returns, calling that after any other
// method and at least ten times a second. The same Config and the same calls give
// the same bytes. A Runner does this over UDP, by the wall clock.
package server

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"net/netip"
	"slices"
	"time"

	"acdream/content/dat"
	"acdream/content/id"
	"acdream/net/message"
	"acdream/net/transport"
)

// ACELogOffDelay is how long ACE takes to answer a log-off.
const ACELogOffDelay = 6 * time.Second

// Config describes a server. The zero value is a flat, empty world that takes any DATs.
type Config struct {
	Name       string
	Seed       uint64
	Land       Land
	Population Population
	// Dats lists the iterations that a client's DATs must have.
	Dats []message.DatVersion
	// PatchFrom, if set, is the DATs that Dats describes. Older ones are then patched, and not refused.
	PatchFrom *dat.Set
	// Clock is the world's clock in seconds at time zero. It decides the time of day.
	Clock float64
	// LogOffDelay is how long a character stays in the world after asking to leave.
	LogOffDelay time.Duration
	// Banned and Characterless name accounts that are refused, and that get no character.
	Banned, Characterless []string
	// Log, if set, is told of logins, departures and faults.
	Log func(line string)
}

// Output is a datagram to send.
type Output struct {
	To netip.AddrPort
	transport.Datagram
}

// Server is one world and its connections. It belongs to one goroutine.
type Server struct {
	config Config
	random *rand.Rand
	now    time.Duration
	timers timers
	out    []Output

	sessions  []*session // in order of arrival
	byAddress map[netip.AddrPort]*session
	accounts  map[string]*account
	players   []*player // in order of entry

	objects map[id.Object]*object
	blocks  map[id.Landblock]*block
	lastID  id.Object
	// lives holds the next instance of each guid that a caller chose and has deleted.
	lives map[id.Object]message.Sequence
}

// New returns a server at time zero. It fails if an object of the population cannot be made.
func New(config Config) (*Server, error) {
	config.Name = cmp.Or(config.Name, "acdream")
	if config.Land == nil {
		config.Land = flat{}
	}
	config.Population.fillIn(config.Land)
	s := &Server{
		config:    config,
		random:    rand.New(rand.NewPCG(config.Seed, 0)),
		byAddress: map[netip.AddrPort]*session{},
		accounts:  map[string]*account{},
		objects:   map[id.Object]*object{},
		blocks:    map[id.Landblock]*block{},
		lastID:    firstDynamicID - 1,
		lives:     map[id.Object]message.Sequence{},
	}
	if err := checkPosition(config.Population.Start); err != nil {
		return nil, fmt.Errorf("the starting place: %w", err)
	}
	for _, o := range config.Population.Objects {
		if _, err := s.Create(o); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// Now returns the latest time that the server has been given. Methods that take
// no time act at this one.
func (s *Server) Now() time.Duration { return s.now }

// Tick moves the world on to now, and returns the datagrams to send.
func (s *Server) Tick(now time.Duration) []Output {
	s.advance(now)
	for _, c := range s.sessions {
		s.flush(c)
	}
	s.sessions = slices.DeleteFunc(s.sessions, func(c *session) bool { return c.dropped })
	out := s.out
	s.out = nil
	return out
}

// Shutdown ends every connection. The next Tick gives the goodbyes.
func (s *Server) Shutdown() {
	for _, c := range s.sessions {
		c.conn.Close()
	}
}

// Backlog returns the most bytes that wait to be sent to any one client. Nothing
// is dropped on the way out, so whoever creates objects without end should pause
// while this is large: a client that falls MaxBacklog behind is cut off.
func (s *Server) Backlog() (bytes int) {
	for _, c := range s.sessions {
		bytes = max(bytes, c.waitingBytes+c.conn.Backlog()+c.delayedCreates()*createBytes)
	}
	return bytes
}

// Idle reports whether every client has acknowledged all that it has been told.
func (s *Server) Idle() bool {
	return !slices.ContainsFunc(s.sessions, func(c *session) bool {
		return c.waitingBytes > 0 || c.delayedCreates() > 0 || !c.conn.Idle()
	})
}

func (s *Server) log(line string) {
	if s.config.Log != nil {
		s.config.Log(line)
	}
}

// between returns a random time from least up to most.
func (s *Server) between(least, most time.Duration) time.Duration {
	return least + time.Duration(s.random.Int64N(int64(most-least)))
}
