package scenarios

import (
	"errors"
	"net/netip"
	"slices"
	"time"

	"acdream/actors/msg"
	"acdream/actors/runtime/explore"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/net/packet"
	"acdream/net/server"
	"acdream/net/server/realm"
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
	run      *explore.Run
	server   *server.Server
	inFlight []flight // oldest first
	lost     int
	deleted  []deletion
}

type deletion struct {
	object id.Object
	told   bool // the server knew that the client had it, and so sent a delete
}

type flight struct {
	transport.Datagram
	toServer bool
}

func newWire(run *explore.Run, config server.Config, seed uint64, start place.Position) (*wire, error) {
	config.Seed, config.Population = seed, realm.Population{Start: start}
	s, err := server.New(config)
	return &wire{run: run, server: s}, err
}

// transmit does what the socket does.
func (w *wire) transmit(d transport.Datagram) (err error) {
	d.Data, err = packet.WithPassword(d.Data, account)
	if err == nil {
		w.inFlight = append(w.inFlight, flight{d, true})
	}
	return err
}

func (w *wire) tick(now time.Duration) {
	for _, out := range w.server.Tick(now) {
		w.inFlight = append(w.inFlight, flight{Datagram: out.Datagram})
	}
}

// carry ends one datagram's flight: it reaches the server or the client, or is lost.
func (w *wire) carry(now time.Duration, connecting bool) {
	i := 0
	if len(w.inFlight) > 1 && w.run.DrawFault(reorderedDatagram) {
		i = 1 + w.run.Rand().IntN(len(w.inFlight)-1)
	}
	f := w.inFlight[i]
	w.inFlight = slices.Delete(w.inFlight, i, i+1)
	switch {
	case (!connecting || w.lost < maxLoginLosses) && w.run.DrawFault(lostDatagram):
		w.lost++
	case f.toServer:
		w.server.Receive(now, clientAddress, f.Datagram)
		w.tick(now)
	default:
		w.run.Send(msg.Socket, msg.Session, msg.Datagram{Data: f.Data})
	}
}

// agreed reports whether the client has had all that the server has said.
func (w *wire) agreed() bool { return len(w.inFlight) == 0 && w.server.Idle() }

func (w *wire) teleport(to place.Position) error { return w.server.Realm.Teleport(account, to) }

func (w *wire) delete(which id.Object) error {
	told := slices.ContainsFunc(w.server.Realm.Known(account), func(k realm.Known) bool { return k.ID == which })
	w.deleted = append(w.deleted, deletion{which, told})
	return w.server.Realm.Delete(which)
}

// act has the server do something. One whose subject is not there, as when a login is
// slow or shrinking has taken it away, comes to nothing.
func (w *wire) act(act func(*wire) error, now time.Duration) error {
	err := act(w)
	w.tick(now)
	if errors.Is(err, realm.ErrNoObject) || errors.Is(err, realm.ErrNotInWorld) {
		return nil
	}
	return err
}
