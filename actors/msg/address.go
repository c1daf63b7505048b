package msg

import (
	"fmt"
	"strconv"
	"strings"
)

// Address names an actor, or an edge where the outside world begins. Journals
// store these numbers.
type Address uint32

// The edges. What they send is an input, which a journal stores whole.
const (
	Clock   Address = iota + 1 // ticks
	Control                    // keys, scripts and screens
	Render                     // the render goroutine
	Socket                     // the UDP socket
)

// The five actors.
const (
	World Address = iota + 8
	Streamer
	Dat
	Pak
	Session
)

// MaxWorkers is the most workers that Dat or Pak may have.
const MaxWorkers = 64

const (
	firstDatWorker Address = 64
	firstPakWorker         = firstDatWorker + MaxWorkers
	firstGuest             = firstPakWorker + MaxWorkers
)

// Worker returns the address of the nth worker of a, which is Dat or Pak.
func (a Address) Worker(n int) Address {
	if a == Dat {
		return firstDatWorker + Address(n)
	}
	return firstPakWorker + Address(n)
}

// Guest returns the address of the nth actor that a stress test adds.
func Guest(n int) Address { return firstGuest + Address(n) }

// IsEdge reports whether a is outside the actors.
func (a Address) IsEdge() bool { return a < World }

var addressNames = [...]string{
	Clock: "clock", Control: "control", Render: "render", Socket: "socket",
	World: "world", Streamer: "streamer", Dat: "dat", Pak: "pak", Session: "session",
}

var numbered = [...]struct {
	prefix string
	first  Address
}{{"guest-", firstGuest}, {"pak-worker-", firstPakWorker}, {"dat-worker-", firstDatWorker}}

func (a Address) String() string {
	for _, group := range numbered {
		if a >= group.first {
			return group.prefix + strconv.Itoa(int(a-group.first))
		}
	}
	if int(a) < len(addressNames) && addressNames[a] != "" {
		return addressNames[a]
	}
	return fmt.Sprintf("address-%d", uint32(a))
}

// ParseAddress undoes String.
func ParseAddress(name string) (Address, error) {
	for a, known := range addressNames {
		if known != "" && strings.EqualFold(name, known) {
			return Address(a), nil
		}
	}
	for _, group := range numbered {
		if rest, ok := strings.CutPrefix(strings.ToLower(name), group.prefix); ok {
			if n, err := strconv.ParseUint(rest, 10, 24); err == nil {
				return group.first + Address(n), nil
			}
		}
	}
	return 0, fmt.Errorf("%.40q is no actor: try world, streamer, dat, pak, session, dat-worker-0, render, socket, control or clock", name)
}
