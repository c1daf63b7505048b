package hud

import (
	"cmp"
	"slices"
	"strings"

	"acdream/net/serverlist"
	"acdream/net/udp"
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

// The fields of a Login, which are also its first widgets.
const (
	serverField = iota
	accountField
	passwordField
)

var loginFields = [...]struct{ label, hint string }{
	{"Server", "host:port"}, {"Account", ""}, {"Password", "It is never saved"},
}

func (*Login) Name() string { return "Log in" }

func (s *Login) open() int {
	if s.details == nil {
		s.fields[serverField].Set(s.Server)
		s.fields[accountField].Set(s.Account)
		s.fields[passwordField].Masked, s.details = true, []string{}
		for _, server := range s.Servers {
			parts := []string{server.Emulator, server.Type, cmp.Or(server.Description, server.Address.String())}
			s.details = append(s.details, strings.Join(slices.DeleteFunc(parts, func(p string) bool { return p == "" }), " · "))
		}
	}
	return min(s.firstEmpty(), passwordField)
}

func (s *Login) firstEmpty() (i int) {
	for i < len(s.fields) && s.fields[i].Text() != "" {
		i++
	}
	return i
}

func (s *Login) layout(h *HUD) {
	const listWidth, fieldHeight = 330, ui.Row + 22 + ui.Gap
	u, width := &h.ui, float32(cardWidth)
	if len(s.Servers) > 0 {
		width += listWidth + ui.Pad
	}
	room := h.card("Log in", s.Problem, width, 3*fieldHeight+ui.Row+2*ui.Gap)
	form, entered := room.CutLeft(cardWidth), false
	for i, field := range loginFields {
		u.Text(form.CutTop(22), ui.Small, ui.Left, ui.Muted, field.label)
		entered = u.Field(form.CutTop(ui.Row), field.label, field.hint, &s.fields[i]) || entered
		form.CutTop(ui.Gap)
	}
	row := form.CutBottom(ui.Row)
	if u.Primary(row.CutRight(buttonWidth), "Log in") || entered {
		s.submit(h)
	}
	if h.Abilities.ChangeWorld {
		h.back(&row, "Back")
	} else {
		h.back(&row, "Quit")
	}
	if row.CutRight(ui.Gap); u.Button(row, "Explore alone") {
		h.answer(Explore, "")
	}
	if len(s.Servers) == 0 {
		return
	}
	room.CutLeft(ui.Pad)
	u.Text(room.CutTop(22), ui.Small, ui.Left, ui.Muted, "From your lists of servers")
	u.Rows(&s.list, room, len(s.Servers), 44, func(i int, box ui.Rect) {
		if u.Choice(box, s.Servers[i].Name, s.details[i]) {
			s.fields[serverField].Set(s.Servers[i].Address.String())
			u.Focus(s.open())
		}
	})
}

func (s *Login) submit(h *HUD) {
	if empty := s.firstEmpty(); empty < len(s.fields) {
		h.ui.Focus(empty)
		return
	}
	address, err := udp.ParseAddress(s.fields[serverField].Text())
	if err != nil {
		s.Problem = Sentence(err.Error())
		h.ui.Focus(serverField)
		return
	}
	h.ask(Answer{
		To: s, Choice: Accept, Text: address.String(),
		Account: strings.TrimSpace(s.fields[accountField].Text()), Password: s.fields[passwordField].Text(),
	})
}

// Characters asks whom to play. It answers Accept with a name, or Back.
type Characters struct {
	Server  string
	Names   []string
	Last    string // who has the keyboard at first
	Problem string

	list ui.List
}

// mostCharacters is how many are in sight at once. ACE gives an account 11 unless told otherwise.
const mostCharacters = 7

func (*Characters) Name() string { return "Characters" }

func (s *Characters) open() int {
	last := max(0, slices.Index(s.Names, s.Last))
	top := max(0, last-mostCharacters+1)
	s.list.ScrollTo(top)
	return last - top
}

func (s *Characters) layout(h *HUD) {
	u := &h.ui
	listHeight := float32(min(len(s.Names), mostCharacters)) * (ui.Row + 4)
	room := h.card("Choose a character", s.Problem, cardWidth, listHeight+2*ui.Row+ui.Gap)
	u.Text(room.CutTop(ui.Body.Line()), ui.Body, ui.Left, ui.Muted, s.Server)
	room.CutTop(ui.Row - ui.Body.Line() - 4)
	u.Rows(&s.list, room.CutTop(listHeight), len(s.Names), ui.Row, func(i int, box ui.Rect) {
		if u.Choice(box, s.Names[i], "") {
			h.answer(Accept, s.Names[i])
		}
	})
	row := room.CutBottom(ui.Row)
	h.back(&row, "Back")
}
