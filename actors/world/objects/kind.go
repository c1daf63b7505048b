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
type kinds [256]*Kind

// share returns a Kind equal to k, whose ModelKey it sets.
func (ks *kinds) share(k *Kind) *Kind {
	k.ModelKey = k.Model.Key()
	known := &ks[k.ModelKey%uint64(len(ks))]
	if o := *known; o == nil || o.ModelKey != k.ModelKey || o.Name != k.Name || o.Type != k.Type || o.Behaviour != k.Behaviour ||
		o.ScriptTable != k.ScriptTable || o.Scale != k.Scale || o.Translucency != k.Translucency {
		*known = new(*k)
	}
	return *known
}
