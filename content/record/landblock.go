package record

import "acdream/content/id"

// A landblock's terrain is a square of posts, 24 m apart, indexed x*PostsPerSide+y.
const (
	PostsPerSide = 9
	Posts        = PostsPerSide * PostsPerSide
)

// LandBlock is a landblock's terrain.
type LandBlock struct {
	ID      id.Record // Landblock.Terrain
	HasInfo bool      // there is a LandBlockInfo
	Terrain [Posts]TerrainWord
	Heights [Posts]uint8 // indices into Region.Heights
}

// TerrainWord is what lies at a post.
type TerrainWord uint16

// MakeTerrainWord packs a road (0 to 3), a terrain type and a scene slot (0 to 31).
func MakeTerrainWord(road, terrain, scene uint8) TerrainWord {
	return TerrainWord(road&3) | TerrainWord(terrain&31)<<2 | TerrainWord(scene&31)<<11
}

// Road is not zero on a road.
func (w TerrainWord) Road() uint8 { return uint8(w & 3) }

// Type indexes Region.TerrainTypes.
func (w TerrainWord) Type() uint8 { return uint8(w >> 2 & 31) }

// Scene indexes TerrainType.SceneTypes.
func (w TerrainWord) Scene() uint8 { return uint8(w >> 11) }

// ReadLandBlock reads and decodes a landblock's terrain.
func ReadLandBlock(src Source, block id.Landblock) (*LandBlock, error) {
	return load[LandBlock](src.ReadCell(block.Terrain()))
}

func (l *LandBlock) key() *uint32 { return (*uint32)(&l.ID) }

func (l *LandBlock) layout(c *codec) {
	c.echo(l)
	c.flag(&l.HasInfo)
	field(c, &l.Terrain)
	field(c, &l.Heights)
	c.align()
}
