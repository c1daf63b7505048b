package realm

import (
	"acdream/content/geom"
	"acdream/content/place"
	"acdream/content/worldgen"
	"acdream/net/message"
)

const (
	// walkSpeed is that of the retail human's walk cycle, which the built-in figures share.
	walkSpeed = 3.12
	// heldPose is the Placement of a thing in the right hand.
	heldPose = 1
)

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
	"Fisher":      {"Wade in the shallows if you must, but the deep sea will not have you.", "You should have seen the one that got away."},
}

var (
	likings = map[string]*Kind{"Baker": apple, "Guard": bread}
	litter  = map[string]*Stock{"Apple": {Kind: apple}, "Old Lantern": {Kind: lantern}}
	chests  = map[string]*Chest{
		"Chest":     {Holds: []Stock{{coins, 120}, {apple, 4}, {arrow, 30}, {elixir, 2}, {Kind: strawHat}}},
		"Strongbox": {Holds: []Stock{{coins, 500}, {Kind: ruby}, {Kind: necklace}}, Key: key},
	}
)

// Builtin returns the people, animals, doors, portals, chests and items of a generated world.
// The built-in world's atlas is worldgen.NewAtlas(0).
func Builtin(atlas *worldgen.Atlas) Population {
	p := Population{Start: atlas.Start, Kinds: builtinKinds, Kit: startingKit}
	for _, look := range atlas.Looks {
		p.Looks = append(p.Looks, Look{Setup: worldgen.HumanSetup, MotionTable: worldgen.HumanMotions, ScriptTable: worldgen.HumanScripts, Appearance: look})
	}
	for _, at := range atlas.Doors {
		p.Objects = append(p.Objects, Object{Name: "Door", Look: Look{Setup: worldgen.DoorSetup, MotionTable: worldgen.DoorMotions}, Position: at, Door: true})
	}
	for _, portal := range atlas.Portals {
		p.Objects = append(p.Objects, Object{Name: portal.Name, Look: Look{Setup: worldgen.PortalSetup}, Position: portal.At, Portal: &portal.Destination})
	}
	for _, r := range atlas.Residents {
		life := &Life{Route: circuit(r.At, r.Roam), Pace: walkSpeed, Lines: dialogue[r.Name], Trade: trades[r.Name], Likes: likings[r.Name]}
		if life.Lines == nil && r.Setup == worldgen.HumanSetup {
			life.Lines = []string{"Good day to you."}
		}
		if r.Holds != 0 {
			life.Wields = []Wielded{{Name: r.HoldsName, Look: Look{Setup: r.Holds}, Location: worldgen.RightHand, Placement: heldPose}}
		}
		p.Objects = append(p.Objects, Object{Name: r.Name, Look: Look{Setup: r.Setup, MotionTable: r.Motions, Appearance: r.Look}, Position: r.At, Life: life})
	}
	for _, thing := range atlas.Things {
		p.Objects = append(p.Objects, Object{
			Name: thing.Name, Look: Look{Setup: thing.Setup}, Position: thing.At, State: message.StateLightingOn, Chest: chests[thing.Name], Stock: litter[thing.Name],
		})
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
