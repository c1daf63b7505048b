package player

import (
	"time"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/actors/world/feature"
	"acdream/content/landblock"
	"acdream/content/place"
	"acdream/net/message"
)

// teleport goes to a place. A server needs a cell and a height, which only the
// landblock can give, so online it first asks Dat for that.
type teleport struct {
	to        place.Place
	online    bool
	teleports int        // that the server had made at the start
	ticket    msg.Ticket // of the question to Dat, until that is answered
	askAt     time.Duration
}

func (*teleport) Timing(s *feature.State) feature.Timing {
	if s.Online() {
		return feature.InWorldUnlessStuck
	}
	return feature.Anytime
}

func (t *teleport) Start(c feature.Call) feature.Status {
	t.online = c.Online()
	if t.online {
		t.teleports, t.ticket = c.Server.Teleports, c.Ticket()
		c.Course.Expected, c.Course.ExpectedUntil = t.to.Landblock, c.Now+feature.Patience
		c.Refocus()
	} else {
		c.Depart(feature.Trip{Place: &t.to})
		c.Stream.RepeatFocus()
		Arrive(c.World)
		c.Refocus()
	}
	return feature.Running
}

func (t *teleport) Poll(c feature.Call, m kernel.Message) feature.Status {
	if !t.online {
		return feature.SucceedIf(c.InWorld())
	}
	if answer, ok := m.(msg.Answer); ok && answer.Ticket == t.ticket {
		t.ticket = 0
		to := t.to.Position()
		if block := answer.Result.Block; block != nil {
			to = block.Resolve(t.to)
		}
		c.Send(&message.Talk{Text: "@teleloc " + to.Loc()})
	}
	switch {
	case c.Server.Teleports > t.teleports:
		return feature.Succeeded
	case c.Age >= feature.Patience:
		return feature.Fail(command.TimedOut, "the server did not teleport you; on ACE, @teleloc needs developer rights")
	case t.ticket != 0 && c.Age >= t.askAt:
		// A crash of Dat loses the question, and only Streamer is told of that.
		t.askAt = c.Age + time.Second
		job := msg.LandblockJob{ID: t.to.Landblock, Detail: landblock.Near}
		c.Out.Send(msg.Dat, msg.Request{Ticket: t.ticket, Job: msg.Patched(job, c.Stream.Patches)})
	}
	return feature.Running
}
