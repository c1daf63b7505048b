package feature

import (
	"cmp"
	"time"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/content/text"
	"acdream/net/message"
)

// A server is busy for as long as the animation of the last action lasts, so such a refusal is outwaited.
const busyTries, busyPause = 4, time.Second / 2

// Asking is the part of a task that sends one request at a time, and waits for its answer.
type Asking struct {
	request message.Message // nil when there is none
	awaits  Awaits
	sent    bool
	since   time.Duration // when it was sent or, until then, the soonest that it may be
	tries   int
	reason  string // what the server has flashed meanwhile, which is often why it refuses
}

// Next gives the request that Await is to send.
func (a *Asking) Next(request message.Message, awaits Awaits) {
	*a = Asking{request: request, awaits: awaits}
}

// Await sends the request when it may. It ends once the answer has come, or at once if there is no request.
func (a *Asking) Await(c Call, m kernel.Message) Status {
	switch {
	case a.request == nil:
		return Succeeded
	case !c.Online():
		return Fail(command.Offline, "that takes a server")
	case !a.sent:
		if c.MayAsk(a.awaits) && c.Trip == nil && c.Age >= a.since {
			c.Ask(a.request, a.awaits)
			a.sent, a.since = true, c.Age
		}
		return Running
	}
	if heard, ok := m.(msg.FromServer); ok {
		if flashed, ok := heard.Message.(*message.TransientText); ok {
			a.reason = text.Plain(flashed.Text)
		}
	}
	answer, came := c.Answer()
	switch done, _ := answer.(*message.UseDone); {
	case done != nil && done.Notice == message.NoticeTooBusy && a.tries < busyTries:
		a.sent, a.since, a.tries = false, c.Age+busyPause, a.tries+1
	case came && message.Refusing(answer) != "":
		return Fail(command.Refused, cmp.Or(a.reason, message.Refusing(answer)))
	case came:
		a.request = nil
		return Succeeded
	case c.Age-a.since >= Patience:
		return Fail(command.TimedOut, cmp.Or(a.reason, "the server did not answer"))
	}
	return Running
}

// Reason returns what the server flashed while the last request was on its way, or "".
func (a *Asking) Reason() string { return a.reason }

// Request is a task that is one request, to be embedded in one whose Start calls Next.
type Request struct {
	Simple
	Asking
}

func (r *Request) Poll(c Call, m kernel.Message) Status { return r.Await(c, m) }

// Worked reports whether a status is the end of something that succeeded.
func (s Status) Worked() bool { return s.Ended && s.Code == command.OK }
