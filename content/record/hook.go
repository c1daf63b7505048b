package record

import (
	"acdream/content/geom"
	"acdream/content/id"
)

// Hook is something that an animation or a script makes happen.
type Hook struct {
	Type      HookType
	Direction Direction
	Effect    Effect // of the type that Type's comment names, or nil
}

// Direction says which way an animation must be playing for a hook to fire.
type Direction int32

// The directions.
const (
	Backward Direction = -1
	BothWays Direction = 0
	Forward  Direction = 1
)

// HookType is what a hook does.
type HookType uint32

// The types of hook, each with its Effect.
const (
	HookNoOp       HookType = iota
	HookSound               // Sound
	HookSoundTable          // TableSound
	HookAttack              // AttackCone
	HookAnimationDone
	HookReplacePart     // ReplacePart
	HookEthereal        // Switch
	HookTransparentPart // PartRamp
	HookLuminous        // Ramp
	HookLuminousPart    // PartRamp
	HookDiffuse         // Ramp
	HookDiffusePart     // PartRamp
	HookScale           // Rescale
	HookCreateParticle  // CreateEmitter
	HookDestroyParticle // EmitterRef
	HookStopParticle    // EmitterRef
	HookNoDraw          // Switch
	HookDefaultScript
	HookDefaultScriptPart      // PartRef
	HookCallScript             // CallScript
	HookTransparent            // Ramp
	HookSoundTweaked           // TweakedSound
	HookSetOmega               // Spin
	HookTextureVelocity        // Scroll
	HookTextureVelocityPart    // PartScroll
	HookSetLight               // Switch
	HookCreateBlockingParticle // CreateEmitter
)

// Effect is one of the types below, as a value. Times are in seconds. Part indices
// are not checked, and -1 is the whole object.
type Effect interface{ effect() }

// The effects. All but ReplacePart lie in memory as they do in a file.
type (
	// Sound plays a wave.
	Sound struct{ Wave id.Record }
	// TableSound plays what the object's sound table has for a type of sound.
	TableSound struct{ Type uint32 }
	// TweakedSound plays a wave, perhaps. ACE has the first two floats swapped.
	TweakedSound struct {
		Wave                          id.Record
		Probability, Priority, Volume float32
	}
	// AttackCone is the sweep of a blow.
	AttackCone struct {
		Part                         int32
		LeftX, LeftY, RightX, RightY float32
		Radius, Height               float32
	}
	// ReplacePart gives a part another mesh.
	ReplacePart struct {
		Part   uint8
		GfxObj id.GfxObj
	}
	// Switch turns a state on, if On is not zero, or off.
	Switch struct{ On uint32 }
	// Ramp takes a property of the whole object from Start to End.
	Ramp struct{ Start, End, Time float32 }
	// PartRamp is a Ramp for one part.
	PartRamp struct {
		Part             int32
		Start, End, Time float32
	}
	// Rescale takes the object's scale to End.
	Rescale struct{ End, Time float32 }
	// CreateEmitter starts particles, under a number by which they can be stopped.
	CreateEmitter struct {
		Emitter id.ParticleEmitter
		Part    int32
		Offset  geom.Frame
		Number  uint32
	}
	// EmitterRef names the particles that a CreateEmitter started.
	EmitterRef struct{ Number uint32 }
	// PartRef names a part.
	PartRef struct{ Part int32 }
	// CallScript runs a script after a pause. Scripts may call each other in a circle.
	CallScript struct {
		Script id.PhysicsScript
		Pause  float32
	}
	// Spin sets the object's angular velocity.
	Spin struct{ Omega geom.Vec3 }
	// Scroll slides the object's textures.
	Scroll struct{ U, V float32 }
	// PartScroll is a Scroll for one part.
	PartScroll struct {
		Part int32
		U, V float32
	}
)

func (Sound) effect()         {}
func (TableSound) effect()    {}
func (TweakedSound) effect()  {}
func (AttackCone) effect()    {}
func (ReplacePart) effect()   {}
func (Switch) effect()        {}
func (Ramp) effect()          {}
func (PartRamp) effect()      {}
func (Rescale) effect()       {}
func (CreateEmitter) effect() {}
func (EmitterRef) effect()    {}
func (PartRef) effect()       {}
func (CallScript) effect()    {}
func (Spin) effect()          {}
func (Scroll) effect()        {}
func (PartScroll) effect()    {}

var effectLayouts = [...]func(*codec, *Hook){
	HookNoOp:                   noEffect,
	HookSound:                  plainEffect[Sound],
	HookSoundTable:             plainEffect[TableSound],
	HookAttack:                 plainEffect[AttackCone],
	HookAnimationDone:          noEffect,
	HookReplacePart:            replacePart,
	HookEthereal:               plainEffect[Switch],
	HookTransparentPart:        plainEffect[PartRamp],
	HookLuminous:               plainEffect[Ramp],
	HookLuminousPart:           plainEffect[PartRamp],
	HookDiffuse:                plainEffect[Ramp],
	HookDiffusePart:            plainEffect[PartRamp],
	HookScale:                  plainEffect[Rescale],
	HookCreateParticle:         plainEffect[CreateEmitter],
	HookDestroyParticle:        plainEffect[EmitterRef],
	HookStopParticle:           plainEffect[EmitterRef],
	HookNoDraw:                 plainEffect[Switch],
	HookDefaultScript:          noEffect,
	HookDefaultScriptPart:      plainEffect[PartRef],
	HookCallScript:             plainEffect[CallScript],
	HookTransparent:            plainEffect[Ramp],
	HookSoundTweaked:           plainEffect[TweakedSound],
	HookSetOmega:               plainEffect[Spin],
	HookTextureVelocity:        plainEffect[Scroll],
	HookTextureVelocityPart:    plainEffect[PartScroll],
	HookSetLight:               plainEffect[Switch],
	HookCreateBlockingParticle: plainEffect[CreateEmitter],
}

func (h *Hook) layout(c *codec) {
	field(c, &h.Type)
	field(c, &h.Direction)
	if h.Type >= HookType(len(effectLayouts)) {
		c.failf("there is no hook of type %d", h.Type)
		return
	}
	effectLayouts[h.Type](c, h)
	c.align()
}

func effectOf[T Effect](c *codec, h *Hook) T {
	effect, ok := h.Effect.(T)
	if c.writing && !ok {
		c.failf("a hook of type %d takes a %T, not a %T", h.Type, effect, h.Effect)
	}
	return effect
}

func noEffect(*codec, *Hook) {}

func plainEffect[T Effect](c *codec, h *Hook) {
	effect := effectOf[T](c, h)
	c.raw(bytesOf(&effect, 1))
	set(c, &h.Effect, Effect(effect))
}

// replacePart has a one-byte index. Readers that take two get away with it only
// because the padding that follows a short id makes up the difference.
func replacePart(c *codec, h *Hook) {
	effect := effectOf[ReplacePart](c, h)
	field(c, &effect.Part)
	packedID(c, &effect.GfxObj, 0x01000000)
	set(c, &h.Effect, Effect(effect))
}
