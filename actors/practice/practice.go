// Package practice makes the practice server an actor, for explore. Its ticks, its datagrams
// and what a scenario has it do are then inputs, so a failure's journal brings its server with it.
package practice

import (
	"errors"
	"net/netip"
	"slices"
	"time"

	"acdream/actors/msg"
	"acdream/actors/recording"
	"acdream/actors/roles"
	"acdream/actors/runtime/kernel"
	"acdream/content/dat"
	"acdream/content/id"
	"acdream/net/packet"
	"acdream/net/server"
	"acdream/net/server/realm"
)

// GuestKind marks the journal of a scenario, which has this actor and a second client's beside the first's.
const GuestKind = "scenario"

// Account is the first client's, and its own password.
const Account = "explorer"

// AccountOf returns a client's account, which is also its password and its first character's name.
func AccountOf(who msg.Client) string { return [...]string{Account, "partner"}[who] }

// Server is the actor. It ignores everything until msg.ActOpen.
type Server struct {
	config server.Config  `snapshot:"-"`
	dats   *dat.Set       `snapshot:"-"`
	server *server.Server `snapshot:"-"`

	sent        [len(msg.Clients)][]msg.Datagram
	silentUntil time.Duration
	deleted     []Deletion
	counted     int
	logins      [len(msg.Clients)]uint16 // after the first
}

// address only names a client to the server. No socket is opened.
func (s *Server) address(who msg.Client) netip.AddrPort {
	return netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1 + byte(who)}), 1+s.logins[who])
}

// Deletion is an object that the server has deleted.
type Deletion struct {
	Object id.Object
	Told   [len(msg.Clients)]bool // the server knew that this client had it, and so sent a delete
}

// Role returns the server's role. One goroutine may use it at a time.
func Role(dats *dat.Set) (kernel.Role, error) {
	config, err := server.ConfigFor(dats, nil)
	return kernel.Role{Address: msg.Server, New: func() kernel.Actor { return &Server{config: config, dats: dats} }}, err
}

// RolesOf returns the actors of a recorded run, but for any guests of a flood.
func RolesOf(content *roles.Content, header recording.Header) ([]kernel.Role, error) {
	all := roles.All(content, header.Workers)
	if header.Guests.Kind != GuestKind {
		return all, nil
	}
	role, err := Role(content.DATs)
	return append(append(all, role), PartnerRoles(content)...), err
}

// Handle implements kernel.Actor. An error here is the scenario's own, and so a panic.
func (s *Server) Handle(ctx kernel.Context, m kernel.Message) {
	var err error
	who := msg.ClientOf(ctx.Sender(), msg.Server)
	act, isAct := m.(msg.Act)
	switch transmit, isDatagram := m.(msg.Transmit); {
	case isAct && act.Kind == msg.ActOpen:
		err = s.open(ctx, act)
	case s.server == nil:
		return
	case isAct:
		err = s.act(ctx, who, act)
	case isDatagram && ctx.Now() >= s.silentUntil:
		transmit.Datagram.Data, err = packet.WithPassword(transmit.Datagram.Data, packet.Password(AccountOf(who)))
		s.server.Receive(ctx.Now(), s.address(who), transmit.Datagram)
	}
	// An act whose subject is not there, as when a login is slow or shrinking has taken it away, comes to nothing.
	if err != nil && !errors.Is(err, realm.ErrNoObject) && !errors.Is(err, realm.ErrNotInWorld) {
		panic(err)
	}
	for _, out := range s.server.Tick(ctx.Now()) {
		for _, to := range msg.Clients {
			if ctx.Now() >= s.silentUntil && out.To == s.address(to) {
				s.sent[to] = append(s.sent[to], msg.Datagram{Data: out.Data})
				ctx.Send(to.Address(msg.Socket), msg.Datagram{Data: out.Data})
			}
		}
	}
}

// Open reports whether there is a server. The methods below need one.
func (s *Server) Open() bool { return s != nil && s.server != nil }

// Idle reports whether each client has acknowledged all that it has been told.
func (s *Server) Idle() bool { return s.server.Idle() }

// Player returns a client's character, if it is in the world.
func (s *Server) Player(who msg.Client) (realm.Player, bool) {
	return s.server.Realm.Player(AccountOf(who))
}

// Known lists what the server believes that a client knows.
func (s *Server) Known(who msg.Client) []realm.Known { return s.server.Realm.Known(AccountOf(who)) }

// Possessions lists what a client's character has, and gives its coins.
func (s *Server) Possessions(who msg.Client) ([]realm.Possession, int) {
	return s.server.Realm.Possessions(AccountOf(who))
}

// Deleted lists what the scenario has deleted, and has not made again.
func (s *Server) Deleted() []Deletion { return s.deleted }

// Counted returns the last number that msg.ActCount has told the player.
func (s *Server) Counted() int { return s.counted }

func (s *Server) whoKnows(which id.Object) (knows [len(msg.Clients)]bool) {
	for _, who := range msg.Clients {
		knows[who] = slices.ContainsFunc(s.Known(who), func(k realm.Known) bool { return k.ID == which })
	}
	return knows
}

// Describe implements kernel.Describer.
func (s *Server) Describe() string {
	if !s.Open() {
		return "not started"
	}
	if player, inWorld := s.Player(msg.FirstClient); inWorld {
		return "has the player at " + player.Position.Loc()
	}
	return "has no player"
}
