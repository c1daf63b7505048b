package feature

import (
	"cmp"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/content/id"
	"acdream/content/text"
	"acdream/net/message"
)

// Clerk is a feature's part in the orders of its topics.
type Clerk interface {
	// Write returns the action for an order whose Form has none. With nil, the status ends the command.
	Write(c Call, o command.Order) (message.Message, Status)
	// Outcome is asked once the server has answered and not refused, and then until it is not Running.
	Outcome(c Call, o command.Order, sent message.Message) Status
}

// Ordered returns the task of a command that is an order of one of the topics, or else nil.
func Ordered(c command.Command, clerk Clerk, topics ...command.Topic) Task {
	o, isOrder := c.(command.Order)
	for _, topic := range topics {
		if isOrder && o.Topic == topic && !o.Form().Recalls {
			return &ordering{order: o, clerk: clerk}
		}
	}
	return nil
}

// ordering sends an action and then a Ping. Few of these actions have an answer of their own,
// but a server takes its requests in turn, so any refusal comes before the Pong.
type ordering struct {
	Simple
	Asking
	order  command.Order
	clerk  Clerk
	sent   message.Message
	refuse string
}

func (t *ordering) Start(c Call) (status Status) {
	switch form := t.order.Form(); {
	case !c.Online():
		return Fail(command.Offline, "that takes a server")
	case form.Topic == "":
		return Failf(command.Impossible, "%s has no such phrase", t.order.Topic)
	case form.Action != nil:
		t.sent = form.Action(cmp.Or(t.order.Name, t.order.Text))
	default:
		t.sent, status = t.clerk.Write(c, t.order)
	}
	if t.sent == nil {
		return status
	}
	if _, ping := t.sent.(*message.Ping); !ping {
		c.Send(t.sent)
	}
	t.Next(&message.Ping{}, Reply)
	return Running
}

func (t *ordering) Poll(c Call, m kernel.Message) Status {
	heard, _ := m.(msg.FromServer)
	t.refuse = cmp.Or(t.refuse, message.RefusalIn(heard.Message))
	status := t.Await(c, m)
	switch {
	case !status.Worked():
		return status
	case t.refuse != "":
		return Told(t.refuse)
	}
	status = t.clerk.Outcome(c, t.order, t.sent)
	if !status.Ended && c.Age >= Patience {
		return Fail(command.TimedOut, "the server did not answer")
	}
	return status
}

// Told fails a task with words that the chat has shown already.
func Told(words string) Status {
	status := Fail(command.Refused, text.Plain(words))
	status.Shown = true
	return status
}

// Expect succeeds if done is true, and otherwise says that the server has refused.
func Expect(done bool) Status {
	if done {
		return Succeeded
	}
	return Fail(command.Refused, "the server refused")
}

// Player returns the other player that an order names: one in sight, or the selection.
func (w World) Player(target command.Target) (id.Object, Status) {
	o, status := w.Find(target, InSight)
	switch {
	case o == nil:
		return 0, status
	case o.GUID == w.Stay.Player || o.Kind.Behaviour&message.BehaviourPlayer == 0:
		return 0, Failf(command.Impossible, "%s is not another player", Quoted(o))
	}
	return o.GUID, Running
}

// Means reports whether a target, or with none the selection, is someone on a list.
func (w World) Means(target command.Target, who id.Object, name string) bool {
	if target.Object == 0 && target.Name != "" {
		return sameName(target.Name, name)
	}
	return cmp.Or(target.Object, w.Selected) == who
}
