package scenarios

import (
	"time"

	"acdream/content/rules"

	"acdream/actors/command"
	"acdream/actors/msg"
)

// bouts are scripts for a player who has two rats in sight.
var bouts = [...][]string{
	{"wield Dagger", "height low", "power 0.2", "attack Field Rat", "loot Corpse of Field Rat", "next_monster", "combat peace"},
	{"wield Longbow", "wield Arrow", "nearest_monster", "attack", "move back 1s", "combat melee"},
	{"wield Crystal Staff", "cast Strength Self I", "cast Flame Bolt I on Field Rat", "spellbar 2 Heal Self I", "shortcut 2", "unspellbar 1 2", "forget Strength Self I"},
	{"use Scroll of Strength Self II", "wield Crystal Staff", "cast Strength Self II", "cast Strength Self I", "cast Strength Self II"},
	{"wield Crystal Staff", "combat magic", "cast Heal Self I", "cast Heal Self I", "cast Blood Drinker I on Crystal Staff", "cast Lifestone Recall", "waypoint A9B4", "waypoint"},
}

// keys are what a player presses in a fight, with no wait for the outcome.
var keys = [...]command.Command{
	command.Strike{Height: rules.High}, command.Strike{Height: rules.Low}, command.Attack{ByHand: true}, command.NudgePower{Up: true},
	command.SelectMonster{Next: true}, command.Combat{}, command.Move{Direction: command.Back, Duration: time.Second},
}

// fight is a bout, or a death and the way back to the corpse.
func (p *planner) fight() {
	p.open(msg.Habits{Goods: true})
	near, _ := p.create(msg.SortRat, p.beside(p.door, -5, 0))
	far, _ := p.create(msg.SortRat, p.beside(p.door, 6, 4)) // over the border
	p.create(msg.SortGreeter, p.beside(p.door, 0, -1.5))
	p.login(0)
	p.do(command.Settle{}).fixed()
	p.follow([]string{"use Greeter", "wait 1s"})
	p.grant("Scroll of Strength Self II", 1)
	p.grant("Iron Scarab", 9)
	if p.oneIn(4) {
		p.die()
	} else {
		p.follow(oneOf(p, bouts[:]...))
		p.try(command.SelectMonster{}).inTurn()
		p.try(command.Attack{ByHand: true})
		p.try(command.SelectMonster{Next: true}).after(p.upTo(3 * time.Second))
		p.try(command.Attack{ByHand: true})
		for range p.random.IntN(6) {
			p.try(oneOf(p, keys[:]...)).after(p.upTo(time.Second))
		}
	}
	// A run must come to rest, which a fight never does.
	p.delete(near).after(3 * time.Second).fixed()
	p.delete(far).fixed()
}

func (p *planner) die() {
	killer, _ := p.create(msg.SortKiller, p.beside(p.door, 0, 3))
	p.follow([]string{"wield Dagger", "attack Grey Wolf"})
	p.delete(killer).after(8 * time.Second).fixed()
	p.follow([]string{"combat melee", "wait 4s", "corpse", "loot corpse"})
}
