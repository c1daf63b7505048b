// Package island is the game of the built-in world, as tables of data: its people, items, monsters, spells and errands.
// Package realm has the rules, and knows none of these.
package island

import (
	"acdream/content/geom"
	"acdream/content/place"
	"acdream/content/rules"
	"acdream/content/worldgen"
	"acdream/content/worldgen/build"
	"acdream/content/worldgen/creature"
	"acdream/net/message"
	"acdream/net/server/realm"
)

// heldPose is the Placement of a thing in the right hand.
const heldPose = 1

// dialogue holds what the townspeople say, by their names.
var dialogue = map[string][]string{
	"Baker":       {"The first loaves are out. Mind the crust, it is still hot.", "The miller's flour has been fine this year.", "Come early tomorrow, before the guard eats the lot."},
	"Guard":       {"Quiet day. I mean to keep it so.", "Walk into a portal and it will take you where its name says.", "If you go down to the Vault, remember the way back."},
	"Scholar":     {"Every run of this world can be played again. I find that a comfort.", "Say @teleloc and a place, and you will be there.", "Lost? Say @home."},
	"Weaver":      {"One cloth, and any colour you like. It is all in the dye.", "The wool comes from those sheep outside the town.", "Go in and look round, if you like. No door here is locked."},
	"Farmer":      {"Good weather for the barley.", "The sheep never stray far. They have not the imagination.", "Follow the road and you will come to the next town."},
	"Lamplighter": {"Stay until dusk. The town looks its best by lamplight.", "A day here lasts about two hours. It keeps me busy."},
	"Smith":       {"Blades, bows and mail. And I buy what you have done with.", "Salvage an old blade, and work the iron into a better one."},
	"Grocer":      {"The cooper is down in my cellar, if you want him."},
	"Cooper":      {"Mind the stairs on your way up."},
	"Shepherd":    {"You can see the whole town from up here.", "There is no rail on that bridge, but nobody has fallen yet who did not jump."},
	"Greeter":     {"You have done all that I could ask. The wolves and the bandits would still be glad of your time."},
	"Shipwright":  {"I shape keels, and blades when the tide is out."}, "Fishmonger": {"No fish today. There is bread."},
	"Harbour Watch": {"Bandits camp inland, to the west. They shoot first."}, "Navigator": {"A portal is only a very short voyage."},
	"Sailmaker": {"What is left of a sail makes a good shirt."}, "Salter": {"The sea does half my work, and the sun the rest."},
	"Bowyer": {"A slow shot is a true one."}, "Beekeeper": {"Bees I like. It is the wasps by Westmere that I cannot abide."},
	"Forester": {"The toadstools west of here have taken to walking."}, "Herbalist": {"Hyssop, amber and brimstone. Or carry a focus, and spare your back."},
	"Armourer": {"Mail is heavy until the first bite."}, "Cheesemaker": {"The cheese needs another year. Have some bread."},
	"Lookout": {"Wolves to the west. They hunt as far as they can see."}, "Stargazer": {"Come back after dark."},
	"Farrier": {"No horses on this island. I keep busy."}, "Miller": {"The wind is free, and the flour is not."},
	"Reeve": {"Keep out of the north-west field. It hums."}, "Schoolteacher": {"A stronger spell hides a weaker one of its kind. They do not add up."},
	"Dyer": {"Blue on Mondays, to the elbows."}, "Ploughman": {"One more furrow, and then the rats can have it."},
	"Quartermaster": {"Sign for nothing, pay for everything."}, "Cook": {"Eat before a fight. An empty fighter misses."},
	"Sergeant": {"Bandits on the north road. Get in close, and keep your shield up."}, "Cartographer": {"Click your map, and your radar will point the way."},
	"Fisher": {"Wade in the shallows if you must, but the deep sea will not have you.", "You should have seen the one that got away."},
}

var (
	likings = map[string]*realm.Kind{"Baker": apple, "Guard": bread}
	litter  = map[string]*realm.Stock{"Apple": {Kind: apple}, "Old Lantern": {Kind: lantern}}
	chests  = map[string]*realm.Chest{
		"Chest":           {Holds: []realm.Stock{some(coins, 120), some(apple, 4), some(arrow, 30), some(elixir, 2), {Kind: strawHat}}},
		"Warden's Coffer": {Holds: []realm.Stock{some(coins, 1500), some(crown, 1), some(wardensStaff, 1), some(ruby, 1)}, Key: boneKey},
		"Strongbox":       {Holds: []realm.Stock{some(coins, 500), {Kind: ruby}, {Kind: necklace}}, Key: key},
	}
)

// Population returns the people, animals, monsters, doors, portals, chests and items of a generated world.
// The built-in world's atlas is worldgen.NewAtlas(0).
func Population(atlas *worldgen.Atlas) realm.Population {
	p := realm.Population{Start: atlas.Start, Kinds: kinds, Kit: startingKit, Spells: grimoire, Welcome: welcome, Outfits: outfits, Errands: errands}
	p.Skills = []rules.SkillID{rules.SkillMeleeDefence, lightWeapons, missileWeapons, rules.War.Skill(), rules.Life.Skill(), rules.CreatureMagic.Skill(), rules.ItemMagic.Skill()}
	for _, look := range atlas.Looks {
		p.Looks = append(p.Looks, realm.Look{Setup: worldgen.HumanSetup, MotionTable: worldgen.HumanMotions, ScriptTable: worldgen.HumanScripts, Appearance: look})
	}
	for _, at := range atlas.Doors {
		p.Objects = append(p.Objects, realm.Object{Name: "Door", Look: realm.Look{Setup: worldgen.DoorSetup, MotionTable: worldgen.DoorMotions}, Position: at, Door: true})
	}
	for _, door := range atlas.Cottages {
		outside := func(right, out float32) place.Position {
			return place.Outdoors(door.Cell.Landblock(), door.Mul(geom.At(geom.V(right, -out, -build.Sill))))
		}
		p.Objects = append(p.Objects, realm.Object{
			Name: "Cottage Crystal", Look: realm.Look{Setup: creature.Lifestone, Scale: 0.5}, Position: outside(1.6, 1.6),
			House: &realm.House{Price: 5000, Rent: 200, Door: door, Porch: outside(0, 3)},
		})
	}
	for _, portal := range atlas.Portals {
		p.Objects = append(p.Objects, realm.Object{Name: portal.Name, Look: realm.Look{Setup: worldgen.PortalSetup}, Position: portal.At, Portal: &portal.Destination})
	}
	for _, r := range atlas.Residents {
		life := &realm.Life{Route: circuit(r.At, r.Roam), Pace: realm.WalkSpeed, Lines: dialogue[r.Name], Trade: trades[r.Role], Likes: likings[r.Role], Greets: r.Name == "Greeter"}
		if life.Lines == nil && r.Setup == worldgen.HumanSetup {
			life.Lines = []string{"Good day to you."}
		}
		if r.Holds != 0 {
			life.Wields = []realm.Wielded{{Name: r.HoldsName, Look: realm.Look{Setup: r.Holds}, Location: worldgen.RightHand, Placement: heldPose}}
		}
		p.Objects = append(p.Objects, realm.Object{Name: r.Name, Look: realm.Look{Setup: r.Setup, MotionTable: r.Motions, Appearance: r.Look}, Position: r.At, Life: life})
	}
	for _, thing := range atlas.Things {
		p.Objects = append(p.Objects, realm.Object{
			Name: thing.Name, Look: realm.Look{Setup: thing.Setup}, Position: thing.At, State: message.StateLightingOn, Chest: chests[thing.Name], Stock: litter[thing.Name],
			Lifestone: thing.Setup == creature.Lifestone,
		})
	}
	for _, den := range atlas.Dens {
		o, _ := Monster(den.Monster) // a test holds the atlas to the bestiary
		o.Position = den.At
		p.Objects = append(p.Objects, o)
	}
	return p
}

// circuit returns a route along the edge of a circle of level ground outdoors.
func circuit(centre place.Position, radius float32) (route []place.Position) {
	if radius <= 0 {
		return nil
	}
	for _, heading := range [...]float32{0, 100, 190, 280} {
		point := centre.Apply(geom.FromHeading(heading).Rotate(geom.V(0, radius, 0)))
		route = append(route, place.Outdoors(centre.Cell.Landblock(), geom.At(point)))
	}
	return route
}
