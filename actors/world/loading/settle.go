package loading

import (
	"slices"
	"time"

	"acdream/actors/runtime/kernel"
	"acdream/actors/world/display"
	"acdream/actors/world/feature"
	"acdream/content/landblock"
)

// settle waits until the player is in the world with nothing on its way.
type settle struct{ feature.Simple }

func (settle) Start(feature.Call) feature.Status { return feature.Running }

func (settle) Poll(c feature.Call, _ kernel.Message) feature.Status {
	if c.Trip != nil || !c.Stream.Idle() || c.Online() && !serverIsQuiet(c.State) || c.Sight.Unsure() || awaitsStale(c.State) {
		return feature.Running
	}
	// Time may stand still, so what has come since the last tick gets its body now.
	display.Sync(c.World)
	return feature.SucceedIf(c.Stream.Idle())
}

// serverIsQuiet reports whether the server has had time to answer the last action, and
// has stopped sending objects or had long enough to.
func serverIsQuiet(s *feature.State) bool {
	const answer, lull, patience = 500 * time.Millisecond, 300 * time.Millisecond, 5 * time.Second
	sinceAsked := s.Now - s.Stay.AskedAt
	return sinceAsked >= answer && (s.Now-s.Stay.CreatedAt >= lull || sinceAsked >= patience)
}

// awaitsStale reports whether any landblock in the window is about to be replaced by the server's.
func awaitsStale(s *feature.State) bool {
	focus, _ := s.Stream.Focus()
	return slices.ContainsFunc(s.Land.NearestFirst(focus.Center), func(block *landblock.Landblock) bool {
		return s.Stream.Patches.Stale(block.ID) && focus.Center.Distance(block.ID) <= focus.Radius && s.AwaitsFetch(block.ID)
	})
}
