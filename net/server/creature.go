package server

import (
	"time"

	"acdream/content/geom"
	"acdream/content/place"
	"acdream/net/message"
)

const (
	commandWave message.Command = 0x87

	strideTime    = time.Second // between positions on a walk
	turnRate      = 86          // degrees a second, as the retail human
	stroll        = 0.5         // the share of its pace at which a creature walks its route, and turns
	greetDistance = 5           // metres
	greetInterval = time.Minute
	attentionSpan = 8 * time.Second
)

// creature is the state of an object that has a Life.
type creature struct {
	wielded []*object
	// awake is false while nobody knows it, when it costs nothing.
	awake bool
	home  place.Position
	// goal is the stop that it is at or bound for: 0 for home, and then each point of the route.
	goal, direction int
	underWay        bool
	lines           int
	gestures        uint16
	greetDue        time.Duration
}

func (o *object) talks() bool { return o.creature != nil && len(o.Life.Lines) > 0 }

func (o *object) stop() place.Position {
	if o.creature.goal == 0 {
		return o.creature.home
	}
	return o.Life.Route[o.creature.goal-1]
}

func (s *Server) animate(o *object) {
	o.State |= stateWalking
	o.motion = standing(message.CommandReady)
	o.creature = &creature{home: o.Position, direction: 1}
	for _, w := range o.Life.Wields {
		thing := s.adopt(Object{Name: w.Name, Look: w.Look, State: message.StateEthereal | message.StateIgnoreCollisions | message.StateLightingOn})
		thing.wielder, o.creature.wielded = o, append(o.creature.wielded, thing)
	}
}

func (s *Server) wake(o *object) {
	if c := o.creature; c != nil && !c.awake {
		c.awake = true
		s.next(o, s.between(time.Second, 4*time.Second), func() { s.decide(o) })
	}
}

// decide is what a creature does on having stood for a while.
func (s *Server) decide(o *object) {
	c := o.creature
	if c.awake = len(o.seenBy) > 0; !c.awake {
		return
	}
	for _, k := range o.seenBy {
		if p := k.player; o.talks() && s.now >= c.greetDue && !p.inPortal() && distance(o, p.object) <= greetDistance {
			s.greetPlayer(o, p)
			return
		}
	}
	if len(o.Life.Route) == 0 {
		s.next(o, time.Second, func() { s.decide(o) })
		return
	}
	if !c.underWay {
		if next := c.goal + c.direction; next < 0 || next > len(o.Life.Route) {
			c.direction = -c.direction
		}
		c.goal, c.underWay = c.goal+c.direction, true
	}
	goal := o.stop()
	heading := offset(o.Position, goal).Heading()
	s.setMotion(o, order(message.MotionMoveToPosition, message.Goal{Cell: goal.Cell, Origin: goal.Origin, Heading: heading, Speed: stroll}))
	s.next(o, turn(o, heading, stroll), func() { s.stride(o) })
}

// turn faces an object another way, and returns how long a client takes to show that.
func turn(o *object, heading, speed float32) time.Duration {
	angle := geom.WrapDegrees(heading - o.Position.Rotation.Heading())
	o.Position.Rotation = geom.FromHeading(heading)
	return seconds(min(angle, 360-angle) / (turnRate * speed))
}

func seconds(n float32) time.Duration { return time.Duration(float64(n) * float64(time.Second)) }

// stride walks for up to strideTime, and then says where that has led.
func (s *Server) stride(o *object) {
	goal := o.stop()
	goal.Rotation = o.Position.Rotation
	way := offset(o.Position, goal)
	left := seconds(way.Len() / (o.Life.Pace * stroll))
	if left <= strideTime {
		s.next(o, left, func() {
			o.creature.underWay = false
			s.move(o, goal)
			s.setMotion(o, standing(message.CommandReady))
			s.next(o, s.between(2*time.Second, 9*time.Second), func() { s.decide(o) })
		})
		return
	}
	spot := o.Position.Place()
	spot.Point = spot.Point.Add(way.Scale(float32(strideTime) / float32(left)))
	if !o.Position.Cell.Interior() && !goal.Cell.Interior() {
		spot = place.Outdoors(spot.Landblock, geom.Frame{Origin: spot.Point, Rotation: spot.Rotation}).Place()
		spot.OnGround = true
	}
	s.next(o, strideTime, func() {
		s.move(o, s.config.Land.Resolve(spot))
		s.stride(o)
	})
}

// attend stops a townsperson and turns them to a player for a while. It returns how long the turn takes.
func (s *Server) attend(o *object, p *player, span time.Duration) time.Duration {
	heading := offset(o.Position, p.Position).Heading()
	s.setMotion(o, order(message.MotionTurnToObject, message.Goal{Target: p.ID, TargetHeading: heading}))
	o.motion, o.creature.greetDue = standing(message.CommandReady), s.now+greetInterval
	s.next(o, span, func() { s.decide(o) })
	return turn(o, heading, 1)
}

func (s *Server) greetPlayer(o *object, p *player) {
	s.next(o, s.attend(o, p, attentionSpan), func() {
		o.creature.gestures++
		wave := standing(message.CommandReady)
		wave.Gestures = []message.Gesture{{Command: commandWave, Stamp: o.creature.gestures & 0x7FFF, Speed: 1}}
		s.broadcastPosition(o, o.Position)
		s.setMotion(o, wave)
		s.next(o, attentionSpan, func() { s.decide(o) })
	})
}

// answer has a townsperson greet a player and say their next line.
func (s *Server) answer(o *object, p *player, privately bool) {
	s.greetPlayer(o, p)
	line := o.Life.Lines[o.creature.lines%len(o.Life.Lines)]
	if o.creature.lines++; privately {
		s.whisper(o, p, line)
	} else {
		s.say(o, line)
	}
}
