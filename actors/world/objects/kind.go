package objects

import (
	"acdream/content/id"
	"acdream/content/model"
	"acdream/net/message"
)

// Kind is what an object is and looks like. It is never changed, so objects that
// are alike share one, which makes each less than half the size.
type Kind struct {
	Name      string
	Type      message.ItemType
	Behaviour message.Behaviour

	Model        model.Spec
	ModelKey     uint64 // of Model
	ScriptTable  id.PhysicsScriptTable
	Scale        float32
	Translucency float32
}

// kinds remembers a recent Kind for each of a few models. To forget one only loses some sharing.
type kinds struct {
	byModel [256]*Kind
	last    *Kind
}

// share returns a Kind equal to k, with its ModelKey set.
func (ks *kinds) share(k *Kind) *Kind {
	if o := ks.last; o != nil && o.sameButModel(k) && o.Model.SamePlain(&k.Model) {
		return o // like things come in runs, and this spares them the hash
	}
	k.ModelKey = k.Model.Key()
	known := &ks.byModel[k.ModelKey%uint64(len(ks.byModel))]
	if o := *known; o == nil || o.ModelKey != k.ModelKey || !o.sameButModel(k) {
		*known = new(*k)
	}
	ks.last = *known
	return *known
}

func (k *Kind) sameButModel(o *Kind) bool {
	return o.Name == k.Name && o.Type == k.Type && o.Behaviour == k.Behaviour &&
		o.ScriptTable == k.ScriptTable && o.Scale == k.Scale && o.Translucency == k.Translucency
}
