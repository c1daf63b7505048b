package loading

import (
	"slices"

	"acdream/actors/msg"
	"acdream/actors/runtime/digest"
	"acdream/actors/view"
	"acdream/actors/world/feature"
	"acdream/content/id"
)

func (f *Feature) Show(s *feature.State, v *view.View) {
	v.Resources, v.Patches = s.Stream.Resources, s.Stream.Patches
	if now := windowOf(s); v.Landblocks == nil || now != f.shownFor {
		v.Landblocks, f.shownFor = landblocks(s, now.focus), now
	}
}

func landblocks(s *feature.State, focus msg.Focus) *view.Landblocks {
	// Landblocks are kept until they are more than two beyond the radius.
	reach := max(focus.FarRadius, focus.Radius+2, 0)
	all, full := s.Land.Len()
	l := view.Landblocks{
		Visible: []id.Landblock{}, Resident: []id.Landblock{}, Far: all - full, Center: focus.Center, Side: 2*min(reach, id.WorldSide) + 1,
	}
	for _, block := range s.Land.NearestFirst(focus.Center) {
		l.Resident = append(l.Resident, block.ID)
	}
	slices.Sort(l.Resident)
	for _, block := range l.Resident {
		if focus.Center.Distance(block) <= focus.Radius {
			l.Visible = append(l.Visible, block)
		}
	}
	l.Blocks = make([]view.BlockState, l.Side*l.Side)
	for i := range l.Blocks {
		if block, ok := id.LandblockAt(l.Center.X()+i%l.Side-l.Side/2, l.Center.Y()+i/l.Side-l.Side/2); ok {
			l.Blocks[i] = blockState(s, focus, block)
		}
	}
	l.Hash = digest.Of(l)
	return &l
}

func blockState(s *feature.State, focus msg.Focus, block id.Landblock) view.BlockState {
	away, center := focus.Center.Distance(block), s.Land.Full(focus.Center)
	outcome, missed := s.Land.Missed(block)
	switch {
	case s.Land.Full(block) != nil && away <= focus.Radius:
		return view.BlockNear
	case s.Land.Full(block) != nil:
		return view.BlockKept
	case away > max(focus.Radius, focus.FarRadius), focus.Indoors && center != nil && center.Sealed:
		return view.BlockUnwanted
	case missed && outcome == msg.Absent:
		return view.BlockAbsent
	case missed:
		return view.BlockFailed
	case s.Land.Has(block) && away > focus.Radius:
		return view.BlockFar
	}
	return view.BlockLoading
}
