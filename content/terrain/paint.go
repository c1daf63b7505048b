package terrain

import (
	"fmt"
	"math"
	"slices"

	"acdream/content/asset"
	"acdream/content/id"
	"acdream/content/record"
)

// New builds the Patch of a landblock.
func New(region *record.Region, block id.Landblock, land *record.LandBlock) *Patch {
	p := &Patch{Diagonals: diagonals(block)}
	for i := range p.Heights {
		p.Heights[i], p.Words[i] = region.Heights[land.Heights[i]], uint16(land.Terrain[i])
	}
	for cell := range p.Blends {
		p.Blends[cell] = p.blend(&region.Textures, cell/8, cell%8)
	}
	return p
}

// NewArt lists a region's textures in the order that its Patches refer to them.
// A texture that keyOf cannot name gets the zero key, and a line in Problems.
func NewArt(region *record.Region, keyOf func(id.SurfaceTexture) (asset.Key, error)) *Art {
	art := &Art{}
	name := func(texture id.SurfaceTexture) asset.Key {
		key, err := keyOf(texture)
		if err != nil {
			art.Problems = append(art.Problems, fmt.Sprintf("terrain texture %v: %v", texture, err))
			return asset.Key{}
		}
		return key
	}
	t := &region.Textures
	for _, texture := range t.Terrains {
		ground := Ground{Texture: name(texture.Texture), Tiling: max(1, texture.Tiling), Color: [4]uint8{128, 112, 96, 255}}
		ground.Water = IsWater(int(texture.Type))
		if uint64(texture.Type) < uint64(len(region.TerrainTypes)) {
			c := region.TerrainTypes[texture.Type].Color.NRGBA()
			ground.Color = [4]uint8{c.R, c.G, c.B, 255}
		}
		art.Grounds = append(art.Grounds, ground)
	}
	for _, mask := range slices.Concat(t.CornerMaps, t.SideMaps, t.RoadMaps) {
		art.Masks = append(art.Masks, name(mask.Texture))
	}
	// The game does not look details up by terrain: the first row's is for all the
	// land, and the next rows' are for buildings, rooms and objects.
	if len(t.Terrains) > 0 && t.Terrains[0].DetailTexture != 0 {
		art.Detail, art.DetailTiling = name(t.Terrains[0].DetailTexture), max(1, t.Terrains[0].DetailTiling)
	}
	return art
}

// Code returns the game's key for the look of a cell: the road and terrain bits
// of its corners. Cells with the same code have the same Blend.
func (p *Patch) Code(x, y int) uint32 {
	code := uint32(1) << 28
	for i, vertex := range corners(x, y) {
		code |= p.road(vertex)<<(26-2*i) | uint32(p.Type(vertex))<<(15-5*i)
	}
	return code
}

// A set of corners has a bit for each, from the south-west anticlockwise.
const allCorners = 0b1111

func (p *Patch) blend(textures *record.TerrainTextures, x, y int) Blend {
	picker := texturePicker{textures, p.Code(x, y)*0x523AA99E - 0x51C9E74A}
	roads := p.roadCorners(x, y)
	if roads == allCorners {
		return Blend{Base: picker.ground(record.RoadTerrain)}
	}
	var types [4]int
	for i, vertex := range corners(x, y) {
		types[i] = p.Type(vertex)
	}
	base := baseType(types)
	blend := Blend{Base: picker.ground(base)}
	for i, layer := 0, 0; i < 4; i++ {
		if types[i] == base {
			continue
		}
		covered := uint32(1) << i
		// Two corners of one type share a side mask. The west pair would be the base.
		if i < 3 && types[i+1] == types[i] {
			covered |= turn(covered)
			i++
		}
		blend.Overlays[layer] = picker.overlay(types[i], covered)
		layer++
	}
	for i, covered := range roadMasks(roads) {
		if covered != 0 {
			blend.Roads[i] = picker.road(covered)
		}
	}
	return blend
}

// baseType is the first type that two corners share, or else the first.
func baseType(types [4]int) int {
	for i, t := range types {
		if slices.Contains(types[i+1:], t) {
			return t
		}
	}
	return types[0]
}

// roadMasks splits a bend into its two sides, in the game's order.
func roadMasks(corners uint32) [2]uint32 {
	switch corners {
	case 0b0111:
		return [2]uint32{0b0011, 0b0110}
	case 0b1110:
		return [2]uint32{0b0110, 0b1100}
	case 0b1101:
		return [2]uint32{0b1001, 0b1100}
	case 0b1011:
		return [2]uint32{0b1001, 0b0011}
	}
	return [2]uint32{corners}
}

// texturePicker picks the textures of one cell.
type texturePicker struct {
	*record.TerrainTextures
	chance uint32 // a hash of the cell's code, which chooses among equal masks
}

func (b texturePicker) pick(count int) int { return int(uint64(b.chance) * uint64(count) >> 32) }

// ground falls back to the first texture, as the game does.
func (b texturePicker) ground(terrainType int) uint8 {
	for i := range min(len(b.Terrains), math.MaxUint8+1) {
		if b.Terrains[i].Type == uint32(terrainType) {
			return uint8(i)
		}
	}
	return 0
}

func (b texturePicker) overlay(terrainType int, covered uint32) Layer {
	masks, first := b.CornerMaps, 0
	if covered&(covered-1) != 0 {
		masks, first = b.SideMaps, len(b.CornerMaps)
	}
	if len(masks) == 0 {
		return Layer{}
	}
	i := b.pick(len(masks))
	return fit(b.ground(terrainType), first+i, masks[i].Code, covered)
}

func (b texturePicker) road(covered uint32) Layer {
	for try := range b.RoadMaps {
		i := (b.pick(len(b.RoadMaps)) + try) % len(b.RoadMaps)
		if layer := fit(b.ground(record.RoadTerrain), len(b.CornerMaps)+len(b.SideMaps)+i, b.RoadMaps[i].Code, covered); layer.Used {
			return layer
		}
	}
	return Layer{}
}

// fit turns a mask until it covers the wanted corners. The layer is unused if
// it never does.
func fit(ground uint8, mask int, covers, wanted uint32) Layer {
	for turns := range uint8(4) {
		if covers == wanted && mask <= math.MaxUint8 {
			return Layer{Used: true, Ground: ground, Mask: uint8(mask), Turns: turns}
		}
		covers = turn(covers)
	}
	return Layer{}
}
