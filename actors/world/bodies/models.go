package bodies

import (
	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/content/model"
)

// models shares models: one is asked for by its first user, and released by its last.
type models struct {
	last     msg.ModelHandle
	byKey    map[uint64]*sharedModel
	byHandle map[msg.ModelHandle]*sharedModel
	demands  []kernel.Message
}

type sharedModel struct {
	spec     model.Spec
	key      uint64
	handle   msg.ModelHandle
	users    int
	answered bool
	model    *model.Model // nil if it could not be loaded

	// Where the model's swaps begin in the frame that was drawn in that round.
	swapsRound uint64
	firstSwap  int
}

// is reports whether o, which may be nil, is the same model.
func (m *sharedModel) is(o *sharedModel) bool { return o != nil && o.handle == m.handle }

func newModels() models {
	return models{byKey: map[uint64]*sharedModel{}, byHandle: map[msg.ModelHandle]*sharedModel{}}
}

func (w *models) acquire(spec model.Spec, key uint64) *sharedModel {
	l := w.byKey[key]
	if l == nil {
		w.last++
		l = &sharedModel{spec: spec, key: key, handle: w.last}
		w.byKey[key], w.byHandle[l.handle] = l, l
		w.demands = append(w.demands, msg.WantModel{Handle: l.handle, Spec: spec})
	}
	l.users++
	return l
}

func (w *models) release(l *sharedModel) {
	if l == nil {
		return
	}
	l.users--
	if l.users == 0 {
		delete(w.byKey, l.key)
		delete(w.byHandle, l.handle)
		w.demands = append(w.demands, msg.ReleaseModel{Handle: l.handle})
	}
}

func (w *models) ready(m msg.ModelReady) (model.Spec, bool) {
	l := w.byHandle[m.Handle]
	if l == nil {
		return model.Spec{}, false
	}
	l.answered, l.model = true, m.Model
	return l.spec, true
}
