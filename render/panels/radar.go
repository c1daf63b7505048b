package panels

import (
	"fmt"
	"math"
	"slices"

	"acdream/actors/view"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/render/ui"
)

const (
	radarRadius = 66
	radarFace   = radarRadius - 16 // the radius inside the compass
	// indoorRange is the radar's reach indoors, in metres.
	indoorRange = 25
)

// radar shows who is near, and where the player is. It turns with the player, so its rim is the compass.
type radar struct {
	where ui.Memo[whereabouts]
}

// whereabouts changes no more often than its text does.
type whereabouts struct {
	coords  place.Coords
	dungeon id.Landblock
	inside  bool
}

func (w whereabouts) String() string {
	if w.inside {
		return fmt.Sprintf("Dungeon %04X", uint16(w.dungeon))
	}
	return w.coords.String()
}

// coordsOf rounds as the text of coordinates does.
func coordsOf(p place.Position) place.Coords {
	c := p.Coords()
	return place.Coords{North: math.Round(c.North*10) / 10, East: math.Round(c.East*10) / 10}
}

func (r *radar) Layout(c *Context, room ui.Rect) {
	if !c.InWorld() || !c.UI.Drawing() {
		return
	}
	u, player := c.UI, c.Game.Player
	middle := ui.Point{X: room.X + room.W - radarRadius, Y: room.Y + radarRadius}
	u.Disc(middle, radarRadius, ui.Glass)
	u.Outline(middle.Around(2*radarFace, 2*radarFace), radarFace, ui.Muted.Fade(0.45))
	u.Outline(middle.Around(radarFace, radarFace), radarFace, ui.Muted.Fade(0.2))
	for i, point := range [...]string{"N", "E", "S", "W"} {
		color := ui.Ink
		if i == 0 {
			color = ui.Accent
		}
		u.Text(middle.Toward(float32(i*90)-player.Heading, radarFace+8).Around(20, 20), ui.Small, ui.Centre, color, point)
	}
	drawRadarMarks(c, middle)
	u.Arrow(middle, 0, 5.5, ui.Green)

	at := whereabouts{coords: coordsOf(player.Position)}
	if player.Underground {
		at = whereabouts{dungeon: player.Position.Cell.Landblock(), inside: true}
	}
	box := ui.Point{X: middle.X, Y: middle.Y + radarRadius + 18}.Around(2*radarRadius, 24)
	u.Round(box, 12, ui.Glass)
	u.Text(box, ui.Body, ui.Centre, ui.Ink, r.where.Of(at, whereabouts.String))
}

func drawRadarMarks(c *Context, middle ui.Point) {
	u, player, targets := c.UI, c.Game.Player, c.Game.Targets
	self, reach := player.Position.In(c.Scene.Origin).Origin, float32(view.ThingRange)
	if player.Position.Cell.Interior() {
		reach = indoorRange
	}
	// Marks crowd, so the tooltip names the one that is nearest the pointer.
	pointed, least := "", 6.0
	for _, thing := range slices.Backward(targets.Things) {
		way, selected := thing.To.Sub(self), thing.GUID == targets.Selected
		way.Z = 0
		if way.Len() > reach || thing.Kind < view.Portal && !selected {
			continue
		}
		at := middle.Toward(way.Heading()-player.Heading, way.Len()/reach*(radarFace-2))
		if selected {
			u.Disc(at, 5.5, ui.Ink.Fade(0.4))
		}
		u.Disc(at, 2.5, kindColors[thing.Kind])
		if away := math.Hypot(float64(at.X-u.Pointer.X), float64(at.Y-u.Pointer.Y)); away <= least {
			pointed, least = thing.Name, away
		}
	}
	u.Tip(middle.Around(2*radarRadius, 2*radarRadius), pointed)
}
