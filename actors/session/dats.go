package session

import (
	"slices"

	"acdream/actors/msg"
	"acdream/net/message"
)

// aboutDats deals with m if it belongs to the check of the DATs or to a patch, and reports whether it did.
func (c *connection) aboutDats(m message.Message) bool {
	switch m := m.(type) {
	case *message.DatInterrogation:
		c.datsSent = true
		c.send(&message.DatVersions{Language: message.English, Files: slices.DeleteFunc(c.patcher.versions(c.login.Dats), func(d message.DatVersion) bool {
			return d.File == message.DatHighRes && m.Product&message.ProductHighRes == 0
		})})
	case *message.DatsAccepted:
		if !c.datsOK { // ACE answers DatsDone with another of these after a patch
			c.datsAgreed()
		}
	case *message.DatPending:
		if c.stage == greeting || c.stage == patching {
			c.since = c.awake
		}
	case *message.DatPatch:
		if c.stage == greeting && !c.datsOK {
			c.moveTo(patching, failure{})
			c.downloaded(-1, c.patcher.begin(m))
		}
	case *message.DatData:
		if c.stage == patching {
			percent := c.patcher.download.percent()
			c.downloaded(percent, c.patcher.receive(m))
		} else if c.inWorld() {
			c.patcher.fetched(c.awake, m)
		}
	case *message.DatError: // in the world, the request is left to be overdue
		if c.stage == patching {
			c.end(patchFailed("it cannot send record " + m.Record.String()))
		}
	default:
		return false
	}
	return true
}

// downloaded follows each step of a download. percent is how far it had come before.
func (c *connection) downloaded(percent int, err error) {
	c.since = c.awake
	switch d := c.patcher.download; {
	case err != nil:
		c.end(patchFailed(err.Error()))
	case d.finished():
		c.datsAgreed()
	case d.percent() != percent:
		c.out.send(msg.Control, msg.SessionState{Phase: msg.Connecting, Server: c.server, Patch: d.progress})
	}
}

func (c *connection) datsAgreed() {
	c.datsOK = true
	if c.stage == patching {
		c.moveTo(greeting, failure{})
	}
	c.send(&message.DatsDone{})
}

// fetchLandblocks asks for what World lacks. A server takes such requests only in the world.
func (c *connection) fetchLandblocks() {
	if c.stage == playing {
		for _, request := range c.patcher.fetch(c.awake) {
			c.send(request)
		}
	}
}
