package world

import (
	"cmp"
	"fmt"
	"slices"

	"acdream/actors/msg"
	"acdream/actors/report"
	"acdream/actors/runtime/digest"
	"acdream/content/id"
	"acdream/content/text"
	"acdream/net/message"
)

// maxNotes is the most chat lines, and the most failures, that a report holds.
const maxNotes = 1000

// notes is what the world remembers only for its report.
type notes struct {
	chat     []string // the latest
	failures []report.Failure
	failed   map[string]bool
}

// hear passes on words for the chat, a line at a time. The later lines of what
// someone says are marked, so that nobody can pass words off as the server's or another's.
func (n *notes) hear(ctx msg.Context, channel msg.Channel, words string) {
	lines := text.Lines(words)
	for i, line := range lines[:min(len(lines), maxNotes)] {
		if i > 0 && channel != msg.System {
			line = "… " + line
		}
		n.chat = append(n.chat[max(0, len(n.chat)-maxNotes+1):], line)
		ctx.Send(msg.Control, msg.Heard{Channel: channel, Text: line})
	}
}

// fail notes a failure, and reports whether it is a new one. Open sea and a
// model that the DATs never had are not failures.
func (n *notes) fail(what string, status msg.Status) bool {
	if status.Outcome == msg.Loaded || status.Outcome == msg.Absent || n.failed[what] || len(n.failures) == maxNotes {
		return false
	}
	if n.failed == nil {
		n.failed = map[string]bool{}
	}
	n.failed[what] = true
	n.failures = append(n.failures, report.Failure{What: what, Outcome: status.Outcome.String(), Error: status.Reason})
	return true
}

// Report returns the world's state, without timing.
func (a *Actor) Report() *report.Report {
	r := &report.Report{
		Player: a.reportPlayer(), Landblocks: a.reportLandblocks(), Objects: a.reportObjects(),
		Parked: a.objects.Parked(), Refused: a.objects.Refused(), Resources: a.link.resources, Traffic: a.server.traffic,
		Chat: append([]string{}, a.notes.chat...), Failures: append([]report.Failure{}, a.notes.failures...),
	}
	slices.SortFunc(r.Failures, func(x, y report.Failure) int { return cmp.Compare(x.What, y.What) })
	r.StateHash = fmt.Sprintf("%016x", digest.Of([]uint64{
		digest.Of(r.Player), digest.Of(r.Landblocks.Resident), digest.Of(r.Objects), digest.Of(r.Chat),
	}))
	return r
}

func (a *Actor) reportPlayer() report.Player {
	body := &a.avatar.Body
	p := report.Player{
		Cell: body.Cell, Position: body.Origin.Array(), Heading: a.avatar.Heading(),
		InPortalSpace: a.arrival != nil, GUID: a.server.player, Name: text.Plain(a.server.name),
	}
	vital := func(which message.VitalID) report.Vital {
		current, most := a.server.stats.Vital(which)
		return report.Vital{Current: uint32(max(0, current)), Max: uint32(max(0, most))}
	}
	if p.Name != "" {
		p.Health, p.Stamina, p.Mana = vital(message.Health), vital(message.Stamina), vital(message.Mana)
	}
	return p
}

func (a *Actor) reportLandblocks() report.Landblocks {
	r := report.Landblocks{Visible: []id.Landblock{}, Resident: []id.Landblock{}, Far: len(a.land.blocks) - len(a.land.near)}
	for _, block := range a.land.near {
		r.Resident = append(r.Resident, block.ID)
	}
	slices.Sort(r.Resident)
	for _, block := range r.Resident {
		if a.link.focus.Center.Distance(block) <= a.link.focus.Radius {
			r.Visible = append(r.Visible, block)
		}
	}
	return r
}

func (a *Actor) reportObjects() []report.Object {
	list := make([]report.Object, 0, a.objects.Len())
	for _, guid := range a.objects.GUIDs() {
		o := a.objects.Get(guid)
		kind := o.Kind
		entry := report.Object{GUID: guid, Name: text.Plain(kind.Name), Setup: kind.Model.Setup, Shown: a.objects.Shown(o)}
		if o.Placed() {
			entry.Cell, entry.Position = o.Position.Cell, new(o.Position.Origin.Array())
		}
		list = append(list, entry)
	}
	return list
}
