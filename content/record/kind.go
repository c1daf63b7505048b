package record

import (
	"fmt"

	"acdream/content/dat"
	"acdream/content/id"
)

// Kind is the type of a record. No file states it: it follows from the id.
type Kind uint8

// The kinds that this package decodes.
const (
	Unknown Kind = iota
	KindLandBlock
	KindLandBlockInfo
	KindEnvCell
	KindGfxObj
	KindSetup
	KindAnimation
	KindPalette
	KindSurfaceTexture
	KindRenderSurface
	KindSurface
	KindMotionTable
	KindEnvironment
	KindPaletteSet
	KindDegradeInfo
	KindScene
	KindRegion
	KindParticleEmitter
	KindPhysicsScript
	KindPhysicsScriptTable
)

var kinds = [...]struct {
	name    string
	topByte uint8 // of an asset's id
	empty   func() Record
}{
	Unknown:                {name: "unknown"},
	KindLandBlock:          {"land_block", 0, empty[LandBlock]},
	KindLandBlockInfo:      {"land_block_info", 0, empty[LandBlockInfo]},
	KindEnvCell:            {"env_cell", 0, empty[EnvCell]},
	KindGfxObj:             {"gfx_obj", 0x01, empty[GfxObj]},
	KindSetup:              {"setup", 0x02, empty[Setup]},
	KindAnimation:          {"animation", 0x03, empty[Animation]},
	KindPalette:            {"palette", 0x04, empty[Palette]},
	KindSurfaceTexture:     {"surface_texture", 0x05, empty[SurfaceTexture]},
	KindRenderSurface:      {"render_surface", 0x06, empty[RenderSurface]},
	KindSurface:            {"surface", 0x08, empty[Surface]},
	KindMotionTable:        {"motion_table", 0x09, empty[MotionTable]},
	KindEnvironment:        {"environment", 0x0D, empty[Environment]},
	KindPaletteSet:         {"palette_set", 0x0F, empty[PaletteSet]},
	KindDegradeInfo:        {"degrade_info", 0x11, empty[DegradeInfo]},
	KindScene:              {"scene", 0x12, empty[Scene]},
	KindRegion:             {"region", 0x13, empty[Region]},
	KindParticleEmitter:    {"particle_emitter", 0x32, empty[ParticleEmitter]},
	KindPhysicsScript:      {"physics_script", 0x33, empty[PhysicsScript]},
	KindPhysicsScriptTable: {"physics_script_table", 0x34, empty[PhysicsScriptTable]},
}

func empty[T any, P pointerTo[T]]() Record { return P(new(T)) }

func (k Kind) String() string { return kinds[k].name }

// KindOf returns the type of the record with an id in a kind of file.
func KindOf(file dat.Kind, record id.Record) Kind {
	if file == dat.Cell {
		cell := id.Cell(record)
		switch block := cell.Landblock(); {
		case record == block.Terrain():
			return KindLandBlock
		case record == block.Info():
			return KindLandBlockInfo
		case cell.Interior():
			return KindEnvCell
		}
		return Unknown
	}
	top := uint8(record >> 24)
	if top == 0x07 { // images have two top bytes
		return KindRenderSurface
	}
	for kind := KindGfxObj; int(kind) < len(kinds); kind++ {
		if kinds[kind].topByte == top {
			return kind
		}
	}
	return Unknown
}

// Decode decodes a record of any known kind. The result points into stored.Data,
// which must not be changed afterwards.
func Decode(kind Kind, stored dat.Record) (Record, error) {
	return (*Scratch)(nil).decode(kind, stored)
}

func (s *Scratch) decode(kind Kind, stored dat.Record) (Record, error) {
	if kind == Unknown {
		return nil, stored.Fault(fmt.Errorf("%w: acdream does not decode this type of record", dat.ErrUnsupported))
	}
	r := kinds[kind].empty()
	if err := decode(r, stored, s); err != nil {
		return nil, err
	}
	return r, nil
}
