package scenarios

import (
	"strings"
	"time"

	"acdream/actors/msg"
	"acdream/actors/practice"
)

// The scenario with two clients. Its lines are written for the first player to type.

// courtesies are lines that a player may type at any time. None makes or uses up an item.
var courtesies = [...]string{
	"friends add Partner", "friends", "friends remove Partner", "friends clear", "squelch Partner", "squelch list", "unsquelch Partner", "afk on", "say *wave* hello",
	"tell Partner, hello", "retell again", "reply yes", "emote looks about", "general hello", "a hello", "fellowship hello", "roleplay hello",
	"fellows start Pair", "fellows recruit Partner", "fellows", "fellows leader Explorer", "fellows leave", "fellows disband", "allegiance swear Partner", "allegiance",
	"allegiance break Partner", "house", "house guest list", "house buy", "hometown", "title list", "contracts", "title Rat Catcher", "mana Dagger", "chess move e2 e4",
}

// swapNames makes a line fit for the partner to type.
var swapNames = strings.NewReplacer("Partner", "Explorer", "Explorer", "Partner")

// traders writes one seed's version of the scenario.
type traders struct{ *planner }

// tradeLine is something that one of the two types.
type tradeLine struct {
	who  msg.Client
	text string
}

// barter has two clients make a few trades. As a rule, one of them is disconnected in the middle of one.
func barter(p *planner) {
	t := traders{p}
	p.open(msg.Habits{Goods: true, SlowLogOff: p.oneIn(2)})
	for _, who := range msg.Clients {
		p.configure(0).by(who)
		t.logIn(who)
	}
	loggedIn, trades := len(p.inputs), 1+p.random.IntN(3)
	broken := p.random.IntN(trades)
	for i := range trades {
		if lines := t.trade(); i == broken && !p.oneIn(4) {
			t.typeAndDisconnect(lines)
		} else {
			t.typeAll(lines)
		}
	}
	if !p.oneIn(8) {
		p.spared = loggedIn + 1 + p.random.IntN(len(p.inputs)-loggedIn)/2
	}
}

func (t traders) either() msg.Client { return oneOf(t.planner, msg.Clients[:]...) }

func (t traders) logIn(who msg.Client) {
	t.loginAs(msg.Login{Account: practice.AccountOf(who), Dats: t.dats, Enter: true}).by(who)
}

// trade returns the lines of one that is made if nothing comes between them. It may be a gift to whoever accepts first.
func (t traders) trade() []tradeLine {
	lines := []tradeLine{{t.either(), "barter with Partner"}}
	first, gift := t.random.IntN(2), t.oneIn(3)
	for range 1 + t.random.IntN(4) {
		giver := t.either()
		if gift {
			giver = msg.Clients[1-first]
		}
		lines = append(lines, tradeLine{giver, "barter offer " + oneOf(t.planner, "Bread", "Dagger", "Pyreal", "Sack")})
	}
	return append(lines, tradeLine{msg.Clients[first], "barter accept"}, tradeLine{msg.Clients[1-first], "barter accept"})
}

// typeAll gives some lines. Now and then one does not wait for the one before, or something else is typed beside it.
func (t traders) typeAll(lines []tradeLine) {
	for _, line := range lines {
		in := t.typeOne(line)
		if strings.HasPrefix(line.text, "barter with") || !t.oneIn(4) {
			in.inTurnOfBoth()
		}
		switch t.random.IntN(12) {
		case 0:
			t.typeOne(tradeLine{t.either(), "barter " + oneOf(t.planner, "accept", "decline", "clear", "close", "with Partner")})
		case 1:
			t.typeOne(tradeLine{t.either(), "barter offer " + oneOf(t.planner, "Bread", "Pyreal")})
		case 2, 3, 4:
			t.typeOne(tradeLine{t.either(), oneOf(t.planner, courtesies[:]...)})
		}
	}
}

func (t traders) typeOne(line tradeLine) *input {
	if line.who == msg.Partner {
		line.text = swapNames.Replace(line.text)
	}
	in := t.typed(line.text)
	in.Text = line.text
	if t.oneIn(2) {
		in.after(t.upTo(200 * time.Millisecond))
	}
	return in.by(line.who)
}

// typeAndDisconnect has one player go before, between or just after the two acceptances, and come back. They
// log off, or hang up with no more than a goodbye, or the wire is cut, so that the server trades on with nobody.
func (t traders) typeAndDisconnect(lines []tradeLine) {
	acceptsFirst := lines[len(lines)-2].who
	who, at, how := oneOf(t.planner, acceptsFirst, t.either()), len(lines)-oneOf(t.planner, 2, 1, 1, 0), oneOf(t.planner, logOff, hangUp, cutWire)
	newPort := func() *input {
		return t.act(msg.Act{Kind: msg.ActNewPort}, "hears the client from a new port").fixed().by(who)
	}
	leave := func(text string) *input {
		return t.send(msg.Session, msg.LogOff{Disconnect: true}, text).fixed().by(who)
	}
	t.typeAll(lines[:at])
	var first *input
	if how == cutWire {
		first = newPort()
	} else {
		first = leave("log off")
	}
	first.after(t.upTo(100 * time.Millisecond))
	if !t.oneIn(3) {
		first.inTurnOfBoth()
	}
	if how == cutWire {
		leave("log off")
	}
	if how != logOff {
		leave("hang up")
	}
	late := at + t.random.IntN(len(lines)-at+1) // the lines from here on come when the client has gone
	t.typeAll(lines[at:late])
	newPort()
	t.typeAll(lines[late:])
	t.logIn(who)
}

// disconnection is a way in which a player goes.
type disconnection uint8

const (
	logOff disconnection = iota
	hangUp
	cutWire
)
