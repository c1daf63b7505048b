package world

import (
	"acdream/actors/msg"
	"acdream/actors/script"
	"acdream/actors/world/objects"
	"acdream/actors/world/stage"
	"acdream/content/anim"
	"acdream/content/id"
	"acdream/content/model"
	"acdream/content/physics"
	"acdream/content/place"
	"acdream/content/sky"
	"acdream/net/message"
	"acdream/render/scene"
)

// arrival is a player in portal space.
type arrival struct {
	known    bool         // the destination is
	place    *place.Place // the destination as someone named it, or else
	position place.Position
	missed   bool // its landblock will not come
	announce bool // the server waits for LoginComplete
}

func (to *arrival) landblock() id.Landblock {
	if to.place != nil {
		return to.place.Landblock
	}
	return to.position.Cell.Landblock()
}

// await holds the player in portal space. If the destination is not loaded,
// Streamer is told of the window again, so that it says if it never will be.
func (a *Actor) await(to *arrival) {
	a.arrival = to
	a.link.focused = a.link.focused && a.land.full(to.landblock()) != nil
}

// awaitGround holds a player whose ground has yet to load: a quick return can
// cross the unload that leaving caused, and open sea has no edge to stop at.
func (a *Actor) awaitGround() {
	under := a.avatar.Body.Cell.Landblock()
	_, missed := a.land.missed[under]
	if a.arrival == nil && !a.avatar.Disembodied() && a.land.full(under) == nil && !missed {
		a.await(&arrival{known: true, position: a.avatar.Body.Position})
	}
}

// arrive ends portal space once the destination has loaded, or never will.
func (a *Actor) arrive(ctx msg.Context) {
	to := a.arrival
	if to == nil || !to.known {
		return
	}
	block := a.land.full(to.landblock())
	if block == nil && !to.missed {
		return
	}
	at := to.position
	if to.place != nil {
		// A point may lie beyond the landblock that it is given in.
		if at = a.resolve(*to.place); at.Cell.Landblock() != to.place.Landblock {
			a.arrival = &arrival{known: true, position: at}
			a.arrive(ctx)
			return
		}
	}
	a.arrival = nil
	a.avatar.Place(at)
	a.lastEye = a.avatar.Eye()
	if to.announce {
		a.toServer(ctx, &message.LoginComplete{})
		a.avatar.Confirm()
	}
}

func (a *Actor) resolve(p place.Place) place.Position {
	at := p.Position()
	if block := a.land.full(p.Landblock); block != nil {
		at = block.Resolve(p)
		// Whoever is in a sealed dungeon is indoors, even in the rock around it.
		if block.Sealed && !at.Cell.Interior() && len(block.Cells) > 0 {
			at.Cell, at.Origin = block.Cells[0].ID, at.In(block.ID).Origin
		}
	}
	if p.OnGround && a.avatar.Disembodied() {
		at.Origin.Z += physics.Human().Height
	}
	return at
}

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
	return a.objects.KindOf(self)
}

func (a *Actor) movePlayer(ctx msg.Context, seconds float32) {
	self := a.self()
	if self == nil || a.server.overheard {
		return
	}
	var rig *anim.Rig
	scale := float32(1)
	if m, kind := a.stage.OwnModel(), a.kindOfSelf(self); m != nil && kind.Scale > 0 {
		rig, scale = m.Rig, kind.Scale
		a.avatar.Body.Size = m.Shape.Size(scale)
	}
	a.avatar.Step(seconds, rig, scale, a.stage.Find)
	if !a.avatar.Online {
		return
	}
	a.objects.Move(self, a.avatar.Body.Position)
	seq := &self.Sequences
	echo := message.Echo{Instance: seq.Instance, ServerControl: seq.ServerControl, Teleport: seq.Teleport, ForcePosition: seq.ForcePosition}
	for _, m := range a.avatar.Outgoing(a.now, echo) {
		ctx.Send(msg.Session, msg.ToServer{Message: m})
	}
}

// cast brings the stage into line with what is shown.
func (a *Actor) cast(ctx msg.Context) {
	if a.quit {
		return
	}
	a.stage.Cast(a.castSelf(), a.land.nearestFirst(a.link.focus.Center), a.objects)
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
	if region := a.land.region; region != nil {
		epoch := a.server.epoch
		if !a.server.timed {
			epoch = sky.Seconds(region.Record, a.config.TimeOfDay)
		}
		frame.Sky = sky.At(region.Record, epoch+a.now.Seconds())
	}
	a.stage.Draw(frame)
	ctx.Send(msg.Render, msg.Draw{Frame: frame, Snapshot: a.snapshot(origin)})
}
