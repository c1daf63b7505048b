package world

import (
	"time"

	"acdream/actors/msg"
	"acdream/actors/script"
	"acdream/net/message"
)

// recallPatience is twice what ACE takes over the slowest, a death.
const recallPatience = 40 * time.Second

// recalls are the commands that ask a server to take the player somewhere safe.
var recalls = map[script.Verb]message.Message{
	script.Lifestone:   &message.RecallToLifestone{},
	script.Marketplace: &message.RecallToMarketplace{},
	script.Die:         &message.Suicide{},
}

// recall starts a command that ends with the next teleport.
func (a *Actor) recall(ctx msg.Context, c *command) {
	if !a.avatar.Online {
		c.end(ctx, "that needs a server; offline, use teleport")
		return
	}
	c.teleports, c.limit = a.server.teleports, recallPatience
	a.toServer(ctx, recalls[c.Verb])
}

// refuseRecall fails the recall that m refuses, and reports whether there was one.
func (a *Actor) refuseRecall(ctx msg.Context, m message.Message) bool {
	refusal, ok := m.(*message.WeenieError)
	if !ok || !refusal.Notice.RefusesRecall() {
		return false
	}
	// A server refuses the newest at once, and breaks off the one under way when its time is up.
	var refused *command
	for _, c := range a.commands {
		if recalls[c.Verb] != nil && c.started && !c.ended && (refused == nil || refusal.Notice != message.NoticeMovedTooFar) {
			refused = c
		}
	}
	if refused != nil {
		refused.end(ctx, refusal.Line())
	}
	return refused != nil
}
