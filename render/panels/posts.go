package panels

import (
	"slices"

	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/render/ui"
)

// posts shows the bots' panels under the radar.
type posts struct{ all []view.Posted }

func (p *posts) Notify(_ *Context, event kernel.Message) {
	post, ok := event.(view.Posted)
	switch i := slices.IndexFunc(p.all, func(had view.Posted) bool { return had.By == post.By }); {
	case !ok:
	case i >= 0 && len(post.Lines) == 0:
		p.all = slices.Delete(p.all, i, i+1)
	case i >= 0:
		p.all[i] = post
	case len(post.Lines) > 0:
		p.all = append(p.all, post)
	}
}

func (p *posts) Layout(c *Context, room ui.Rect) {
	const width, radar = 180, 172
	u, column := c.UI, room.CutRight(width)
	column.CutTop(radar)
	for _, post := range p.all {
		box := column.CutTop(ui.Body.Line() + float32(len(post.Lines))*ui.Small.Line() + ui.Gap)
		column.CutTop(ui.RowGap)
		u.Round(box, ui.Radius, ui.Glass)
		u.Tip(box, post.By)
		box = box.Inset(ui.Gap, ui.Gap/2)
		u.Text(box.CutTop(ui.Body.Line()), ui.Body, ui.Left, ui.Accent, post.Title)
		for _, line := range post.Lines {
			u.Text(box.CutTop(ui.Small.Line()), ui.Small, ui.Left, ui.Ink, line)
		}
	}
}
