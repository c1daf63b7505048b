package server

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"unicode"

	"acdream/net/message"
	"acdream/net/packet"
	"acdream/net/transport"
)

const (
	maxConnections = 1024
	characterSlots = 11
	banSeconds     = 24 * 60 * 60
)

// lobby is the part of the server that a client meets before the world: the login and the character list.
type lobby struct{ *Server }

// login answers a LoginRequest. old is the connection that its address already has, if any.
func (s lobby) login(from netip.AddrPort, old *connection, request packet.Login) {
	if old != nil {
		if !old.transport.Established() {
			s.forget(old)
		}
		return
	}
	c := &connection{address: from, transport: transport.Accept(s.Now(), packet.Connect{
		ServerTime: s.config.Clock + float64(s.Now().Seconds()),
		Cookie:     s.random.Uint64(),
		ClientID:   uint32(len(s.connections)),
		ServerSeed: s.random.Uint32(),
		ClientSeed: s.random.Uint32(),
	})}
	if len(s.connections) >= maxConnections {
		s.send(c, &message.CharacterError{Code: message.RefusalServerFull})
		s.flush(c)
		return
	}
	s.connections, s.byAddress[from] = append(s.connections, c), c
	a, why, refusal := s.admit(request)
	if a == nil {
		s.config.log(fmt.Sprintf("%.50q at %v is refused: %s", accountName(request.Account), from, why))
		s.refuse(c, why, refusal)
		return
	}
	c.account, a.connection = a, c
}

// forget ends a handshake whose login has come again. ACE removes such a session at once, so it does not linger.
func (s lobby) forget(c *connection) {
	if a := c.account; a != nil {
		s.release(c, "it repeated its login during the handshake")
		a.heldUntil = s.Now()
	}
	s.drop(c)
}

// admit returns the account that a login opens, or else why not, for the log and for the client.
func (s lobby) admit(request packet.Login) (a *account, why string, refusal message.Message) {
	name := accountName(request.Account)
	a = s.accounts[name]
	switch {
	case request.Version != packet.Version:
		return nil, "wrong version", &message.Booted{Reason: " because your client is not the correct version for this server"}
	case request.Auth != packet.AuthPassword, strings.TrimSpace(name) == "", len(request.Account) > maxAccountName, strings.ContainsFunc(name, unicode.IsControl):
		return nil, "no usable account", &message.CharacterError{Code: message.RefusalAccountInvalid}
	case a == nil && len(s.accounts) >= maxAccounts:
		return nil, "too many accounts", &message.CharacterError{Code: message.RefusalServerFull}
	case a == nil:
		a = s.register(name, request.Password)
	case !a.Secret.accepts(request.Password):
		return nil, "wrong password", &message.Booted{Reason: " because the password entered for this account was not correct"}
	case a.connection != nil: // ACE turns both away
		online := &message.CharacterError{Code: message.RefusalAccountOnline}
		s.refuse(a.connection, "the account logged in again", online)
		return nil, "the account was still online", online
	case s.Now() < a.heldUntil:
		return nil, "its last connection still lingers", &message.CharacterError{Code: message.RefusalAccountOnline}
	}
	if listed(s.config.Banned, name) {
		return nil, "banned", &message.Banned{Seconds: banSeconds}
	}
	return a, "", nil
}

func (s lobby) register(name string, password packet.Password) *account {
	a := &account{Account: Account{Name: name, Secret: newSecret(password, s.config.Store != nil && name != accountName(s.config.Owner.Account))}}
	if !listed(s.config.Characterless, name) {
		roster(s).provide(a)
	}
	s.touch(a)
	s.accounts[name] = a
	return a
}

func (s lobby) greet(c *connection) {
	s.config.log(fmt.Sprintf("%q at %v has logged in", c.account.Name, c.address))
	s.listCharacters(c)
	s.send(c, &message.DatInterrogation{Region: 1, NameLanguage: message.English, Product: 1, Languages: []uint32{0, message.English}})
}

func (s lobby) listCharacters(c *connection) {
	list := &message.CharacterList{Slots: characterSlots, Account: c.account.Name}
	roster(s).purge(c.account)
	for _, l := range c.account.Characters {
		listed := message.Character{ID: l.ID, Name: l.Name}
		if l.Deleting {
			listed.DeletedIn = 1 // which is all that ACE says
		}
		list.Characters = append(list.Characters, listed)
	}
	s.send(c, list, &message.ServerName{Online: int32(s.Realm.Online()), Capacity: maxConnections, Name: s.Realm.Name()})
}

func (s lobby) handle(c *connection, m message.Message) {
	switch m := m.(type) {
	case *message.DatVersions:
		patcher(s).checkDats(c, m.Files)
	case *message.DatsDone:
		patcher(s).patchTaken(c)
	case *message.EnterWorldRequest:
		s.send(c, &message.ServerReady{})
	case *message.EnterWorld:
		s.enter(c, m)
	default:
		roster(s).handle(c, m)
	}
}

func (s lobby) enter(c *connection, m *message.EnterWorld) {
	a := c.account
	switch i := a.find(m.Character); {
	case m.Account != a.Name, i < 0, a.Characters[i].Deleting:
		s.send(c, &message.CharacterError{Code: message.RefusalNotYourCharacter})
	case slices.ContainsFunc(a.Characters, func(l Listing) bool { return s.Realm.InWorld(l.ID) }):
		s.send(c, &message.CharacterError{Code: message.RefusalCharacterInWorld})
	default:
		a.Characters = slices.Concat(a.Characters[i:i+1], a.Characters[:i], a.Characters[i+1:])
		s.touch(a)
		s.players.attach(c, m.Character)
		s.Realm.Enter(m.Character)
	}
}
