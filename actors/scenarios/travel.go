package scenarios

import (
	"time"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/content/place"
	"acdream/net/server/realm"
)

// The scenarios in which landblocks and objects come and go.

func (p *planner) spawnFlood() {
	p.open(msg.Habits{})
	p.spawn(p.door, 8+p.random.IntN(33))
	p.login(p.random.IntN(2))
	for range 2 + p.random.IntN(10) {
		p.churn().after(p.upTo(100 * time.Millisecond))
	}
}

func (p *planner) pacing() {
	p.open(msg.Habits{})
	p.spawn(p.door, 4)
	p.enter(1)
	for _, way := range []command.Direction{command.Forward, command.Back, command.Forward}[:2+p.random.IntN(2)] {
		length := time.Second
		if way == command.Back {
			length *= 2
		}
		p.do(command.Move{Direction: way, Duration: length}).inTurn()
	}
}

// teleportChain often goes straight back, so that a return crosses the unload that leaving caused.
func (p *planner) teleportChain() {
	p.open(msg.Habits{})
	p.spawn(p.door, 3)
	p.enter(p.random.IntN(2))
	visited, hasty := []place.Position{p.door}, p.oneIn(2)
	for range 2 + p.random.IntN(3) {
		to := p.destination()
		if len(visited) > 1 && p.oneIn(3) {
			to = visited[len(visited)-1-p.random.IntN(2)]
		}
		visited = append(visited, to)
		p.spawn(to, 2)
		if in := p.teleport(to); hasty { // it cancels loads that are nearly done
			in.gap, in.patient, in.standing = p.upTo(50*time.Millisecond), false, false
		}
	}
}

func (p *planner) leaveAndReturn() {
	p.open(msg.Habits{})
	p.spawn(p.door, 6)
	p.login(p.random.IntN(2))
	p.teleport(p.destination()).inTurn()
	// Half of the trips end near the time at which the server forgets.
	away := p.upTo(2 * realm.ForgetAfter)
	if p.oneIn(2) {
		away = realm.ForgetAfter - 2*time.Second + p.upTo(6*time.Second)
	}
	// What is deleted late in a trip may be forgotten already, and then no delete is sent.
	late := p.upTo(min(away, 2*time.Second) + 1)
	p.churn()
	p.delete(p.anySpawned()).after(away - late)
	back := p.teleport(p.door).after(late)
	back.patient, back.standing = false, false
	p.delete(p.anySpawned()).after(p.upTo(2 * realm.CreateDelay))
}

func (p *planner) quitMidLoad() {
	p.open(msg.Habits{})
	p.spawn(p.door, 6)
	p.enter(p.random.IntN(2))
	if p.oneIn(2) {
		p.teleport(p.destination())
	}
	if p.online {
		p.send(msg.Session, msg.LogOff{Disconnect: true}, "log off").after(p.upTo(time.Second))
	}
	p.send(msg.World, msg.Quit{}, "quit").after(p.upTo(200 * time.Millisecond))
}
