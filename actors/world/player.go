package world

import (
	"acdream/actors/msg"
	"acdream/actors/script"
	"acdream/actors/world/objects"
	"acdream/actors/world/stage"
	"acdream/content/anim"
	"acdream/content/model"
	"acdream/content/place"
	"acdream/content/sky"
	"acdream/net/message"
	"acdream/render/scene"
)

// walker is the player's body offline: the game's human.
var (
	walker     = &objects.Object{}
	walkerSpec = model.Spec{Setup: 0x02000001, MotionTable: 0x09000001}
	walkerKind = &objects.Kind{Model: walkerSpec, ModelKey: walkerSpec.Key(), Scale: 1}
)

// self returns the player's own object, or nil.
func (a *Actor) self() *objects.Object {
	if !a.avatar.Online {
		return walker
	}
	if a.server.player == 0 {
		return nil
	}
	return a.objects.Get(a.server.player)
}

func (a *Actor) kindOfSelf(self *objects.Object) *objects.Kind {
	if self == walker {
		return walkerKind
	}
	return self.Kind
}

func (a *Actor) movePlayer(ctx msg.Context, seconds float32) {
	self := a.self()
	if self == nil || a.server.overheard {
		return
	}
	var rig *anim.Rig
	scale := float32(1)
	if m, kind := a.stage.OwnModel(), a.kindOfSelf(self); m != nil && kind.Scale > 0 {
		rig, scale = m.Rig, a.stage.OwnScale()
		a.avatar.Body.Size, a.avatar.Extent = m.Shape.Size(scale), m.Shape.Extent(kind.Scale)
	}
	a.avatar.Frozen = self.State&message.StateFrozen != 0
	a.avatar.Body.WalksOffLedges = a.avatar.Online && self.State&message.StateEdgeSlide == 0
	a.raiseBarriers(self)
	a.avatar.Step(seconds, rig, scale, a.stage.Find)
	if !a.avatar.Online {
		return
	}
	a.explainBarrier(ctx)
	a.objects.Move(self, a.avatar.Body.Position)
	seq := &self.Sequences
	echo := message.Echo{Instance: seq.Instance, ServerControl: seq.ServerControl, Teleport: seq.Teleport, ForcePosition: seq.ForcePosition}
	for _, m := range a.avatar.Outgoing(a.now, echo) {
		if _, position := m.(*message.AutonomousPosition); !position {
			a.server.uses.interrupt()
		}
		ctx.Send(msg.Session, msg.ToServer{Message: m})
	}
}

// cast brings the stage into line with what is shown.
func (a *Actor) cast(ctx msg.Context) {
	if a.quit {
		return
	}
	a.stage.Cast(a.castSelf(), a.land.nearestFirst(a.link.focus.Center), a.objects)
	state := a.sky()
	a.stage.SetSky(&state)
	a.link.demand(ctx, a.stage.Demands()...)
}

// castSelf returns how the player stands, or nil if there is no body to show.
func (a *Actor) castSelf() *stage.Self {
	o := a.self()
	if o == nil || a.avatar.Body.Cell == 0 {
		return nil
	}
	return &stage.Self{
		Object: o, Kind: a.kindOfSelf(o), Position: a.avatar.Body.Position, State: a.avatar.State(),
		Airborne: a.avatar.Airborne(), Hidden: !a.avatar.BodyShows(),
	}
}

// sky returns the zero State until the Region has loaded.
func (a *Actor) sky() sky.State {
	region := a.land.region
	if region == nil {
		return sky.State{}
	}
	epoch := a.server.epoch
	if !a.server.timed {
		epoch = sky.Seconds(region.Record, a.config.TimeOfDay)
	}
	return a.server.fog.Over(sky.At(region.Record, epoch+a.now.Seconds()), a.now)
}

// draw sends the renderer the world as it stands. The stage must just have been cast.
func (a *Actor) draw(ctx msg.Context) {
	eye := a.avatar.Eye()
	origin := eye.Cell.Landblock()
	// From the rock around a sealed dungeon, no room's portals limit the view.
	if block := a.land.full(origin); block != nil && block.Sealed && a.avatar.View() == script.Flight {
		if _, inside := block.CellAt(eye.Origin); !inside {
			eye.Cell = origin.Cell(1)
		}
	}
	frame := &scene.Frame{
		Time: a.now, Origin: origin, InPortalSpace: a.arrival != nil,
		Camera: scene.Camera{Motion: scene.Motion{From: a.lastEye.In(origin), To: eye.Frame}, Cell: eye.Cell, FOV: a.config.FOV},
		Range:  float32(max(a.config.Radius, a.config.FarRadius, 1) * place.LandblockSide),
	}
	frame.Sky = a.sky()
	a.stage.Draw(frame)
	ctx.Send(msg.Render, msg.Draw{Frame: frame, Snapshot: a.snapshot(origin)})
}
