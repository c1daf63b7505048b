package scenarios

import (
	"slices"
	"time"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/practice"
	"acdream/content/dat"
	"acdream/content/patch"
	"acdream/content/place"
	"acdream/net/message"
)

// The scenarios about the connection itself.

// logInAgain leaves at any moment, and comes back to a world that has changed.
func (p *planner) logInAgain() {
	p.open(msg.Habits{SlowLogOff: p.oneIn(2)})
	p.spawn(p.door, 4)
	p.configure(p.random.IntN(2))
	p.loginAs(msg.Login{Dats: p.dats})
	enter := func() { p.send(msg.Session, msg.Enter{Character: practice.Account}, "enter the world").fixed() }
	enter()
	disconnect := p.oneIn(2)
	off := p.send(msg.Session, msg.LogOff{Disconnect: disconnect}, "log off").after(p.upTo(300 * time.Millisecond)).fixed()
	if p.oneIn(2) {
		off.inTurn()
	}
	if disconnect && p.oneIn(2) {
		p.send(msg.Session, msg.LogOff{Disconnect: true}, "hang up").after(p.upTo(300 * time.Millisecond))
	}
	p.delete(p.anySpawned())
	if disconnect {
		p.act(msg.Act{Kind: msg.ActNewPort}, "hears the client from a new port").fixed()
		p.loginAs(msg.Login{Dats: p.dats, Enter: true})
	} else {
		enter()
	}
	p.churn().inTurn()
}

// troubledConnection has a login refused, or a stay cut short.
func (p *planner) troubledConnection() {
	trouble := p.random.IntN(8)
	p.open(msg.Habits{Bans: trouble == 0 && p.oneIn(2), NoCharacter: trouble == 0})
	p.spawn(p.door, 2)
	p.configure(0)
	p.act(msg.Act{Kind: msg.ActSilence, Disrupts: true}, "may misbehave")
	login := msg.Login{Dats: slices.Clone(p.dats), Enter: true}
	switch trouble {
	case 1:
		p.spoil(&login)
	case 2:
		p.act(msg.Act{Kind: msg.ActSilence, Length: time.Hour}, "never answers")
	}
	p.loginAs(login)
	switch early := (msg.Act{Early: true}); trouble {
	case 3:
		p.sayAs(early, p.anyRefusal()).after(p.upTo(300 * time.Millisecond))
	case 4:
		p.say(p.anyRefusal()).after(p.upTo(200 * time.Millisecond))
	case 5:
		p.fallSilent()
	case 6:
		p.act(msg.Act{Kind: msg.ActSend, Data: oneOf(p, []byte{1, 2, 3, 4}, []byte{0x45, 0xF7, 0, 0})}, "sends nonsense").inTurn()
		p.loginAs(login).inTurn()
		p.act(msg.Act{Kind: msg.ActShutDown, Early: true}, "shuts down").after(p.upTo(time.Second)).fixed()
	case 7:
		p.overhear()
	}
}

func (p *planner) spoil(login *msg.Login) {
	switch p.random.IntN(3) {
	case 0:
		login.Character = "Nobody"
	case 1:
		login.Dats[0].Iteration++
	case 2:
		login.Patches = patch.Ref{Name: "none"}
	}
}

func (p *planner) anyRefusal() message.Message {
	switch p.random.IntN(8) {
	case 0:
		return &message.Booted{Reason: oneOf(p, " because of your password", " for being rude")}
	case 1:
		return &message.Banned{Seconds: oneOf[int32](p, 0, 60, 1e6), Reason: "- cheating"}
	case 2:
		return &message.CharacterList{Account: practice.Account}
	}
	return &message.CharacterError{Code: oneOf(p,
		message.RefusalAccountOnline, message.RefusalAccountUnread, message.RefusalServerDown, message.RefusalCannotDelete,
		message.RefusalAccountInvalid, message.RefusalNoSuchAccount, message.RefusalEnterFailed, message.RefusalCharacterInWorld,
		message.RefusalNotYourCharacter, message.RefusalCannotPlace, message.RefusalServerFull, 99)}
}

// fallSilent is for a while, or for good: at the login, on the way in, or in the world.
func (p *planner) fallSilent() {
	length := oneOf(p, 20*time.Second, time.Hour)
	silence := p.act(msg.Act{Kind: msg.ActSilence, Length: length, Early: true}, "falls silent for %v", length).after(p.upTo(300 * time.Millisecond))
	if p.oneIn(2) {
		silence.inTurn()
		p.try(oneOf[command.Command](p, command.Teleport{Place: p.door.Place()}, command.Lifestone{}, useOf(firstSpawn)))
	}
	p.act(msg.Act{Kind: msg.ActCount}, "counts").after(min(length, 150*time.Second))
}

// overhear plays a stay, and then its datagrams again as a capture of it.
func (p *planner) overhear() {
	p.teleport(p.destination()).inTurn()
	if p.oneIn(2) {
		p.send(msg.Session, msg.LogOff{}, "log off").inTurn().fixed()
		p.send(msg.Session, msg.Enter{}, "enter the world").fixed()
	}
	p.send(msg.Session, msg.LogOff{Disconnect: true}, "log off").inTurn().fixed()
	p.send(msg.Session, msg.Overhear{}, "overhear").fixed()
	p.send(msg.World, msg.Overhear{}, "overhear").after(time.Second).fixed()
	p.act(msg.Act{Kind: msg.ActRepeat}, "repeats all that it has sent").after(time.Second)
	p.send(msg.Session, msg.EndOfCapture{}, "end the capture").after(3 * time.Second)
}

// patches logs in with older DATs, and goes where the server has changed the ground.
func (p *planner) patches() {
	p.open(msg.Habits{Patches: true})
	p.spawn(p.door, 3)
	p.configure(p.random.IntN(2))
	older := slices.Clone(p.dats)
	for i, v := range older {
		if kind, _ := v.File.Kind(); v.Iteration > 1 && (kind == dat.Cell || kind == dat.Portal && p.oneIn(2)) {
			older[i].Iteration--
		}
	}
	p.loginAs(msg.Login{Dats: older, Enter: true})
	switch failing := (msg.Act{Early: true, Disrupts: true}); p.random.IntN(8) {
	case 0:
		p.sayAs(failing, oneOf[message.Message](p, &message.DatError{}, &message.DatPending{}, &message.DatData{
			File: message.DatPortal, Record: practice.PatchedRecord, Compressed: true, Data: []byte{1},
		})).after(p.upTo(5 * time.Second))
	case 1, 2:
		p.teleport(p.land.Resolve(place.In(practice.Dungeon))).inTurn()
	case 3:
		p.teleport(p.destination())
	}
}
