package model

import (
	"fmt"
	"slices"

	"acdream/content/worldgen/sounds"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/worldgen/art"
	"acdream/content/worldgen/land"
	"acdream/content/worldgen/stock"
)

// regionMaker makes the Region.
type regionMaker struct{ *Kit }

// region makes the Region record, and the terrain textures, scenery and sky that it names.
func (k regionMaker) region(plants Plants, lushness float32) {
	region := &record.Region{
		ID: record.RegionID, Number: 1, Name: "The Isle", Grid: record.DefaultGrid(), Heights: land.Heights,
		Calendar: calendar(), Sky: skyMaker(k).sky(), SceneTypes: k.scenery(plants, lushness), Textures: k.masks(), Sounds: sounds.Ambience(),
	}
	k.grounds(region)
	const firstWater, lastWater = 16, 20 // of the terrain types
	region.SceneTypes = append(region.SceneTypes, record.SceneType{Sounds: sounds.Waters})
	for water := firstWater; water <= lastWater; water++ {
		region.TerrainTypes[water].SceneTypes = slices.Repeat([]int32{int32(len(region.SceneTypes) - 1)}, int(land.Growths))
	}
	k.stock.Put(region)
}

// calendar has the retail game's lengths of day and year. A server's clock starts in mid-morning.
func calendar() record.Calendar {
	const day = 7620
	c := record.Calendar{ZeroTime: 3600, ZeroYear: 10, DayLength: day, DaysPerYear: 360, YearSuffix: "Y."}
	for i := range 16 {
		c.Hours = append(c.Hours, record.Hour{Begin: float32(i) / 16, Night: i < 4 || i > 12, Name: fmt.Sprint("Bell ", i+1)})
	}
	for i := range 6 {
		c.Weekdays = append(c.Weekdays, fmt.Sprint("Day ", i+1))
	}
	for i := range int32(12) {
		c.Seasons = append(c.Seasons, record.Season{FirstDay: 30 * i, Name: fmt.Sprint("Month ", i+1)})
	}
	return c
}

func (k regionMaker) masks() record.TerrainTextures {
	// The codes have a bit for each corner, anticlockwise from the south-west.
	const northWest, west, diagonal = 8, 9, 10
	mask := func(code uint32, picture *art.Canvas) record.AlphaMap {
		return record.AlphaMap{Code: code, Texture: k.stock.Texture(picture, record.LandscapeAlpha)}
	}
	textures := record.TerrainTextures{
		BaseSize: 1024,
		SideMaps: []record.AlphaMap{mask(west, art.SideMask(k.seed))},
		RoadMaps: []record.AlphaMap{
			mask(west, art.RoadMask(k.seed, 0, 1)), mask(diagonal, art.RoadMask(k.seed, 1, 1)), mask(northWest, art.RoadMask(k.seed, 0, 0)),
		},
	}
	for i := range 4 {
		textures.CornerMaps = append(textures.CornerMaps, mask(northWest, art.CornerMask(k.seed.Fork(i))))
	}
	return textures
}

// grounds gives the region all 32 terrain types, and the road. Those that no map uses look like grass.
func (k regionMaker) grounds(region *record.Region) {
	type ground struct {
		name    string
		color   uint32
		tiling  uint32
		texture id.SurfaceTexture
	}
	painted := func(name string, color, tiling uint32, picture *art.Canvas) ground {
		return ground{name, color, tiling, k.stock.Texture(picture, record.LandscapeRGB)}
	}
	s := k.seed
	grounds := [record.RoadTerrain + 1]ground{
		land.Rock:          painted("Rock", 0x8C8A88, 1, art.Crag(s, 512, rgb(0x7E7C7E), rgb(0x9A968E))),
		land.Grass:         painted("Grass", 0x6C9C40, 2, art.Grass(s, rgb(0x5C903A), rgb(0x78A844))),
		land.Forest:        painted("Forest", 0x447030, 2, art.Grass(s+1, rgb(0x3E6C30), rgb(0x588638), rgb(0x9C7C38))),
		land.Field:         painted("Field", 0xD0AC50, 2, art.Field(s, rgb(0x94743C), rgb(0xE0BC58))),
		land.Dirt:          painted("Dirt", 0x9C805C, 2, art.Soil(s, rgb(0x907450), rgb(0xA88C64), rgb(0xA8A090), 260)),
		land.Meadow:        painted("Meadow", 0x88AC48, 2, art.Grass(s+2, rgb(0x74A040), rgb(0x98B850), rgb(0xFFFFF0), rgb(0xF8DC50))),
		land.Sand:          painted("Sand", 0xE0CC98, 2, art.Soil(s+1, rgb(0xD8C28C), rgb(0xE8D6A4), rgb(0xF0E8D8), 50)),
		land.Scree:         painted("Scree", 0x808868, 2, art.Soil(s+2, rgb(0x6C8054), rgb(0x8C8C74), rgb(0x9C9A94), 900)),
		land.Snow:          painted("Snow", 0xF0F4FC, 1, art.Waves(s, rgb(0xE4ECF8), rgb(0xF8FAFE), rgb(0xFFFFFF))),
		land.Lake:          painted("Lake", 0x3C8CB0, 2, art.Waves(s+1, rgb(0x3886B0), rgb(0x4094B8), rgb(0x9CD4E8))),
		land.Shallows:      painted("Shallows", 0x40ACBC, 2, art.Waves(s+2, rgb(0x3AA4B8), rgb(0x46B2C0), rgb(0xC4F0F0))),
		land.Deep:          painted("Deep sea", 0x2870A8, 1, art.Waves(s+3, rgb(0x266CA6), rgb(0x2C78B0), rgb(0x78B4DC))),
		record.RoadTerrain: painted("Road", 0xB0A48C, 4, art.Cobbles(s, 512, 16, rgb(0xA49A88), rgb(0xC4B89E), rgb(0x877C66))),
	}
	slots := make([]int32, 32)
	for i := range int32(land.Growths) {
		slots[i] = i
	}
	// The game takes three detail textures from the first rows: for the land, for buildings and for rooms.
	grit, grain := k.stock.Texture(art.Grit(s), record.A8R8G8B8), k.stock.Texture(art.Grain(s), record.A8R8G8B8)
	for i, g := range grounds {
		detail := grit
		if i == 1 || i == 2 {
			detail = grain
		}
		if g.texture == 0 {
			g = grounds[land.Grass]
		}
		if i != record.RoadTerrain {
			region.TerrainTypes = append(region.TerrainTypes, record.TerrainType{Name: g.name, Color: record.Color(0xFF000000 | g.color), SceneTypes: slots})
		}
		region.Textures.Terrains = append(region.Textures.Terrains, record.TerrainTexture{
			Type: uint32(i), Texture: g.texture, Tiling: g.tiling, DetailTiling: 4, DetailTexture: detail,
			MaxBrightness: 100, MinBrightness: 90, MaxSaturation: 80, MinSaturation: 70, MaxHue: 40, MinHue: 30,
		})
	}
}

// scenery returns a scene type for each kind of growth.
func (k regionMaker) scenery(p Plants, lushness float32) []record.SceneType {
	// Everything may stand anywhere in the 24 m square about its vertex.
	strew := func(model id.Model, chance, small, large, steepest float32) record.SceneObject {
		return record.SceneObject{
			Model: model, Frame: geom.At(v(-12, -12, 0)), Frequency: chance * lushness, DisplaceX: 24, DisplaceY: 24,
			MinScale: small, MaxScale: large, MaxRotation: 360, MinSlope: steepest, MaxSlope: 1,
		}
	}
	tree := func(model id.Model, chance float32) record.SceneObject { return strew(model, chance, 0.85, 1.45, 0.76) }
	herb := func(model id.Model, chance float32) record.SceneObject { return strew(model, chance, 0.8, 1.3, 0.93) }
	boulder := func(chance float32) record.SceneObject { return strew(p.Boulder, chance, 0.6, 2.4, 0.75) }
	wood := func(first, second, third id.Model) []record.SceneObject {
		return []record.SceneObject{
			tree(first, 0.95), herb(p.Fern, 0.9), tree(second, 0.8), herb(p.Bush, 0.6), tree(first, 0.8), herb(p.Fern, 0.7),
			tree(third, 0.6), herb(p.Toadstools, 0.4), tree(second, 0.5), herb(p.Grass, 0.7), boulder(0.08),
		}
	}
	meadow := func(flower, lone id.Model) []record.SceneObject {
		return []record.SceneObject{
			herb(p.Grass, 0.9), herb(flower, 0.7), tree(lone, 0.16), herb(p.Grass, 0.8), herb(p.Bush, 0.2), herb(flower, 0.5), herb(p.Stones, 0.2), boulder(0.04),
		}
	}
	recipes := [land.Growths][][]record.SceneObject{
		land.Lawn:      {{herb(p.Grass, 0.9), herb(p.Daisies, 0.7), herb(p.Grass, 0.8), herb(p.Poppies, 0.4)}},
		land.Open:      {meadow(p.Poppies, p.Oak), meadow(p.Daisies, p.Poplar), meadow(p.Lupins, p.Elm)},
		land.Broadleaf: {wood(p.Oak, p.Elm, p.Pine), wood(p.Elm, p.Oak, p.Birch)},
		land.Birchwood: {wood(p.Birch, p.Birch, p.Fir), wood(p.Birch, p.Elm, p.Aspen)},
		land.Autumn:    {wood(p.Maple, p.Aspen, p.Oak), wood(p.Aspen, p.Maple, p.Fir)},
		land.Pinewood:  {wood(p.Pine, p.Fir, p.Fir), wood(p.Fir, p.Pine, p.Aspen)},
		land.Alpine:    {{tree(p.FrostedFir, 0.7), boulder(0.4), tree(p.FrostedFir, 0.4), herb(p.Stones, 0.7)}},
		land.Stony:     {{boulder(0.35), herb(p.Stones, 0.6)}},
		land.Shore:     {{strew(p.Palm, 0.45, 0.8, 1.3, 0.9), herb(p.Grass, 0.3), herb(p.Stones, 0.3), boulder(0.08)}},
	}
	types := make([]record.SceneType, len(recipes))
	for i, scenes := range recipes {
		switch growth := land.Growth(i); {
		case growth == land.Shore:
			types[i].Sounds = sounds.Waters
		case growth >= land.Alpine:
			types[i].Sounds = sounds.Heights
		case growth >= land.Broadleaf:
			types[i].Sounds = sounds.Woods
		}
		for _, objects := range scenes {
			scene := record.Scene{ID: id.Scene(k.stock.Next(stock.Scenes)), Objects: objects}
			k.stock.Put(&scene)
			types[i].Scenes = append(types[i].Scenes, scene.ID)
		}
	}
	return types
}
