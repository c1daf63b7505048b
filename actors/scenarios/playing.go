package scenarios

import (
	"time"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/net/message"
)

// The scenarios in which the player does things.

func useOf(guid id.Object) command.Use { return command.Use{Target: command.Target{Object: guid}} }

// useThings first uses what is surely in reach of a short walk, and then spoils a use in some way.
func (p *planner) useThings() {
	p.open(msg.Habits{})
	var things []id.Object
	sure := firstSpawn + id.Object(p.random.IntN(3))
	for i, sort := range []msg.Sort{msg.SortThing, msg.SortDoor, msg.SortGuard, msg.SortStroller, msg.SortPortal} {
		at := geom.FromHeading(float32(72*i + p.random.IntN(10))).Rotate(geom.V(0, float32(5+p.random.IntN(3)), 0))
		guid, in := p.create(sort, p.beside(p.door, at.X, at.Y))
		things, in.Fixed = append(things, guid), guid == sure
	}
	p.login(1)
	p.do(command.Settle{}).fixed()
	for range 1 + p.random.IntN(2) {
		p.do(useOf(sure)).inTurn()
	}
	other := oneOf(p, things...)
	if p.oneIn(3) {
		p.try(command.Select{Target: command.Target{Name: oneOf(p, "door", "Guard")}}).inTurn()
		p.try(command.Use{})
	} else {
		p.try(useOf(other)).inTurn()
	}
	switch moment := p.upTo(600 * time.Millisecond); p.random.IntN(8) {
	case 0:
		p.do(command.Jump{}).after(moment)
	case 1:
		p.try(useOf(sure)).after(moment)
	case 2:
		p.delete(other).after(moment)
	case 3:
		p.act(msg.Act{Kind: msg.ActMove, Object: other, Position: p.near(p.door)}, "moves %v", other).after(moment)
	case 4:
		p.teleport(p.door).after(moment)
	case 5:
		p.say(&message.UseDone{Notice: message.NoticeTooBusy}).after(moment)
	case 6: // the answer comes just after the use has timed out
		p.act(msg.Act{Kind: msg.ActSilence, Length: 20 * time.Second, Disrupts: true}, "falls silent").inTurn()
		p.try(useOf(sure))
		p.act(msg.Act{Kind: msg.ActCount}, "counts").after(22 * time.Second)
	}
}

// wander does a few things of every kind, in the country, the town or the dungeon.
func (p *planner) wander() {
	p.open(msg.Habits{})
	p.spawn(p.door, 3)
	p.enter(p.random.IntN(2))
	if p.oneIn(2) {
		p.teleport(p.destination()).inTurn()
	}
	for range 3 + p.random.IntN(6) {
		oneOf(p, p.anyCommand, p.anyCommand, p.anyKeys, p.anyQuestion, p.anyOrder)().after(p.upTo(700 * time.Millisecond))
	}
}

func (p *planner) anyCommand() *input {
	angle, length := float32(p.random.IntN(360)), p.upTo(time.Second)
	return p.try(oneOf[command.Command](p,
		command.Face{Degrees: angle}, command.Face{Place: new(p.near(p.door).Place())}, command.Pitch{Degrees: angle/2 - 90},
		command.Jump{}, command.Jump{Charged: true}, command.View{}, command.View{Viewpoint: command.FirstPerson}, command.Fly{},
		command.Move{Direction: oneOf(p, command.Forward, command.Back, command.Left, command.Right, command.Up, command.Down), Duration: length},
		command.Wait{Duration: length}, command.Loc{}, command.Shot{}, command.Select{}, command.Select{Target: command.Target{Name: "Thing"}},
		command.Use{}, command.Use{Target: command.Target{Name: "Nobody"}}, command.Tell{Name: oneOf(p, "Guard", "Explorer"), Text: "hello"},
		command.Say{Text: oneOf(p, "hello", "@recall", "@setglobalenviron RedFog")}, command.Lifestone{}, command.Marketplace{}, command.Die{},
		command.Mark{},
	))
}

func (p *planner) anyKeys() *input {
	axis := func() int8 { return int8(p.random.IntN(3) - 1) }
	if p.oneIn(3) {
		return p.send(msg.World, msg.Look{Heading: 20 * float32(axis()), Pitch: 10 * float32(axis()), Zoom: 3 * float32(axis())}, "turn the mouse")
	}
	keys := msg.Steer{Forward: axis(), Right: axis(), Turn: axis(), Up: axis(), Walk: p.oneIn(3), Jump: p.oneIn(3)}
	return p.send(msg.World, keys, "hold some keys")
}

func (p *planner) anyQuestion() *input {
	switch p.random.IntN(4) {
	case 0:
		return p.send(msg.World, msg.AskReport{}, "ask for a report")
	case 1:
		return p.send(msg.World, msg.AskCensus{}, "ask for a census")
	case 2:
		return p.send(oneOf(p, msg.Dat, msg.Pak), msg.AskCache{}, "ask about a cache")
	}
	return p.send(msg.World, msg.Configure{Radius: p.random.IntN(2), FarRadius: p.random.IntN(3), FOV: 70}, "change the radius")
}

// anyOrder has the server move the player. The numbers are past any that it gives by itself.
func (p *planner) anyOrder() *input {
	sequence := message.Sequence(1000 + len(p.inputs))
	if p.oneIn(3) {
		to := p.beside(p.door, -2, 1)
		return p.say(&message.UpdatePosition{Object: player, Instance: 1, Position: to, Grounded: true, ForcePosition: sequence})
	}
	return p.say(&message.UpdateMotion{Object: player, Instance: 1, Sequence: sequence, Motion: p.anyMotion(firstSpawn, p.near(p.door))})
}

// anyMotion is one towards an object or a place, or one on the spot.
func (p *planner) anyMotion(target id.Object, to place.Position) message.Motion {
	m := message.Motion{Stance: message.CommandNonCombat, Type: oneOf(p,
		message.MotionGeneral, message.MotionGeneral, message.MotionMoveToObject, message.MotionMoveToPosition, message.MotionTurnToObject, message.MotionTurnToHeading)}
	if m.Type != message.MotionGeneral {
		m.Goal = message.Goal{
			Target: target, Cell: to.Cell, Origin: to.Origin, Distance: 1, Speed: 1, RunRate: 3, RunBeyond: 5, Heading: 90,
			Flags: message.GoalFlags(p.random.Uint32()) & (message.GoalCanWalk | message.GoalCanRun | message.GoalFinalHeading | message.GoalSticky | message.GoalUseSpheres),
		}
		return m
	}
	m.Forward = message.Drive{Command: oneOf(p, message.CommandReady, message.CommandRunForward, message.CommandDead), Speed: 1}
	m.Turn = oneOf(p, message.Drive{}, message.Drive{Command: message.CommandTurnRight, Speed: 1})
	m.Sticky = oneOf(p, 0, target)
	if p.oneIn(2) {
		m.Gestures = []message.Gesture{{Command: wave, Stamp: uint16(len(p.inputs)), Speed: 1}}
	}
	return m
}
