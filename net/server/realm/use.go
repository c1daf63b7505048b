package realm

import (
	"cmp"
	"time"

	"acdream/content/id"
	"acdream/content/rules"
	"acdream/net/message"
)

// approachTime is how long a player has to reach a thing, and approachPoll how often that is checked.
const (
	approachTime = 15 * time.Second
	approachPoll = 100 * time.Millisecond
)

// use is the feature by which a player goes up to a thing and works it.
type use struct{ *world }

func (f use) handle(p *player, m message.Message) {
	switch m := m.(type) {
	case *message.Use:
		f.endApproach(p)
		f.begin(p, m.Object)
	case *message.MoveToState, *message.Jump:
		f.endApproach(p)
	}
}

// useRadius returns how near a player must come to use a thing, as a rules.Placed.Gap.
// These are ACE's default, and the usual values of the game's own doors, people and portals.
func (o *object) useRadius() float32 {
	switch {
	case o.Door:
		return 2
	case o.Portal != nil:
		return -0.1
	case o.talks():
		return 3
	}
	return 0.6
}

func (f use) placed(o *object) rules.Placed {
	return rules.Placed{Position: o.Position, Extent: f.config.Land.Extent(o.Setup, cmp.Or(o.Scale, 1))}
}

func (f use) inReach(p *player, o *object) bool {
	return f.placed(p.object).Gap(f.placed(o)) <= o.useRadius()
}

// findable reports whether a thing is where a server looks for what a player uses.
func findable(p *player, o *object) bool {
	return o != nil && o.wielder == nil && p.Position.Cell.Landblock().Distance(o.Position.Cell.Landblock()) <= 1
}

// begin turns a player to a thing that is in reach, and then works it. For one that is
// not it orders the player there, and waits for the client's positions to show it
// arriving. As on ACE, a use that comes to nothing ends just as one that worked.
func (f use) begin(p *player, which id.Object) {
	o := f.byID[which]
	switch {
	case !findable(p, o):
		f.send(p, &message.UseDone{})
	case p.inPortal():
		f.send(p, &message.UseDone{Notice: message.NoticeTooBusy})
	case f.inReach(p, o):
		heading := offset(p.Position, o.Position).Heading()
		f.setMotion(p.object, orderedMotion(message.MotionTurnToObject, message.Goal{Target: o.ID, TargetHeading: heading}))
		f.after(p.turn(heading, 1), p.object, turnedToUse{o.ref()})
	default:
		f.approach(p, o)
	}
}

type turnedToUse struct{ target ref }

func (e turnedToUse) happen(w *world, o *object) { use{w}.finish(o.player, w.lookUp(e.target)) }

func (f use) approach(p *player, o *object) {
	if o.talks() {
		creatures(f).attend(o, p, approachTime)
	}
	kind, goal := message.MotionMoveToPosition, message.Goal{
		Cell: o.Position.Cell, Origin: o.Position.Origin, Flags: message.GoalCanRun | message.GoalUseSpheres, RunRate: p.runRate(f.rules),
	}
	if o.Portal == nil {
		kind, goal.Target, goal.Distance = message.MotionMoveToObject, o.ID, o.useRadius()
	}
	p.approaching = o.ref()
	f.setMotion(p.object, orderedMotion(kind, goal))
	f.plan(approachPoll, p.object, approachChecked{until: f.now() + approachTime})
}

type approachChecked struct{ until time.Duration }

func (e approachChecked) happen(w *world, o *object) {
	f, p := use{w}, o.player
	switch target := w.lookUp(p.approaching); {
	case w.now() >= e.until || !findable(p, target):
		f.endApproach(p)
	case f.inReach(p, target):
		p.approaching = ref{}
		f.finish(p, target)
	default:
		w.plan(approachPoll, o, e)
	}
}

// endApproach gives up the use that a player is on the way to, if there is one.
func (f use) endApproach(p *player) {
	if p.approaching != (ref{}) {
		p.approaching = ref{}
		f.send(p, &message.UseDone{})
	}
}

// finish works a thing, which is nil if it has gone.
func (f use) finish(p *player, o *object) {
	switch {
	case o == nil || p.leaving || p.inPortal():
	case o.Door:
		doors(f).toggle(o)
	case o.Portal != nil:
		teleports(f).begin(p, *o.Portal)
	case o.talks():
		chat(f).whisper(o, p, creatures(f).answer(o, p))
	}
	f.send(p, &message.UseDone{})
}
