package playback

import (
	"maps"
	"slices"

	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/render/scene"
)

// shown is what a renderer would hold by now, and its last frame.
type shown struct {
	ledger scene.Ledger
	made   map[scene.Apply]scene.Apply // by the change that would undo each
	frame  kernel.Envelope
}

func newShown() shown { return shown{made: map[scene.Apply]scene.Apply{}} }

func (s *shown) watch(e kernel.Envelope) {
	switch m := e.Message.(type) {
	case msg.Draw:
		s.frame = e
	case msg.Apply:
		// World's own ledger has passed every change that it sends.
		_ = s.ledger.Apply(m.Change)
		switch change := m.Change.(type) {
		case scene.Upload:
			s.made[scene.Free{Key: change.Key}] = change
		case scene.Put:
			s.made[scene.Drop{ID: change.Block.ID}] = change
		case scene.Land:
			s.made[scene.Land{}] = change
		default:
			delete(s.made, change)
		}
	}
}

// held is what a renderer holds, as of some moment.
type held struct {
	undo []scene.Apply
	made map[scene.Apply]scene.Apply
}

func (s *shown) held() held { return held{s.ledger.Undo(), maps.Clone(s.made)} }

// changesTo returns what takes a renderer from one to the other. It keeps the assets that both have and,
// if they differ in nothing, the landblocks too.
func (was held) changesTo(is held) []scene.Apply {
	same := func(undo scene.Apply) bool {
		switch before := was.made[undo].(type) {
		case scene.Upload:
			// A key always names the same asset, but for a placeholder, which has no bytes.
			after, has := is.made[undo].(scene.Upload)
			return has && before.Bytes() == after.Bytes()
		case scene.Put:
			after, has := is.made[undo].(scene.Put)
			return has && before.Block.Hash == after.Block.Hash
		case scene.Land:
			return is.made[undo] != nil
		}
		return false
	}
	if len(was.undo) == len(is.undo) && !slices.ContainsFunc(was.undo, func(undo scene.Apply) bool { return !same(undo) }) {
		return nil
	}
	stays := func(undo scene.Apply) bool {
		_, isAsset := undo.(scene.Free)
		return isAsset && same(undo)
	}
	changes := slices.DeleteFunc(was.undo, stays)
	for _, undo := range slices.Backward(slices.DeleteFunc(is.undo, stays)) {
		changes = append(changes, is.made[undo])
	}
	return changes
}
