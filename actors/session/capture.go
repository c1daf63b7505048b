package session

import (
	"time"

	"acdream/actors/msg"
	"acdream/net/message"
	"acdream/net/transport"
)

// capture is someone else's session, overheard. It may begin anywhere, so it is
// taken to be in the world from the start.
type capture struct {
	tap      transport.Tap
	out      *outbox
	server   string
	hasWorld bool
}

func newCapture(out *outbox) *capture {
	out.announce(msg.SessionState{Phase: msg.InWorld})
	return &capture{out: out}
}

func (c *capture) String() string                             { return "overhearing a capture" }
func (c *capture) receive(now time.Duration, datagram []byte) { c.handle(c.tap.Receive(now, datagram)) }
func (c *capture) step(now time.Duration)                     { c.handle(c.tap.Wait(now)) }
func (c *capture) end()                                       { c.handle(c.tap.End()) }
func (c *capture) counters() transport.Counters               { return c.tap.Counters() }
func (c *capture) serverTime(now time.Duration) float64       { return c.tap.ServerTime(now) }

func (c *capture) handle(messages []transport.Message) {
	for _, raw := range messages {
		switch m := c.out.decode(raw).(type) {
		case *message.ServerName:
			c.server = printable(m.Name)
		case *message.ServerReady:
			// A world is forgotten at the next entry and not at the log-off, so
			// that a capture which ends with one still has something to show.
			if c.hasWorld {
				c.out.announce(msg.SessionState{Phase: msg.AtCharacterList, Server: c.server})
				c.out.announce(msg.SessionState{Phase: msg.InWorld, Server: c.server})
			}
			c.hasWorld = false
		default:
			if aboutTheWorld(m) {
				c.hasWorld = true
				c.out.send(msg.World, msg.FromServer{Message: m})
			}
		}
	}
}
