package explore

import (
	"fmt"
	"math/rand/v2"
	"time"

	"acdream/actors/msg"
	"acdream/actors/script"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/worldgen"
	"acdream/net/server"
)

// The scenarios play in the country near Holtburg, whose landblocks load in few
// steps. In other DATs than the built-in world's they meet whatever is there.
const (
	home    id.Landblock = 0xA7B2
	dungeon id.Landblock = 0x01D9
	sea     id.Landblock = 0x2020

	firstSpawn id.Object = 0x70000000
)

// destinations lie next door, within the distance at which a landblock is kept,
// just past it, in a town, underground and nowhere.
var destinations = [...]id.Landblock{home, 0xA8B2, 0xA7B0, 0xA3B3, 0xABAE, 0xA9B4, dungeon, sea}

var scenarios = [...]struct {
	name  string
	write func(*author)
}{
	{"login with a spawn flood", (*author).spawnFlood},
	{"pacing over a border", (*author).pacing},
	{"teleport chain", (*author).teleportChain},
	{"leaving and returning", (*author).leaveAndReturn},
	{"quitting mid-load", (*author).quitMidLoad},
}

// author writes one seed's version of a scenario.
type author struct {
	plan
	lane    *lane
	random  *rand.Rand
	door    place.Position // three metres from home's eastern border
	spawned int
	command msg.CommandID
}

func builtinPlan(seed uint64, l *lane) plan {
	scenario := scenarios[seed%uint64(len(scenarios))]
	a := &author{plan: plan{name: scenario.name}, lane: l, random: stream(seed, planStream)}
	a.door = l.server.Land.Resolve(place.Place{Landblock: home, Point: geom.V(189, 100, 0), Rotation: geom.FromHeading(90), OnGround: true})
	scenario.write(a)
	return a.plan
}

func (a *author) spawnFlood() {
	a.spawn(a.door, 8+a.random.IntN(33))
	a.login(a.random.IntN(2))
	for range 2 + a.random.IntN(10) {
		a.churn().gap = a.upTo(100 * time.Millisecond)
	}
}

func (a *author) pacing() {
	a.spawn(a.door, 4)
	a.enter(1)
	for _, way := range []script.Direction{script.Forward, script.Back, script.Forward}[:2+a.random.IntN(2)] {
		length := time.Second
		if way == script.Back {
			length *= 2
		}
		a.do(script.Command{Verb: script.Move, Direction: way, Duration: length}, fmt.Sprint("move ", way, " ", length)).patient = true
	}
}

func (a *author) teleportChain() {
	a.spawn(a.door, 3)
	a.enter(a.random.IntN(2))
	for range 2 + a.random.IntN(3) {
		to := a.destination()
		a.spawn(to, 2)
		a.teleport(to)
	}
}

func (a *author) leaveAndReturn() {
	a.spawn(a.door, 6)
	a.login(a.random.IntN(2))
	a.teleport(a.destination()).patient = true
	// Half of the trips end near the time at which the server forgets.
	away := a.upTo(2 * server.ForgetAfter)
	if a.random.IntN(2) == 0 {
		away = server.ForgetAfter - 2*time.Second + a.upTo(6*time.Second)
	}
	// What is deleted late in a trip may be forgotten already, and then no delete is sent.
	late := a.upTo(min(away, 2*time.Second) + 1)
	a.churn()
	a.delete().gap = away - late
	back := a.teleport(a.door)
	back.gap, back.patient = late, false
	a.delete().gap = a.upTo(2 * server.CreateDelay)
}

func (a *author) quitMidLoad() {
	a.spawn(a.door, 6)
	if a.enter(a.random.IntN(2)); a.random.IntN(2) == 0 {
		a.teleport(a.destination())
	}
	if a.start != nil {
		a.send(msg.Session, msg.LogOff{Disconnect: true}, "log off").gap = a.upTo(time.Second)
	}
	a.send(msg.World, msg.Quit{}, "quit").gap = a.upTo(200 * time.Millisecond)
}

func (a *author) upTo(most time.Duration) time.Duration {
	return time.Duration(a.random.Int64N(int64(most)))
}

// add returns the new input, which may be changed until the next is added.
func (a *author) add(in input) *input {
	a.inputs = append(a.inputs, in)
	return &a.inputs[len(a.inputs)-1]
}

func (a *author) send(to msg.Address, m msg.Message, text string) *input {
	return a.add(input{text: text, from: msg.Control, to: to, message: m})
}

func (a *author) do(command script.Command, text string) *input {
	a.command++
	return a.send(msg.World, msg.Command{ID: a.command, Command: command}, text)
}

func (a *author) configure(radius int) {
	view := msg.Configure{Radius: radius, FarRadius: a.random.IntN(2) * (radius + 1), FOV: 60}
	a.send(msg.World, view, fmt.Sprintf("radius %d, far radius %d", view.Radius, view.FarRadius)).fixed = true
}

func (a *author) login(radius int) {
	a.configure(radius)
	a.start = &a.door
	a.send(msg.Session, msg.Login{Account: account, Dats: a.lane.dats, Enter: true}, "log in").fixed = true
}

// enter logs in or, one time in four, explores alone.
func (a *author) enter(radius int) {
	if a.random.IntN(4) > 0 {
		a.login(radius)
		return
	}
	a.inputs = nil // with no server, nothing spawns
	a.configure(radius)
	a.do(script.Command{Verb: script.Teleport, Place: new(a.door.Place())}, "start offline at "+a.door.Loc()).fixed = true
}

func (a *author) destination() place.Position {
	return a.lane.server.Land.Resolve(place.In(destinations[a.random.IntN(len(destinations))]))
}

// teleport is asked for by the player or, as with a portal, done by the server unasked.
func (a *author) teleport(to place.Position) *input {
	var in *input
	if a.start == nil || a.random.IntN(2) == 0 {
		in = a.do(script.Command{Verb: script.Teleport, Place: new(to.Place())}, "teleport "+to.Loc())
	} else {
		in = a.add(input{text: "the server teleports the player to " + to.Loc(), act: func(w *wire) error { return w.teleport(to) }})
	}
	in.gap, in.patient = a.upTo(400*time.Millisecond), a.random.IntN(3) == 0
	return in
}

// near returns a place that a player at center can see. From the door, half of them are over the border.
func (a *author) near(center place.Position) place.Position {
	if center.Cell.Interior() {
		return center
	}
	offset := geom.V(float32(a.random.IntN(81)-40), float32(5+a.random.IntN(40)), 0)
	return place.Outdoors(center.Cell.Landblock(), geom.At(center.Origin.Add(offset)))
}

func (a *author) spawn(center place.Position, count int) {
	for range count {
		o := server.Object{ID: firstSpawn + id.Object(a.spawned), Name: "Door", Look: server.Look{Setup: worldgen.DoorSetup}, Position: a.near(center)}
		switch a.spawned++; a.spawned % 16 {
		case 2:
			o.Name, o.Look = "Guard", server.Look{Setup: worldgen.HumanSetup, MotionTable: worldgen.HumanMotions}
			o.Life = &server.Life{Wields: []server.Wielded{{Name: "Shield", Look: server.Look{Setup: worldgen.DoorSetup}, Location: worldgen.RightHand}}}
		case 5:
			o.Name, o.Setup = "Portal", worldgen.PortalSetup
		}
		a.add(input{text: fmt.Sprintf("the server creates %v in %v", o.ID, o.Position.Cell), act: func(w *wire) error {
			_, err := w.server.Create(o)
			return err
		}})
	}
}

// churn creates, moves or deletes an object near the door.
func (a *author) churn() *input {
	which, to := firstSpawn+id.Object(a.random.IntN(a.spawned)), a.near(a.door)
	switch a.random.IntN(3) {
	case 0:
		return a.add(input{text: fmt.Sprintf("the server moves %v to %v", which, to.Cell), act: func(w *wire) error { return w.server.Move(which, to) }})
	case 1:
		return a.delete()
	}
	a.spawn(a.door, 1)
	return &a.inputs[len(a.inputs)-1]
}

func (a *author) delete() *input {
	which := firstSpawn + id.Object(a.random.IntN(a.spawned))
	return a.add(input{text: fmt.Sprintf("the server deletes %v", which), act: func(w *wire) error { return w.delete(which) }})
}
