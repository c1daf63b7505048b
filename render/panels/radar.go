package panels

import (
	"fmt"
	"math"
	"slices"

	"acdream/actors/view"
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
	where ui.Memo[place.Coords]
	away  [2]ui.Memo[int]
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

	where := r.where.Of(coordsOf(player.Position), place.Coords.String)
	if player.Underground {
		where = dungeonName(c)
	}
	box := ui.Point{X: middle.X, Y: middle.Y + radarRadius + 18}.Around(2*radarRadius, 24)
	u.Round(box, 12, ui.Glass)
	u.Text(box, ui.Body, ui.Centre, ui.Ink, where)
	for i, goal := range [...]struct {
		at     place.Position
		format string
		color  ui.Color
	}{{c.Game.Landmarks.Waypoint, "Waypoint %d m", ui.Accent}, {c.Game.Landmarks.Corpse, "Corpse %d m", ui.Warning}} {
		// The way between a dungeon and anywhere else is no straight line.
		here := player.Position.Cell.Landblock()
		if goal.at.Cell == 0 || goal.at.Cell.Landblock() != here && (player.Underground || goal.at.Cell.Interior()) {
			continue
		}
		way := goal.at.In(here).Origin.Sub(player.Position.Origin)
		way.Z, box.Y = 0, box.Y+26
		bearing := way.Heading() - player.Heading
		u.Arrow(middle.Toward(bearing, min(radarFace, way.Len()/view.ThingRange*radarFace+6)), bearing, 6, goal.color)
		u.Round(box.Inset(0, 2), 10, ui.Glass)
		u.Text(box, ui.Small, ui.Centre, goal.color, r.away[i].Of(int(way.Len()), func(m int) string { return fmt.Sprintf(goal.format, m) }))
	}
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
		if way.Len() > reach || (thing.Kind < view.Portal || thing.Dead) && !selected {
			continue
		}
		at := middle.Toward(way.Heading()-player.Heading, way.Len()/reach*(radarFace-2))
		if selected {
			u.Disc(at, 5.5, ui.Ink.Fade(0.4))
		}
		u.Disc(at, 2.5, colorOf(c, &thing))
		if away := math.Hypot(float64(at.X-u.Pointer.X), float64(at.Y-u.Pointer.Y)); away <= least {
			pointed, least = thing.Name, away
		}
	}
	u.Tip(middle.Around(2*radarRadius, 2*radarRadius), pointed)
}
