package scenarios

import (
	"time"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/practice"
)

// courtesies are lines that a player may type at any time. None makes or uses up an item.
var courtesies = [...]string{
	"friends add Partner", "friends", "friends remove Partner", "friends clear", "squelch Partner", "squelch list", "unsquelch Partner", "afk on", "say *wave* hello",
	"tell Partner, hello", "retell again", "reply yes", "emote looks about", "general hello", "a hello", "fellowship hello", "roleplay hello",
	"fellows start Pair", "fellows recruit Partner", "fellows", "fellows leader Explorer", "fellows leave", "fellows disband", "allegiance swear Partner", "allegiance",
	"allegiance break Partner", "house", "house guest list", "house buy", "hometown", "title list", "contracts", "title Rat Catcher", "mana Dagger", "chess move e2 e4",
}

func (p *planner) partner(move msg.Move) *input {
	return p.act(msg.Act{Kind: msg.ActPartner, Move: move, Count: p.random.IntN(6)}, "has the partner %s", move)
}

// barter has both sides offer, accept and clear at any moment, and one of them lose the connection.
func (p *planner) barter() {
	p.open(msg.Habits{Goods: true})
	p.login(0)
	p.do(command.Settle{}).fixed()
	p.partner(msg.MoveEnter).inTurn().fixed()
	p.partner(msg.MoveOpen)
	for range 4 + p.random.IntN(14) {
		var in *input
		switch p.random.IntN(8) {
		case 0, 1:
			in = p.typed("barter offer " + oneOf(p, "Bread", "Dagger", "Pyreal", "Sack"))
		case 2:
			in = p.typed("barter " + oneOf(p, "accept", "accept", "accept", "decline", "clear", "close", "with "+practice.Partner))
		case 3:
			p.partner(msg.MoveAccept)
			in = p.typed("barter accept")
		case 4, 5:
			in = p.partner(oneOf(p, msg.MoveOffer, msg.MoveOffer, msg.MoveOffer, msg.MoveAccept, msg.MoveClear, msg.MoveOpen))
		default:
			in = p.typed(oneOf(p, courtesies[:]...))
		}
		in.after(p.upTo(200 * time.Millisecond))
	}
	switch p.random.IntN(3) {
	case 0:
		p.partner(msg.MoveLeave).after(p.upTo(100 * time.Millisecond))
		p.partner(msg.MoveEnter).after(time.Second)
	case 1:
		p.send(msg.Session, msg.LogOff{Disconnect: true}, "hang up").after(p.upTo(100 * time.Millisecond)).fixed()
		p.act(msg.Act{Kind: msg.ActNewPort}, "hears the client from a new port").fixed()
		p.loginAs(msg.Login{Dats: p.dats, Enter: true})
	}
}
