package realm

import (
	"time"

	"acdream/content/geom"
	"acdream/content/physics"
	"acdream/content/place"
	"acdream/net/message"
)

const (
	arrowSpeed, boltSpeed = 26, 16 // metres a second
	// embersTime is how long ACE keeps a bolt that has burst.
	embersTime = 5 * time.Second
	// inFlight is the Placement of a missile.
	inFlight = 52
)

// missiles is the feature of arrows and bolts. Each is one create with a velocity, which the
// client flies. Whether it will arrive is settled as it leaves, by the line of sight.
type missiles struct{ *world }

func (f missiles) shoot(from, at *object, kind *Kind, b blow) {
	f.launch(from, at, Object{Name: kind.Name, Look: Look{Setup: kind.Setup}, State: message.StateGravity}, arrowSpeed, b)
}

func (f missiles) cast(from, at *object, spell *Spell, name string) {
	b := blow{damage: float32(spell.Amount), kind: spell.Harms, spell: name}
	f.launch(from, at, Object{Name: name, Look: spell.Look, State: message.StateLightingOn}, boltSpeed, b)
}

func (f missiles) launch(from, at *object, spec Object, speed float32, b blow) {
	const blockedFlight = 0.15 // seconds
	spec.Position = f.aloft(from, 0.75)
	way := offset(spec.Position, f.aloft(at, 0.55))
	flight := max(way.Len()/speed, 0.05)
	velocity := way.Scale(1 / flight)
	if spec.State&message.StateGravity != 0 {
		velocity.Z += float32(physics.Gravity / 2 * flight)
	}
	spec.Position.Rotation = geom.Facing(velocity)
	spec.State |= message.StateMissile | message.StateAlignPath | message.StateReportCollisions
	o := objects(f).register(spec)
	o.velocity = velocity
	objects(f).insert(o)

	arrival := missileArrives{from: from.ref(), at: at.ref(), blow: b}
	if !f.sees(from, at) {
		arrival.at, flight = ref{}, min(flight, blockedFlight)
	}
	f.after(seconds(flight), o, arrival)
}

// aloft returns a point some way up an object.
func (w *world) aloft(o *object, share float32) place.Position {
	at := o.Position
	at.Origin.Z += float32(share * w.placed(o).Height)
	return at
}

func (w *world) sees(from, to *object) bool {
	return w.config.Land.Sees(w.aloft(from, 0.8), w.aloft(to, 0.8))
}

type missileArrives struct {
	from, at ref
	blow     blow
}

func (e missileArrives) happen(w *world, o *object) {
	from := w.lookUp(e.from)
	if e.at == (ref{}) && from != nil && from.player != nil {
		w.inform(from.player, "Your "+o.Name+" hits something in the way.")
	}
	blows{w}.land(from, w.lookUp(e.at), e.blow)
	if e.blow.spell == "" {
		objects{w}.remove(o)
		return
	}
	o.velocity = geom.Vec3{}
	o.sequences.Vector++
	w.setState(o, message.StateMissile|message.StateEthereal|message.StateIgnoreCollisions|message.StateNoDraw|message.StateCloaked)
	w.play(o, effectExplode)
	w.broadcast(o, &message.UpdateVector{Object: o.ID, Instance: o.sequences.Instance, Sequence: o.sequences.Vector})
	w.after(embersTime, o, decays{})
}
