package realm

import (
	"cmp"
	"time"

	"acdream/content/rules"
	"acdream/net/message"
)

// approachTime is how long a player has to reach a thing, and approachPoll how often that is checked.
const (
	approachTime = 15 * time.Second
	approachPoll = 100 * time.Millisecond
)

// approaches is the feature that orders a player to a thing which is out of reach, waits
// for the client's positions to show it arriving, and then takes its request up again.
type approaches struct{ *world }

func (f approaches) handle(p *player, m message.Message) {
	switch m.(type) {
	case *message.MoveToState, *message.Jump:
		f.end(p)
	}
}

// useRadius returns how near a player must come to use a thing, as a rules.Placed.Gap.
// These are ACE's default, and the usual values of the game's own doors, people and portals.
func (o *object) useRadius() float32 {
	switch {
	case o.Door, o.Lifestone, o.House != nil, o.corpse != nil:
		return 2
	case o.Portal != nil:
		return -0.1
	case o.talks():
		return 3
	}
	return 0.6
}

func (w *world) placed(o *object) rules.Placed {
	return rules.Placed{Position: o.Position, Extent: w.config.Land.Extent(o.Setup, cmp.Or(o.Scale, 1))}
}

func (w *world) gap(a, b *object) float32 { return w.placed(a).Gap(w.placed(b)) }

func (f approaches) inReach(p *player, o *object) bool {
	return f.gap(p.object, o) <= o.useRadius()
}

// findable reports whether a thing stands where a server looks for what a player names.
func findable(p *player, o *object) bool {
	return o != nil && !o.carried() && p.Position.Cell.Landblock().Distance(o.Position.Cell.Landblock()) <= 1
}

func (f approaches) begin(p *player, o *object, request message.Message) {
	if o.talks() {
		creatures(f).attend(o, p, approachTime)
	}
	kind, goal := message.MotionMoveToPosition, message.Goal{
		Cell: o.Position.Cell, Origin: o.Position.Origin, Flags: message.GoalCanRun | message.GoalUseSpheres, RunRate: p.runRate(f.rules),
	}
	if o.Portal == nil {
		kind, goal.Target, goal.Distance = message.MotionMoveToObject, o.ID, o.useRadius()
	}
	p.approaching, p.errand = o.ref(), request
	f.setMotion(p.object, orderedMotion(kind, goal))
	f.plan(approachPoll, p.object, approachChecked{until: f.now() + approachTime})
}

type approachChecked struct{ until time.Duration }

func (e approachChecked) happen(w *world, o *object) {
	f, p := approaches{w}, o.player
	switch target := w.lookUp(p.approaching); {
	case w.now() >= e.until || !findable(p, target):
		f.end(p)
	case f.inReach(p, target):
		f.arrive(p, target)
	default:
		w.plan(approachPoll, o, e)
	}
}

func (f approaches) arrive(p *player, target *object) {
	p.approaching = ref{}
	switch request := p.errand.(type) {
	case *message.Use:
		use(f).finish(p, target)
	case *message.UseOn:
		crafts(f).attempt(p, request)
	default:
		moves(f).attempt(p, request)
	}
}

// end gives up what a player is on the way to, if anything. As on ACE, a use that comes to nothing ends just as one that worked.
func (f approaches) end(p *player) {
	if p.approaching == (ref{}) {
		return
	}
	p.approaching = ref{}
	if moved, _ := movedBy(p.errand); moved != 0 {
		f.send(p, &message.ItemRefused{Object: moved, Notice: message.NoticeCancelled})
	} else {
		f.send(p, &message.UseDone{})
	}
}
