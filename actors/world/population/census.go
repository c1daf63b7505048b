package population

import (
	"slices"

	"acdream/actors/msg"
	"acdream/actors/world/feature"
	"acdream/content/id"
)

// Census lists the objects as their landblocks list them, for a flood's audit.
func Census(s *feature.State) msg.Census {
	table := s.Objects
	c := msg.Census{
		Objects: make([]msg.Counted, 0, table.Len()), Resident: []id.Landblock{},
		Known: table.Len(), Parked: table.Parked(), Refused: table.Refused(),
	}
	focus, _ := s.Stream.Focus()
	for _, block := range s.Land.NearestFirst(focus.Center) {
		c.Resident = append(c.Resident, block.ID)
	}
	slices.Sort(c.Resident)
	for _, block := range table.Landblocks() {
		for o := range table.In(block) {
			byGUID := table.Get(o.GUID)
			c.Objects = append(c.Objects, msg.Counted{
				GUID: o.GUID, Cell: o.Position.Cell, Origin: o.Position.Origin, Shown: table.Shown(o),
				Indexed: byGUID != nil && byGUID.Serial == o.Serial && o.Position.Cell.Landblock() == block,
			})
		}
	}
	return c
}
