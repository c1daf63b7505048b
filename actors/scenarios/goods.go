package scenarios

import (
	"errors"
	"time"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/practice"
	"acdream/content/dat"
	"acdream/content/geom"
	"acdream/content/rules"
)

// The scenarios about characters, and what they own.

// errands are scripts that work when nothing comes between their lines.
var errands = [...][]string{
	{"pickup Apple", "split 2 Apple", "put Apple in Sack", "drop Apple", "pickup Apple", "use Apple", "give Apple to Baker"},
	{"use Chest", "pickup Arrow", "put Bread in Chest", "examine Healing Potion", "close", "loot Chest", "wield Straw Hat", "wield Arrow"},
	{"use Smith", "examine Helmet", "buy 260 Arrow", "buy Ust", "sell Dagger", "buy Dagger", "buy 9 Greatsword", "salvage Dagger", "close"},
	{"wield Dagger", "wield Round Shield", "wield Greatsword", "unwield Greatsword", "drop Dagger", "wield Dagger", "shortcut 1 Dagger", "drop Sack"},
	{"use Guide to the Island", "page 2", "use Journal", "write 1 Rain again", "page 1", "tear 1", "examine Dagger", "inscribe Mine", "examine Smith"},
	{"use Fire Ruby on Dagger", "no", "use Scrap Iron on Dagger", "yes", "use Fire Ruby on Dagger", "yes", "use Healing Kit on Explorer"},
	{"say @grantxp 100000", "raise Strength", "raise 3 Run", "raise Health", "train Healing", "option allow-gifts off", "examine Explorer"},
	{"use Chest", "move back 3s", "use Baker", "sell Bread", "buy Bread", "give Sack to Baker", "move back 3s", "buy Bread"},
}

// carryAndTrade runs some errands.
func (p *planner) carryAndTrade() {
	p.open(msg.Habits{Goods: true})
	for i, sort := range []msg.Sort{msg.SortApple, msg.SortChest, msg.SortBaker, msg.SortSmith} {
		at := geom.FromHeading(float32(180 + 45*i)).Rotate(geom.V(0, 2, 0))
		p.create(sort, p.beside(p.door, at.X, at.Y))
	}
	p.login(0)
	p.do(command.Settle{}).fixed()
	p.grant("Apple", oneOf(p, 3, 100)).inTurn()
	p.grant("Arrow", 240)
	for _, name := range []msg.Sort{"Greatsword", "Round Shield", "Journal", "Fire Ruby", "Scrap Iron"} {
		p.grant(name, 1)
	}
	p.follow(oneOf(p, errands[:]...))
}

// follow gives the lines of a script. Now and then one does not wait for the one before, or the server changes something.
func (p *planner) follow(script []string) {
	for _, line := range script {
		if in := p.typed(line).after(p.upTo(300 * time.Millisecond)); !p.oneIn(6) {
			in.inTurn()
		}
		if p.oneIn(10) {
			p.meddle().after(p.upTo(300 * time.Millisecond))
		}
	}
}

func (p *planner) typed(line string) *input {
	c, err := command.Parse(line)
	if err != nil {
		panic(err) // the scenarios' own lines are all right
	}
	return p.try(c)
}

func (p *planner) grant(item msg.Sort, count int) *input {
	return p.act(msg.Act{Kind: msg.ActGrant, Sort: item, Count: count}, "grants %d of %s", count, item)
}

func (p *planner) meddle() *input {
	switch p.random.IntN(4) {
	case 0:
		return p.delete(p.anySpawned())
	case 1:
		return p.teleport(p.door)
	case 2:
		p.send(msg.Session, msg.LogOff{}, "log off").fixed()
		return p.send(msg.Session, msg.Enter{}, "enter the world").fixed()
	}
	return p.grant("Bread", 99)
}

// newcomer is a character that the tables allow. It is zero for DATs that offer none.
type newcomer struct {
	draft   rules.Draft
	preview command.Preview
}

func newcomerOf(dats *dat.Set, tables *rules.Tables) (newcomer, error) {
	draft, err := tables.Choose(rules.Choice{})
	if errors.Is(err, rules.ErrNoCharGen) {
		return newcomer{}, nil
	}
	sex := tables.Body(&draft)
	if sex == nil {
		return newcomer{}, err
	}
	figure, err := draft.Looks.Dressed(dats, sex)
	return newcomer{draft, command.Preview{Figure: &figure, Motions: sex.MotionTable, Scale: 1}}, err
}

// makeCharacters changes an account's characters, well and badly, and then plays one.
func (p *planner) makeCharacters() {
	p.open(msg.Habits{Goods: true})
	p.configure(0)
	p.loginAs(msg.Login{Dats: p.dats})
	draft, preview := p.newcomer.draft, p.newcomer.preview
	preview.Face = p.oneIn(2)
	p.try(preview)
	for range 2 + p.random.IntN(4) {
		draft.Name = oneOf(p, "Mara", "Tam", practice.Account)
		name := oneOf(p, "Mara", "Tam")
		switch p.random.IntN(5) {
		case 0:
			p.send(msg.Session, msg.DeleteCharacter{Character: name}, "delete "+name)
		case 1:
			p.send(msg.Session, msg.RestoreCharacter{Character: name}, "restore "+name)
		default:
			p.send(msg.Session, msg.CreateCharacter{Draft: draft}, "create "+draft.Name)
		}
	}
	p.try(command.Preview{})
	p.send(msg.Session, msg.Enter{Character: practice.Account}, "enter the world").fixed()
}
