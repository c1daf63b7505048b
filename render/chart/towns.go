package chart

import (
	"slices"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/record"
	"acdream/content/text"
)

// Town is a place with many buildings. The DATs name only those where a character may start.
type Town struct {
	Name string
	At   place.Position
}

// leastBuildings is how many a landblock has that counts as a town.
const leastBuildings = 6

// namedTowns leaves out what starts in a dungeon, and gives none for DATs whose CharGen cannot be read.
func namedTowns(source record.Source) (towns []Town) {
	chargen, err := record.ReadCharGen(source)
	if err != nil {
		return nil
	}
	for _, town := range chargen.Towns {
		if i := slices.IndexFunc(town.Places, func(p record.StartPlace) bool { return !p.Cell.Interior() }); i >= 0 {
			towns = append(towns, Town{text.Plain(town.Name), place.Position{Cell: town.Places[i].Cell, Frame: town.Places[i].Frame}})
		}
	}
	return towns
}

// withTown adds a landblock that is built up, unless there is a town beside it.
func withTown(towns []Town, source record.Source, block id.Landblock) []Town {
	info, err := record.ReadLandBlockInfo(source, block)
	if err != nil || len(info.Buildings) < leastBuildings || slices.ContainsFunc(towns, func(t Town) bool { return t.At.Cell.Landblock().Distance(block) <= 2 }) {
		return towns
	}
	return append(towns, Town{At: place.Outdoors(block, geom.At(info.Buildings[0].Frame.Origin))})
}
