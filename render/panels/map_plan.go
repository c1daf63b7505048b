package panels

import (
	"acdream/actors/command"
	"acdream/content/geom"
	"acdream/render/chart"
	"acdream/render/ui"
)

// storey is how far up or down, in metres, the player goes before the plan is drawn for another level.
const storey = 6

// floorPlan is the map of a dungeon.
type floorPlan struct {
	asked   DrawPlan
	drawing bool
	plan    *chart.Plan
	problem string
}

func (p *floorPlan) take(drawn Plan) {
	p.drawing, p.plan, p.problem = false, drawn.Plan, ""
	if drawn.Err != nil {
		p.problem = ui.Sentence(drawn.Err.Error())
	}
}

func (p *floorPlan) layout(c *Context, box, footer ui.Rect) {
	u, at := c.UI, c.Game.Player.Position
	wanted := DrawPlan{Landblock: at.Cell.Landblock(), Level: storey * geom.Floor(at.Origin.Z/storey+0.5), Patches: c.Patches()}
	if wanted != p.asked && !p.drawing {
		p.asked, p.drawing = wanted, true
		c.Ask(wanted)
	}
	if p.plan == nil || p.plan.Landblock != wanted.Landblock {
		u.Problem(&box, p.problem)
		return
	}
	side, whole := min(box.W, box.H), float32(p.plan.Image.Rect.Dx())
	box = box.Middle().Around(side, side)
	part := ui.Rect{W: whole, H: whole}
	u.Picture(box, p.plan.Image, part)
	marker{c, box, p.plan.Pixel, part}.landmarks()
	u.Text(footer, ui.Small, ui.Left, ui.Muted, "Brighter floors are at your level")
	u.Text(footer, ui.Body, ui.Right, ui.Ink, dungeonName(c))
	if u.Clicked(box) {
		pointed := carry(u.Pointer, box, part)
		there := p.plan.Position(pointed.X, pointed.Y).Place()
		c.Give(command.Waypoint{Place: &there})
		c.Give(command.Goto{Place: &there, ByHand: true})
	} else if u.RightClicked(box) {
		c.Give(command.Waypoint{})
	}
}

func dungeonName(c *Context) string {
	if c.Game.Landmarks.Here == "" {
		return "Underground"
	}
	return c.Game.Landmarks.Here
}
