// Package id gives each kind of identifier in the game its own type, so that
// one cannot be passed for another. All print as "0x%08X".
package id

import (
	"fmt"
	"strconv"
	"strings"
)

// Of is a 32-bit identifier of the kind K. Use the names below.
type Of[K ~struct{}] uint32

// The kinds of identifier, with the top byte that their records have.
type (
	// Record names any record in a DAT.
	Record = Of[record]
	// Model names a GfxObj or a Setup, where the game allows either.
	Model = Of[model]
	// GfxObj names a mesh (0x01).
	GfxObj = Of[gfxObj]
	// Setup names a model of several parts (0x02).
	Setup = Of[setup]
	// Animation names a run of part frames (0x03).
	Animation = Of[animation]
	// Palette names a colour table (0x04).
	Palette = Of[palette]
	// SurfaceTexture names the list of a texture's resolutions (0x05).
	SurfaceTexture = Of[surfaceTexture]
	// RenderSurface names an image (0x06).
	RenderSurface = Of[renderSurface]
	// Surface names a material (0x08).
	Surface = Of[surface]
	// MotionTable names a map from motions to animations (0x09).
	MotionTable = Of[motionTable]
	// Environment names a set of room shapes (0x0D).
	Environment = Of[environment]
	// PaletteSet names a list of palettes (0x0F).
	PaletteSet = Of[paletteSet]
	// ClothingTable names how a garment looks on each body, and its colours (0x10).
	ClothingTable = Of[clothingTable]
	// DegradeInfo names a GfxObj's detail levels (0x11).
	DegradeInfo = Of[degradeInfo]
	// Scene names a recipe for scenery (0x12).
	Scene = Of[scene]
	// ParticleEmitter names a source of particles (0x32).
	ParticleEmitter = Of[particleEmitter]
	// PhysicsScript names a timed list of effects (0x33).
	PhysicsScript = Of[physicsScript]
	// PhysicsScriptTable names a map from events to scripts (0x34).
	PhysicsScriptTable = Of[physicsScriptTable]
	// Object is the guid that a server gives a live object.
	Object = Of[object]
)

type (
	record             struct{}
	model              struct{}
	gfxObj             struct{}
	setup              struct{}
	animation          struct{}
	palette            struct{}
	surfaceTexture     struct{}
	renderSurface      struct{}
	surface            struct{}
	motionTable        struct{}
	environment        struct{}
	paletteSet         struct{}
	clothingTable      struct{}
	degradeInfo        struct{}
	scene              struct{}
	particleEmitter    struct{}
	physicsScript      struct{}
	physicsScriptTable struct{}
	object             struct{}
)

// Record returns the identifier as a DAT's directory holds it.
func (v Of[K]) Record() Record { return Record(v) }

func (v Of[K]) String() string { return hex(uint32(v)) }

// MarshalText implements [encoding.TextMarshaler].
func (v Of[K]) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText reads up to eight hexadecimal digits, with or without 0x.
func (v *Of[K]) UnmarshalText(text []byte) error {
	n, err := parseHex(string(text))
	*v = Of[K](n)
	return err
}

func hex(v uint32) string { return fmt.Sprintf("0x%08X", v) }

func digits(text string) string {
	return strings.TrimPrefix(strings.ToLower(strings.TrimSpace(text)), "0x")
}

func parseHex(text string) (uint32, error) {
	n, err := strconv.ParseUint(digits(text), 16, 32)
	if err != nil {
		return 0, fmt.Errorf("%.40q is not an id: write up to eight hexadecimal digits, such as 0x0100036F", text)
	}
	return uint32(n), nil
}
