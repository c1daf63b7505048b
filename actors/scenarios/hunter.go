package scenarios

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"time"

	"acdream/actors/bot"
	"acdream/actors/bot/lua"
	"acdream/actors/command"
	"acdream/actors/invariants"
	"acdream/actors/msg"
	"acdream/actors/view"
)

const (
	// huntTime is less than a monster takes to come back.
	huntTime   = 15 * time.Second
	firstOfBot = invariants.MayFail + 1000
)

var errHuntOver = errors.New("the hunt is over")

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

// hunter is a bot.Game that hands its bot's commands out one at a time.
type hunter struct {
	view      *view.View
	now, ends time.Duration
	given     command.ID
	// The bot and the driver take turns, so they share the fields above.
	commands chan command.Command
	results  chan error
	stop     func()
	over     bool
}

func (h *hunter) View() *view.View   { return h.view }
func (h *hunter) Now() time.Duration { return h.now }

func (h *hunter) Do(_ context.Context, c command.Command) error {
	h.commands <- c
	if result, more := <-h.results; more {
		return result
	}
	return errHuntOver
}

func (h *hunter) play(seed uint64) {
	source, err := lua.Load("hunter")
	if err == nil {
		err = source.Run(context.Background(), bot.On(h), lua.Quiet{}, seed)
	}
	if !errors.Is(err, errHuntOver) {
		panic(err) // the bundled bot has a fault
	}
}

// hunts reports whether the plan waits for the bot.
func (d *driver) hunts() bool {
	in := d.next()
	return in != nil && in.afterHunt && (d.hunter == nil || !d.hunter.over) && !d.run.Following()
}

// moveHunter gives the bot's next command.
func (d *driver) moveHunter() {
	h, first := d.hunter, d.hunter == nil
	if first {
		h = &hunter{ends: d.now + huntTime, given: firstOfBot, commands: make(chan command.Command), results: make(chan error)}
		d.hunter, h.stop = h, sync.OnceFunc(func() { close(h.results) })
		runtime.AddCleanup(d, func(stop func()) { stop() }, h.stop) // for a run that breaks off
	}
	h.view, h.now, h.over = d.view, d.now, d.now >= h.ends
	switch {
	case h.over:
		h.stop()
		return
	case first:
		go h.play(d.plan.seed)
	default:
		h.results <- d.result.Err()
	}
	h.given++
	d.giveOwn(msg.Command{ID: h.given, Command: <-h.commands})
}
