package bodies

import (
	"acdream/actors/world/objects"
	"acdream/content/anim"
	"acdream/content/geom"
	"acdream/content/model"
	"acdream/content/particle"
	"acdream/content/place"
	"acdream/content/record"
	"acdream/net/message"
)

// body is that of a live object, or of a static that moves or burns.
type body struct {
	live   bool           // it is an object, and not a static
	object objects.Object // as of the last Sync
	block  blockKey       // of a static
	still  bool           // a static whose parts the renderer draws by itself
	holder *body
	own    Self
	isOwn  bool
	round  uint64
	seed   uint64

	wanted, current *sharedModel
	effects         []*sharedModel
	hiding          *sharedModel // the effect for the last change of its Hidden state, until that is played
	scale           float32
	player          *anim.Player // nil for a model with no rig
	overlay         anim.Overlay
	particles       *particle.System
	particlesIn     place.Position // whose landblock the particles' metres are from

	at, was        place.Position // after and before the tick
	pose, lastPose []geom.Frame
	stateTaken     message.State // into the overlay
	solidity
	course
}

func (b *body) model() *model.Model {
	if b.current == nil {
		return nil
	}
	return b.current.model
}

// prepare brings a body up to date with its object, with no time passing.
func (s *Set) prepare(b *body) {
	if b.live {
		b.follow()
	}
	if b.wanted.answered && !b.wanted.is(b.current) {
		s.changeModel(b)
	}
	if !b.live {
		s.solidifyStatic(b)
		return
	}
	s.takeState(b, b.object.State)
	s.solidify(b)
}

func (s *Set) changeModel(b *body) {
	old := b.model()
	modelChanged.ReachIf(old != nil)
	b.wanted.users++
	s.models.release(b.current)
	b.current = b.wanted
	s.removeSolid(b)
	m := b.model()
	if m != nil && m.Rig != nil && old != nil && old.Rig != nil && old.Rig.Hash == m.Rig.Hash {
		return // new clothes on the same bones: the animation goes on
	}
	b.player, b.particles, b.pose, b.lastPose = nil, nil, b.pose[:0], b.lastPose[:0]
	b.overlay.Restore() // what hooks did, they did to the old parts
	if m == nil || m.Rig == nil {
		return
	}
	b.player = &anim.Player{}
	b.player.Reset(m.Rig, b.doing)
	b.repose()
	b.lastPose = append(b.lastPose, b.pose...)
	if m.Script != nil {
		b.system().Play(m.Script)
	}
}

func (b *body) repose() {
	// Placement 0 is what a message that names none gives.
	if b.object.Placement != 0 {
		b.player.SetPlacement(b.object.Placement)
	} else {
		b.player.SetPlacement(record.RestingPlacement)
	}
	b.pose = b.player.Pose(b.pose, b.drawnScale())
}

// drawnScale is the scale in force: the object's own, until a hook replaces it.
func (b *body) drawnScale() float32 { return b.overlay.Scale(b.scale) }

// scratch is memory that each tick reuses.
type scratch struct {
	hooks    []record.Hook
	emitting []emitting
	seconds  float32 // of the last tick
	parts    int     // in the last frame
}

// Advance moves every body on by one tick. eye is where the camera is.
func (s *Set) Advance(seconds float32, eye place.Position) {
	s.ear = eye
	s.seconds = seconds
	s.playPending(seconds)
	for _, b := range s.all {
		b.was = b.at
		switch {
		case !b.live:
		case b.isOwn:
			b.followAvatar()
		case b.holder != nil:
			b.followHolder()
		default:
			s.travel(b, seconds)
		}
		if b.was.Cell == 0 {
			b.was = b.at
		}
		s.animate(b, seconds)
		s.playHiding(b)
	}
	s.emitNearestFirst(seconds, eye)
	s.advanceSky(seconds, eye.Origin.Z)
}

func (s *Set) animate(b *body, seconds float32) {
	b.overlay.Advance(seconds)
	if b.player == nil || b.still {
		return
	}
	s.hooks = b.player.Advance(seconds, s.hooks[:0])
	for _, hook := range s.hooks {
		s.listen(b, hook)
		if effect := b.model().Hooks; effect == nil || !b.system().Trigger(effect, hook) {
			b.overlay.Apply(hook)
		}
	}
	b.lastPose, b.pose = b.pose, b.lastPose
	b.repose()
	b.spin(seconds)
}

// spin obeys an animation's hook. The game turns a static, such as a circling bird,
// by the whole of that angle at each of its 30 updates a second, and about its own axes.
func (b *body) spin(seconds float32) {
	omega := b.overlay.Spin
	if omega == (geom.Vec3{}) {
		return
	}
	if !b.live {
		omega = b.at.Rotation.Rotate(omega).Scale(30)
	}
	b.at.Rotation = spun(b.at.Rotation, omega, seconds)
}

func spun(rotation geom.Quat, omega geom.Vec3, seconds float32) geom.Quat {
	return geom.AxisAngle(omega.Unit(), float32(omega.Len()*seconds)).Mul(rotation).Unit()
}

// followAvatar makes the player's own body do as the avatar does.
func (b *body) followAvatar() {
	b.at = b.own.Position
	if b.was.In(b.at.Cell.Landblock()).Origin.Sub(b.at.Origin).Len() > snapBeyond {
		b.was = b.at
	}
	if b.own.State != b.steered {
		b.steered = b.own.State
		b.do(b.steered)
	}
	if b.player != nil {
		b.player.SetAirborne(b.own.Airborne)
	}
}

// followHolder puts a held thing in its holder's hand.
func (b *body) followHolder() {
	h := b.holder
	b.at = h.at
	if h.player != nil {
		if hand, ok := h.player.Rig().Holding(b.object.Parent.Location, h.pose, h.drawnScale()); ok {
			b.at.Frame = h.at.Mul(hand)
		}
	}
}

// Pose has the player's own body make a gesture, or hold a pose until it is next steered.
func (s *Set) Pose(command anim.Command, held bool) {
	switch b, motion := s.self, (anim.Motion{Command: command, Speed: 1}); {
	case b == nil || b.player == nil:
	case held:
		b.do(anim.State{Stance: b.doing.Stance, Forward: motion})
	default:
		b.player.Act(motion)
	}
}
