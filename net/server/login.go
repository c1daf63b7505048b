package server

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding/binary"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"time"
	"unicode"

	"acdream/content/id"
	"acdream/content/place"
	"acdream/net/message"
	"acdream/net/packet"
	"acdream/net/transport"
)

const (
	maxSessions    = 1024
	maxAccounts    = 1 << 16
	maxAccountName = 50 // as ACE
	characterSlots = 11
	banSeconds     = 24 * 60 * 60
)

// account lasts as long as the server does. It has one character, or none.
type account struct {
	name    string // in lower case
	salt    uint64
	secret  [sha256.Size]byte
	session *session
	// heldUntil is when its last connection stops lingering.
	heldUntil time.Duration

	character message.Character
	look      Look
	position  place.Position // where the character left the world
	logins    message.Sequence
	player    *player // nil unless the character is in the world
}

func (a *account) hash(password packet.Password) [sha256.Size]byte {
	return sha256.Sum256(append(binary.LittleEndian.AppendUint64(nil, a.salt), password...))
}

func (a *account) accepts(password packet.Password) bool {
	hash := a.hash(password)
	return subtle.ConstantTimeCompare(hash[:], a.secret[:]) == 1
}

func accountName(wire string) string { return strings.ToLower(message.FromWindows1252([]byte(wire))) }

func listed(names []string, name string) bool {
	return slices.ContainsFunc(names, func(n string) bool { return strings.EqualFold(n, name) })
}

// login answers a LoginRequest. old is the connection that its address already has, if any.
func (s *Server) login(from netip.AddrPort, old *session, request packet.Login) {
	if old != nil {
		if !old.conn.Established() {
			s.release(old, "it repeated its login during the handshake")
			s.drop(old)
		}
		return
	}
	c := &session{address: from, conn: transport.Accept(s.now, packet.Connect{
		ServerTime: s.config.Clock + float64(s.now.Seconds()),
		Cookie:     s.random.Uint64(),
		ClientID:   uint32(len(s.sessions)),
		ServerSeed: s.random.Uint32(),
		ClientSeed: s.random.Uint32(),
	})}
	if len(s.sessions) >= maxSessions {
		s.send(c, &message.CharacterError{Code: message.RefusalServerFull})
		s.flush(c)
		return
	}
	s.sessions, s.byAddress[from] = append(s.sessions, c), c
	a, why, refusal := s.admit(request)
	if a == nil {
		s.log(fmt.Sprintf("%.50q at %v is refused: %s", accountName(request.Account), from, why))
		s.refuse(c, why, refusal)
		return
	}
	c.account, a.session = a, c
}

// admit returns the account that a login opens, or else why not, for the log and for the client.
func (s *Server) admit(request packet.Login) (a *account, why string, refusal message.Message) {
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
	case !a.accepts(request.Password):
		return nil, "wrong password", &message.Booted{Reason: " because the password entered for this account was not correct"}
	case a.session != nil: // ACE turns both away
		online := &message.CharacterError{Code: message.RefusalAccountOnline}
		s.refuse(a.session, "the account logged in again", online)
		return nil, "the account was still online", online
	case s.now < a.heldUntil:
		return nil, "its last connection still lingers", &message.CharacterError{Code: message.RefusalAccountOnline}
	}
	if listed(s.config.Banned, name) {
		return nil, "banned", &message.Banned{Seconds: banSeconds}
	}
	return a, "", nil
}

func (s *Server) register(name string, password packet.Password) *account {
	people := &s.config.Population
	a := &account{name: name, salt: s.random.Uint64(), position: people.Start, look: people.Looks[len(s.accounts)%len(people.Looks)]}
	a.secret = a.hash(password)
	if !listed(s.config.Characterless, name) {
		letters := []rune(name)
		letters[0] = unicode.ToUpper(letters[0])
		a.character = message.Character{ID: firstPlayerID + id.Object(len(s.accounts)), Name: string(letters)}
	}
	s.accounts[name] = a
	return a
}

func (s *Server) greet(c *session) {
	s.log(fmt.Sprintf("%q at %v has logged in", c.account.name, c.address))
	s.listCharacters(c)
	s.send(c, &message.DatInterrogation{Region: 1, NameLanguage: message.English, Product: 1, Languages: []uint32{0, message.English}})
}

func (s *Server) listCharacters(c *session) {
	list := &message.CharacterList{Slots: characterSlots, Account: c.account.name}
	if c.account.character.ID != 0 {
		list.Characters = []message.Character{c.account.character}
	}
	s.send(c, list, &message.ServerName{Online: int32(len(s.players)), Capacity: maxSessions, Name: s.config.Name})
}

func (s *Server) handle(c *session, m message.Message) {
	if c.player != nil {
		s.act(c.player, m)
		return
	}
	switch m := m.(type) {
	case *message.DatVersions:
		s.checkDats(c, m.Files)
	case *message.DatsDone:
		s.patchTaken(c)
	case *message.EnterWorldRequest:
		s.send(c, &message.ServerReady{})
	case *message.EnterWorld:
		switch a := c.account; {
		case m.Account != a.name, m.Character != a.character.ID, m.Character == 0:
			s.send(c, &message.CharacterError{Code: message.RefusalNotYourCharacter})
		case a.player != nil:
			s.send(c, &message.CharacterError{Code: message.RefusalCharacterInWorld})
		default:
			s.enter(c)
		}
	}
}
