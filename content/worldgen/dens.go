package worldgen

import (
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/worldgen/creature"
	"acdream/content/worldgen/model"
	"acdream/content/worldgen/shape"
)

// Den is where one monster lives. Outdoors its height is that of the nearest town, so a server must stand it on the ground.
type Den struct {
	Monster string
	At      place.Position
}

// pack is some monsters in a ring about a point of a town's own space.
type pack struct {
	monster string
	count   int
	x, y    float32
}

// rats live at the end of every town's east street.
var rats = pack{"Field Rat", 5, 74, -27}

// wilds holds what else lives round each of the towns.
var wilds = [len(towns)][]pack{
	{{"Wild Boar", 4, 10, -125}, {"Giant Wasp", 4, -100, 90}, {"Shroomling", 4, -110, -40}, {"Grey Wolf", 3, -130, -150}, {"Bandit", 3, 50, 190}},
	{{"Bandit", 3, -120, 40}},
	{{"Shroomling", 4, -100, -40}, {"Wild Boar", 4, 20, -110}},
	{{"Grey Wolf", 4, -100, 30}},
	{{"Giant Wasp", 4, -100, 90}},
	{{"Bandit", 3, 20, 115}},
}

func (a *Atlas) addDens(t town, packs []pack) {
	for _, p := range append([]pack{rats}, packs...) {
		for i := range p.count {
			turn := float32(i) / float32(p.count)
			out := shape.Around(turn).Scale(9)
			a.Dens = append(a.Dens, Den{p.monster, t.position(p.x+out.X, p.y+out.Y, float32(360*turn))})
		}
	}
}

// addLairs fills the Vault and the mine. The key to the Vault's coffer is in its crypt.
func (a *Atlas) addLairs() {
	const hall, crypt, store, shrine, seam = 1, 6, 8, 16, 3
	inMine := func(x, y float32) place.Position {
		return place.Position{Cell: mineBlock.Cell(id.FirstInterior + seam), Frame: geom.At(geom.V(x, y, -4))}
	}
	a.Dens = append(a.Dens,
		Den{"Skeleton", inDungeon(hall, shape.Placed(33, 80, -4, 150))}, Den{"Skeleton", inDungeon(hall, shape.Placed(47, 87, -4, 200))},
		Den{"Crypt Keeper", inDungeon(crypt, shape.Placed(13, 75, -4, 90))},
		Den{"Cave Spider", inDungeon(store, shape.Placed(66, 74, -4, 270))}, Den{"Cave Spider", inDungeon(store, shape.Placed(66, 78, -4, 250))},
		Den{"Vault Warden", inDungeon(shrine, shape.Placed(42.5, 118, -8, 180))},
		Den{"Cave Spider", inMine(16, -31)}, Den{"Cave Spider", inMine(24, -26)},
	)
	a.Things = append(a.Things, Thing{"Warden's Coffer", model.Chest, inDungeon(shrine, shape.Placed(40, 120.8, -8, 180))})
	a.Portals = append(a.Portals, Portal{"Portal to " + towns[0].name, inDungeon(shrine, shape.Placed(33.4, 114, -8, 90)), a.Start})
}

func (a *Atlas) addLifestone(t town) {
	a.Things = append(a.Things, Thing{"Lifestone", creature.Lifestone, t.position(5, -3, 0)})
}
