package scenarios

import (
	"fmt"
	"math/rand/v2"
	"time"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/runtime/explore"
	"acdream/actors/runtime/kernel"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/worldgen"
	"acdream/net/server/realm"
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

var builtins = [...]struct {
	name  string
	write func(*planner)
}{
	{"login with a spawn flood", (*planner).spawnFlood},
	{"pacing over a border", (*planner).pacing},
	{"teleport chain", (*planner).teleportChain},
	{"leaving and returning", (*planner).leaveAndReturn},
	{"quitting mid-load", (*planner).quitMidLoad},
}

// planner writes one seed's version of a scenario.
type planner struct {
	plan
	source   source
	random   *rand.Rand
	door     place.Position // three metres from home's eastern border
	spawned  int
	commands command.ID
}

func (s source) builtinPlan(seed uint64) *plan {
	scenario := builtins[seed%uint64(len(builtins))]
	p := &planner{plan: plan{name: scenario.name}, source: s, random: rand.New(rand.NewPCG(seed, 0))}
	p.door = s.server.Land.Resolve(place.Place{Landblock: home, Point: geom.V(189, 100, 0), Rotation: geom.FromHeading(90), OnGround: true})
	scenario.write(p)
	return &p.plan
}

func (p *planner) spawnFlood() {
	p.spawn(p.door, 8+p.random.IntN(33))
	p.login(p.random.IntN(2))
	for range 2 + p.random.IntN(10) {
		p.churn().gap = p.upTo(100 * time.Millisecond)
	}
}

func (p *planner) pacing() {
	p.spawn(p.door, 4)
	p.enter(1)
	for _, way := range []command.Direction{command.Forward, command.Back, command.Forward}[:2+p.random.IntN(2)] {
		length := time.Second
		if way == command.Back {
			length *= 2
		}
		p.do(command.Move{Direction: way, Duration: length}, fmt.Sprint("move ", way, " ", length)).patient = true
	}
}

func (p *planner) teleportChain() {
	p.spawn(p.door, 3)
	p.enter(p.random.IntN(2))
	for range 2 + p.random.IntN(3) {
		to := p.destination()
		p.spawn(to, 2)
		p.teleport(to)
	}
}

func (p *planner) leaveAndReturn() {
	p.spawn(p.door, 6)
	p.login(p.random.IntN(2))
	p.teleport(p.destination()).patient = true
	// Half of the trips end near the time at which the server forgets.
	away := p.upTo(2 * realm.ForgetAfter)
	if p.random.IntN(2) == 0 {
		away = realm.ForgetAfter - 2*time.Second + p.upTo(6*time.Second)
	}
	// What is deleted late in a trip may be forgotten already, and then no delete is sent.
	late := p.upTo(min(away, 2*time.Second) + 1)
	p.churn()
	p.delete().gap = away - late
	back := p.teleport(p.door)
	back.gap, back.patient = late, false
	p.delete().gap = p.upTo(2 * realm.CreateDelay)
}

func (p *planner) quitMidLoad() {
	p.spawn(p.door, 6)
	p.enter(p.random.IntN(2))
	if p.random.IntN(2) == 0 {
		p.teleport(p.destination())
	}
	if p.start != nil {
		p.send(msg.Session, msg.LogOff{Disconnect: true}, "log off").gap = p.upTo(time.Second)
	}
	p.send(msg.World, msg.Quit{}, "quit").gap = p.upTo(200 * time.Millisecond)
}

func (p *planner) upTo(most time.Duration) time.Duration {
	return time.Duration(p.random.Int64N(int64(most)))
}

// add returns the new input, which may be changed until the next is added.
func (p *planner) add(in input) *input {
	p.inputs = append(p.inputs, in)
	return &p.inputs[len(p.inputs)-1]
}

func (p *planner) send(to kernel.Address, m kernel.Message, text string) *input {
	return p.add(input{Input: explore.Input{From: msg.Control, To: to, Message: m, Text: text}})
}

func (p *planner) onServer(text string, act func(*wire) error) *input {
	return p.add(input{Input: explore.Input{Text: text}, act: act})
}

func (p *planner) do(c command.Command, text string) *input {
	p.commands++
	return p.send(msg.World, msg.Command{ID: p.commands, Command: c}, text)
}

func (p *planner) configure(radius int) {
	view := msg.Configure{Radius: radius, FarRadius: p.random.IntN(2) * (radius + 1), FOV: 60}
	p.send(msg.World, view, fmt.Sprintf("radius %d, far radius %d", view.Radius, view.FarRadius)).Fixed = true
}

func (p *planner) login(radius int) {
	p.configure(radius)
	p.start = &p.door
	p.send(msg.Session, msg.Login{Account: account, Dats: p.source.dats, Enter: true}, "log in").Fixed = true
}

// enter logs in or, one time in four, explores alone.
func (p *planner) enter(radius int) {
	if p.random.IntN(4) > 0 {
		p.login(radius)
		return
	}
	p.inputs = nil // with no server, nothing spawns
	p.configure(radius)
	p.do(command.Teleport{Place: p.door.Place()}, "start offline at "+p.door.Loc()).Fixed = true
}

func (p *planner) destination() place.Position {
	return p.source.server.Land.Resolve(place.In(destinations[p.random.IntN(len(destinations))]))
}

// teleport is asked for by the player or, as with a portal, done by the server unasked.
func (p *planner) teleport(to place.Position) *input {
	var in *input
	if p.start == nil || p.random.IntN(2) == 0 {
		in = p.do(command.Teleport{Place: to.Place()}, "teleport "+to.Loc())
	} else {
		in = p.onServer("the server teleports the player to "+to.Loc(), func(w *wire) error { return w.teleport(to) })
	}
	in.gap, in.patient = p.upTo(400*time.Millisecond), p.random.IntN(3) == 0
	return in
}

// near returns a place that a player at center can see. From the door, half of them are over the border.
func (p *planner) near(center place.Position) place.Position {
	if center.Cell.Interior() {
		return center
	}
	offset := geom.V(float32(p.random.IntN(81)-40), float32(5+p.random.IntN(40)), 0)
	return place.Outdoors(center.Cell.Landblock(), geom.At(center.Origin.Add(offset)))
}

func (p *planner) spawn(center place.Position, count int) {
	for range count {
		o := realm.Object{ID: firstSpawn + id.Object(p.spawned), Name: "Door", Look: realm.Look{Setup: worldgen.DoorSetup}, Position: p.near(center)}
		p.spawned++
		switch p.spawned % 16 {
		case 2:
			o.Name, o.Look = "Guard", realm.Look{Setup: worldgen.HumanSetup, MotionTable: worldgen.HumanMotions}
			o.Life = &realm.Life{Wields: []realm.Wielded{{Name: "Shield", Look: realm.Look{Setup: worldgen.DoorSetup}, Location: worldgen.RightHand}}}
		case 5:
			o.Name, o.Setup = "Portal", worldgen.PortalSetup
		}
		p.onServer(fmt.Sprintf("the server creates %v in %v", o.ID, o.Position.Cell), func(w *wire) error {
			_, err := w.server.Realm.Create(o)
			return err
		})
	}
}

// churn creates, moves or deletes an object near the door.
func (p *planner) churn() *input {
	which, to := firstSpawn+id.Object(p.random.IntN(p.spawned)), p.near(p.door)
	switch p.random.IntN(3) {
	case 0:
		return p.onServer(fmt.Sprintf("the server moves %v to %v", which, to.Cell), func(w *wire) error { return w.server.Realm.Move(which, to) })
	case 1:
		return p.delete()
	}
	p.spawn(p.door, 1)
	return &p.inputs[len(p.inputs)-1]
}

func (p *planner) delete() *input {
	which := firstSpawn + id.Object(p.random.IntN(p.spawned))
	return p.onServer(fmt.Sprintf("the server deletes %v", which), func(w *wire) error { return w.delete(which) })
}
