// Package sound turns the game's Wave records into a stereo mix. It has no device, clock or goroutine.
package sound

import (
	"acdream/content/id"
	"acdream/content/record"
)

// Cue is the decision that something sounds, and how it reaches the listener.
type Cue struct {
	// Wave is what is played. With none, Roll picks one of those that Table has for Type.
	Wave, Table id.Record
	Type        record.SoundType
	Roll        uint32
	Priority    float32 // of a Wave, from 0 to 1

	Volume float32
	Pan    float32 // from -1 on the left to 1 on the right
	Class  Class
	// Loop, unless zero, names a sound that goes on. A later Cue changes its Volume, and ends it with zero.
	Loop uint32
}

// Class is which of the player's volumes a sound is under.
type Class uint8

// The classes.
const (
	Effects Class = iota
	Ambience
	Interface
	Classes
)

// InterfaceTable has the sounds that come from no place.
const InterfaceTable id.Record = 0x2000004B

// Some of the game's types of sound.
const (
	Death    record.SoundType = 0x0F
	Swoosh   record.SoundType = 0x1E
	Footstep record.SoundType = 0x37
	Ambient  record.SoundType = 0x46 // the first of eight

	EnterPortal record.SoundType = 0x6A
	ExitPortal  record.SoundType = 0x6B
	Query       record.SoundType = 0x6C
	Refusal     record.SoundType = 0x6D
	Selection   record.SoundType = 0x75
	Roar        record.SoundType = 0x76 // the first of those that a server plays to everyone
	Squeal      record.SoundType = 0x84
)
