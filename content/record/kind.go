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
	KindClothingTable
	KindCombatTable
	KindEnumMapper
	KindEnumNames
	KindStringTable
	KindWave
	KindSoundTable
	KindContractTable
	KindCharGen
	KindVitalTable
	KindSkillTable
	KindPoseTable
	KindSpellTable
	KindComponentTable
	KindXPTable
)

// The ids of the tables of which there is one.
const (
	CharGenID        id.Record = 0x0E000002
	VitalTableID     id.Record = 0x0E000003
	SkillTableID     id.Record = 0x0E000004
	PoseTableID      id.Record = 0x0E000007
	SpellTableID     id.Record = 0x0E00000E
	ComponentTableID id.Record = 0x0E00000F
	XPTableID        id.Record = 0x0E000018
	// ComponentMapperID is the EnumMapper from spell components to the classes of their items.
	ComponentMapperID id.Record = 0x27000002
)

var tableKinds = map[id.Record]Kind{
	CharGenID: KindCharGen, VitalTableID: KindVitalTable, SkillTableID: KindSkillTable, PoseTableID: KindPoseTable,
	SpellTableID: KindSpellTable, ComponentTableID: KindComponentTable, XPTableID: KindXPTable, ContractTableID: KindContractTable,
}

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
	KindClothingTable:      {"clothing_table", 0x10, empty[ClothingTable]},
	KindCombatTable:        {"combat_table", 0x30, empty[CombatTable]},
	KindEnumMapper:         {"enum_mapper", 0x27, empty[EnumMapper]},
	KindEnumNames:          {"enum_names", 0x22, empty[EnumNames]},
	KindStringTable:        {"string_table", 0x23, empty[StringTable]},
	KindWave:               {"wave", 0x0A, empty[Wave]},
	KindSoundTable:         {"sound_table", 0x20, empty[SoundTable]},
	KindContractTable:      {"contract_table", 0x0E, empty[ContractTable]},
	KindCharGen:            {"char_gen", 0x0E, empty[CharGen]},
	KindVitalTable:         {"vital_table", 0x0E, empty[VitalTable]},
	KindSkillTable:         {"skill_table", 0x0E, empty[SkillTable]},
	KindPoseTable:          {"pose_table", 0x0E, empty[PoseTable]},
	KindSpellTable:         {"spell_table", 0x0E, empty[SpellTable]},
	KindComponentTable:     {"component_table", 0x0E, empty[ComponentTable]},
	KindXPTable:            {"xp_table", 0x0E, empty[XPTable]},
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
	switch top {
	case 0x07: // images have two top bytes
		return KindRenderSurface
	case 0x0E:
		return tableKinds[record]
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
