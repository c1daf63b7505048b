package panels

import (
	"strings"

	"acdream/actors/view"
	"acdream/render/ui"
)

// prose is facts and paragraphs that scroll. It wraps them only when they or the width change.
type prose struct {
	version uint64
	width   float32
	lines   []view.Fact
	scroll  ui.Scroll
}

// layout calls facts if version is not the last one.
func (p *prose) layout(u *ui.UI, area ui.Rect, version uint64, facts func() []view.Fact) {
	const bar = 10
	if version != p.version || area.W != p.width {
		p.wrap(u, area.W-bar, facts())
		p.version, p.width = version, area.W
	}
	room := max(1, int(area.H/ui.Body.Line()))
	first := p.scroll.Layout(u, &area, len(p.lines), room)
	for _, line := range p.lines[first:min(len(p.lines), first+room)] {
		row, align := area.CutTop(ui.Body.Line()), ui.Left
		if line.Label != "" {
			align = ui.Right
		}
		u.Text(row, ui.Body, ui.Left, ui.Muted, line.Label)
		u.Text(row, ui.Body, align, ui.Ink, line.Value)
	}
}

// wrap puts a fact on one line if it fits, and else under its label.
func (p *prose) wrap(u *ui.UI, width float32, facts []view.Fact) {
	p.lines = p.lines[:0]
	for _, fact := range facts {
		if fact.Label != "" && !strings.Contains(fact.Value, "\n") && u.Width(ui.Body, fact.Label+"    "+fact.Value) <= width {
			p.lines = append(p.lines, fact)
			continue
		}
		if fact.Label != "" || len(p.lines) > 0 {
			p.lines = append(p.lines, view.Fact{Label: fact.Label})
		}
		for paragraph := range strings.SplitSeq(fact.Value, "\n") {
			for rest, first := paragraph, true; first || rest != ""; first = false {
				var line string
				line, rest = u.Wrap(ui.Body, rest, width)
				p.lines = append(p.lines, view.Fact{Value: line})
			}
		}
	}
}
