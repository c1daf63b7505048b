package scenarios

import (
	"bytes"
	"slices"
	"time"

	"acdream/actors/msg"
	"acdream/actors/runtime/explore"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/sometimes"
)

// maxLoginLosses leaves the handshake time to succeed. By ACE's rules each loss
// may cost it two tries, and a client is right to give up after ten.
const maxLoginLosses = 2

var (
	lostInTrade      = sometimes.New("network: a datagram is lost in mid-trade")
	reorderedInTrade = sometimes.New("network: a datagram overtakes another in mid-trade")
)

// network is the datagrams on their way between one client's Session and the server.
type network struct {
	run      *explore.Run
	who      msg.Client
	inFlight []flight // oldest first
	mishaps  int      // datagrams that were lost or doubled
}

// flight is a msg.Transmit for the server, or a msg.Datagram for Session.
type flight struct {
	message kernel.Message
	sentAt  time.Duration
}

func dataOf(m kernel.Message) []byte {
	if transmit, ok := m.(msg.Transmit); ok {
		return transmit.Datagram.Data
	}
	return m.(msg.Datagram).Data
}

func (n *network) delivered(e kernel.Envelope, now time.Duration) {
	switch {
	case e.To == msg.Socket:
		n.inFlight = append(n.inFlight, flight{e.Message, now})
	case e.From == msg.Socket && n.run.Following():
		if i := slices.IndexFunc(n.inFlight, func(f flight) bool { return bytes.Equal(dataOf(f.message), dataOf(e.Message)) }); i >= 0 {
			n.inFlight = slices.Delete(n.inFlight, i, i+1)
		} else {
			n.mishaps++
		}
	}
}

// followed takes for lost what a recorded run had not delivered for long.
func (n *network) followed(now time.Duration) {
	before := len(n.inFlight)
	n.inFlight = slices.DeleteFunc(n.inFlight, func(f flight) bool { return now-f.sentAt > maxLead })
	n.mishaps += before - len(n.inFlight)
}

// conditions is how a client stands as one of its datagrams is carried.
type conditions struct{ spared, connecting, trading bool }

// carry ends one datagram's flight: it reaches the server or the client, once or twice, or is lost.
func (n *network) carry(now conditions) {
	i := 0
	if len(n.inFlight) > 1 && !now.spared && n.run.DrawFault(reorderedDatagram) {
		reorderedInTrade.ReachIf(now.trading)
		i = 1 + n.run.Rand().IntN(len(n.inFlight)-1)
	}
	f := n.inFlight[i]
	n.inFlight = slices.Delete(n.inFlight, i, i+1)
	switch spared := now.spared || now.connecting && n.mishaps >= maxLoginLosses; {
	case !spared && n.run.DrawFault(lostDatagram):
		lostInTrade.ReachIf(now.trading)
		n.mishaps++
		return
	case !spared && n.run.DrawFault(doubledDatagram):
		n.mishaps++
		n.inFlight = append(n.inFlight, f)
	}
	to := msg.Session
	if _, ok := f.message.(msg.Transmit); ok {
		to = msg.Server
	}
	n.run.Send(n.who.Address(msg.Socket), n.who.Address(to), f.message)
}
