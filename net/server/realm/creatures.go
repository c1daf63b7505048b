package realm

import (
	"time"

	"acdream/content/geom"
	"acdream/content/place"
	"acdream/net/message"
)

const (
	gestureWave message.Command = 0x87

	strideTime    = time.Second // between positions on a walk
	strollSpeed   = 0.5         // the share of its pace at which a creature walks its route, and turns
	greetDistance = 5           // metres
	greetInterval = time.Minute
	attentionSpan = 8 * time.Second
)

// creatures is the feature by which animals and townspeople stroll, greet and answer.
type creatures struct{ *world }

// creature is the state of an object that has a Life.
type creature struct {
	wielded []*object
	// awake is false while nobody knows it, when it costs nothing.
	awake bool
	home  place.Position
	// stop is where it is at or bound for: 0 for home, and then each point of the route.
	stop, direction int
	underWay        bool
	linesSaid       int
	gestures        uint16
	greetDue        time.Duration
}

func (o *object) talks() bool { return o.creature != nil && len(o.Life.Lines) > 0 }

func (o *object) goal() place.Position {
	if o.creature.stop == 0 {
		return o.creature.home
	}
	return o.Life.Route[o.creature.stop-1]
}

// setUp makes a creature of a new object that has a Life.
func (f creatures) setUp(o *object) {
	o.State |= stateWalking
	o.motion = standing(message.CommandReady)
	o.creature = &creature{home: o.Position, direction: 1}
	for _, w := range o.Life.Wields {
		thing := objects(f).register(Object{Name: w.Name, Look: w.Look, State: message.StateEthereal | message.StateIgnoreCollisions | message.StateLightingOn})
		thing.wielder, o.creature.wielded = o, append(o.creature.wielded, thing)
	}
}

// wake is for any object that a player has come to know.
func (f creatures) wake(o *object) {
	if c := o.creature; c != nil && !c.awake {
		c.awake = true
		var first event = restEnds{}
		if o.monster != nil {
			first = monsterThinks{}
		}
		f.plan(f.between(time.Second, 4*time.Second), o, first)
	}
}

// restEnds is when a creature that has stood for a while decides what to do.
type restEnds struct{}

func (restEnds) happen(w *world, o *object) {
	c := o.creature
	c.awake = len(o.seenBy) > 0
	if !c.awake {
		return
	}
	for _, k := range o.seenBy {
		if p := k.player; o.talks() && w.now() >= c.greetDue && !p.inPortal() && distance(o, p.object) <= greetDistance {
			creatures{w}.greet(o, p)
			return
		}
	}
	if len(o.Life.Route) == 0 {
		w.plan(time.Second, o, restEnds{})
		return
	}
	creatures{w}.setOff(o)
}

// setOff turns a creature to the next stop of its route, or to the one that it was bound for.
func (f creatures) setOff(o *object) {
	if c := o.creature; !c.underWay {
		if next := c.stop + c.direction; next < 0 || next > len(o.Life.Route) {
			c.direction = -c.direction
		}
		c.stop, c.underWay = c.stop+c.direction, true
	}
	goal := o.goal()
	heading := offset(o.Position, goal).Heading()
	f.setMotion(o, orderedMotion(message.MotionMoveToPosition, message.Goal{Cell: goal.Cell, Origin: goal.Origin, Heading: heading, Speed: strollSpeed}))
	f.plan(o.turn(heading, strollSpeed), o, turnedToWalk{})
}

type turnedToWalk struct{}

func (turnedToWalk) happen(w *world, o *object) { creatures{w}.stride(o) }

// stride walks for up to strideTime, and then says where that has led.
func (f creatures) stride(o *object) {
	goal := o.goal()
	goal.Rotation = o.Position.Rotation
	way := offset(o.Position, goal)
	left := seconds(way.Len() / (o.Life.Pace * strollSpeed))
	if left <= strideTime {
		f.plan(left, o, walkEnds{goal})
		return
	}
	spot := o.Position.Place()
	spot.Point = spot.Point.Add(way.Scale(float32(strideTime) / float32(left)))
	if !o.Position.Cell.Interior() && !goal.Cell.Interior() {
		spot = place.Outdoors(spot.Landblock, geom.Frame{Origin: spot.Point, Rotation: spot.Rotation}).Place()
		spot.OnGround = true
	}
	f.plan(strideTime, o, strideEnds{spot})
}

type strideEnds struct{ at place.Place }

func (e strideEnds) happen(w *world, o *object) {
	objects{w}.move(o, w.config.Land.Resolve(e.at))
	creatures{w}.stride(o)
}

type walkEnds struct{ at place.Position }

func (e walkEnds) happen(w *world, o *object) {
	o.creature.underWay = false
	objects{w}.move(o, e.at)
	w.setMotion(o, standing(message.CommandReady))
	w.plan(w.between(2*time.Second, 9*time.Second), o, restEnds{})
}

// attend stops a townsperson and turns them to a player for a while. It returns how long the turn takes.
func (f creatures) attend(o *object, p *player, span time.Duration) time.Duration {
	heading := offset(o.Position, p.Position).Heading()
	f.setMotion(o, orderedMotion(message.MotionTurnToObject, message.Goal{Target: p.ID, TargetHeading: heading}))
	o.motion, o.creature.greetDue = standing(message.CommandReady), f.now()+greetInterval
	f.plan(span, o, restEnds{})
	return o.turn(heading, 1)
}

func (f creatures) greet(o *object, p *player) {
	turnTime := f.attend(o, p, attentionSpan)
	f.plan(turnTime, o, turnedToGreet{})
}

type turnedToGreet struct{}

func (turnedToGreet) happen(w *world, o *object) {
	o.creature.gestures++
	w.broadcastPosition(o, o.Position)
	w.setMotion(o, gesturing(gestureWave, o.creature.gestures))
	w.plan(attentionSpan, o, restEnds{})
}

// answer has a townsperson greet a player, and returns the next line that they have to say.
func (f creatures) answer(o *object, p *player) string {
	f.greet(o, p)
	line := o.Life.Lines[o.creature.linesSaid%len(o.Life.Lines)]
	o.creature.linesSaid++
	return line
}
