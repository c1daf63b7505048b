package realm

import (
	"errors"
	"slices"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/net/message"
)

// teleports is the feature that takes players through portal space.
type teleports struct{ *world }

// Teleport sends the character with a name through portal space.
func (r *Realm) Teleport(name string, to place.Position) error {
	p, absent := r.world.playerNamed(name)
	if err := errors.Join(absent, checkPosition(to)); err != nil {
		return err
	}
	teleports{r.world}.begin(p, to)
	return nil
}

func (f teleports) handle(p *player, m message.Message) {
	if _, ok := m.(*message.LoginComplete); ok {
		f.setState(p.object, stateWalking)
	}
}

// arrive is begin for a place that many come to.
func (f teleports) arrive(p *player, to place.Position) { f.begin(p, f.clearSpot(p.ID, to)) }

// clearSpot returns a place, or one beside it if another player stands there.
func (w *world) clearSpot(who id.Object, at place.Position) place.Position {
	const elbowRoom, goldenAngle, tries = 1, 137.5, 24
	spot := at
	for i := range tries {
		if !slices.ContainsFunc(w.players, func(p *player) bool { return p.ID != who && offset(spot, p.Position).Len() < elbowRoom }) {
			break
		}
		spot = w.config.Land.Walk(at, geom.FromHeading(goldenAngle*float32(i)).Rotate(geom.V(0, 0.8*geom.Sqrt(float32(i+2)), 0)))
	}
	return spot
}

// begin puts a player in portal space at another place. Its client's LoginComplete ends that.
func (f teleports) begin(p *player, to place.Position) {
	to.Rotation = to.Rotation.Unit()
	p.airborne = false
	p.rest()
	attacks(f).cancel(p)
	p.sequences.Teleport++
	p.delayed.until = f.now() + CreateDelay
	f.send(p, &message.PlayerTeleport{Sequence: p.sequences.Teleport})
	f.broadcastPosition(p.object, to) // ACE says it twice: once early, so that loading can start
	if !p.inPortal() {
		f.setState(p.object, stateInPortal)
	}
	objects(f).move(p.object, to)
}

// portalOnTheWay returns a portal that a step enters. Positions come only once a
// second, so the whole step counts; one that starts in a portal is leaving it.
func (f teleports) portalOnTheWay(from, to place.Position) *object {
	const radius, height = 1.2, 2.5
	step := offset(from, to)
	for _, end := range [...]place.Position{from, to} {
		for _, portal := range f.blocks[end.Cell.Landblock()].portals {
			way, along := offset(from, portal.Position), float32(0)
			if length := step.Dot(step); length > 0 {
				along = max(0, min(1, way.Dot(step)/length))
			}
			miss := way.Sub(step.Scale(along))
			if horizontal(way).Len() > radius && horizontal(miss).Len() <= radius && geom.Abs(miss.Z) <= height {
				return portal
			}
		}
	}
	return nil
}
