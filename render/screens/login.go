package screens

import (
	"cmp"
	"slices"
	"strings"

	"acdream/net/serverlist"
	"acdream/net/udp"
	"acdream/render/panels"
	"acdream/render/ui"
)

// Login asks for a server, an account and its password. It answers Accept with
// those, or Explore, or Back.
type Login struct {
	Server, Account string // as at first
	Servers         []serverlist.Server
	Problem         string

	fields  [3]ui.Field
	details []string // of Servers
	list    ui.List
}

// The fields of a Login.
const (
	serverField = iota
	accountField
	passwordField
)

var loginFields = [...]struct{ label, hint string }{
	{"Server", "host:port"}, {"Account", ""}, {"Password", "It is never saved"},
}

func (*Login) Name() string { return "Log in" }

func (s *Login) Open(form *ui.Form) {
	if s.details == nil {
		s.fields[serverField].Set(s.Server)
		s.fields[accountField].Set(s.Account)
		s.fields[passwordField].Masked, s.details = true, []string{}
		for _, server := range s.Servers {
			parts := []string{server.Emulator, server.Type, cmp.Or(server.Description, server.Address.String())}
			s.details = append(s.details, strings.Join(slices.DeleteFunc(parts, func(p string) bool { return p == "" }), " · "))
		}
	}
	form.Focus(s.nextField())
}

// nextField returns the label of the field to type in next.
func (s *Login) nextField() string { return loginFields[min(s.firstEmpty(), passwordField)].label }

func (s *Login) firstEmpty() (i int) {
	for i < len(s.fields) && s.fields[i].Text() != "" {
		i++
	}
	return i
}

func (s *Login) Layout(c *panels.Context) {
	const listWidth, fieldHeight = 330, ui.Row + 22 + ui.Gap
	u, width := c.UI, float32(cardWidth)
	if len(s.Servers) > 0 {
		width += listWidth + ui.Pad
	}
	room := card(u, "Log in", s.Problem, width, 3*fieldHeight+ui.Row+2*ui.Gap)
	form, entered := room.CutLeft(cardWidth), false
	for i, field := range loginFields {
		u.Text(form.CutTop(22), ui.Small, ui.Left, ui.Muted, field.label)
		entered = u.Field(form.CutTop(ui.Row), field.label, field.hint, &s.fields[i]) || entered
		form.CutTop(ui.Gap)
	}
	row := form.CutBottom(ui.Row)
	if u.Primary(row.CutRight(ui.ButtonWidth), "Log in") || entered {
		s.submit(c)
	}
	if c.Abilities.ChangeWorld {
		backButton(c, s, &row, "Back")
	} else {
		backButton(c, s, &row, "Quit")
	}
	row.CutRight(ui.Gap)
	if u.Button(row, "Explore alone") {
		c.Ask(Answer{To: s, Choice: Explore})
	}
	if len(s.Servers) == 0 {
		return
	}
	room.CutLeft(ui.Pad)
	u.Text(room.CutTop(22), ui.Small, ui.Left, ui.Muted, "From your lists of servers")
	rows := ui.Rows{Label: "Servers", Count: len(s.Servers), Height: 44, Key: func(i int) ui.ID { return ui.IDOf(s.Servers[i].Name) }}
	s.list.Layout(u, room, rows, func(i int, box ui.Rect) {
		if u.Choice(box, s.Servers[i].Name, s.details[i]) {
			s.fields[serverField].Set(s.Servers[i].Address.String())
			u.Focus(s.nextField())
		}
	})
}

func (s *Login) submit(c *panels.Context) {
	if s.firstEmpty() < len(s.fields) {
		c.UI.Focus(s.nextField())
		return
	}
	address, err := udp.ParseAddress(s.fields[serverField].Text())
	if err != nil {
		s.Problem = ui.Sentence(err.Error())
		c.UI.Focus(loginFields[serverField].label)
		return
	}
	c.Ask(Answer{
		To: s, Choice: Accept, Text: address.String(),
		Account: strings.TrimSpace(s.fields[accountField].Text()), Password: s.fields[passwordField].Text(),
	})
}
