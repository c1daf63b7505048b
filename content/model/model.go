// Package model loads all that one moving thing needs from the DATs: its rig,
// its appearance, what it collides with, and its effects.
package model

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/zeebo/xxh3"

	"acdream/content/anim"
	"acdream/content/appearance"
	"acdream/content/asset"
	"acdream/content/id"
	"acdream/content/particle"
	"acdream/content/physics"
)

// Spec says what to load. With a Script or an Event it is that effect alone.
type Spec struct {
	Setup       id.Setup
	MotionTable id.MotionTable // zero for the Setup's own
	Appearance  appearance.Desc
	Script      id.PhysicsScript
	Event       Event
}

// Event names a script as servers mostly do: through a table.
type Event struct {
	Table     id.PhysicsScriptTable // zero for the Setup's own
	Entry     uint32
	Intensity float32
}

// Key is equal for specs that give the same model.
func (s Spec) Key() uint64 {
	return hash(uint64(s.Setup), uint64(s.MotionTable), s.Appearance.Hash(), uint64(s.Script),
		uint64(s.Event.Table), uint64(s.Event.Entry), uint64(math.Float32bits(s.Event.Intensity)))
}

// SamePlain reports whether two specs are equal, and change no appearance.
func (s *Spec) SamePlain(o *Spec) bool {
	return s.Setup == o.Setup && s.MotionTable == o.MotionTable && s.Script == o.Script && s.Event == o.Event &&
		s.Appearance.IsZero() && o.Appearance.IsZero()
}

func hash(words ...uint64) uint64 {
	text := make([]byte, 0, 64)
	for _, word := range words {
		text = binary.LittleEndian.AppendUint64(text, word)
	}
	return xxh3.Hash(text)
}

// Model is never changed once it is made, so all things of one Spec share it.
type Model struct {
	Rig   *anim.Rig // nil for an effect alone
	Parts []appearance.Part
	Dyed  []appearance.Dyed
	Shape *physics.Shape
	// Script plays when the thing appears, and Hooks serves its animations. Either may be nil.
	Script, Hooks *particle.Effect
	Problems      []string // what made no sense and was left out
	Hash          uint64   // stands for the Model in a journal
}

// Needs returns the meshes that the model is drawn with. It may repeat a key.
func (m *Model) Needs() []asset.Key {
	var keys []asset.Key
	for _, part := range m.Parts {
		keys = append(keys, part.Mesh)
	}
	for _, effect := range m.effects() {
		keys = append(keys, effect.Meshes...)
	}
	return keys
}

// Bytes estimates what the model keeps alive that others do not share.
func (m *Model) Bytes() int {
	total := 16 << 10
	for _, dyed := range m.Dyed {
		total += dyed.Image.Bytes()
	}
	return total
}

func (m *Model) effects() []*particle.Effect {
	return slices.DeleteFunc([]*particle.Effect{m.Script, m.Hooks}, func(e *particle.Effect) bool { return e == nil })
}
