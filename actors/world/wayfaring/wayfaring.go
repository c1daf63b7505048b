// Package wayfaring is the feature by which the player finds a way to a place, and walks it.
package wayfaring

import (
	"time"

	"acdream/actors/msg"

	"acdream/actors/command"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/sometimes"
	"acdream/actors/world/feature"
	"acdream/actors/world/player"
	"acdream/content/id"
	"acdream/content/physics"
	"acdream/content/place"
	"acdream/content/way"
	"acdream/net/message"
)

const (
	// metresPerStep is how much walking a search may try for each step of time.
	metresPerStep = 100
	stallTime     = time.Second / 2
	legTime       = 10 * time.Second // for one straight stretch
	// searchTime is how long may be spent in searches with the goal no nearer.
	searchTime = 40 * time.Second
	doorTime   = 2 * time.Second
	// maxSetbacks is how often in a row a way may be blocked with the goal no nearer.
	maxSetbacks = 6
	doorReach   = 2.5 // metres
)

var blocked = sometimes.New("world: a way that was found is blocked")

// Feature implements feature.Feature.
type Feature struct {
	feature.Base
	journeys int
}

func (f *Feature) Plan(c command.Command) feature.Task {
	switch c := c.(type) {
	case command.Goto:
		return &journey{Goto: c, feature: f}
	case command.Halt:
		return halt{}
	}
	return nil
}

type halt struct{ feature.Finished }

func (halt) Start(c feature.Call) feature.Status {
	c.Halts++
	return feature.Succeeded
}

type journey struct {
	feature.Simple
	command.Goto
	feature              *Feature
	number, halts, trips int

	search    way.Search
	searching bool
	fine      bool // the lattice is
	setbacks  int
	searched  time.Duration
	nearest   float32 // that the goal has been at a setback
	shut      bool    // a door has not opened, so doors count as walls

	stood               place.Position // at checkedAt
	checkedAt, groundAt time.Duration
	legs                int // that were left at legAt
	legAt, waitsTo      time.Duration
	door                id.Object // that was last used
}

func (t *journey) Start(c feature.Call) feature.Status {
	if t.Place == nil {
		o, status := c.Find(t.Target, feature.InSight)
		if o == nil {
			return status
		}
		t.Object = o.GUID
	}
	if c.Avatar.View() == command.Flight {
		return feature.Fail(command.Impossible, "land first")
	}
	t.feature.journeys++
	t.number, t.halts, t.trips = t.feature.journeys, c.Halts, c.Server.Teleports
	c.Avatar.Lead(nil)
	return feature.Running
}

// goal returns false if it is an object that has gone.
func (t *journey) goal(c feature.Call) (way.Goal, bool) {
	if t.Place == nil {
		at, extent, known := c.Bodies.Find(t.Object)
		if o := c.Objects.Get(t.Object); !known && o != nil && o.Placed() {
			at, known = o.Position, true
		}
		return way.Goal{At: at, Within: extent.Radius + 1.8}, known
	}
	spot, within := physics.Body{Position: t.Place.Position(), Size: c.Avatar.Body.Size}, float32(1)
	if t.Place.OnGround && c.Land.Space.Has(spot.Cell.Landblock()) {
		spot.Origin.Z = -1
		c.Land.Space.Settle(&spot) // which stands it on the ground, beside any tree
		return way.Goal{At: spot.Position, Within: within}, true
	}
	return way.Goal{At: spot.Position, Within: within, AnyHeight: t.Place.OnGround}, true
}

func (t *journey) Poll(c feature.Call, m kernel.Message) feature.Status {
	if _, tick := m.(kernel.Tick); !tick {
		return feature.Running
	}
	status := t.advance(c)
	if status.Ended && t.number == t.feature.journeys {
		c.Avatar.Lead(nil)
		c.Avatar.Confirm()
	}
	if status.Code == command.Cancelled && t.ByHand {
		return feature.Succeeded
	}
	return status
}

func (t *journey) advance(c feature.Call) feature.Status {
	goal, there := t.goal(c)
	if c.Avatar.Body.OnGround {
		t.groundAt = c.Age
	}
	switch self := c.Avatar.Body.Position; {
	case t.number != t.feature.journeys || t.halts != c.Halts || c.Avatar.Steered() || c.Avatar.Dead || t.trips != c.Server.Teleports || c.Trip != nil:
		return feature.Fail(command.Cancelled, "you stopped on the way")
	case !there:
		return feature.Fail(command.NotFound, "that is no longer there")
	case goal.Reached(self) && (t.Place != nil || c.Land.Space.Sees(raised(self), raised(goal.At).In(self.Cell.Landblock()).Origin, t.Object) || c.Avatar.Led() == 0 && t.legs > 0):
		return feature.Succeeded
	case neverLoads(c.State, goal.At.Cell.Landblock()):
		return feature.Fail(command.Impossible, "there is no way there: it is open sea, or its landblock cannot be read")
	case c.Age-t.groundAt > legTime:
		return feature.Fail(command.Impossible, "there is no ground to walk on")
	case t.searching:
		return t.seek(c)
	case c.Age < t.waitsTo:
	case c.Avatar.Led() == 0 && c.Avatar.Body.OnGround:
		return t.setOut(c, goal)
	case c.Age-t.checkedAt >= stallTime:
		t.check(c)
	}
	return feature.Running
}

func neverLoads(s *feature.State, block id.Landblock) bool {
	_, missed := s.Land.Missed(block)
	return missed && !s.AwaitsFetch(block)
}

func raised(at place.Position) place.Position {
	at.Origin.Z++
	return at
}

func (t *journey) setOut(c feature.Call, goal way.Goal) feature.Status {
	self := c.Avatar.Body.Position
	if left := goal.At.In(self.Cell.Landblock()).Origin.Sub(self.Origin).Len(); t.nearest == 0 || left < t.nearest-2 {
		t.nearest, t.setbacks, t.searched = left, 0, 0
	} else {
		t.setbacks++
	}
	if t.setbacks > maxSetbacks {
		return feature.Fail(command.TimedOut, "something keeps blocking the way")
	}
	t.search = way.Search{Goal: goal}
	for thing := range c.Bodies.Standing() {
		if thing.Kind.Behaviour&message.BehaviourPortal != 0 && thing.GUID != t.Object {
			t.search.Shun = append(t.search.Shun, thing.At)
		}
	}
	t.fine = t.setbacks > 2
	t.begin(c)
	return feature.Running
}

func (t *journey) begin(c feature.Call) {
	walker := c.Avatar.Body
	walker.PassesDoors, walker.WalksOffLedges = !t.shut, false
	t.searching, t.checkedAt = true, c.Age
	t.search.Start(walker, map[bool]float32{false: 1, true: 0.5}[t.fine])
}

func (t *journey) seek(c feature.Call) feature.Status {
	steps := int((c.Age - t.checkedAt) / msg.TickLength)
	t.searched, t.checkedAt = t.searched+c.Age-t.checkedAt, c.Age
	switch {
	case t.searched > searchTime:
		return feature.Fail(command.TimedOut, "no way there has been found")
	case !t.search.Advance(c.Land.Space, metresPerStep*steps):
	case len(t.search.Way) > 0:
		c.Avatar.Lead(t.search.Way)
		t.search, t.searching, t.door = way.Search{}, false, 0
		t.stood, t.checkedAt, t.legs, t.legAt = c.Avatar.Body.Position, c.Age, c.Avatar.Led(), c.Age
	case t.search.Enclosed() && !t.fine:
		t.fine = true
		t.begin(c)
	default:
		return feature.Fail(command.Impossible, "there is no way there")
	}
	return feature.Running
}

// check opens a door that has stopped the player, or else gives the way up.
func (t *journey) check(c feature.Call) {
	self := c.Avatar.Body.Position
	moved := t.stood.In(self.Cell.Landblock()).Origin.Sub(self.Origin).Len()
	if c.Avatar.Led() != t.legs {
		t.legs, t.legAt = c.Avatar.Led(), c.Age
	}
	t.stood, t.checkedAt = self, c.Age
	if moved > 0.25 && c.Age-t.legAt < legTime {
		return
	}
	door := shutDoorNear(c)
	if door != 0 && door != t.door && c.Online() {
		t.door, t.waitsTo = door, c.Age+doorTime
		player.Flush(c.World)
		c.Ask(&message.Use{Object: door}, feature.UseDone)
		return
	}
	blocked.Reach()
	t.shut = t.shut || door != 0
	c.Avatar.Lead(nil)
}

func shutDoorNear(c feature.Call) (door id.Object) {
	self, least := c.Avatar.Body.Position, float32(doorReach)
	for thing := range c.Bodies.Standing() {
		o := c.Objects.Get(thing.GUID)
		if o == nil || thing.Kind.Behaviour&message.BehaviourDoor == 0 || o.State&message.StateEthereal != 0 {
			continue
		}
		if d := thing.At.In(self.Cell.Landblock()).Origin.Sub(self.Origin).Len(); d < least {
			door, least = thing.GUID, d
		}
	}
	return door
}
