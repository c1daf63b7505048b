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

// kinds remembers a recent Kind for each of a few models. To forget one only loses
// some sharing. A remembered slot may since have been emptied, or filled with another.
type kinds struct {
	shelf[Kind]
	byModel [256]slot
	last    slot
}

// assign makes ref refer to a Kind equal to k, with its ModelKey set.
func (ks *kinds) assign(ref *slot, k *Kind) {
	if o := ks.at(ks.last); o != nil && o.sameButModel(k) && o.Model.SamePlain(&k.Model) {
		ks.share(ref, ks.last) // like things come in runs, and this spares them the hash
		return
	}
	k.ModelKey = k.Model.Key()
	known := &ks.byModel[k.ModelKey%uint64(len(ks.byModel))]
	if o := ks.at(*known); o != nil && o.ModelKey == k.ModelKey && o.sameButModel(k) {
		ks.share(ref, *known)
	} else {
		ks.put(ref, new(*k))
	}
	*known, ks.last = *ref, *ref
}

func (k *Kind) sameButModel(o *Kind) bool {
	return o.Name == k.Name && o.Type == k.Type && o.Behaviour == k.Behaviour &&
		o.ScriptTable == k.ScriptTable && o.Scale == k.Scale && o.Translucency == k.Translucency
}
