package world

import (
	"cmp"
	"slices"

	"acdream/actors/msg"
	"acdream/content/id"
	"acdream/content/landblock"
)

// fetching is what the world has asked a server for, in one stay, of the landblocks
// that are stale or that the DATs lack.
type fetching struct {
	wanted []id.Landblock // as Session was last told
	// listedFor is what that list followed from.
	listedFor struct {
		focus   msg.Focus
		changes uint64
	}
	answers map[id.Landblock]reload
}

// reload is the demand that makes Streamer load a fetched landblock. The zero reload is done.
type reload struct {
	epoch  uint32
	demand uint64
}

// usePatches starts afresh under a server's patches, since any asset may be among them.
func (a *Actor) usePatches(ctx msg.Context, m msg.Patches) {
	a.link.patches = m.Set
	if a.link.epoch != 0 && !a.quit {
		a.restartStreaming(ctx)
	}
}

// mayFetch reports whether there is a server to ask.
func (a *Actor) mayFetch() bool {
	return a.avatar.Online && !a.server.overheard && a.self() != nil && !a.quit
}

func (a *Actor) lacks(block id.Landblock) bool {
	return a.link.patches.Stale(block) || a.land.missed[block] == msg.Absent
}

// wantLandblocks tells Session which landblocks of the window to fetch, if that has changed.
func (a *Actor) wantLandblocks(ctx msg.Context) {
	f, focus := &a.server.fetching, a.link.focus
	if !a.mayFetch() || !a.link.focused || f.listedFor.focus == focus && f.listedFor.changes == a.land.changes {
		return
	}
	f.listedFor.focus, f.listedFor.changes = focus, a.land.changes
	var wanted []id.Landblock
	for x := -focus.Radius; x <= focus.Radius; x++ {
		for y := -focus.Radius; y <= focus.Radius; y++ {
			// Streamer leaves a sealed dungeon's neighbours alone, and so they are not fetched.
			block, onMap := id.LandblockAt(focus.Center.X()+x, focus.Center.Y()+y)
			_, missed := a.land.missed[block]
			if onMap && a.lacks(block) && (missed || a.land.full(block) != nil) {
				wanted = append(wanted, block)
			}
		}
	}
	slices.SortStableFunc(wanted, func(x, y id.Landblock) int { return cmp.Compare(focus.Center.Distance(x), focus.Center.Distance(y)) })
	if !slices.Equal(wanted, f.wanted) {
		f.wanted = wanted
		ctx.Send(msg.Session, msg.WantLandblocks{IDs: wanted})
	}
}

func (a *Actor) landblockFetched(ctx msg.Context, m msg.LandblockFetched) {
	f := &a.server.fetching
	if f.answers == nil {
		f.answers = map[id.Landblock]reload{}
	}
	f.answers[m.ID] = reload{}
	if m.Set == nil {
		return
	}
	a.link.patches = m.Set
	a.link.demand(ctx, m)
	f.answers[m.ID] = reload{a.link.epoch, a.link.demands}
	delete(a.land.missed, m.ID)
	a.land.changes++
	if to := a.arrival; to != nil && to.known && to.landblock() == m.ID {
		to.missed = false
	}
}

// awaitsFetch reports whether the server may yet send a landblock, or has and it is being loaded.
func (a *Actor) awaitsFetch(block id.Landblock) bool {
	if !a.mayFetch() {
		return false
	}
	if answer, answered := a.server.fetching.answers[block]; answered {
		return answer.epoch == a.link.epoch && a.link.met < answer.demand
	}
	return a.lacks(block)
}

// awaitsStale reports whether any landblock in the window is about to be replaced.
func (a *Actor) awaitsStale() bool {
	return slices.ContainsFunc(a.land.near, func(block *landblock.Landblock) bool {
		return a.link.patches.Stale(block.ID) && a.link.focus.Center.Distance(block.ID) <= a.link.focus.Radius && a.awaitsFetch(block.ID)
	})
}
