package feature

import (
	"slices"
	"time"

	"acdream/net/message"
)

// A server's answers do not say which request they are for, so one queue keeps the
// requests in the order in which they were sent. One whose command has ended keeps its
// place for a while, and so its late answer cannot end another.
const (
	// Patience is how long a server has to answer. ACE itself gives a player 15 s to walk up to what is used.
	Patience = 20 * time.Second
	// lateAnswer is how long after that an answer is still taken to be for the same request.
	lateAnswer = 5 * time.Second
)

// Awaits is the kind of answer that a request gets.
type Awaits uint8

// The kinds.
const (
	// UseDone follows every use, whatever came of it.
	UseDone Awaits = iota
	// RecallRefusal is a WeenieError. A recall that works gets none.
	RecallRefusal
	// Reply is what message.Answers says belongs to the request. The features hear it too.
	Reply
	// ItemMove is a Reply to a move of an item. A server takes one of those at a time.
	ItemMove
)

type request struct {
	task   taskID // zero once that has ended
	awaits Awaits
	sentAt time.Duration
	sent   message.Message
	answer message.Message // until its task has taken it
	busy   bool            // the server has said that it is too busy, and its UseDone will not say so again
}

// requests is oldest first.
type requests []request

// MayAsk reports whether a request can be sent now. One that has just timed out may be
// answered yet or never, so until that is clear the answer to another would be ambiguous.
func (c Call) MayAsk(awaits Awaits) bool {
	c.requests.expire(c.Awake)
	return !slices.ContainsFunc(c.requests, func(r request) bool {
		return r.awaits == awaits && (awaits == ItemMove || r.task == 0 && c.Awake-r.sentAt >= Patience)
	})
}

// Ask sends the server a request, whose answer the task gets from Answer.
func (c Call) Ask(m message.Message, awaits Awaits) {
	c.Send(m)
	c.requests = append(c.requests, request{task: c.task, awaits: awaits, sent: m, sentAt: c.Awake})
}

// Answer returns the answer to the task's request, once.
func (c Call) Answer() (answer message.Message, came bool) {
	i := slices.IndexFunc(c.requests, func(r request) bool { return r.task == c.task && r.answer != nil })
	if i < 0 {
		return nil, false
	}
	answer = c.requests[i].answer
	c.requests = slices.Delete(c.requests, i, i+1)
	return answer, true
}

// TakeAnswer gives a message of the server's to the request that it answers. It
// reports whether a command awaits it, whose end will then pass on its words.
func (s *State) TakeAnswer(m message.Message) bool {
	var i int
	// A server refuses the newest request at once if it is busy, and otherwise ends them in turn.
	switch m := m.(type) {
	case *message.UseDone:
		s.requests.expire(s.Awake)
		s.Stay.AskedAt = s.Now
		i = s.requests.find(UseDone, m.Notice == message.NoticeTooBusy)
	case *message.WeenieError:
		if m.Notice == message.NoticeTooBusy && s.requests.markBusy() {
			return true
		}
		if !m.Notice.RefusesRecall() {
			return false
		}
		i = s.requests.find(RecallRefusal, m.Notice != message.NoticeMovedTooFar)
	default:
		s.requests.reply(m)
		return false
	}
	switch {
	case i < 0:
		return false
	case s.requests[i].task == 0:
		answerTooLate.Reach()
		s.requests = slices.Delete(s.requests, i, i+1)
		return false
	}
	s.requests[i].answer = m
	if s.requests[i].busy {
		s.requests[i].answer = &message.UseDone{Notice: message.NoticeTooBusy}
	}
	return true
}

// markBusy takes that notice for a use, if one is the only request. ACE refuses food so, while the player stands up from a pick-up.
func (q requests) markBusy() bool {
	if len(q) != 1 || q[0].awaits != UseDone || q[0].answer != nil || q[0].task == 0 {
		return false
	}
	q[0].busy = true
	return true
}

func (q requests) reply(m message.Message) {
	if i := slices.IndexFunc(q, func(r request) bool { return r.awaits >= Reply && r.answer == nil && message.Answers(r.sent, m) }); i >= 0 {
		q[i].answer = m
	}
}

// find returns the index of the oldest or the newest request that awaits a kind of answer, or -1.
func (q requests) find(awaits Awaits, newest bool) int {
	found := -1
	for i, r := range q {
		if r.awaits == awaits && r.answer == nil && (newest || found < 0) {
			found = i
		}
	}
	return found
}

// abandon is for a task that has ended. Only an answer that always comes is still waited for.
func (q *requests) abandon(task taskID) {
	*q = slices.DeleteFunc(*q, func(r request) bool { return r.task == task && (r.answer != nil || r.awaits != UseDone) })
	for i := range *q {
		if r := &(*q)[i]; r.task == task {
			r.task = 0
		}
	}
}

func (q *requests) expire(now time.Duration) {
	*q = slices.DeleteFunc(*q, func(r request) bool { return r.task == 0 && now-r.sentAt >= Patience+lateAnswer })
}
