package screens

import (
	"fmt"

	"acdream/render/panels"
	"acdream/render/ui"
)

// Progress shows a job that takes a while. It answers Back, to cancel.
type Progress struct {
	Title, Detail string
	Done, Total   int  // with no Total, the bar only shows that time passes
	Final         bool // it cannot be cancelled

	percent ui.Memo[int]
}

func (s *Progress) Name() string { return s.Title }

// Open leaves Cancel without the keyboard, so that a second Enter does not undo the first.
func (*Progress) Open(form *ui.Form) { form.Blur() }

func (s *Progress) Layout(c *panels.Context) {
	u := c.UI
	height := u.Height(ui.Body, s.Detail, cardWidth) + ui.Row
	if !s.Final {
		height += ui.Row + ui.Gap
	}
	room := u.Card(s.Title, cardWidth, height)
	u.Paragraph(&room, ui.Body, ui.Muted, s.Detail)
	bar := room.CutTop(ui.Row).Inset(0, ui.Row/2-4)
	if s.Total > 0 {
		percent := s.percent.Of(100*s.Done/s.Total, func(n int) string { return fmt.Sprintf("%d%%", n) })
		u.Text(bar.CutRight(48), ui.Body, ui.Right, ui.Ink, percent)
		u.Bar(bar, float32(s.Done)/float32(s.Total), ui.Accent)
	} else {
		u.Waiting(bar)
	}
	if !s.Final {
		row := room.CutBottom(ui.Row)
		backButton(c, s, &row, "Cancel")
	}
}
