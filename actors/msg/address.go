package msg

import (
	"fmt"
	"strconv"
	"strings"

	"acdream/actors/runtime/kernel"
)

// The edges. What they send is an input, which a journal stores whole. Journals
// store the numbers of addresses too.
const (
	Clock   kernel.Address = iota + 1 // ticks
	Control                           // keys, scripts and screens
	Render                            // the render goroutine
	Socket                            // the UDP socket
)

// The five actors.
const (
	World kernel.Address = iota + kernel.FirstActor
	Streamer
	Dat
	Pak
	Session
)

// Server is the practice server, which is an actor only in an exploration.
const Server = Session + 1

// MaxWorkers is the most workers that Dat or Pak may have.
const MaxWorkers = 64

const (
	firstDatWorker kernel.Address = 64
	firstPakWorker                = firstDatWorker + MaxWorkers
	firstGuest                    = firstPakWorker + MaxWorkers
)

// Worker returns the address of the nth worker of an owner, which is Dat or Pak.
func Worker(owner kernel.Address, n int) kernel.Address {
	if owner == Dat {
		return firstDatWorker + kernel.Address(n)
	}
	return firstPakWorker + kernel.Address(n)
}

// Guest returns the address of the nth actor that a stress test adds.
func Guest(n int) kernel.Address { return firstGuest + kernel.Address(n) }

var addressNames = [...]string{
	Clock: "clock", Control: "control", Render: "render", Socket: "socket",
	World: "world", Streamer: "streamer", Dat: "dat", Pak: "pak", Session: "session", Server: "server",
}

var numbered = [...]struct {
	prefix string
	first  kernel.Address
}{{"guest-", firstGuest}, {"pak-worker-", firstPakWorker}, {"dat-worker-", firstDatWorker}}

const partnerPrefix = "partner-"

// AddressName returns the name that logs, journals and flags use.
func AddressName(a kernel.Address) string {
	if isPartners(a) {
		return partnerPrefix + AddressName(Partner.Address(a))
	}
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

// ParseAddress undoes AddressName.
func ParseAddress(name string) (kernel.Address, error) {
	if rest, ok := strings.CutPrefix(strings.ToLower(name), partnerPrefix); ok {
		if a, err := ParseAddress(rest); err == nil && isPartners(Partner.Address(a)) {
			return Partner.Address(a), nil
		}
	}
	for a, known := range addressNames {
		if known != "" && strings.EqualFold(name, known) {
			return kernel.Address(a), nil
		}
	}
	for _, group := range numbered {
		if rest, ok := strings.CutPrefix(strings.ToLower(name), group.prefix); ok {
			if n, err := strconv.ParseUint(rest, 10, 24); err == nil {
				return group.first + kernel.Address(n), nil
			}
		}
	}
	return 0, fmt.Errorf("%.40q is no actor: try world, streamer, dat, pak, session, dat-worker-0, render, socket, control or clock", name)
}
