package loading

import (
	"cmp"
	"slices"

	"acdream/actors/msg"
	"acdream/actors/world/feature"
	"acdream/content/id"
)

// usePatches starts afresh under a server's patches, since any asset may be among them.
func usePatches(w feature.World, m msg.Patches) {
	w.Stream.Patches = m.Set
	if w.Stream.Started() && !w.Quit {
		restart(w)
	}
}

// wantLandblocks tells Session which landblocks of the window to fetch, if that has changed.
func (f *Feature) wantLandblocks(w feature.World) {
	focus, current := w.Stream.Focus()
	if !w.MayFetch() || !current || f.wantedFor == windowOf(w.State) {
		return
	}
	f.wantedFor = windowOf(w.State)
	var wanted []id.Landblock
	for x := -focus.Radius; x <= focus.Radius; x++ {
		for y := -focus.Radius; y <= focus.Radius; y++ {
			// Streamer leaves a sealed dungeon's neighbours alone, and so they are not fetched.
			block, onMap := id.LandblockAt(focus.Center.X()+x, focus.Center.Y()+y)
			_, missed := w.Land.Missed(block)
			if onMap && w.Lacks(block) && (missed || w.Land.Full(block) != nil) {
				wanted = append(wanted, block)
			}
		}
	}
	slices.SortStableFunc(wanted, func(x, y id.Landblock) int { return cmp.Compare(focus.Center.Distance(x), focus.Center.Distance(y)) })
	if !slices.Equal(wanted, f.wanted) {
		f.wanted = wanted
		w.Out.Send(msg.Session, msg.WantLandblocks{IDs: wanted})
	}
}

func landblockFetched(w feature.World, m msg.LandblockFetched) {
	w.Stream.Fetched(w.Out, m)
	if m.Set == nil {
		return
	}
	w.Land.Expect(m.ID)
	if w.Trip.BoundFor(m.ID) {
		w.Trip.Missed = false
	}
}
