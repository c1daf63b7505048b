package scenarios_test

import (
	"slices"

	"acdream/actors/invariants"
	"acdream/actors/msg"
	"acdream/actors/runtime/explore"
	"acdream/actors/runtime/kernel"
	"acdream/actors/streamer"
	"acdream/actors/world"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/net/message"
)

// planted puts bugs into the real actors by wrapping them, which needs no build of its own.
// tests/planted has the larger suite, which changes their source.
var planted = []struct {
	name   string
	breaks explore.Invariant
	plant  func(*kernel.Role)
}{
	{"early-spawn", invariants.ObjectsKept, inWorld(dropEarlySpawn)},
	{"late-load", invariants.AppliedInOrder, func(role *kernel.Role) {
		if role.Address == msg.Streamer {
			role.New = func() kernel.Actor { return &lateLoader{streamer.New(), map[msg.Ticket]bool{}} }
		}
	}},
	{"dropped-on-unload", invariants.ObjectsKept, inWorld(dropOnUnload)},
	{"early-arrival", invariants.GroundLoaded, inWorld(arriveEarly)},

	{"no-far-ring", invariants.WindowLoaded, inWorld(func(w *world.Actor, ctx kernel.Context, m kernel.Message) {
		if view, ok := m.(msg.Configure); ok {
			view.FarRadius = 0
			m = view
		}
		w.Handle(ctx, m)
	})},
	{"leak", invariants.FreedOnce, inWorld(func(w *world.Actor, ctx kernel.Context, m kernel.Message) {
		w.Handle(tap{ctx, func(m kernel.Message) bool {
			if is[msg.Unfocus](m) {
				ctx.Send(msg.Streamer, msg.ReleaseModel{})
			}
			return !is[msg.Unfocus](m)
		}}, m)
	})},
	{"no-focus", explore.ComesToRest, inWorld(swallow(is[msg.Focus]))},
	{"unanswered-cancel", invariants.RequestsAnswered, func(role *kernel.Role) {
		if start := role.New; role.Address == msg.Pak {
			role.New = func() kernel.Actor { return muteCancels{start()} }
		}
	}},
	{"hidden-state", explore.RestoresAlike, func(role *kernel.Role) {
		if role.Address == msg.World {
			role.New = func() kernel.Actor { return &forgetful{Actor: world.New()} }
		}
	}},
	{"panic", explore.NoPanic, inWorld(func(w *world.Actor, ctx kernel.Context, m kernel.Message) {
		if is[msg.LandblockUnloaded](m) {
			panic("planted")
		}
		w.Handle(ctx, m)
	})},
}

func is[T kernel.Message](m kernel.Message) bool {
	_, ok := m.(T)
	return ok
}

type worldHandler func(*world.Actor, kernel.Context, kernel.Message)

type buggyWorld struct {
	*world.Actor
	handle worldHandler `snapshot:"-"`
}

func (w buggyWorld) Handle(ctx kernel.Context, m kernel.Message) { w.handle(w.Actor, ctx, m) }

func inWorld(handle worldHandler) func(*kernel.Role) {
	return func(role *kernel.Role) {
		if role.Address == msg.World {
			role.New = func() kernel.Actor { return buggyWorld{world.New(), handle} }
		}
	}
}

// tap sees what a handler sends, and lets through what pass agrees to.
type tap struct {
	kernel.Context
	pass func(kernel.Message) bool
}

func (t tap) Send(to kernel.Address, m kernel.Message) {
	if t.pass(m) {
		t.Context.Send(to, m)
	}
}

// from makes a message seem to come from another sender.
type from struct {
	kernel.Context
	sender kernel.Address
}

func (f from) Sender() kernel.Address { return f.sender }

func swallow(lost func(kernel.Message) bool) worldHandler {
	return func(w *world.Actor, ctx kernel.Context, m kernel.Message) {
		w.Handle(tap{ctx, func(m kernel.Message) bool { return !lost(m) }}, m)
	}
}

func loaded(w *world.Actor, which id.Landblock) bool {
	return slices.Contains(w.Report().Landblocks.Resident, which)
}

// dropEarlySpawn ignores an object whose landblock is not loaded yet.
func dropEarlySpawn(w *world.Actor, ctx kernel.Context, m kernel.Message) {
	said, _ := m.(msg.FromServer)
	create, ok := said.Message.(*message.CreateObject)
	if !ok || create.Object == w.Report().Player.GUID || loaded(w, create.Physics.Position.Cell.Landblock()) {
		w.Handle(ctx, m)
	}
}

// dropOnUnload forgets a landblock's objects along with it, in the hope that the server sends them again.
func dropOnUnload(w *world.Actor, ctx kernel.Context, m kernel.Message) {
	w.Handle(ctx, m)
	unloaded, ok := m.(msg.LandblockUnloaded)
	if !ok {
		return
	}
	r := w.Report()
	for _, o := range r.Objects {
		if o.Cell.Landblock() == unloaded.ID && o.GUID != r.Player.GUID {
			w.Handle(from{ctx, msg.Session}, msg.FromServer{Message: &message.DeleteObject{Object: o.GUID}})
		}
	}
}

// arriveEarly ends portal space as soon as the destination has been asked for.
func arriveEarly(w *world.Actor, ctx kernel.Context, m kernel.Message) {
	var focus *msg.Focus
	w.Handle(tap{ctx, func(m kernel.Message) bool {
		if f, ok := m.(msg.Focus); ok {
			focus = &f
		}
		return true
	}}, m)
	if focus != nil && !loaded(w, focus.Center) {
		w.Handle(from{ctx, msg.Streamer}, msg.LandblockMissed{ID: focus.Center, Detail: landblock.Near, Status: msg.Status{Outcome: msg.Absent}})
	}
}

// lateLoader applies the terrain of a landblock whose answer has crossed its cancellation.
type lateLoader struct {
	*streamer.Actor
	cancelled map[msg.Ticket]bool
}

func (s *lateLoader) Handle(ctx kernel.Context, m kernel.Message) {
	if answer, ok := m.(msg.Answer); ok && s.cancelled[answer.Ticket] && answer.Result.Block != nil && len(answer.Result.Needs) == 0 {
		ctx.Send(msg.World, msg.LandblockLoaded{Block: answer.Result.Block})
	}
	s.Actor.Handle(tap{ctx, func(m kernel.Message) bool {
		if cancel, ok := m.(msg.Cancel); ok {
			s.cancelled[cancel.Ticket] = true
		}
		return true
	}}, m)
}

// muteCancels never answers a request that was cancelled.
type muteCancels struct{ kernel.Actor }

func (p muteCancels) Handle(ctx kernel.Context, m kernel.Message) {
	p.Actor.Handle(tap{ctx, func(m kernel.Message) bool {
		answer, _ := m.(msg.Answer)
		return answer.Result.Outcome != msg.Cancelled
	}}, m)
}

// forgetful depends on something that a checkpoint leaves out.
type forgetful struct {
	*world.Actor
	handled int `snapshot:"-"`
}

func (w *forgetful) Handle(ctx kernel.Context, m kernel.Message) {
	w.handled++
	w.Actor.Handle(ctx, m)
	ctx.Send(msg.Control, msg.Spawned{Count: w.handled})
}
