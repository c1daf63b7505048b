package server

import (
	"crypto/pbkdf2"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"slices"
	"strings"
	"time"

	"acdream/content/id"
	"acdream/net/message"
	"acdream/net/packet"
)

const (
	maxAccounts    = 1 << 16
	maxAccountName = 50 // as ACE

	// keptRounds makes a saved password slow to guess, and maxRounds bounds what a save may ask for.
	keptRounds, maxRounds = 600_000, 10_000_000
)

// Account is what is saved of one. Saves hold the names of its fields.
type Account struct {
	Name       string // in lower case
	Secret     Secret
	Characters []Listing // the last played comes first
}

// Secret is a password as PBKDF2 with SHA-256 gives it.
type Secret struct {
	Salt   []byte
	Rounds int
	Hash   []byte
}

// Listing is one character of an account.
type Listing struct {
	ID       id.Object
	Name     string
	Deleting bool
}

type account struct {
	Account
	connection *connection
	// heldUntil is when its last connection stops lingering.
	heldUntil time.Duration
}

// newSecret takes trouble only over a password that is to be saved.
func newSecret(password packet.Password, kept bool) Secret {
	s := Secret{Salt: make([]byte, 16), Rounds: 1}
	if kept {
		s.Salt, s.Rounds = []byte(rand.Text()), keptRounds
	}
	s.Hash = s.hash(password)
	return s
}

func (s Secret) hash(password packet.Password) []byte {
	hash, _ := pbkdf2.Key(sha256.New, string(password), s.Salt, s.Rounds, sha256.Size) // it fails only for a key of absurd length
	return hash
}

func (s Secret) accepts(password packet.Password) bool {
	return len(s.Hash) > 0 && subtle.ConstantTimeCompare(s.hash(password), s.Hash) == 1
}

// find returns the index of a character in the account's list, or -1.
func (a *Account) find(character id.Object) int {
	return slices.IndexFunc(a.Characters, func(l Listing) bool { return l.ID == character })
}

func accountName(wire string) string { return strings.ToLower(message.FromWindows1252([]byte(wire))) }

func listed(names []string, name string) bool {
	return slices.ContainsFunc(names, func(n string) bool { return strings.EqualFold(n, name) })
}
