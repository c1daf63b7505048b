package server

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding/binary"
	"slices"
	"strings"
	"time"

	"acdream/net/message"
	"acdream/net/packet"
)

const (
	maxAccounts    = 1 << 16
	maxAccountName = 50 // as ACE
)

// account lasts as long as the server does. It has one character, or none.
type account struct {
	name       string // in lower case
	salt       uint64
	secret     [sha256.Size]byte
	connection *connection
	// heldUntil is when its last connection stops lingering.
	heldUntil time.Duration

	character message.Character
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
