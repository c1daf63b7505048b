package session

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"go.uber.org/zap"

	"acdream/actors/msg"
	"acdream/content/id"
	"acdream/content/patch"
	"acdream/net/message"
	"acdream/net/transport"
)

// stage is what a connection is waiting for.
type stage uint8

const (
	greeting stage = iota // the character list, and the verdict on the DATs
	patching              // the records of a patch
	choosing              // the player's choice
	retrying              // the time to ask again, while the character is still in the world
	asking                // ServerReady
	entering              // PlayerCreate
	playing
	leaving // the character list again
	ended
)

var stages = [...]struct {
	name     string
	phase    msg.Phase
	patience time.Duration // zero is for ever
}{
	greeting: {"logging in", msg.Connecting, 30 * time.Second},
	patching: {"sending its patch", msg.Connecting, 2 * time.Minute}, // for each record
	choosing: {"at the character list", msg.AtCharacterList, 0},
	retrying: {"waiting for the character to leave the world", msg.InWorld, 0},
	asking:   {"asking to enter the world", msg.InWorld, 30 * time.Second},
	entering: {"entering the world", msg.InWorld, 60 * time.Second},
	playing:  {"in the world", msg.InWorld, 0},
	// ACE takes six seconds, and twenty more after a fight with another player.
	leaving: {"logging off", msg.LoggingOff, 45 * time.Second},
	ended:   {"disconnected", msg.Disconnected, 0},
}

const (
	// quitPatience is how long a quitting player waits. A server logs off a client that has gone.
	quitPatience = 12 * time.Second
	// verdictPatience is how long to wait for a server that may not check DATs at all.
	verdictPatience = 10 * time.Second

	// ACE answers a LoginRequest that reaches it twice, while it is checking the
	// password, as if it were shutting down. It forgets the attempt two seconds later.
	maxRedials  = 2
	redialDelay = 3 * time.Second

	// A character whose connection has gone stays in ACE's world for eight seconds.
	maxEntryRetries = 6
	entryRetryDelay = 2 * time.Second

	// longSilence is when the player is told of it. A server speaks every two seconds.
	longSilence = 15 * time.Second
)

// connection is one login's life, as a plain state machine.
type connection struct {
	link    *transport.Conn
	encoder message.Encoder
	out     *outbox
	login   msg.Login
	patcher patcher

	stage stage
	now   time.Duration
	// awake is now without the pauses of our own process. All patience is measured by it.
	awake, since time.Duration // since is when the stage began

	redials, entryRetries int
	outwaited             bool // an earlier connection of the account has been given time to go
	toldOfSilence         bool

	server    string
	roster    roster
	datsSent  bool
	datsOK    bool
	character id.Object

	wantsOff, quitting bool
	quitBy             time.Duration
}

func dial(now time.Duration, login msg.Login, stored *patch.Set, out *outbox) *connection {
	login.Account = string(message.Windows1252(strings.ToLower(strings.TrimSpace(login.Account))))
	c := &connection{link: transport.Dial(now, login.Account), out: out, login: login, patcher: patcher{out: out, set: stored}, now: now, awake: now, stage: ended}
	c.moveTo(greeting, failure{})
	return c
}

func (c *connection) String() string {
	return fmt.Sprintf("%s since %v, round trip %v", stages[c.stage].name, c.since, c.link.RoundTrip())
}

func (c *connection) counters() transport.Counters         { return c.link.Counters() }
func (c *connection) serverTime(now time.Duration) float64 { return c.link.ServerTime(now) }

func (c *connection) receive(now time.Duration, datagram []byte) { c.link.Receive(now, datagram) }

func (c *connection) step(now time.Duration) {
	if gap := now - c.now; gap <= transport.LongestGap {
		c.awake += gap
	}
	c.now = now
	for c.stage != ended {
		raw, ok := c.link.Next()
		if !ok {
			c.watchClock()
			break
		}
		c.handle(c.out.decode(raw))
	}
	c.fetchLandblocks()
	c.flush()
	if err := c.link.Err(); err != nil && c.stage != ended {
		c.end(linkFailure(err, c.stage))
	}
	c.tellOfSilence()
}

func (c *connection) tellOfSilence() {
	silent := c.link.Silence() >= longSilence
	if c.stage != playing || silent == c.toldOfSilence {
		return
	}
	c.toldOfSilence = silent
	silenceEnded.ReachIf(!silent)
	words := "The server answers again."
	if silent {
		words = fmt.Sprintf("The server has been silent for %d seconds. acdream waits two minutes more.", longSilence/time.Second)
	}
	c.out.send(msg.World, msg.Notify{Text: words})
}

func (c *connection) flush() {
	for _, d := range c.link.Flush(c.now) {
		c.out.send(msg.Socket, msg.Transmit{Datagram: d})
	}
}

func (c *connection) watchClock() {
	waited, patience := c.awake-c.since, stages[c.stage].patience
	switch {
	case c.stage == greeting && c.roster.list != nil && (c.datsOK || !c.datsSent && waited >= verdictPatience):
		c.greeted()
	case c.roster.request != nil && c.awake-c.roster.askedAt >= editPatience:
		c.endEdit("the server did not answer")
	case c.stage == retrying && waited >= entryRetryDelay:
		c.askToEnter()
	case c.quitting && c.awake >= c.quitBy:
		c.end(failure{})
	case patience != 0 && waited >= patience:
		c.end(stalled(c.stage))
	}
}

func (c *connection) moveTo(next stage, why failure) {
	changed := stages[next].phase != stages[c.stage].phase
	c.stage, c.since = next, c.awake
	c.out.log.Debug(stages[next].name)
	if changed || why.reason != msg.NoFailure {
		c.announce(why)
	}
}

func (c *connection) announce(why failure) {
	c.out.announce(msg.SessionState{
		Phase: stages[c.stage].phase, Server: c.server, Characters: c.roster.listings(), Patches: c.patcher.set, Edits: c.roster.edits,
		Failure: why.words, Reason: why.reason,
	})
}

// end closes the connection. The goodbye goes out before the news of it, on which
// the socket may be closed.
func (c *connection) end(why failure) {
	c.link.Close()
	c.flush()
	if c.quitting {
		why = failure{} // however it came about, it is what was asked for
	}
	c.moveTo(ended, why)
}

func (c *connection) send(m message.Message) {
	queue, data, err := c.encoder.Encode(m)
	if err == nil {
		err = c.link.Send(queue, data)
	}
	if errors.Is(err, transport.ErrBacklog) {
		c.end(linkFailure(err, c.stage))
	} else if err != nil {
		c.out.log.Warn("a message was not sent", zap.Error(err))
	}
}

func (c *connection) inWorld() bool { return c.stage >= entering && c.stage <= leaving }

func (c *connection) handle(m message.Message) {
	if c.aboutDats(m) || c.aboutCharacters(m) {
		return
	}
	switch m := m.(type) {
	case *message.ServerName:
		c.server = printable(m.Name)
	case *message.CharacterList:
		c.listed()
	case *message.Booted:
		// A server that has gone back to older DATs finds ours too new, with its own patches.
		if overDats := c.datsSent && !c.datsOK; overDats && c.stage == greeting && c.patcher.setAsideStored() {
			c.roster.list, c.datsSent = nil, false
			c.redial()
		} else {
			c.end(booted(m, overDats))
		}
	case *message.Banned:
		c.end(banned(m))
	case *message.CharacterError:
		c.refused(m.Code)
	case *message.ServerReady:
		if c.stage == asking {
			c.encoder = message.Encoder{}
			c.patcher.enter()
			c.moveTo(entering, failure{})
			c.send(&message.EnterWorld{Character: c.character, Account: c.roster.list.Account})
		}
	default:
		c.forward(m)
	}
}

func (c *connection) forward(m message.Message) {
	if _, chat := m.(message.Chat); aboutTheWorld(m) && (chat || c.inWorld()) {
		c.out.send(msg.World, msg.FromServer{Message: m})
	}
	if _, created := m.(*message.PlayerCreate); created && c.stage == entering {
		c.moveTo(playing, failure{})
		if c.wantsOff {
			c.leave()
		}
	}
}

func (c *connection) listed() {
	switch {
	case !c.inWorld():
	case c.quitting:
		c.end(failure{})
	case c.wantsOff:
		c.moveTo(choosing, failure{})
	default:
		c.backToList(loggedOffUnasked)
	}
}

func (c *connection) greeted() {
	c.patcher.settle()
	c.moveTo(choosing, failure{})
	if c.login.Enter {
		c.choose(c.login.Character)
	}
}

// backToList reports a failure that the connection can outlive. If nobody chose
// from the list, nobody is there to choose again, and so it ends.
func (c *connection) backToList(why failure) {
	if c.login.Enter || c.quitting {
		c.end(why)
	} else {
		c.moveTo(choosing, why)
	}
}

func (c *connection) refused(code message.Refusal) {
	switch why := refusal(code, c.stage); {
	case code == message.RefusalServerDown && c.roster.list == nil && c.redials < maxRedials:
		c.redials++
		c.redial()
	case code == message.RefusalAccountOnline && c.roster.list == nil && !c.outwaited:
		// A connection lingers on ACE for two seconds after its end.
		c.outwaited = true
		c.redial()
	case code == message.RefusalCharacterInWorld && c.stage == entering && !c.wantsOff && c.entryRetries < maxEntryRetries:
		entryRetried.Reach()
		c.entryRetries++
		c.moveTo(retrying, failure{})
	case (c.stage == asking || c.stage == entering) && (why.reason == msg.EntryRefused || code == message.RefusalServerFull):
		c.backToList(why)
	default:
		c.end(why)
	}
}

func (c *connection) redial() {
	redialled.Reach()
	c.link.Close()
	c.flush()
	c.link, c.since = transport.Dial(c.now+redialDelay, c.login.Account), c.awake
}

// enter is the player's own choice of a character.
func (c *connection) enter(name string) {
	if c.stage == choosing && c.roster.request == nil {
		c.login.Enter = false
		c.choose(name)
	}
}

// choose takes the first character if name is empty.
func (c *connection) choose(name string) {
	switch i := c.roster.find(name, false); {
	case i >= 0:
		c.character, c.wantsOff, c.entryRetries = c.roster.list.Characters[i].ID, false, 0
		c.askToEnter()
	case len(c.roster.names()) == 0:
		c.backToList(noCharacter)
	default:
		c.backToList(noSuchCharacter(name, c.roster.names()))
	}
}

func (c *connection) askToEnter() {
	c.moveTo(asking, failure{})
	c.send(&message.EnterWorldRequest{})
}

func (c *connection) logOff(disconnect bool) {
	again := c.quitting
	c.wantsOff = true
	if disconnect {
		c.quitting, c.quitBy = true, c.awake+quitPatience
	}
	offWhileEntering.ReachIf(c.stage == entering)
	switch {
	case disconnect && (again || !c.inWorld()):
		c.end(failure{})
	case c.stage == asking, c.stage == retrying:
		c.moveTo(choosing, failure{})
	case c.stage == playing: // while entering it must wait: ACE ignores a log-off until it has made the player
		c.leave()
	}
}

func (c *connection) leave() {
	c.moveTo(leaving, failure{})
	c.send(&message.LogOff{Character: c.character})
}

// act sends what the player does.
func (c *connection) act(m message.Message) {
	if talk, ok := m.(*message.Talk); ok && message.HoldsPassword(talk.Text) {
		c.out.log.Warn("a line with a password was not sent")
	} else if c.stage == playing && message.FromClient(m) {
		c.send(m)
	}
}
