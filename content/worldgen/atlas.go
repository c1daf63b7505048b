package worldgen

import (
	"acdream/content/appearance"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/record"
	"acdream/content/worldgen/build"
	"acdream/content/worldgen/creature"
	"acdream/content/worldgen/land"
	"acdream/content/worldgen/model"
	"acdream/content/worldgen/noise"
)

// The models that a server makes live objects of, and their motion tables.
const (
	HumanSetup, HumanMotions = creature.Human, creature.HumanMotions
	SheepSetup, SheepMotions = creature.Sheep, creature.SheepMotions
	DoorSetup, DoorMotions   = model.Door, model.DoorMotions
	PortalSetup              = model.Portal
)

// HumanScripts is the script table that a server gives to people.
const HumanScripts = creature.HumanScripts

// RightHand is the ParentLocation at which a person holds something.
const RightHand = creature.RightHand

// The emotes that people have.
const Wave, Bow record.Command = creature.Wave, creature.Bow

// The other motions that a server starts in a player.
const (
	LifestoneRecall   = creature.LifestoneRecall
	MarketplaceRecall = creature.MarketplaceRecall
	Dead              = creature.Dead
)

// Atlas is what a server or a tour needs to know of the built-in world.
type Atlas struct {
	Start place.Position
	Towns []Town
	// Doors holds where a DoorSetup stands in each doorway, in the doorway's own cell.
	Doors []place.Position
	// Cottages holds the door of each town's outermost house, which is for sale.
	Cottages  []place.Position
	Portals   []Portal
	Residents []Resident
	Things    []Thing
	Dens      []Den
	Sites     Sites
	// Looks holds appearances for players, on the HumanSetup.
	Looks []appearance.Desc
	Views []View
}

// Town is a town, and a clear spot in its square.
type Town struct {
	Name    string
	Arrival place.Position
}

// Portal is where a PortalSetup stands, and where it leads. No portal is near a destination.
type Portal struct {
	Name            string
	At, Destination place.Position
}

// Resident is a person or an animal.
type Resident struct {
	// Role is the Name of whoever does the same work in the first town.
	Name, Role string
	Setup      id.Setup
	Motions    id.MotionTable
	Look       appearance.Desc
	// Holds is the Setup of what is in the RightHand, or zero, and HoldsName its name.
	Holds     id.Setup
	HoldsName string
	At        place.Position
	// Roam is the radius of the level, open ground round At, in metres.
	Roam float32
}

// View is a fine place for a camera.
type View struct {
	Name string
	// Eye faces Target, which is in metres from the corner of Eye's landblock.
	Eye    place.Position
	Target geom.Vec3
}

// trades holds a town's people, with a spot for each in the town's own space.
var trades = [...]struct {
	name       string
	x, y, roam float32
	look       creature.Look
	holds      id.Setup
	holdsName  string
}{
	{"Baker", -6, 5, 2, creature.Look{Top: creature.Aproned, Skin: creature.Pale, Hair: creature.Copper, Coat: creature.Ochre}, 0, ""},
	{"Guard", 12, 22, 2.5, creature.Look{Head: creature.Helmet, Top: creature.Mailed, Coat: creature.Red, Trousers: creature.Black}, creature.Sword, "Sword"},
	{"Scholar", 7.5, 4, 2.5, creature.Look{Head: creature.PointedHat, Robed: true, Hair: creature.White, Coat: creature.Purple}, creature.Staff, "Staff"},
	{"Weaver", 1, 5.5, 2.5, creature.Look{Head: creature.LongHaired, Robed: true, Skin: creature.Umber, Hair: creature.Black, Coat: creature.Green}, 0, ""},
	{"Farmer", -3.5, -5, 2.5, creature.Look{Head: creature.StrawHat, Skin: creature.Tan, Coat: creature.White, Trousers: creature.Blue}, 0, ""},
	{"Lamplighter", -24, 12, 2.5, creature.Look{Head: creature.Bearded, Hair: creature.Grey, Coat: creature.Black}, creature.Lantern, "Lantern"},
	{"Fisher", 24, -12, 2.5, creature.Look{Head: creature.LongHaired, Top: creature.Striped, Hair: creature.Flaxen, Coat: creature.Blue}, 0, ""},
}

var playerLooks = [...]creature.Look{
	{Skin: creature.Tan},
	{Head: creature.LongHaired, Skin: creature.Pale, Hair: creature.Copper, Coat: creature.Green},
	{Head: creature.Bearded, Top: creature.Mailed, Skin: creature.Umber, Hair: creature.Black, Coat: creature.Blue},
	{Head: creature.LongHaired, Robed: true, Hair: creature.Flaxen, Coat: creature.Red},
	{Head: creature.StrawHat, Top: creature.Striped, Coat: creature.Purple, Trousers: creature.Grey},
}

// NewAtlas describes the world that Generate writes for a seed at the Demo scale. It reads and writes nothing.
func NewAtlas(seed uint64) *Atlas {
	home := towns[0]
	a := &Atlas{Start: home.arrival()}
	for i, t := range towns {
		a.Towns = append(a.Towns, Town{t.name, t.arrival()})
		a.addDoors(t, fold(seed))
		a.addResidents(i)
		a.addDens(t, wilds[i])
		next := towns[(i+1)%len(towns)]
		second := Town{home.name, home.arrival()}
		if i == 0 {
			second = Town{"the Vault", inDungeon(0, build.DungeonArrival)}
		} else if next.block == home.block {
			next = towns[1]
		}
		for j, to := range [...]Town{{next.name, next.arrival()}, second} {
			a.Portals = append(a.Portals, Portal{"Portal to " + to.Name, place.Outdoors(t.block, t.frame().Mul(portalSites[j])), to.Arrival})
		}
	}
	a.Portals = append(a.Portals, Portal{"Portal to " + home.name, inDungeon(0, build.DungeonExit), a.Start})
	a.addSites(fold(seed))
	a.addLairs()
	for _, t := range towns {
		a.addLifestone(t)
	}
	for _, look := range playerLooks {
		a.Looks = append(a.Looks, look.Desc())
	}

	outdoors := func(name string, eye, target geom.Vec3) View {
		at := place.Outdoors(land.Home, geom.At(eye))
		return looking(name, at, at.Origin.Add(target.Sub(eye)))
	}
	hall := inDungeon(build.DungeonHallCell, build.DungeonHall)
	hall.Origin.Z += 2
	a.Views = []View{
		outdoors("town", geom.V(92, 22, 62), geom.V(124, 160, 58)),
		outdoors("square", geom.V(120, 98, 40.2), geom.V(112, 135, 44)),
		outdoors("windmill", geom.V(45, 205, 46), geom.V(50, 270, 54)),
		outdoors("lake", geom.V(292, 170, 36), geom.V(200, 150, 42)),
		outdoors("bridge", geom.V(238, 62, 41), geom.V(226, 30, 40.5)),
		outdoors("harbour", geom.V(1062, -606, 15), geom.V(940, -480, 18)),
		looking("vault", hall, hall.Origin.Add(geom.V(1, 20, 0))),
	}
	return a
}

func fold(seed uint64) noise.Seed { return noise.Seed(seed).Fork(int(uint32(seed >> 32))) }

func (t town) arrival() place.Position { return t.position(10.5, -6, 348) }

// startingTowns is where a new character may begin.
func startingTowns() (all []record.Town) {
	for _, t := range towns {
		all = append(all, record.Town{Name: t.name, Places: []record.StartPlace{{Cell: t.arrival().Cell, Frame: t.arrival().Frame}}})
	}
	return all
}

func inDungeon(cell uint16, frame geom.Frame) place.Position {
	return place.Position{Cell: dungeonBlock.Cell(id.FirstInterior + cell), Frame: frame}
}

func looking(name string, eye place.Position, target geom.Vec3) View {
	way := target.Sub(eye.Origin)
	eye.Rotation = geom.FromHeadingPitch(way.Heading(), geom.Degrees(geom.Atan2(way.Z, noise.Hypot(way.X, way.Y))))
	return View{name, eye, target}
}

func (a *Atlas) addDoors(t town, seed noise.Seed) {
	for _, h := range t.houses(seed) {
		a.Doors = append(a.Doors, place.Position{Cell: h.doorway, Frame: h.frame.Mul(h.Door())})
	}
	a.Cottages = append(a.Cottages, a.Doors[len(a.Doors)-1])
}

// townsfolk names each town's people: its smith, and then one for each of the trades that it has room for.
var townsfolk = [len(towns)][]string{
	{"Smith", "Baker", "Guard", "Scholar", "Weaver", "Farmer", "Lamplighter", "Fisher"},
	{"Shipwright", "Fishmonger", "Harbour Watch", "Navigator", "Sailmaker", "Salter"},
	{"Bowyer", "Beekeeper", "Forester", "Herbalist"},
	{"Armourer", "Cheesemaker", "Lookout", "Stargazer"},
	{"Farrier", "Miller", "Reeve", "Schoolteacher", "Dyer", "Ploughman"},
	{"Quartermaster", "Cook", "Sergeant", "Cartographer"},
}

// local returns a look as it is worn in the nth town.
func local(look creature.Look, town, person int) creature.Look {
	if town > 0 {
		dice := noise.Seed(town).Fork(person).Dice()
		look.Skin, look.Hair = noise.Pick(dice, creature.Undyed, creature.Pale, creature.Tan, creature.Umber), noise.Pick(dice, creature.Black, creature.Grey, creature.Flaxen, creature.Copper)
		look.Coat = creature.Red + creature.Dye((town+person)%6)
		if look.Head != creature.Helmet {
			look.Head = noise.Pick(dice, creature.Cropped, creature.LongHaired, creature.Bearded, creature.StrawHat)
		}
	}
	return look
}

func (a *Atlas) addResidents(nth int) {
	t, names := towns[nth], townsfolk[nth]
	for i, name := range names[1:] {
		trade := trades[i]
		a.Residents = append(a.Residents, Resident{
			Name: name, Role: trade.name, Setup: HumanSetup, Motions: HumanMotions, Look: local(trade.look, nth, i).Desc(), Holds: trade.holds, HoldsName: trade.holdsName,
			At: t.position(trade.x, trade.y, float32(150+i*50)), Roam: trade.roam,
		})
	}
	smith := creature.Look{Head: creature.Bearded, Top: creature.Aproned, Skin: creature.Tan, Hair: creature.Black, Coat: creature.Umber}
	a.addPerson(names[0], local(smith, nth, len(trades)), t.position(5.2, -10.5, 20))
	a.Residents[len(a.Residents)-1].Role = townsfolk[0][0]
	greeter := creature.Look{Head: creature.LongHaired, Skin: creature.Tan, Hair: creature.Black, Coat: creature.Red, Trousers: creature.Black}
	a.addPerson("Greeter", local(greeter, nth, len(trades)+1), t.position(13, -1.5, 210))
	for i := range 3 {
		at := t.position(42+float32(3*float32(i)), -38-float32(2*float32(i)), float32(i*110))
		a.Residents = append(a.Residents, Resident{Name: "Sheep", Setup: SheepSetup, Motions: SheepMotions, At: at, Roam: 3})
	}
}
