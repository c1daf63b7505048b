package record

import "acdream/content/id"

// RegionID names the world's one Region.
const RegionID id.Record = 0x13000000

// maxTerrainHeight is where the game stops believing the table, in metres.
const maxTerrainHeight = 800

// Region holds what is common to the whole world. Its lists' indices into one
// another are not checked.
type Region struct {
	ID           id.Record
	Number       uint32
	Name         string
	Grid         Grid
	Heights      [256]float32 // metres, for each value of LandBlock.Heights; not linear
	Calendar     Calendar
	Sky          *Sky // nil if there is none
	Sounds       []AmbientTable
	SceneTypes   []SceneType
	TerrainTypes []TerrainType
	Textures     TerrainTextures
	Misc         *RegionMisc // nil if there is none
}

// Grid is the world's dimensions. The game ignores it, and has DefaultGrid built in.
type Grid struct {
	BlocksX, BlocksY                      int32
	CellSide                              float32
	CellsPerBlock, PostsPerCell           int32
	MaxObjectHeight, SkyHeight, RoadWidth float32
}

// DefaultGrid returns the dimensions of Dereth.
func DefaultGrid() Grid { return Grid{id.WorldSide, id.WorldSide, 24, 8, 1, 200, 1000, 5} }

// AmbientTable is the sounds of a kind of place.
type AmbientTable struct {
	SoundTable id.Record
	Sounds     []AmbientSound
}

// AmbientSound is played by chance, or without end if Chance is zero.
type AmbientSound struct {
	Type             uint32
	Volume, Chance   float32
	MinRate, MaxRate float32 // seconds between tries
}

// SceneType is the scenes of which one is picked for a post.
type SceneType struct {
	Sounds int32 // index into Region.Sounds, or -1
	Scenes []id.Scene
}

// TerrainType is a kind of ground.
type TerrainType struct {
	Name       string
	Color      Color   // on the map
	SceneTypes []int32 // for each TerrainWord.Scene, an index into Region.SceneTypes, or -1
}

// TerrainTextures is what a terrain cell's picture is blended from.
type TerrainTextures struct {
	BaseSize                       uint32 // pixels
	CornerMaps, SideMaps, RoadMaps []AlphaMap
	Terrains                       []TerrainTexture
}

// AlphaMap is a mask, with the code of the corners that it covers.
type AlphaMap struct {
	Code    uint32
	Texture id.SurfaceTexture
}

// RoadTerrain is the Type of the TerrainTexture for roads.
const RoadTerrain = 32

// TerrainTexture is the look of one type of terrain.
type TerrainTexture struct {
	Type                         uint32
	Texture                      id.SurfaceTexture
	Tiling                       uint32
	MaxBrightness, MinBrightness uint32
	MaxSaturation, MinSaturation uint32
	MaxHue, MinHue               uint32
	DetailTiling                 uint32
	DetailTexture                id.SurfaceTexture
}

// RegionMisc is some loose ids.
type RegionMisc struct {
	Version                 uint32
	Map, TestMap            id.RenderSurface
	TestMapSize             uint32
	ClearCell, ClearMonster id.GfxObj
}

// ReadRegion reads and decodes the world's Region.
func ReadRegion(src Source) (*Region, error) { return loadAsset[Region](src, KindRegion, RegionID) }

func (r *Region) key() *uint32 { return (*uint32)(&r.ID) }

func (r *Region) layout(c *codec) {
	const (
		version                               = 3
		hasSounds, hasScenes, hasSky, hasMisc = 0x1, 0x2, 0x10, 0x200
		always                                = 0x4 | 0x8 // terrain, and encounters that are never stored
	)
	c.echo(r)
	field(c, &r.Number)
	if got := value(c, uint32(version)); got != version {
		c.unsupportedf("the Region has version %d, not %d", got, version)
	}
	c.text(&r.Name)
	field(c, &r.Grid)
	field(c, &r.Heights)
	for i, height := range r.Heights {
		if !(height >= 0 && height <= maxTerrainHeight) {
			c.failf("terrain height %d is %v m, outside 0 to %d", i, height, maxTerrainHeight)
		}
	}
	r.Calendar.layout(c)
	parts := value(c, always|bit(hasSounds, len(r.Sounds) > 0)|bit(hasScenes, len(r.SceneTypes) > 0)|
		bit(hasSky, r.Sky != nil)|bit(hasMisc, r.Misc != nil))
	if parts&hasSky != 0 {
		set(c, &r.Sky, new(Sky))
		r.Sky.layout(c)
	}
	if parts&hasSounds != 0 {
		for table := range eachCounted(c, &r.Sounds, 8) {
			field(c, &table.SoundTable)
			counted(c, &table.Sounds)
		}
	}
	if parts&hasScenes != 0 {
		for scenes := range eachCounted(c, &r.SceneTypes, 8) {
			field(c, &scenes.Sounds)
			counted(c, &scenes.Scenes)
		}
	}
	for terrain := range eachCounted(c, &r.TerrainTypes, 12) {
		c.text(&terrain.Name)
		field(c, &terrain.Color)
		counted(c, &terrain.SceneTypes)
	}
	r.Textures.layout(c)
	if parts&hasMisc != 0 {
		set(c, &r.Misc, new(RegionMisc))
		field(c, r.Misc)
	}
}

func (t *TerrainTextures) layout(c *codec) {
	if technique := value(c, uint32(0)); technique != 0 {
		c.unsupportedf("the terrain is coloured by palette shifting (%d), which no retail Region uses", technique)
	}
	field(c, &t.BaseSize)
	counted(c, &t.CornerMaps)
	counted(c, &t.SideMaps)
	counted(c, &t.RoadMaps)
	counted(c, &t.Terrains)
}
