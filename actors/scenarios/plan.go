package scenarios

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"time"

	"acdream/actors/command"
	"acdream/actors/invariants"
	"acdream/actors/msg"
	"acdream/actors/practice"
	"acdream/actors/runtime/explore"
	"acdream/actors/runtime/kernel"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/net/message"
)

// plan is what the outside world does in a run.
type plan struct {
	name   string
	inputs []input
	// scripted means that the driver gives the ticks, and that any server is an actor of the run.
	// Otherwise the inputs are a player's, and bring their own ticks and datagrams.
	scripted bool
	seed     uint64 // of its bot
	// spared is how many inputs are given before the networks may have faults. A run has only a few, which logins would use up.
	spared int
}

// input is a message from an edge. It comes gap after the one before it; if patient, after
// all commands have ended; and if standing, when the player is out of portal space.
type input struct {
	explore.Input
	gap               time.Duration
	patient, standing bool
	forBoth           bool // it waits until neither client has anything to do
	afterHunt         bool // a bot plays before it is given
}

// after delays an input.
func (in *input) after(gap time.Duration) *input {
	in.gap = gap
	return in
}

// inTurn has an input wait until the player stands in the world, with nothing to do.
func (in *input) inTurn() *input {
	in.patient, in.standing = true, true
	return in
}

// inTurnOfBoth has an input wait until both players stand in the world with nothing to do, or have left it.
func (in *input) inTurnOfBoth() *input {
	in.forBoth = true
	return in
}

// by gives an input, which was made for the first client, to either.
func (in *input) by(who msg.Client) *input {
	in.From, in.To = who.Address(in.From), who.Address(in.To)
	if who == msg.Partner {
		in.Text = "partner: " + in.Text
	}
	return in
}

func (in *input) client() msg.Client { return msg.ClientOf(in.From, in.To) }

// fixed keeps an input from being shrunk away.
func (in *input) fixed() *input {
	in.Fixed = true
	return in
}

const firstSpawn id.Object = 0x70000000

// planner writes one seed's version of a scenario.
type planner struct {
	plan
	setting
	random   *rand.Rand
	door     place.Position // three metres from home's eastern border
	online   bool
	alone    bool // there is no server
	spawned  int
	commands command.ID
}

func (p *planner) upTo(most time.Duration) time.Duration {
	return time.Duration(p.random.Int64N(int64(most)))
}

func (p *planner) oneIn(n int) bool { return p.random.IntN(n) == 0 }

func oneOf[T any](p *planner, all ...T) T { return all[p.random.IntN(len(all))] }

// send returns the new input, which may be changed until the next is added.
func (p *planner) send(to kernel.Address, m kernel.Message, text string) *input {
	p.inputs = append(p.inputs, input{Input: explore.Input{From: msg.Control, To: to, Message: m, Text: text}})
	return &p.inputs[len(p.inputs)-1]
}

func (p *planner) do(c command.Command) *input { return p.give(0, c) }

// try gives a command that has a reason to fail.
func (p *planner) try(c command.Command) *input { return p.give(invariants.MayFail, c) }

func (p *planner) give(first command.ID, c command.Command) *input {
	p.commands++
	text := fmt.Sprintf("%s %v", c.Verb(), c)
	if teleport, ok := c.(command.Teleport); ok {
		text = "teleport " + teleport.Place.Position().Loc()
	}
	return p.send(msg.World, msg.Command{ID: first + p.commands, Command: c}, text)
}

func (p *planner) act(act msg.Act, format string, args ...any) *input {
	if p.alone {
		return &input{}
	}
	in := p.send(msg.Server, act, "the server "+fmt.Sprintf(format, args...))
	in.Fixed = act.Disrupts
	return in
}

// say has the server send a message of which it takes no notice itself.
func (p *planner) say(m message.Message) *input { return p.sayAs(msg.Act{}, m) }

func (p *planner) sayAs(act msg.Act, m message.Message) *input {
	_, data, err := (&message.Encoder{Player: player}).Encode(m)
	if err != nil {
		panic(err) // the scenarios' own messages all fit
	}
	act.Kind, act.Object, act.Data = msg.ActSend, msg.ObjectOf(msg.FromServer{Message: m}.About()), data
	if act.Object == 0 {
		return p.act(act, "sends %s", message.Name(m))
	}
	return p.act(act, "sends %s about %v", message.Name(m), act.Object)
}

// open starts the server. What is created before the login is there from the start.
func (p *planner) open(habits msg.Habits) {
	p.act(msg.Act{Kind: msg.ActOpen, Position: p.door, Habits: habits, Disrupts: habits.Bans || habits.NoCharacter}, "starts").fixed()
}

func (p *planner) configure(radius int) *input {
	view := msg.Configure{Radius: radius, FarRadius: p.random.IntN(2) * (radius + 1), FOV: 60}
	return p.send(msg.World, view, fmt.Sprintf("radius %d, far radius %d", view.Radius, view.FarRadius)).fixed()
}

func (p *planner) login(radius int) {
	p.configure(radius)
	p.loginAs(msg.Login{Dats: p.dats, Enter: true})
}

func (p *planner) loginAs(login msg.Login) *input {
	p.online, login.Account = true, cmp.Or(login.Account, practice.Account)
	return p.send(msg.Session, login, "log in").fixed()
}

// enter logs in or, one time in four, explores alone.
func (p *planner) enter(radius int) {
	if !p.oneIn(4) {
		p.login(radius)
		return
	}
	p.inputs, p.alone = nil, true
	p.configure(radius)
	p.do(command.Teleport{Place: p.door.Place()}).fixed()
}

func (p *planner) destination() place.Position {
	return p.land.Resolve(place.In(oneOf(p, destinations[:]...)))
}

// teleport is asked for by the player or, as with a portal, done by the server unasked.
func (p *planner) teleport(to place.Position) *input {
	var in *input
	if !p.online || p.oneIn(2) {
		in = p.do(command.Teleport{Place: to.Place()})
	} else {
		in = p.act(msg.Act{Kind: msg.ActTeleport, Position: to}, "teleports the player to %s", to.Loc())
	}
	if p.oneIn(3) {
		in.inTurn()
	}
	return in.after(p.upTo(400 * time.Millisecond))
}

// near returns a place that a player at center can see. From the door, half of them are over the border.
func (p *planner) near(center place.Position) place.Position {
	if center.Cell.Interior() {
		return center
	}
	return p.beside(center, float32(p.random.IntN(81)-40), float32(5+p.random.IntN(40)))
}

// beside returns a place on the ground, some metres east and north of another.
func (p *planner) beside(center place.Position, east, north float32) place.Position {
	spot := place.Outdoors(center.Cell.Landblock(), geom.At(center.Origin.Add(geom.V(east, north, 0)))).Place()
	spot.OnGround = true
	return p.land.Resolve(spot)
}

func (p *planner) create(sort msg.Sort, at place.Position) (id.Object, *input) {
	guid := firstSpawn + id.Object(p.spawned)
	p.spawned++
	return guid, p.act(msg.Act{Kind: msg.ActCreate, Object: guid, Sort: sort, Position: at}, "creates %v in %v", guid, at.Cell)
}

func (p *planner) spawn(center place.Position, count int) (last *input) {
	for range count {
		sorts := map[int]msg.Sort{1: msg.SortGuard, 4: msg.SortDoor}
		_, last = p.create(sorts[p.spawned%16], p.near(center))
	}
	return last
}

func (p *planner) anySpawned() id.Object { return firstSpawn + id.Object(p.random.IntN(p.spawned)) }

// churn creates, moves or deletes an object near the door, or tells the player something.
func (p *planner) churn() *input {
	switch p.random.IntN(4) {
	case 0:
		which, to := p.anySpawned(), p.near(p.door)
		return p.act(msg.Act{Kind: msg.ActMove, Object: which, Position: to}, "moves %v to %v", which, to.Cell)
	case 1:
		return p.delete(p.anySpawned())
	case 2:
		return p.act(msg.Act{Kind: msg.ActCount}, "counts")
	}
	return p.spawn(p.door, 1)
}

func (p *planner) delete(which id.Object) *input {
	return p.act(msg.Act{Kind: msg.ActDelete, Object: which}, "deletes %v", which)
}
