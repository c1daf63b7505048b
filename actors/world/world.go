// Package world is WorldStateActor. It owns the loaded landblocks, the live
// objects, the player and logical time, and it alone talks to the renderer, so
// that apply messages have one order. It reads no file and never waits.
//
// This package only routes. What exists is in objects, what a server has
// forgotten in visibility, how the player moves in avatar, and how things look and move in stage.
package world

import (
	"fmt"
	"time"

	"acdream/actors/msg"
	"acdream/actors/world/avatar"
	"acdream/actors/world/objects"
	"acdream/actors/world/stage"
	"acdream/actors/world/visibility"
	"acdream/content/physics"
	"acdream/content/place"
)

// maxCatchUp is the most steps that one Tick runs. After a longer pause the
// rest of the time is skipped.
const maxCatchUp = 15

const stepSeconds = float32(msg.TickLength) / float32(time.Second)

// Actor is WorldStateActor.
type Actor struct {
	config msg.Configure
	now    time.Duration // of the last step
	awake  time.Duration // in all the steps taken: now, without the pauses of our process
	quit   bool
	warned bool // of the limit on live objects

	land    land
	link    link
	objects *objects.Table
	sight   *visibility.Tracker // all that a server says of objects goes through it
	stage   *stage.Stage

	avatar  *avatar.Avatar
	steer   msg.Steer
	arrival *arrival       // nil while the player is in the world
	lastEye place.Position // before the last step
	server  server

	spawns msg.Expansion

	commands []*command
	tickets  msg.Ticket
	notes    notes
	status   status
}

// New returns a world with the player in portal space, bound for nowhere yet.
func New() *Actor {
	space, table := physics.NewSpace(), objects.NewTable()
	return &Actor{
		land: newLand(space), objects: table, sight: visibility.New(table), stage: stage.New(space),
		avatar: avatar.New(space), arrival: &arrival{},
	}
}

// Handle implements msg.Actor.
func (a *Actor) Handle(ctx msg.Context, m msg.Message) {
	if ctx.Sender() == msg.Streamer {
		a.fromStreamer(ctx, m)
	} else {
		a.route(ctx, m)
	}
	a.arrive(ctx)
	a.refocus(ctx)
	a.pollCommands(ctx)
	// Last of all, so that a clock on logical time has heard of a command's end before it ticks again.
	if _, ok := m.(msg.Tick); ok {
		ctx.Send(msg.Control, msg.Ticked{Now: a.now, Busy: !a.link.idle()})
	}
}

func (a *Actor) route(ctx msg.Context, m msg.Message) {
	switch m := m.(type) {
	case msg.Tick:
		a.tick(ctx)
	case msg.Configure:
		a.config = m
		a.objects.SetLimit(m.ObjectLimit)
	case msg.Steer:
		a.steer = m
	case msg.Look:
		a.avatar.Look(m)
	case msg.Command:
		a.commands = append(a.commands, &command{Command: m.Command, id: m.ID})
	case askAgain:
		a.askDat(ctx, m)
	case msg.Answer:
		a.teleportResolved(ctx, m)
	case msg.AskReport:
		r := a.Report()
		r.Timing = m.Timing
		ctx.Send(msg.Control, msg.Reported{Report: r})
	case msg.AskCensus:
		ctx.Send(msg.Control, a.census())
	case *msg.Spawn:
		a.fromServer(ctx, a.spawns.Of(m))
	case msg.Receipt:
		ctx.Send(ctx.Sender(), m)
	case msg.Quit:
		a.leave(ctx)
	case msg.Applied:
		a.link.applied(ctx, m)
	case msg.Patches:
		a.usePatches(ctx, m)
	case msg.LandblockFetched:
		a.landblockFetched(ctx, m)
	case msg.Notify:
		a.notes.hear(ctx, msg.System, m.Text)
	case msg.FromServer:
		a.fromServer(ctx, m.Message)
	default:
		a.fromSession(m)
	}
}

func (a *Actor) tick(ctx msg.Context) {
	due := int((ctx.Now() - a.now) / msg.TickLength)
	a.now += time.Duration(max(0, due-maxCatchUp)) * msg.TickLength
	// The player takes every step. The stage, which may hold thousands, takes those
	// that it has missed as one, or a world that is behind would fall further behind.
	steps := min(due, maxCatchUp)
	for step := 1; step <= steps; step++ {
		a.stepPlayer(ctx)
		switch step {
		case max(1, steps-1):
			a.cast(ctx)
			a.stage.Advance(float32(step)*stepSeconds, a.avatar.Eye())
		case steps: // no message has come since the cast
			a.stage.Lead(a.castSelf())
			a.stage.Advance(stepSeconds, a.avatar.Eye())
		}
		a.countDown()
	}
	a.reviewSight(ctx)
	a.wantLandblocks(ctx)
	if due > 0 {
		a.draw(ctx)
	}
}

func (a *Actor) stepPlayer(ctx msg.Context) {
	a.now += msg.TickLength
	a.awake += msg.TickLength
	a.lastEye = a.avatar.Eye()
	if a.arrival == nil {
		a.avatar.Steer = a.steering()
		a.movePlayer(ctx, stepSeconds)
		a.awaitGround()
	} else {
		a.arrival.waited += msg.TickLength
	}
	a.refocus(ctx)
}

// leave releases all that the renderer holds, and refuses what is asked from now on.
func (a *Actor) leave(ctx msg.Context) {
	a.quit, a.arrival = true, &arrival{}
	a.stage.Clear()
	a.link.demand(ctx, a.stage.Demands()...)
	a.link.demand(ctx, msg.Unfocus{})
}

// Describe implements msg.Describer.
func (a *Actor) Describe() string {
	where := "at " + a.avatar.Body.Loc()
	if a.arrival != nil {
		where = "in portal space"
	}
	return fmt.Sprintf("time %v; player %s; %d landblocks, %d in full detail; %d objects, %d parked, %d figures; "+
		"%d commands waiting; %d of %d changes applied", a.now.Round(time.Millisecond), where, len(a.land.blocks),
		len(a.land.near), a.objects.Len(), a.objects.Parked(), a.stage.Len(), len(a.commands), a.link.acked, a.link.sent)
}
