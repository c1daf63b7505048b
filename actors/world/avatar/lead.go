package avatar

import (
	"time"

	"acdream/actors/msg"
	"acdream/content/geom"
	"acdream/content/place"
)

// Lead has the player run to each of some places in turn. With none, it stops that.
func (a *Avatar) Lead(way []place.Position) { a.way = way }

// Led returns how many of them are left.
func (a *Avatar) Led() int { return len(a.way) }

// Steered reports whether the player holds a key that moves or turns.
func (a *Avatar) Steered() bool { return a.held.Forward != 0 || a.held.Right != 0 || a.held.Turn != 0 }

// SteerAt works out what is pushed in a step that begins at a time.
func (a *Avatar) SteerAt(now time.Duration) {
	const sharpTurn = 10 // degrees, of which the server is told at once
	a.steering.SteerAt(now)
	for near := max(0.2, a.Body.Velocity.Len()*msg.TickSeconds); len(a.way) > 0; a.way = a.way[1:] {
		way := a.way[0].In(a.Body.Cell.Landblock()).Origin.Sub(a.Body.Origin)
		if way.Z = 0; way.Len() > near {
			if turn := geom.WrapDegrees(way.Heading() - a.Body.Rotation.Heading()); turn > sharpTurn && turn < 360-sharpTurn {
				a.Confirm()
			}
			a.Face(way.Heading())
			a.steer.Forward = 1
			return
		}
	}
}
