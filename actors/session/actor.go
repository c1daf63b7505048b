// Package session is SessionActor: it owns the connection to a server, from the
// login to the goodbye, and hands the world's messages on in the server's order.
// It never sees the password. Once a server has ended its session, it does not log
// in again unasked: two clients would throw each other out for ever.
package session

import (
	"errors"
	"fmt"
	"time"

	"go.uber.org/zap"

	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/content/patch"
	"acdream/net/message"
	"acdream/net/transport"
)

// reportInterval is the least time between two Traffic messages.
const reportInterval = time.Second

// source is where messages come from: a connection, or a capture.
type source interface {
	receive(now time.Duration, datagram []byte)
	// step acts on what has arrived and on what is due.
	step(now time.Duration)
	counters() transport.Counters
	serverTime(now time.Duration) float64
}

// Actor is SessionActor.
type Actor struct {
	source source // nil until the first Login or Overhear
	out    outbox
	// patchDir is the folder of stored patches.
	patchDir string `snapshot:"-"`

	// now counts only the time between ticks since source began. Ticks stop while
	// there is none, and the leap to the next must not look like a silent server.
	now, lastTick time.Duration
	ticking       bool

	reported   view.Traffic
	reportDue  time.Duration
	toldTime   float64 // the last ServerTime sent, less the time of sending it
	earlierBad uint64  // datagrams, of earlier sources
	toldLost   uint64  // messages of this source
}

// New returns an actor with no connection. A Login may name a store in patchDir.
func New(patchDir string) kernel.Actor { return &Actor{patchDir: patchDir} }

// Handle implements [kernel.Actor].
func (a *Actor) Handle(ctx kernel.Context, m kernel.Message) {
	a.out.log = ctx.Log()
	live, _ := a.source.(*connection)
	switch m := m.(type) {
	case msg.Login:
		if live != nil && live.stage != ended {
			a.out.log.Warn("a login was asked for while one stands")
			break
		}
		a.logIn(ctx, m)
	case msg.Overhear:
		a.begin(newCapture(&a.out))
	case kernel.Tick:
		if a.ticking {
			a.now += max(0, m.Now-a.lastTick)
		}
		a.lastTick, a.ticking = m.Now, true
	case msg.Datagram:
		if a.source != nil {
			a.source.receive(a.now, m.Data)
		}
	case msg.EndOfCapture:
		if c, ok := a.source.(*capture); ok {
			c.end()
			a.reportDue = a.now
		}
	default:
		a.command(live, m)
	}
	if a.source != nil {
		a.source.step(a.now)
		a.report()
		a.tellOfLosses()
	}
	for _, s := range a.out.sends {
		ctx.Send(s.to, s.message)
	}
	clear(a.out.sends)
	a.out.sends = a.out.sends[:0]
}

// logIn reads the server's stored patches as they were when m was made, and dials.
func (a *Actor) logIn(ctx kernel.Context, m msg.Login) {
	var stored *patch.Set
	status := msg.Attempt(ctx, func() msg.Status {
		if m.Patches == (patch.Ref{}) {
			return msg.Status{}
		}
		var err error
		stored, err = m.Patches.Load(a.patchDir)
		if err != nil {
			return msg.Status{Outcome: msg.Failed, Reason: err.Error()}
		}
		return msg.Status{}
	})
	if status.Outcome != msg.Loaded {
		a.out.log.Error("the server's patches cannot be read; a replay needs a copy of the file that the run had", zap.String("reason", status.Reason))
		why := patchesUnreadable(m.Patches.Name)
		a.out.announce(msg.SessionState{Failure: why.words, Reason: why.reason})
		return
	}
	a.begin(dial(a.now, m, stored, &a.out))
}

func (a *Actor) command(live *connection, m kernel.Message) {
	if live == nil || live.stage == ended {
		// Whoever is quitting waits to hear this.
		if off, ok := m.(msg.LogOff); ok && off.Disconnect {
			a.out.send(msg.Control, msg.SessionState{})
		}
		return
	}
	switch m := m.(type) {
	case msg.Enter:
		live.enter(m.Character)
	case msg.CreateCharacter, msg.DeleteCharacter, msg.RestoreCharacter:
		live.edit(m)
	case msg.LogOff:
		live.logOff(m.Disconnect)
	case msg.ToServer:
		live.act(m.Message)
	case msg.WantLandblocks:
		live.patcher.fetcher.wanted = m.IDs
	}
}

func (a *Actor) begin(s source) {
	a.earlierBad = a.traffic().BadDatagrams
	a.source, a.ticking, a.toldLost = s, false, 0
}

func (a *Actor) traffic() view.Traffic {
	t := view.Traffic{BadDatagrams: a.earlierBad, UnknownMessages: a.out.unknown, MalformedMessages: a.out.malformed}
	if a.source != nil {
		n := a.source.counters()
		t.BadDatagrams += n.Malformed + n.BadChecksum
	}
	return t
}

// report tells World of counters that have grown, and of a clock that has been corrected.
func (a *Actor) report() {
	if t := a.traffic(); t != a.reported && a.now >= a.reportDue {
		a.reported, a.reportDue = t, a.now+reportInterval
		a.out.send(msg.World, msg.Traffic{Counts: t})
	}
	seconds := a.source.serverTime(a.now)
	if offset := seconds - float64(a.now.Seconds()); seconds != 0 && max(offset-a.toldTime, a.toldTime-offset) > 1 {
		a.toldTime = offset
		a.out.send(msg.World, msg.ServerTime{Seconds: seconds})
	}
}

// tellOfLosses tells the player of messages that a server could not send again.
// The import of a capture counts its own.
func (a *Actor) tellOfLosses() {
	if _, overheard := a.source.(*capture); overheard {
		return
	}
	if lost := a.source.counters().Skipped; lost > a.toldLost {
		words := fmt.Sprintf("The server could not send %d of its messages again. If something is missing, log off and on.", lost-a.toldLost)
		a.toldLost = lost
		a.out.send(msg.World, msg.Notify{Text: words})
	}
}

// Describe implements [kernel.Describer].
func (a *Actor) Describe() string {
	if a.source == nil {
		return "no connection"
	}
	return fmt.Sprintf("%v\n%+v\n%+v", a.source, a.source.counters(), a.traffic())
}

// Awaits implements [kernel.Awaiter].
func (a *Actor) Awaits() []string {
	if c, live := a.source.(*connection); live && stages[c.stage].patience > 0 {
		return []string{"the server, while " + stages[c.stage].name}
	}
	return nil
}

// outbox gathers what a source has to say, and decodes for it.
type outbox struct {
	sends              []send
	log                *zap.Logger `snapshot:"-"` // of the message in hand
	unknown, malformed uint64
	toldPatches        *patch.Set // that World has
}

type send struct {
	to      kernel.Address
	message kernel.Message
}

func (o *outbox) send(to kernel.Address, m kernel.Message) { o.sends = append(o.sends, send{to, m}) }

func (o *outbox) announce(state msg.SessionState) {
	o.send(msg.World, state)
	o.send(msg.Control, state)
}

func (o *outbox) tellPatches(set *patch.Set) {
	if set != o.toldPatches {
		o.toldPatches = set
		o.send(msg.World, msg.Patches{Set: set})
	}
}

// decode returns nil for a message that it has counted and skipped.
func (o *outbox) decode(raw transport.Message) message.Message {
	const mostWarnings = 20
	m, err := message.DecodeFromServer(raw.Data)
	level := zap.DebugLevel
	switch {
	case err == nil:
		return m
	case errors.Is(err, message.ErrUnknown):
		o.unknown++
	default:
		o.malformed++
		if o.malformed <= mostWarnings {
			level = zap.WarnLevel
		}
	}
	o.log.Log(level, "skipped a message", zap.Error(err))
	return nil
}

// aboutTheWorld reports whether m is for World, rather than part of logging in or out.
func aboutTheWorld(m message.Message) bool {
	switch m.(type) {
	case nil, *message.CharacterList, *message.ServerName, *message.CharacterError, *message.Booted, *message.Banned,
		*message.CharacterMade, *message.CharacterDeleted,
		*message.ServerReady, *message.LoggedOff, *message.DatInterrogation, *message.DatPatch, *message.DatsAccepted,
		*message.DatPending, *message.DatData, *message.DatError:
		return false
	}
	return true
}
