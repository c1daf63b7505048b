// Package player is the feature that moves the player: by the keys, by commands, on the
// server's word, and through portal space. The arithmetic of moving is in avatar.
package player

import (
	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/actors/world/feature"
	"acdream/actors/world/objects"
	"acdream/content/anim"
	"acdream/content/rules"
	"acdream/net/message"
)

// Feature implements feature.Feature.
type Feature struct {
	feature.Base
	placed bool // the server has given the player a first position
	// The sequences of the last teleport, correction and motion that were obeyed.
	teleport, force, motion message.Sequence
	toldOfBarrier           bool
}

func (f *Feature) Left() { *f = Feature{} }

func (f *Feature) Handle(w feature.World, m kernel.Message) {
	switch m := m.(type) {
	case msg.Steer:
		w.Avatar.Hold(m)
	case msg.Look:
		w.Avatar.Look(m)
	case kernel.Tick:
		f.explainBarrier(w)
	}
}

func (*Feature) Show(s *feature.State, v *view.View) {
	at := s.Avatar.Body.Position
	here := s.Land.Ground(at.Cell.Landblock())
	v.Player = view.Keep(v.Player, view.Player{
		Online: s.Online(), GUID: s.Stay.Player, InPortalSpace: s.Trip != nil, Position: at, Heading: s.Avatar.Heading(),
		Underground: here != nil && here.InDungeon(at.Cell), Viewpoint: s.Avatar.View(), JumpCharge: s.Avatar.Charge(),
	})
}

// Step takes the step that ends at w.Now.
func Step(w feature.World) {
	w.LastEye = w.Avatar.Eye()
	if w.Trip != nil {
		w.Trip.Waited += msg.TickLength
		return
	}
	w.Avatar.SteerAt(w.Awake - msg.TickLength)
	from := w.Avatar.Body.Position
	move(w, msg.TickSeconds)
	w.Course.Follow(from, w.Avatar.Body.Position)
	w.AwaitGround()
}

// Flush sends the server now any jump or change of keys that the next step would.
// Call it before a request, which ACE would end on hearing of either.
func Flush(w feature.World) {
	const instant = 1e-3
	w.Avatar.SteerAt(w.Awake)
	move(w, instant)
}

func move(w feature.World, seconds float32) {
	self, avatar := w.Self(), w.Avatar
	if self == nil || w.Server.Overheard {
		return
	}
	var rig *anim.Rig
	scale := float32(1)
	if m := w.Bodies.OwnModel(); m != nil && self.Kind.Scale > 0 {
		rig, scale = m.Rig, w.Bodies.OwnScale()
		avatar.Body.Size, avatar.Extent = m.Shape.Size(scale), m.Shape.Extent(self.Kind.Scale)
	}
	avatar.Frozen = self.State&message.StateFrozen != 0
	avatar.Body.WalksOffLedges = w.Online() && self.State&message.StateEdgeSlide == 0
	raiseBarriers(w, self)
	avatar.Step(seconds, rig, scale, w.Bodies.Find)
	if !w.Online() {
		return
	}
	w.Objects.Move(self, avatar.Body.Position)
	for _, m := range avatar.Outgoing(w.Now, echoOf(self)) {
		if _, position := m.(*message.AutonomousPosition); !position {
			w.Stay.Interruptions++
		}
		w.Out.Send(msg.Session, msg.ToServer{Message: m})
	}
}

// Strike has the player strike a pose, if there is ground to stand on. Each needs a new stamp.
func Strike(w feature.World, pose rules.Pose, stamp uint16) {
	self := w.Self()
	if pose.Command == 0 || self == nil || w.Trip != nil || !w.Avatar.AtEase() {
		return
	}
	w.Bodies.Pose(anim.Command(pose.Command), pose.Held())
	if w.Online() {
		w.Stay.Interruptions++
		w.Send(w.Avatar.Posing(pose, stamp, echoOf(self)))
	}
}

func echoOf(self *objects.Object) message.Echo {
	seq := &self.Sequences
	return message.Echo{Instance: seq.Instance, ServerControl: seq.ServerControl, Teleport: seq.Teleport, ForcePosition: seq.ForcePosition}
}
