package explore

import (
	"errors"
	"net/netip"
	"slices"
	"time"

	"acdream/content/id"
	"acdream/content/place"
	"acdream/net/packet"
	"acdream/net/server"
	"acdream/net/transport"
)

const (
	account = "explorer"
	// maxLoginLosses leaves the handshake time to succeed. By ACE's rules each loss
	// may cost it two tries, and a client is right to give up after ten.
	maxLoginLosses = 2
)

// clientAddress only names the client to the server. No socket is opened.
var clientAddress = netip.MustParseAddrPort("127.0.0.1:1")

// wire is the built-in server, and the datagrams on their way to it and from it.
type wire struct {
	server  *server.Server
	flying  []flight // oldest first
	deleted []deletion
}

type deletion struct {
	object id.Object
	told   bool // the server knew that the client had it, and so sent a delete
}

type flight struct {
	transport.Datagram
	toServer bool
}

func newWire(config server.Config, seed uint64, start place.Position) (*wire, error) {
	config.Seed, config.Population = seed, server.Population{Start: start}
	s, err := server.New(config)
	return &wire{server: s}, err
}

// transmit does what the socket does.
func (w *wire) transmit(d transport.Datagram) (err error) {
	if d.Data, err = packet.WithPassword(d.Data, account); err == nil {
		w.flying = append(w.flying, flight{d, true})
	}
	return err
}

func (w *wire) tick(now time.Duration) {
	for _, out := range w.server.Tick(now) {
		w.flying = append(w.flying, flight{Datagram: out.Datagram})
	}
}

// land ends one datagram's flight, and returns it if it reaches the client.
func (w *wire) land(now time.Duration, faults *injector, connecting bool) (data []byte) {
	i := 0
	if len(w.flying) > 1 && faults.strikes(reorderedDatagram) {
		i = 1 + faults.random.IntN(len(w.flying)-1)
	}
	f := w.flying[i]
	w.flying = slices.Delete(w.flying, i, i+1)
	switch {
	case (!connecting || faults.struck[lostDatagram] < maxLoginLosses) && faults.strikes(lostDatagram):
	case f.toServer:
		w.server.Receive(now, clientAddress, f.Datagram)
		w.tick(now)
	default:
		return f.Data
	}
	return nil
}

// agreed reports whether the client has had all that the server has said.
func (w *wire) agreed() bool { return len(w.flying) == 0 && w.server.Idle() }

func (w *wire) teleport(to place.Position) error { return w.server.Teleport(account, to) }

func (w *wire) delete(which id.Object) error {
	told := slices.ContainsFunc(w.server.Known(account), func(k server.Known) bool { return k.ID == which })
	w.deleted = append(w.deleted, deletion{which, told})
	return w.server.Delete(which)
}

// happen carries out an act. One whose subject is not there, as when a login is
// slow or shrinking has taken it away, comes to nothing.
func (w *wire) happen(act func(*wire) error, now time.Duration) error {
	err := act(w)
	if w.tick(now); errors.Is(err, server.ErrNoObject) || errors.Is(err, server.ErrNotInWorld) {
		return nil
	}
	return err
}
