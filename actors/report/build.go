package report

import (
	"cmp"
	"fmt"
	"slices"

	"acdream/actors/runtime/digest"
	"acdream/actors/view"
)

// MaxLines is the most chat lines, and the most failures, that a report holds.
const MaxLines = 1000

// Log is what a report keeps of a run's events. The zero Log is empty.
type Log struct {
	chat     []string // the latest
	failures []view.LoadFailed
}

// Add takes in the next event.
func (l *Log) Add(e view.Event) {
	switch e := e.(type) {
	case view.Heard:
		l.chat = append(l.chat[max(0, len(l.chat)-MaxLines+1):], e.Text)
	case view.LoadFailed:
		if len(l.failures) < MaxLines {
			l.failures = append(l.failures, e)
		}
	}
}

// New returns a report with no timing. The view must list its objects.
func New(v *view.View, log *Log) *Report {
	p, c := v.Player, v.Character
	r := &Report{
		Player: Player{
			Cell: p.Position.Cell, Position: p.Position.Origin.Array(), Heading: p.Heading, InPortalSpace: p.InPortalSpace,
			GUID: p.GUID, Name: c.Name, Health: c.Health, Stamina: c.Stamina, Mana: c.Mana,
		},
		Character:  newCharacter(v),
		Landblocks: Landblocks{Visible: v.Landblocks.Visible, Resident: v.Landblocks.Resident, Far: v.Landblocks.Far},
		Objects:    *v.Objects.All, Parked: v.Objects.Parked, Refused: v.Objects.Refused, Resources: v.Resources, Traffic: v.Traffic,
		Chat: append([]string{}, log.chat...), Failures: append([]view.LoadFailed{}, log.failures...),
	}
	slices.SortFunc(r.Failures, func(x, y view.LoadFailed) int { return cmp.Compare(x.What, y.What) })
	r.StateHash = fmt.Sprintf("%016x", digest.Of([]uint64{
		digest.Of(r.Player), digest.Of(r.Character), digest.Of(r.Landblocks.Resident), digest.Of(r.Objects), digest.Of(r.Chat),
	}))
	return r
}
