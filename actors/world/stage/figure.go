package stage

import (
	"acdream/content/anim"
	"acdream/content/geom"
	"acdream/content/landblock"
	"acdream/content/model"
	"acdream/content/particle"
	"acdream/content/place"
	"acdream/content/record"
	"acdream/net/message"
)

// figure is the body of a live object, or of a static that moves or burns.
type figure struct {
	glance                      // as of the last Cast; zero for a static
	block  *landblock.Landblock // of a static
	still  bool                 // a static whose parts the renderer draws by itself
	holder *figure
	grip   uint32 // the holding location on the holder
	own    Self
	isOwn  bool
	round  uint64
	seed   uint64

	wanted, worn *loan
	effects      []*loan
	hiding       *loan // the effect for the last change of its Hidden state, until that is played
	scale        float32
	player       *anim.Player // nil, or playerRoom
	playerRoom   anim.Player
	overlay      anim.Overlay
	particles    *particle.System
	particlesIn  place.Position // whose landblock the particles' metres are from

	at, was        place.Position // after and before the tick
	pose, lastPose []geom.Frame
	stateTaken     message.State // into the overlay
	solidity
	course
}

func (f *figure) model() *model.Model {
	if f.worn == nil {
		return nil
	}
	return f.worn.model
}

// prepare brings a figure up to date with its object, with no time passing.
func (s *Stage) prepare(f *figure) {
	if f.object != nil {
		f.follow()
	}
	if f.wanted.answered && f.wanted != f.worn {
		s.dress(f)
	}
	if f.object == nil {
		return
	}
	s.takeState(f, f.state)
	s.solidify(f)
}

func (s *Stage) dress(f *figure) {
	old := f.model()
	f.wanted.users++
	s.wardrobe.giveBack(f.worn)
	f.worn = f.wanted
	s.removeSolid(f)
	m := f.model()
	if m != nil && m.Rig != nil && old != nil && old.Rig != nil && old.Rig.Hash == m.Rig.Hash {
		return // new clothes on the same bones: the animation goes on
	}
	f.player, f.particles, f.pose, f.lastPose = nil, nil, f.pose[:0], f.lastPose[:0]
	f.overlay.Restore() // what hooks did, they did to the old parts
	if m == nil || m.Rig == nil {
		return
	}
	f.player = &f.playerRoom
	f.player.Reset(m.Rig, f.doing)
	f.repose()
	f.lastPose = append(f.lastPose, f.pose...)
	if m.Script != nil {
		f.system().Play(m.Script)
	}
}

func (f *figure) repose() {
	// Placement 0 is what a message that names none gives.
	if f.placement != 0 {
		f.player.SetPlacement(f.placement)
	} else {
		f.player.SetPlacement(record.RestingPlacement)
	}
	f.pose = f.player.Pose(f.pose, f.drawnScale())
}

// drawnScale is the scale in force: the object's own, until a hook replaces it.
func (f *figure) drawnScale() float32 { return f.overlay.Scale(f.scale) }

// scratch is memory that each tick reuses.
type scratch struct {
	gathered []glance
	hooks    []record.Hook
	emitting []emitting
	seconds  float32 // of the last tick
	parts    int     // in the last frame
}

// Advance moves every figure on by one tick. eye is where the camera is.
func (s *Stage) Advance(seconds float32, eye place.Position) {
	s.seconds = seconds
	s.playCues(seconds)
	for _, f := range s.figures {
		f.was = f.at
		switch {
		case f.object == nil:
		case f.isOwn:
			f.mirror()
		case f.holder != nil:
			f.hang()
		default:
			s.travel(f, seconds)
		}
		if f.was.Cell == 0 {
			f.was = f.at
		}
		s.animate(f, seconds)
		s.playHiding(f)
	}
	s.emitNearestFirst(seconds, eye)
	s.advanceSky(seconds, eye.Origin.Z)
}

func (s *Stage) animate(f *figure, seconds float32) {
	f.overlay.Advance(seconds)
	if f.player == nil || f.still {
		return
	}
	s.hooks = f.player.Advance(seconds, s.hooks[:0])
	for _, hook := range s.hooks {
		if effect := f.model().Hooks; effect == nil || !f.system().Trigger(effect, hook) {
			f.overlay.Apply(hook)
		}
	}
	f.lastPose, f.pose = f.pose, f.lastPose
	f.repose()
	f.spin(seconds)
}

// spin obeys an animation's hook. The game turns a static, such as a circling bird,
// by the whole of that angle at each of its 30 updates a second, and about its own axes.
func (f *figure) spin(seconds float32) {
	omega := f.overlay.Spin
	if omega == (geom.Vec3{}) {
		return
	}
	if f.object == nil {
		omega = f.at.Rotation.Rotate(omega).Scale(30)
	}
	f.at.Rotation = spun(f.at.Rotation, omega, seconds)
}

func spun(rotation geom.Quat, omega geom.Vec3, seconds float32) geom.Quat {
	return geom.AxisAngle(omega.Unit(), float32(omega.Len()*seconds)).Mul(rotation).Unit()
}

// mirror makes the player's own figure do as the avatar does.
func (f *figure) mirror() {
	f.at = f.own.Position
	if f.was.In(f.at.Cell.Landblock()).Origin.Sub(f.at.Origin).Len() > snapBeyond {
		f.was = f.at
	}
	if f.own.State != f.steered {
		f.steered = f.own.State
		f.do(f.steered)
	}
	if f.player != nil {
		f.player.SetAirborne(f.own.Airborne)
	}
}

// hang puts a held thing in its holder's hand.
func (f *figure) hang() {
	h := f.holder
	f.at = h.at
	if h.player != nil {
		if hand, ok := h.player.Rig().Holding(f.grip, h.pose, h.drawnScale()); ok {
			f.at.Frame = h.at.Mul(hand)
		}
	}
}
