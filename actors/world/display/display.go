// Package display is the feature that decides what is seen: it keeps the bodies in step
// with the objects, plays the server's effects, and makes each frame for the renderer.
package display

import (
	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/actors/world/bodies"
	"acdream/actors/world/feature"
	"acdream/content/model"
	"acdream/content/place"
	"acdream/content/sky"
	"acdream/net/message"
	"acdream/render/scene"
)

// Feature implements feature.Feature.
type Feature struct{ feature.Base }

func (*Feature) Hear(w feature.World, m message.Message) {
	switch m := m.(type) {
	case *message.PlayerCreate:
		w.Preview = nil
	case *message.SetState:
		if o := w.Objects.Get(m.Object); o != nil {
			w.Bodies.StateChanged(o)
		}
	case *message.Environment:
		w.Stay.Fog.Set(sky.Fog(m.Change), w.Now)
	case *message.PlayScript:
		w.Bodies.Play(m.Object, model.Spec{Script: m.Script})
	case *message.PlayEffect:
		if o := w.Objects.Get(m.Object); o != nil {
			w.Bodies.Play(m.Object, model.Spec{Setup: o.Kind.Model.Setup, Event: model.Event{Table: o.Kind.ScriptTable, Entry: m.Entry, Intensity: m.Intensity}})
		}
	}
}

func (*Feature) Handle(w feature.World, m kernel.Message) {
	if clock, ok := m.(msg.ServerTime); ok {
		w.Server.Timed, w.Server.Epoch = true, clock.Seconds-w.Now.Seconds()
	}
}

func (*Feature) Plan(c command.Command) feature.Task {
	switch c := c.(type) {
	case command.Shot:
		return shot{}
	case command.Preview:
		return previewing{Preview: c}
	}
	return nil
}

// shot asks for a frame that is up to date. The picture is taken outside the actors.
type shot struct{ feature.Simple }

func (shot) Start(c feature.Call) feature.Status {
	c.Avatar.Aim()
	Sync(c.World)
	c.Redraw = true
	return feature.Running
}

// Poll waits for the frame, which must be on its way before the command ends.
func (shot) Poll(c feature.Call, _ kernel.Message) feature.Status {
	return feature.SucceedIf(!c.Redraw)
}

// Sync brings the bodies into line with what is shown.
func Sync(w feature.World) {
	if w.Quit {
		return
	}
	focus, _ := w.Stream.Focus()
	w.Bodies.Sync(self(w.State), w.Land.NearestFirst(focus.Center), w.Objects)
	state := skyState(w.State)
	w.Bodies.SetSky(&state)
	w.Stream.Demand(w.Out, w.Bodies.Demands()...)
}

// SyncSelf is Sync for when nothing but the player has changed since the last.
func SyncSelf(s *feature.State) { s.Bodies.SyncSelf(self(s)) }

// self returns how the player stands, or nil if there is no body to show.
func self(s *feature.State) *bodies.Self {
	if s.Preview != nil {
		return previewed(s)
	}
	o, avatar := s.Self(), s.Avatar
	if o == nil || avatar.Body.Cell == 0 {
		return nil
	}
	return &bodies.Self{Object: o, Position: avatar.Body.Position, State: avatar.State(), Airborne: avatar.Airborne(), Hidden: !avatar.BodyShows()}
}

// skyState returns the zero State until the Region has loaded.
func skyState(s *feature.State) sky.State {
	region := s.Land.Region
	if region == nil {
		return sky.State{}
	}
	epoch := s.Server.Epoch
	if !s.Server.Timed {
		epoch = sky.Seconds(region.Record, s.Config.TimeOfDay)
	}
	return s.Stay.Fog.Over(sky.At(region.Record, epoch+s.Now.Seconds()), s.Now)
}

// Frame returns the world as it stands. Call it at most once after each Sync.
func Frame(s *feature.State) *scene.Frame {
	if s.Preview != nil {
		return previewFrame(s)
	}
	eye := s.Avatar.Eye()
	origin := eye.Cell.Landblock()
	// From the rock around a sealed dungeon, no room's portals limit the view.
	if block := s.Land.Full(origin); block != nil && block.Sealed && s.Avatar.View() == command.Flight {
		if _, inside := block.CellAt(eye.Origin); !inside {
			eye.Cell = origin.Cell(1)
		}
	}
	frame := &scene.Frame{
		Time: s.Now, Origin: origin, InPortalSpace: s.Trip != nil, Sky: skyState(s),
		Camera: scene.Camera{Motion: scene.Motion{From: s.LastEye.In(origin), To: eye.Frame}, Cell: eye.Cell, FOV: s.Config.FOV},
		Range:  float32(max(s.Config.Radius, s.Config.FarRadius, 1) * place.LandblockSide),
	}
	if under := s.Avatar.Body.Cell.Landblock(); s.Course.Landed && s.Land.Ground(under) != nil {
		frame.Awaits = under.Cell(1)
	}
	s.Bodies.Draw(frame)
	return frame
}
