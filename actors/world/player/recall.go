package player

import (
	"time"

	"acdream/actors/command"
	"acdream/actors/runtime/kernel"
	"acdream/actors/world/feature"
	"acdream/net/message"
)

// recallPatience is twice what ACE takes over the slowest, a death.
const recallPatience = 40 * time.Second

// recall asks a server to take the player somewhere safe. It ends with the next teleport.
type recall struct {
	action    message.Message
	timing    feature.Timing
	teleports int // that the server had made when it was asked
}

func (t *recall) Timing(*feature.State) feature.Timing { return t.timing }

func (t *recall) Start(c feature.Call) feature.Status {
	if !c.Online() {
		return feature.Fail(command.Offline, "that needs a server; offline, use teleport")
	}
	t.teleports, c.Course.RecallUntil = c.Server.Teleports, c.Now+recallPatience
	c.Ask(t.action, feature.RecallRefusal)
	return feature.Running
}

func (t *recall) Poll(c feature.Call, _ kernel.Message) feature.Status {
	switch refusal, refused := c.Answer(); {
	case refused:
		c.Course.RecallUntil = 0
		return feature.Fail(command.Refused, message.Refusing(refusal))
	case c.Server.Teleports > t.teleports:
		return feature.Succeeded
	case c.Age >= recallPatience:
		return feature.Fail(command.TimedOut, "the server did not recall you")
	}
	return feature.Running
}
