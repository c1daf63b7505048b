// Package loading is the feature that takes in content: it makes the land, the bodies
// and the renderer follow Streamer's changes together, and knows when all has settled.
package loading

import (
	"go.uber.org/zap"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/report"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/actors/world/feature"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/render/scene"
)

// Feature implements feature.Feature.
type Feature struct {
	feature.Base
	failed map[string]bool // what has been reported

	wanted    []id.Landblock // of the server, as Session was last told
	wantedFor window
	shownFor  window
}

// window changes whenever the streaming window does.
type window struct {
	focus   msg.Focus
	changes uint64
}

func windowOf(s *feature.State) window {
	focus, _ := s.Stream.Focus()
	return window{focus, s.Land.Changes()}
}

func (f *Feature) Left() { f.wanted, f.wantedFor = nil, window{} }

func (*Feature) Plan(c command.Command) feature.Task {
	if _, ok := c.(command.Settle); ok {
		return settle{}
	}
	return nil
}

func (f *Feature) Handle(w feature.World, m kernel.Message) {
	if w.Out.Sender() == msg.Streamer {
		f.fromStreamer(w, m)
		return
	}
	switch m := m.(type) {
	case kernel.Tick:
		f.wantLandblocks(w)
	case msg.Applied:
		w.Stream.Applied(w.Out, m)
	case msg.Patches:
		usePatches(w, m)
	case msg.LandblockFetched:
		landblockFetched(w, m)
	case msg.Quit:
		w.Bodies.Clear()
		w.Stream.Demand(w.Out, w.Bodies.Demands()...)
		w.Stream.Demand(w.Out, msg.Unfocus{})
	}
}

func (f *Feature) fromStreamer(w feature.World, m kernel.Message) {
	if _, crashed := m.(kernel.Crashed); crashed {
		restart(w)
	}
	if !w.Stream.Receive(m) {
		return
	}
	if change, ok := m.(msg.Change); ok {
		apply(w, change.Apply())
	}
	switch m := m.(type) {
	case msg.RegionLoaded:
		w.Land.Region = m.Region
		f.useTables(w, m.Region)
	case msg.Ground:
		w.Land.SetEarly(m.Block)
		w.AwaitGround()
	case msg.AssetLoaded:
		if m.Status.Outcome != msg.Loaded {
			f.fail(w, m.Upload.Key.String(), m.Status)
		}
	case msg.LandblockLoaded:
		for _, problem := range m.Block.Problems {
			f.fail(w, "record "+problem.Record.String(), msg.Status{Outcome: msg.Failed, Reason: problem.Message})
		}
	case msg.LandblockMissed:
		w.Land.Miss(m.ID, m.Status.Outcome)
		f.fail(w, "landblock "+m.ID.String(), m.Status)
		if w.Trip.BoundFor(m.ID) && m.Detail == landblock.Near {
			destinationMissed.Reach()
			w.Trip.Missed = true
		}
	case msg.ModelReady:
		f.modelReady(w, m)
	}
}

// useTables keeps the last tables while there is no Region.
func (f *Feature) useTables(w feature.World, region *msg.Region) {
	if region == nil || region.Tables == nil {
		return
	}
	w.Tables = region.Tables
	if region.BadTables != "" {
		f.fail(w, "the game's tables", msg.Status{Outcome: msg.Failed, Reason: region.BadTables})
	}
}

// apply makes the world and the renderer follow one change together.
func apply(w feature.World, change scene.Apply) {
	w.Stream.Apply(w.Out, change)
	var which id.Landblock
	switch change := change.(type) {
	case scene.Put:
		which = change.Block.ID
		w.Land.Put(change.Block)
	case scene.Drop:
		which = change.ID
		w.Land.Drop(which)
	default:
		return
	}
	loaded := w.Land.Full(which) != nil
	w.Objects.SetLoaded(which, loaded)
	if loaded {
		w.Sight.Loaded(w.Now, which, w.Land.Cell)
	}
	w.AwaitGround()
}

// restart takes back all that the renderer holds, and starts Streamer from nothing.
func restart(w feature.World) {
	for _, change := range w.Stream.Undo() {
		apply(w, change)
	}
	w.Land.SetEarly(nil)
	// What did not come is asked for again, and so is worth waiting for.
	w.Land.ExpectAll()
	if w.Trip != nil {
		w.Trip.Missed = false
	}
	w.AwaitGround()
	w.Bodies.Clear()
	w.Bodies.Demands() // are for the Streamer that is no more
	w.Stream.Begin(w.Out)
}

func (f *Feature) modelReady(w feature.World, m msg.ModelReady) {
	spec, wanted := w.Bodies.Ready(m)
	if !wanted {
		modelUnwanted.Reach()
		return
	}
	modelInPortalSpace.ReachIf(w.Trip != nil)
	status := m.Status
	if m.Model != nil && len(m.Model.Problems) > 0 {
		status = msg.Status{Outcome: msg.Failed, Reason: m.Model.Problems[0]}
	}
	isNew := f.fail(w, "model "+spec.Setup.String(), status)
	if isNew {
		w.Out.Log().Warn("a model has faults", zap.Stringer("setup", spec.Setup), zap.String("reason", status.Reason))
	}
}

// fail tells of a failure, and reports whether it is a new one. Open sea and a
// model that the DATs never had are not failures.
func (f *Feature) fail(w feature.World, what string, status msg.Status) bool {
	if status.Outcome == msg.Loaded || status.Outcome == msg.Absent || f.failed[what] || len(f.failed) == report.MaxLines {
		return false
	}
	if f.failed == nil {
		f.failed = map[string]bool{}
	}
	f.failed[what] = true
	w.Emit(view.LoadFailed{What: what, Outcome: status.Outcome.String(), Error: status.Reason})
	return true
}
