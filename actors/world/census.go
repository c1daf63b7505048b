package world

import (
	"fmt"

	"go.uber.org/zap"

	"acdream/actors/msg"
)

func (a *Actor) census() msg.Census {
	c := msg.Census{
		Objects: make([]msg.Counted, 0, a.objects.Len()), Resident: a.reportLandblocks().Resident,
		Known: a.objects.Len(), Parked: a.objects.Parked(), Refused: a.objects.Refused(),
	}
	for _, block := range a.objects.Landblocks() {
		for o := range a.objects.In(block) {
			c.Objects = append(c.Objects, msg.Counted{
				GUID: o.GUID, Cell: o.Position.Cell, Origin: o.Position.Origin, Shown: a.objects.Shown(o),
				Indexed: a.objects.Get(o.GUID) == o && o.Position.Cell.Landblock() == block,
			})
		}
	}
	return c
}

// warnOfRefusal speaks of the first refusal only. The report counts them all.
func (a *Actor) warnOfRefusal(ctx msg.Context) {
	if a.objects.Refused() == 0 || a.warned {
		return
	}
	a.warned = true
	ctx.Log().Warn("the limit on live objects is reached, and further creates are refused", zap.Int("limit", a.objects.Len()))
	a.notes.hear(ctx, msg.System, fmt.Sprintf("This client holds at most %d objects. Any more are refused, and will not be seen.", a.objects.Len()))
}
