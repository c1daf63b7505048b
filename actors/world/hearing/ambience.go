package hearing

import (
	"slices"
	"time"

	"acdream/actors/world/feature"
	"acdream/content/geom"
	"acdream/content/place"
	"acdream/content/record"
	"acdream/content/sound"
)

const (
	tendEvery = time.Second / 2
	// posts is how many of the terrain's vertices are heard on each side.
	posts, postGap = 2, 24
	// indoors is the share that is heard in a room with a way out.
	indoors = 0.3
)

// ambience plays the sounds that the Region gives to each kind of ground, by how much of it lies near.
type ambience struct {
	tendedAt time.Duration
	beds     []bed
}

// bed is one sound of a kind of ground that is near.
type bed struct {
	table, index int
	volume       float32       // of a loop, as last told
	due          time.Duration // for any other
}

func (a *ambience) tend(w feature.World) {
	if w.Land.Region == nil || w.Awake-a.tendedAt < tendEvery {
		return
	}
	a.tendedAt = w.Awake
	tables := w.Land.Region.Record.Sounds
	shares := groundNear(w, len(tables))
	for t, share := range shares {
		for i := range tables[t].Sounds {
			if share > 0 && !slices.ContainsFunc(a.beds, func(b bed) bool { return b.table == t && b.index == i }) {
				a.beds = append(a.beds, bed{table: t, index: i})
			}
		}
	}
	kept := a.beds[:0]
	for _, b := range a.beds {
		if b.table >= len(tables) || b.index >= len(tables[b.table].Sounds) { // a server has patched the Region
			continue
		}
		if b.play(w, &tables[b.table], shares[b.table]); shares[b.table] > 0 {
			kept = append(kept, b)
		}
	}
	a.beds = kept
}

func (b *bed) play(w feature.World, table *record.AmbientTable, share float32) {
	row, random := table.Sounds[b.index], w.Out.Rand()
	cue := sound.Cue{Table: table.SoundTable, Type: record.SoundType(row.Type), Volume: row.Volume, Class: sound.Ambience}
	switch {
	case row.Chance == 0:
		cue.Loop, cue.Volume = uint32(b.table<<16|b.index)+1, float32(row.Volume*share)
		if geom.Abs(cue.Volume-b.volume) > 0.02 || cue.Volume == 0 && b.volume != 0 {
			b.volume = cue.Volume
			emit(w, cue)
		}
	case w.Awake >= b.due:
		if b.due != 0 && random.Float32() < row.Chance*share {
			cue.Pan = float32(1.6*random.Float32()) - 0.8
			emit(w, cue)
		}
		b.due = w.Awake + time.Duration(min(geom.Lerp(row.MinRate, row.MaxRate, random.Float32()), 3600)*float32(time.Second))
	}
}

// groundNear returns how much each of the Region's tables is heard, from 0 to 1.
func groundNear(w feature.World, tables int) []float32 {
	shares, at, heard := make([]float32, tables), w.Avatar.Body.Position, float32(1)
	if room := w.Land.Cell(at.Cell); w.Trip != nil || at.Cell.Interior() && (room == nil || !room.SeenOutside) {
		return shares
	} else if at.Cell.Interior() {
		heard = indoors
	}
	var total float32
	for x := -posts; x <= posts; x++ {
		for y := -posts; y <= posts; y++ {
			post := geom.V(postNear(at.Origin.X, x), postNear(at.Origin.Y, y), at.Origin.Z)
			weight := max(0, (posts+0.5)*postGap-post.Sub(at.Origin).Len())
			total += weight
			if table := tableAt(w, place.Outdoors(at.Cell.Landblock(), geom.At(post))); table >= 0 && table < tables {
				shares[table] += weight
			}
		}
	}
	for i := range shares {
		shares[i] *= heard / total
	}
	return shares
}

func postNear(metres float32, on int) float32 {
	return float32((geom.Floor(float32(metres/postGap)+0.5) + float32(on)) * postGap)
}

// tableAt returns the index of the table that a vertex has, or -1.
func tableAt(w feature.World, post place.Position) int {
	block, region := w.Land.Full(post.Cell.Landblock()), w.Land.Region.Record
	x, y := int(post.Origin.X/postGap), int(post.Origin.Y/postGap)
	if block == nil || block.Terrain == nil || x < 0 || x > 8 || y < 0 || y > 8 {
		return -1
	}
	word := record.TerrainWord(block.Terrain.Words[x*9+y])
	if int(word.Type()) >= len(region.TerrainTypes) || int(word.Scene()) >= len(region.TerrainTypes[word.Type()].SceneTypes) {
		return -1
	}
	if scene := region.TerrainTypes[word.Type()].SceneTypes[word.Scene()]; scene >= 0 && int(scene) < len(region.SceneTypes) {
		return int(region.SceneTypes[scene].Sounds)
	}
	return -1
}
