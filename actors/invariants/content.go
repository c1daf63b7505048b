package invariants

import (
	"cmp"
	"maps"
	"slices"

	"acdream/actors/msg"
	"acdream/actors/runtime/digest"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/sim"
	"acdream/content/id"
)

// maxReads bounds the reads that are remembered. Past it they are forgotten, and so not checked.
const maxReads = 1 << 14

// content is the account of the requests to Dat and Pak.
type content struct {
	open   map[request]*openRequest
	reads  map[msg.JobKey]uint64 // the digest of what a worker has read
	failed map[id.Landblock]bool // a read of it has, or has found nothing
}

type request struct {
	from, to kernel.Address
	ticket   msg.Ticket
}

type openRequest struct {
	job  msg.Job
	step kernel.Step
	lost bool // in its owner's crash
}

func newContent() content {
	return content{map[request]*openRequest{}, map[msg.JobKey]uint64{}, map[id.Landblock]bool{}}
}

func (c *content) delivered(f *facts, in kernel.Envelope) {
	switch m := in.Message.(type) {
	case msg.Request:
		key := request{in.From, in.To, m.Ticket}
		if old := c.open[key]; old != nil && old.job.Key() != m.Job.Key() && in.From == msg.Streamer {
			f.fail(RightContent, "streamer uses ticket %d for a second job while the first, of step %d, is open", m.Ticket, old.step)
		}
		c.open[key] = &openRequest{job: m.Job, step: f.run.Steps()}
	case msg.Worked:
		if len(c.reads) == maxReads {
			clear(c.reads)
		}
		if m.Result.Outcome == msg.Loaded {
			c.reads[m.Job.Key()] = digest.Of(m.Result)
		}
	case msg.Answer:
		c.answered(f, request{in.To, in.From, m.Ticket}, m)
	case kernel.Crashed:
		for r, open := range c.open {
			open.lost = open.lost || r.to == m.Who && open.step <= in.Cause
		}
	case msg.LandblockMissed:
		if !c.failed[m.ID] {
			f.fail(RightContent, "landblock %v is given up, and no read of it has failed", m.ID)
		}
	}
}

func (c *content) answered(f *facts, key request, m msg.Answer) {
	owner := msg.AddressName(key.to)
	if open := c.open[key]; open != nil && open.job.Key() != m.Job.Key() && key.from == msg.Streamer {
		f.fail(RightContent, "%s answers the %s of step %d with another job", owner, kernel.Name(open.job), open.step)
	}
	delete(c.open, key)
	switch read, known := c.reads[m.Job.Key()]; m.Result.Outcome {
	case msg.Loaded:
		if known && read != digest.Of(m.Result) {
			f.fail(RightContent, "%s answers a %s with something else than was read for it", owner, kernel.Name(m.Job))
		}
	case msg.Cancelled:
	default:
		if block, placed := msg.LandblockOf(m.About()); placed {
			c.failed[block] = true
		}
	}
}

// handled holds each failure that Dat or Pak answers with to its reason.
func (c *content) handled(f *facts, h sim.Handling) {
	_, asked := h.In.Message.(msg.Request)
	cancel, cancelled := h.In.Message.(msg.Cancel)
	for _, out := range h.Sent {
		answer, ok := out.Message.(msg.Answer)
		switch outcome := answer.Result.Outcome; {
		case !ok, outcome == msg.Loaded, outcome == msg.Absent, outcome == msg.Missing, outcome == msg.Corrupt:
		case outcome == msg.Cancelled && (!cancelled || cancel.Ticket != answer.Ticket || out.To != h.In.From):
			f.fail(RightContent, "%s cancels a %s unasked", msg.AddressName(out.From), kernel.Name(answer.Job))
		case asked:
			f.fail(RightContent, "%s answers a %s with an old failure, %v, and does not read it again", msg.AddressName(out.From), kernel.Name(answer.Job), outcome)
		}
	}
}

func (c *content) inOrder() []request {
	return slices.SortedFunc(maps.Keys(c.open), func(x, y request) int { return cmp.Compare(c.open[x].step, c.open[y].step) })
}

// atRest passes over a request that a crash has lost, which is its sender's to ask for
// again. If that is not done, loading does not end or a command fails.
func (c *content) atRest(f *facts) {
	if len(c.open) == 0 {
		return
	}
	for _, r := range c.inOrder() {
		if open := c.open[r]; !open.lost {
			f.fail(RequestsAnswered, "%s never answers the %s that %s asked for at step %d",
				msg.AddressName(r.to), kernel.Name(open.job), msg.AddressName(r.from), open.step)
		}
	}
	clear(c.open)
}
