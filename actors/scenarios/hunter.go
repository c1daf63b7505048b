package scenarios

import (
	"fmt"
	"runtime"
	"time"

	"acdream/actors/bot/lua"
	"acdream/actors/command"
	"acdream/actors/invariants"
	"acdream/actors/msg"
)

const (
	// huntTime is less than a monster takes to come back.
	huntTime   = 15 * time.Second
	firstOfBot = invariants.MayFail + 1000
)

// hunt has the bundled hunter play, with the scenario's seed. A door and a rat are in its way.
func (p *planner) hunt() {
	p.open(msg.Habits{Goods: true})
	rat, _ := p.create(msg.SortRat, p.beside(p.door, oneOf[float32](p, -12, 9), 3))
	p.create(msg.SortDoor, p.beside(p.door, -3, 0.5))
	p.create(msg.SortGreeter, p.beside(p.door, 0, -2))
	p.login(1)
	p.do(command.Settle{}).fixed()
	p.seed = p.random.Uint64()
	last := p.delete(rat).inTurn().fixed()
	last.afterHunt = true
}

// hunter is the bot, while it plays.
type hunter struct {
	*lua.Turns
	ends  time.Duration
	given command.ID
	over  bool
}

// hunts reports whether the plan waits for the bot.
func (d *driver) hunts() bool {
	in := d.next()
	return in != nil && in.afterHunt && (d.hunter == nil || !d.hunter.over) && !d.run.Following()
}

// moveHunter gives the bot's next command.
func (d *driver) moveHunter() {
	if d.hunter == nil {
		source, err := lua.Load("hunter")
		if err != nil {
			panic(err) // the bundled bots are all right
		}
		d.hunter = &hunter{Turns: source.InTurns(d.plan.seed), ends: d.now + huntTime, given: firstOfBot}
		runtime.AddCleanup(d, func(stop func()) { stop() }, d.hunter.Stop) // for a run that breaks off
	}
	h, player := d.hunter, d.client(msg.FirstClient)
	if h.over = d.now >= h.ends; h.over {
		h.Stop()
		return
	}
	c, err := h.Next(player.view, d.now, player.result)
	if c == nil {
		panic(fmt.Sprint("the hunter has ended: ", err))
	}
	h.given++
	d.giveOwn(player, msg.Command{ID: h.given, Command: c})
}
