package stage

import (
	"acdream/actors/msg"
	"acdream/content/model"
)

// wardrobe shares models: one is asked for by its first wearer, and released by its last.
type wardrobe struct {
	last     msg.ModelHandle
	byKey    map[uint64]*loan
	byHandle map[msg.ModelHandle]*loan
	demands  []msg.Message
}

type loan struct {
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

func newWardrobe() wardrobe {
	return wardrobe{byKey: map[uint64]*loan{}, byHandle: map[msg.ModelHandle]*loan{}}
}

func (w *wardrobe) borrow(spec model.Spec, key uint64) *loan {
	l := w.byKey[key]
	if l == nil {
		w.last++
		l = &loan{spec: spec, key: key, handle: w.last}
		w.byKey[key], w.byHandle[l.handle] = l, l
		w.demands = append(w.demands, msg.WantModel{Handle: l.handle, Spec: spec})
	}
	l.users++
	return l
}

func (w *wardrobe) giveBack(l *loan) {
	if l == nil {
		return
	}
	if l.users--; l.users == 0 {
		delete(w.byKey, l.key)
		delete(w.byHandle, l.handle)
		w.demands = append(w.demands, msg.ReleaseModel{Handle: l.handle})
	}
}

func (w *wardrobe) ready(m msg.ModelReady) (model.Spec, bool) {
	l := w.byHandle[m.Handle]
	if l == nil {
		return model.Spec{}, false
	}
	l.answered, l.model = true, m.Model
	return l.spec, true
}
