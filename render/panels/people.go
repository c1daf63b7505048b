package panels

import (
	"fmt"

	"acdream/actors/command"
	"acdream/actors/view"
	"acdream/content/id"
	"acdream/net/message"
	"acdream/render/ui"
)

// people has a tab for the player's friends, fellowship, allegiance, house and deeds.
type people struct {
	roster
	shown, wanted peopleKey
}

// peopleKey is what a page was made from.
type peopleKey struct {
	tab        int
	people     *view.People
	fellowship *view.Fellowship
	allegiance *view.Allegiance
	housing    *view.Housing
	deeds      *view.Deeds
}

const allegianceTab, houseTab = 2, 3

func (*people) Spec(c *Context) Spec {
	size := ui.Point{X: 520, Y: 330}
	return Spec{Name: command.PeoplePanel, Unavailable: !c.HasCharacter(), WindowSpec: ui.WindowSpec{Title: "People", Size: size, Least: size, At: c.Corner(size, 0.8, 0.4)}}
}

func (p *people) Layout(c *Context, room ui.Rect) {
	if !c.HasCharacter() {
		return
	}
	g, key := c.Game, &p.wanted
	if c.UI.Tabs(room.CutTop(lowRow), &key.tab, "Friends", "Fellowship", "Allegiance", "House", "Deeds") && (key.tab == allegianceTab || key.tab == houseTab) {
		c.Give(command.Order{Topic: map[int]command.Topic{allegianceTab: command.Allegiance, houseTab: command.House}[key.tab], Number: 1})
	}
	room.CutTop(ui.Gap)
	*key = peopleKey{key.tab, g.People, g.Fellowship, g.Allegiance, g.Housing, g.Deeds}
	if *key != p.shown {
		p.shown, p.page = *key, [...]func(*view.View) page{friendsPage, fellowsPage, allegiancePage, housePage, deedsPage}[key.tab](g)
	}
	p.layout(c, room)
}

func order(label string, topic command.Topic, phrase command.Phrase, target command.Target) action {
	return action{label: label, command: command.Order{Topic: topic, Phrase: phrase, Target: target}}
}

func (a action) asking(question string) action {
	a.question = question
	return a
}

// selected stands for the selection in the world.
var selected command.Target

func presence(online bool) string { return map[bool]string{true: "here", false: "away"}[online] }

func friendsPage(g *view.View) page {
	p := page{
		hint: "A character's name", typed: []action{order("Add", command.Friends, "add", selected), order("Squelch", command.Squelch, "", selected)},
		chosen: []action{order("Trade with selected", command.Barter, "with", selected)},
	}
	if g.People.Away {
		p.chosen = append(p.chosen, order("I am back", command.Away, "off", selected))
	} else {
		p.chosen = append(p.chosen, order("Be away", command.Away, "on", selected))
	}
	for _, f := range g.People.Friends {
		p.rows = append(p.rows, pageRow{f.Name, presence(f.Online), f.Online, []action{order("Remove", command.Friends, "remove", command.Target{Object: f.Object})}})
	}
	for _, s := range g.People.Squelched {
		undo := order("Unsquelch", command.Unsquelch, map[bool]command.Phrase{true: "account"}[s.Account], command.Target{Name: s.Name})
		p.rows = append(p.rows, pageRow{name: s.Name + " ", detail: "squelched", actions: []action{undo}})
	}
	if len(p.rows) == 0 {
		p.intro = "Add a friend, and you will see when they come and go."
	}
	return p
}

func fellowsPage(g *view.View) page {
	own, topic := g.Fellowship, command.Fellowship
	if len(own.Members) == 0 {
		return page{intro: "A fellowship shares experience, and has a channel: /f.", hint: "A name for it", typed: []action{order("Start", topic, "start", selected)}}
	}
	p := page{intro: own.Name, chosen: []action{order("Recruit selected", topic, "recruit", selected), order("Leave", topic, "leave", selected)}}
	leads := own.Leader == g.Player.GUID
	if leads {
		p.chosen = append(p.chosen, order("Disband", topic, "disband", selected).asking("Disband "+own.Name+"?"))
	}
	for _, m := range own.Members {
		row := pageRow{name: m.Name, detail: fmt.Sprintf("level %d · health %d of %d", m.Level, m.Now[0], m.Most[0]), lit: m.Object == own.Leader}
		if who := (command.Target{Object: m.Object}); leads && !row.lit {
			row.actions = []action{order("Dismiss", topic, "dismiss", who), order("Promote", topic, "leader", who)}
		}
		p.rows = append(p.rows, row)
	}
	return p
}

func allegiancePage(g *view.View) page {
	own, self := g.Allegiance, g.Player.GUID
	p := page{intro: "Select a player and swear, and they become your patron."}
	var patron id.Object
	for _, s := range own.Members {
		if s.Object == self {
			patron = s.Patron
			p.intro = fmt.Sprintf("%s has %d members, and %d follow you. %s", own.Banner, own.Size, own.Followers, own.Motto)
		}
	}
	if patron == 0 {
		p.chosen = []action{order("Swear to selected", command.Allegiance, "swear", selected)}
	}
	depth := map[id.Object]string{}
	for _, s := range own.Members {
		role := "monarch"
		switch {
		case s.Object == self:
			role = "you"
		case s.Patron == self:
			role = "vassal"
		case s.Object == patron:
			role = "patron"
		}
		if s.Patron != 0 {
			depth[s.Object] = depth[s.Patron] + "     "
		}
		row := pageRow{name: depth[s.Object] + s.Name, detail: fmt.Sprintf("%s · level %d · %s", role, s.Level, presence(s.Online)), lit: s.Online}
		if s.Object == patron || s.Patron == self {
			row.actions = []action{order("Break", command.Allegiance, "break", command.Target{Object: s.Object}).asking("Break with " + s.Name + "?")}
		}
		p.rows = append(p.rows, row)
	}
	return p
}

func housePage(g *view.View) page {
	h, topic := g.Housing, command.House
	if h.Own.Position.Cell == 0 {
		return page{intro: "You have no house. To see what one costs, use the crystal in front of it."}
	}
	p := page{
		intro: fmt.Sprintf("Your %v is at %v. Rent: %s.", h.Own.Type, h.Own.Position.Coords(), owed(h.Own.Rent)),
		hint:  "A guest's name", typed: []action{order("Invite", topic, "guest add", selected)},
		chosen: []action{
			order("Recall", topic, "recall", selected), order("Open to all", topic, "open", selected),
			order("Give up", topic, "abandon", selected).asking("Give up your house? You get nothing back."),
		},
	}
	if h.Open {
		p.chosen[1] = order("Guests only", topic, "close", selected)
	}
	for _, guest := range h.Guests.Guests {
		p.rows = append(p.rows, pageRow{name: guest.Name, detail: "guest", actions: []action{order("Remove", topic, "guest remove", command.Target{Name: guest.Name})}})
	}
	return p
}

// owed words what is left to pay.
func owed(dues []message.Due) (words string) {
	for _, due := range dues {
		if due.Paid < due.Count {
			words += ", " + grouped(int(due.Count-due.Paid)) + " " + map[bool]string{true: due.Name, false: due.Plural}[due.Count-due.Paid == 1 || due.Plural == ""]
		}
	}
	if words == "" {
		return "paid"
	}
	return words[2:]
}

func deedsPage(g *view.View) (p page) {
	for _, c := range g.Deeds.Contracts {
		abandon := action{"Abandon", "Abandon " + c.Name + "?", command.Order{Topic: command.Contracts, Phrase: "abandon", Number: c.ID}}
		row := pageRow{name: c.Name, detail: c.Standing, actions: []action{abandon}}
		if c.Where.Cell != 0 {
			row.actions = append(row.actions, action{label: "Mark on the map", command: command.Waypoint{Place: new(c.Where.Place())}})
		}
		p.rows, p.intro = append(p.rows, row), c.Description
	}
	for _, t := range g.Deeds.Titles {
		p.rows = append(p.rows, pageRow{t.Name, "title", t.Shown, []action{{label: "Show", command: command.Order{Topic: command.Title, Number: t.ID}}}})
	}
	if len(p.rows) == 0 {
		p.intro = "The tasks that you take on, and the titles that you earn, are listed here."
	}
	return p
}
