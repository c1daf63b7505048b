package scenarios

import (
	"math/rand/v2"

	"acdream/content/appearance"

	"acdream/actors/practice"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/net/message"
	"acdream/net/server/realm"
)

// The scenarios play in the country near Holtburg, whose landblocks load in few
// steps. In other DATs than the built-in world's they meet whatever is there.
const (
	home id.Landblock = 0xA7B2
	town id.Landblock = 0xA9B4
	sea  id.Landblock = 0x2020

	// player is the guid that a server gives its first character.
	player id.Object = 0x50000001
)

// destinations lie next door, within the distance at which a landblock is kept,
// just past it, in a town, underground and nowhere.
var destinations = [...]id.Landblock{home, 0xA8B2, 0xA7B0, 0xA3B3, 0xABAE, town, practice.Dungeon, sea}

// builtins take the seeds in turn.
var builtins = [...]struct {
	name  string
	write func(*planner)
}{
	{"login with a spawn flood", (*planner).spawnFlood},
	{"pacing over a border", (*planner).pacing},
	{"teleport chain", (*planner).teleportChain},
	{"leaving and returning", (*planner).leaveAndReturn},
	{"quitting mid-load", (*planner).quitMidLoad},
	{"using things", (*planner).useThings},
	{"news in and out of date", (*planner).news},
	{"logging in again", (*planner).logInAgain},
	{"wandering", (*planner).wander},
	{"a troubled connection", (*planner).troubledConnection},
	{"a server that patches", (*planner).patches},
	{"carrying and trading", (*planner).carryAndTrade},
	{"making characters", (*planner).makeCharacters},
	{"fighting", (*planner).fight},
	{"trading with another player", barter},
	{"a hunter", (*planner).hunt},
}

// setting is what a planner must know of the content. One goroutine uses it at a time.
type setting struct {
	land     realm.Land
	dats     []message.DatVersion
	looks    []appearance.Desc
	newcomer newcomer
}

func (s setting) builtinPlan(seed uint64) *plan {
	scenario := builtins[seed%uint64(len(builtins))]
	p := &planner{plan: plan{name: scenario.name, scripted: true}, setting: s, random: rand.New(rand.NewPCG(seed, 0))}
	p.door = s.land.Resolve(place.Place{Landblock: home, Point: geom.V(189, 100, 0), Rotation: geom.FromHeading(90), OnGround: true})
	scenario.write(p)
	return &p.plan
}
