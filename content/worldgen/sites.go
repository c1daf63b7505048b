package worldgen

import (
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/worldgen/build"
	"acdream/content/worldgen/creature"
	"acdream/content/worldgen/land"
	"acdream/content/worldgen/model"
	"acdream/content/worldgen/noise"
	"acdream/content/worldgen/shape"
)

// Thing is a small object that can be used.
type Thing struct {
	Name  string
	Setup id.Setup
	At    place.Position
}

// Sites holds clear spots to stand in, each at one of the retail game's harder shapes.
type Sites struct {
	// Cellar is under Shop, but is not in its visible list, nor seen from outside. Someone stands in each.
	Shop, Cellar place.Position
	// Stairs is at the foot of a chain of flights, and faces up it. Bridge is in the middle of the bridge that they lead to, and faces along it.
	Stairs, Bridge place.Position
	// Slope faces up a slope of 23°, on which are the Things and a person.
	Slope place.Position
	// Wading holds water 0.1, 0.45 and 0.9 m deep, in a line from west to east.
	Wading [3]place.Position
	// Barrow faces the doorway of a tunnel under open land.
	Barrow place.Position
}

// beside returns the position at an offset from a point of the map.
func beside(site geom.Vec3, x, y, z, heading float32) place.Position {
	return place.Outdoors(land.Home, shape.Placed(site.X+x, site.Y+y, site.Z+z, heading))
}

// onSlope returns a position on the slope, x east of its middle and some way up it from its foot.
func onSlope(x, way, heading float32) place.Position {
	return beside(bridgeSite, x, -place.CellSide/2-way, (hillSite.Z-bridgeSite.Z)*way/place.CellSide, heading)
}

// wading returns a position in water of a depth, some way out from the edge of the bank.
func wading(way, depth float32) place.Position {
	fall := float32((bankSite.Z - fordSite.Z) * min(1, way/place.CellSide))
	return beside(bankSite, place.CellSide/2+way, -4, -fall-depth, 90)
}

func (a *Atlas) addSites(seed noise.Seed) {
	a.Sites = Sites{
		Stairs: beside(bridgeSite, -pierX, 10, 0, 180), Bridge: beside(bridgeSite, 0, 0, model.PierHeight, 90), Slope: onSlope(0, 3, 180),
		Wading: [...]place.Position{wading(6, 0.1), wading(18, 0.45), wading(36, 0.9)},
		Barrow: place.Outdoors(barrowBlock, barrowFrame.Mul(shape.Placed(0, -3, 0, 0))),
	}
	a.Things = []Thing{
		{"Chest", model.Chest, onSlope(-5, 9, 0)}, {"Apple", model.Apple, onSlope(0, 10, 0)},
		{"Old Lantern", creature.Lantern, onSlope(4, 8, 0)}, {"Strongbox", model.Chest, onSlope(-9, 7, 0)},
	}
	a.addPerson("Shepherd", creature.Look{Head: creature.StrawHat, Robed: true, Coat: creature.Grey}, onSlope(8, 14, 0))
	a.addShop(seed)

	tomb := place.Position{Cell: barrowBlock.Cell(id.FirstInterior + build.BarrowTombCell), Frame: barrowFrame.Mul(build.BarrowPortal)}
	inMine := func(frame geom.Frame) place.Position {
		return place.Position{Cell: mineBlock.Cell(id.FirstInterior), Frame: frame}
	}
	a.Portals = append(a.Portals, Portal{"Portal to the Mine", tomb, inMine(build.MineArrival)}, Portal{"Portal to " + towns[0].name, inMine(build.MineExit), a.Start})
}

func (a *Atlas) addPerson(name string, look creature.Look, at place.Position) {
	a.Residents = append(a.Residents, Resident{Name: name, Role: name, Setup: HumanSetup, Motions: HumanMotions, Look: look.Desc(), At: at})
}

// addShop makes a shop of the first town's first house with a cellar.
func (a *Atlas) addShop(seed noise.Seed) {
	for _, h := range towns[0].houses(seed) {
		if h.Form != build.Cellared {
			continue
		}
		at := func(floor id.Cell, x, y, heading float32) place.Position {
			z := build.Sill - float32(model.Storey*float32(floor))
			return place.Position{Cell: h.doorway + 1 + floor, Frame: h.frame.Mul(shape.Placed(h.X+x, y, z, heading))}
		}
		a.Sites.Shop, a.Sites.Cellar = at(0, -1, 2, 30), at(1, -1, 4, 90)
		a.addPerson("Grocer", creature.Look{Top: creature.Aproned, Skin: creature.Tan, Coat: creature.Green}, at(0, 0.8, 4.6, 200))
		a.addPerson("Cooper", creature.Look{Head: creature.Bearded, Top: creature.Aproned, Coat: creature.Umber}, at(1, 1.5, 3.5, 270))
		return
	}
}
