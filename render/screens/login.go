package screens

import (
	"cmp"
	"slices"
	"strings"

	"acdream/render/settings"

	"acdream/net/serverlist"
	"acdream/net/udp"
	"acdream/render/panels"
	"acdream/render/ui"
)

// Login asks for a server, an account and its password. It answers Accept with
// those, or Explore, Reconnect or Back; or Delete, to forget a profile.
type Login struct {
	Server, Account string // as at first
	Servers         []serverlist.Server
	Profiles        []settings.Profile
	Character       string // of the profile that was chosen
	CanReconnect    bool
	Problem         string

	remember bool

	fields  [3]ui.Field
	details []string // of Profiles, and then of Servers
	list    ui.List
}

// The fields of a Login.
const (
	serverField = iota
	accountField
	passwordField
)

var loginFields = [...]struct{ label, hint string }{
	{"Server", "host:port"}, {"Account", ""}, {"Password", ""},
}

func (*Login) Name() string { return "Log in" }

func (s *Login) Open(form *ui.Form) {
	if s.details == nil {
		s.fields[serverField].Set(s.Server)
		s.fields[accountField].Set(s.Account)
		s.fields[passwordField].Masked, s.details = true, []string{}
		for _, p := range s.Profiles {
			s.details = append(s.details, p.Account+" on "+p.Server)
		}
		for _, server := range s.Servers {
			parts := []string{server.Emulator, server.Type, cmp.Or(server.Description, server.Address.String())}
			s.details = append(s.details, strings.Join(slices.DeleteFunc(parts, func(p string) bool { return p == "" }), " · "))
		}
	}
	form.Focus(s.nextField())
	if s.CanReconnect {
		form.Focus("Reconnect")
	}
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
	listed := len(s.Profiles) + len(s.Servers)
	if listed > 0 {
		width += listWidth + ui.Pad
	}
	room := card(u, "Log in", s.Problem, width, 3*fieldHeight+2*ui.Row+2*ui.Gap)
	form, entered := room.CutLeft(cardWidth), false
	for i, field := range loginFields {
		u.Text(form.CutTop(22), ui.Small, ui.Left, ui.Muted, field.label)
		entered = u.Field(form.CutTop(ui.Row), field.label, field.hint, &s.fields[i]) || entered
		form.CutTop(ui.Gap)
	}
	if extra := form.CutTop(ui.Row); !s.CanReconnect {
		u.Tip(extra, "Keeps it in the system's keyring, and nowhere else.")
		u.Toggle(extra, "Remember the password", &s.remember)
	} else if u.Primary(extra, "Reconnect") {
		c.Ask(Answer{To: s, Choice: Reconnect})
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
	if listed > 0 {
		room.CutLeft(ui.Pad)
		s.layoutList(c, room, listed)
	}
}

func (s *Login) layoutList(c *panels.Context, room ui.Rect, count int) {
	u := c.UI
	u.Text(room.CutTop(22), ui.Small, ui.Left, ui.Muted, "Your characters, and your lists of servers")
	rows := ui.Rows{Label: "Servers", Count: count, Height: 44, Key: func(i int) ui.ID { return ui.ID(i + 1) }}
	s.list.Layout(u, room, rows, func(i int, box ui.Rect) {
		if i < len(s.Profiles) {
			s.layoutProfile(c, box, &s.Profiles[i], s.details[i])
		} else if server := &s.Servers[i-len(s.Profiles)]; u.Choice(box, server.Name, s.details[i]) {
			s.fields[serverField].Set(server.Address.String())
			u.Focus(s.nextField())
		}
	})
}

func (s *Login) layoutProfile(c *panels.Context, box ui.Rect, p *settings.Profile, detail string) {
	answer := Answer{To: s, Choice: Delete, Text: p.Server, Account: p.Account, Character: p.Character, Remember: p.Keyring}
	if c.UI.Button(box.CutRight(70).Inset(3, 6), "Forget") {
		c.Ask(answer)
	}
	switch {
	case !c.UI.Choice(box, p.Character, detail):
	case p.Keyring:
		answer.Choice = Accept
		c.Ask(answer)
	default:
		s.Server, s.Account, s.Character = p.Server, p.Account, p.Character
		for i, text := range [...]string{serverField: p.Server, accountField: p.Account, passwordField: ""} {
			s.fields[i].Set(text)
		}
		c.UI.Focus(s.nextField())
	}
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
	answer := Answer{
		To: s, Choice: Accept, Text: address.String(), Remember: s.remember,
		Account: strings.TrimSpace(s.fields[accountField].Text()), Password: s.fields[passwordField].Text(),
	}
	if answer.Text == s.Server && answer.Account == s.Account {
		answer.Character = s.Character
	}
	c.Ask(answer)
}
