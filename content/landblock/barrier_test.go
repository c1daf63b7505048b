package landblock

import (
	"slices"
	"testing"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/physics"
	"acdream/content/place"
	"acdream/content/record"
)

func TestHousesGuardTheCellsThatNameThem(t *testing.T) {
	const yard, hall id.Object = 0x7A9B4001, 0x7A9B4002
	world := openWorld(t)
	info, cell := must(record.ReadLandBlockInfo(world, town)), must(record.ReadEnvCell(world, town.Cell(0x100)))
	info.Restrictions, cell.Restriction = []record.Restriction{{Cell: town.Cell(2), Object: yard}}, hall
	world.put(info)
	world.put(cell)
	space := physics.NewSpace()
	space.Add(load(world, town, Near).Collision)
	for point, want := range map[geom.Vec3][]id.Object{{X: 12, Y: 22}: {yard}, {X: 22, Y: 12}: nil, cell.Frame.Origin: {hall}} {
		if got := space.HousesNear(nil, place.Outdoors(town, geom.At(point))); !slices.Equal(got, want) {
			t.Errorf("near %v are the houses %v", point, got)
		}
	}
}
