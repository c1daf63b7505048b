package screens

import (
	"cmp"
	"fmt"
	"strings"

	"acdream/content/record"
	"acdream/content/rules"
	"acdream/render/panels"
	"acdream/render/ui"
)

// Creation asks what a new character is to be. It answers Preview whenever the looks change, and
// then Create or Back. Shown again after a refusal, it has all that was chosen and typed.
type Creation struct {
	Tables  *rules.Tables
	Problem string

	draft   rules.Draft
	name    ui.Field
	tab     int
	list    ui.List
	rows    []choice // nil when they are out of date
	credits string
	shown   Figure
}

// Figure is what a Preview is to show.
type Figure struct {
	Draft rules.Draft
	Face  bool // from close by
}

// The tabs.
const (
	whoTab = iota
	faceTab
	clothesTab
	attributesTab
	skillsTab
)

const creationWidth = 520

// NewCreation needs tables that have a heritage.
func NewCreation(tables *rules.Tables) *Creation {
	return &Creation{Tables: tables, draft: tables.NewDraft(&tables.CharGen.Heritages[0])}
}

func (*Creation) Name() string { return "New character" }
func (*Creation) ShowsWorld()  {}

func (s *Creation) Open(form *ui.Form) {
	s.shown = Figure{}
	form.Focus("Name")
}

func (s *Creation) Layout(c *panels.Context) {
	u := c.UI
	box := u.Screen.Inset(panels.Margin, panels.Margin)
	box = box.CutLeft(min(box.W, creationWidth+2*ui.Pad))
	room := u.CardAt(box.Inset(0, max(0, box.H-692)/2), s.Name())
	u.Problem(&room, s.Problem)
	entered := u.Field(room.CutTop(ui.Row), "Name", "Name", &s.name)
	room.CutTop(ui.Gap)
	if u.Tabs(room.CutTop(ui.Row-4), &s.tab, "Who", "Face", "Clothes", "Attributes", "Skills") {
		s.list, s.rows = ui.List{}, nil
	}
	room.CutTop(ui.Gap)
	buttons := room.CutBottom(ui.Row)
	room.CutBottom(ui.Gap)
	if s.rows == nil {
		s.word()
	}
	u.Text(room.CutBottom(ui.Body.Line()), ui.Body, ui.Centre, ui.Accent, s.credits)
	rows := s.rows
	s.list.Layout(u, room, ui.Rows{Label: "Choices", Count: len(rows), Height: ui.Row - 2, Key: func(i int) ui.ID { return ui.ID(i) }}, func(i int, box ui.Rect) {
		if rows[i].layout(u, box) {
			s.rows = nil
		}
	})
	if u.Primary(buttons.CutRight(ui.ButtonWidth), "Create") || entered {
		s.submit(c)
	}
	backButton(c, s, &buttons, "Back")
	if now := (Figure{rules.Draft{Heritage: s.draft.Heritage, Sex: s.draft.Sex, Looks: s.draft.Looks}, s.tab == faceTab}); now != s.shown {
		s.shown = now
		c.Ask(Answer{To: s, Choice: Preview, Figure: now})
	}
}

func (s *Creation) submit(c *panels.Context) {
	s.draft.Name = strings.Join(strings.Fields(s.name.Text()), " ")
	if err := cmp.Or(rules.CheckName(s.draft.Name), s.Tables.Check(&s.draft)); err != nil {
		s.Problem = ui.Sentence(err.Error())
		return
	}
	c.Ask(Answer{To: s, Choice: Create, Figure: Figure{Draft: s.draft}})
}

func (s *Creation) word() {
	attributes, skills := s.Tables.Credits(&s.draft)
	s.credits = fmt.Sprintf("Left to spend: %d attribute points and %d skill credits", attributes, skills)
	s.rows = []choice{}
	if body := s.Tables.Body(&s.draft); body != nil || s.tab == whoTab {
		s.rows = [...]func(*record.Sex) []choice{s.who, s.face, s.clothes, s.attributes, s.skills}[s.tab](body)
	}
}
