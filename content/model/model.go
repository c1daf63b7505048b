// Package model loads all that one moving thing needs from the DATs: its rig,
// its appearance, what it collides with, and its effects.
package model

import (
	"encoding/binary"
	"math"

	"github.com/zeebo/xxh3"

	"acdream/content/anim"
	"acdream/content/appearance"
	"acdream/content/asset"
	"acdream/content/id"
	"acdream/content/particle"
	"acdream/content/physics"
	"acdream/content/texture"
)

// Spec says what to load. With no Setup it is an effect alone.
type Spec struct {
	Setup       id.Setup
	MotionTable id.MotionTable // zero for the Setup's own
	Appearance  appearance.Desc
	// Script, or else Event, replaces the Setup's default script.
	Script id.PhysicsScript
	Event  Event
}

// Event names a script as servers mostly do: through a table.
type Event struct {
	Table     id.PhysicsScriptTable
	Entry     uint32
	Intensity float32
}

// Key is equal for specs that give the same model.
func (s Spec) Key() uint64 {
	return hash(uint64(s.Setup), uint64(s.MotionTable), s.Appearance.Hash(), uint64(s.Script),
		uint64(s.Event.Table), uint64(s.Event.Entry), uint64(math.Float32bits(s.Event.Intensity)))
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
	Parts []Part
	Dyed  []Dyed
	Shape *physics.Shape
	// Script plays when the thing appears, and Hooks serves its animations. Either may be nil.
	Script, Hooks *particle.Effect
	Problems      []string // what made no sense and was left out
	Hash          uint64   // stands for the Model in a journal
}

// Part is how one part of the Setup is drawn.
type Part struct {
	Mesh  asset.Key
	Swaps []Swap
}

// Swap draws a part with the texture To wherever its mesh names From.
type Swap struct{ From, To asset.Key }

// Dyed is a texture that was composed for a model, and is not in the pak.
type Dyed struct {
	Key   asset.Key
	Image *texture.Image
}
