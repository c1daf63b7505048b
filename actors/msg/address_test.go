package msg

import (
	"testing"

	"acdream/actors/runtime/kernel"
)

func TestThePartnerHasAddressesOfItsOwn(t *testing.T) {
	for _, own := range []kernel.Address{Control, Render, Socket, World, Streamer, Dat, Pak, Session, Worker(Dat, 1), Worker(Pak, 1)} {
		a := Partner.Address(own)
		parsed, err := ParseAddress("partner-" + AddressName(own))
		if err != nil || parsed != a || a.IsEdge() != own.IsEdge() || Partner.Address(a) != own || ClientOf(Clock, a) != Partner || ClientOf(Clock, own) != FirstClient {
			t.Errorf("the partner's %s is at %d, and its name gives %d: %v", AddressName(own), a, parsed, err)
		}
	}
	for _, shared := range []kernel.Address{Clock, Server} {
		if a := Partner.Address(shared); a != shared {
			t.Errorf("the partner's %s is at %d", AddressName(shared), a)
		}
	}
}

func FuzzParseAddress(f *testing.F) {
	for _, seed := range []string{"world", "Socket", "dat/3", "pak/64", "guest/-1", "partner-world", "partner-dat-worker-1", "partner-clock"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, name string) {
		address, err := ParseAddress(name)
		if err != nil {
			return
		}
		if again, err := ParseAddress(AddressName(address)); err != nil || again != address {
			t.Errorf("%v is read back as %v: %v", address, again, err)
		}
	})
}
