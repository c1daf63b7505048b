package online

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/content/worldgen"
	"acdream/net/message"
	"acdream/net/server/island"
	"acdream/net/server/realm"
	"acdream/tests/worlds"
)

func pair(t *testing.T) (one, two *player) {
	r := arena(t)
	one, two = r.join("one"), r.join("two")
	r.pass(time.Second)
	return one, two
}

func (p *player) heard(lines ...string) {
	p.Helper()
	p.pass(time.Second / 4)
	for _, line := range lines {
		if !slices.Contains(p.report().Chat, line) {
			p.Errorf("%s has not heard %q, but %q", p.account, line, p.report().Chat)
		}
	}
}

func TestEachLineNamesItsChannel(t *testing.T) {
	one, two := pair(t)
	one.do("say hello", "w Two, psst", "rt again", "me looks about", "say *WAVE* well met", "say *sigh*", "cg all", "ct wares", "clfg group")
	one.heard(`You say, "hello"`, `You tell Two, "again"`, `[General] You say, "all"`, "One waves.")
	two.heard(`One says, "hello"`, `One tells you, "psst"`, "One looks about", "One waves.", `One says, "well met"`, `One says, "*sigh*"`,
		`[General] One says, "all"`, `[Trade] One says, "wares"`, `[LFG] One says, "group"`)
	if keys := sentOf[*message.MoveToState](one); len(keys) != 1 || len(keys[0].Gestures) != 1 || keys[0].Gestures[0].Command != 0x87 {
		t.Errorf("the wave went out as %+v", keys)
	}
	one.fails("roleplay hark", "roleplay-chat on")
	one.fails("a hello", "no Allegiance room")
	one.fails("r hello", "no tell")
	two.do("r yes", "afk msg at supper", "afk on")
	one.do("r good")
	one.heard(`Two tells you, "yes"`, "Two is away: at supper")

	two.do("squelch one")
	one.do("say unheard", "tell Two, unheard", "general unheard", "wait 1s")
	two.do("unsquelch One", "filter emotes")
	one.do("say heard", "e unheard")
	if two.heard(`One says, "heard"`); two.count("unheard") > 0 {
		t.Errorf("a squelch let through %q", two.report().Chat)
	}
}

func TestFriendsComeAndGo(t *testing.T) {
	one, two := pair(t)
	one.fails("friends add Nobody", "no character")
	one.do("friends add two", "friends")
	one.heard("Friends: Two (here).")
	two.check(two.sim.Input(msg.Control, msg.Session, msg.LogOff{}))
	one.heard("Two has gone.")
	if friends := one.view.People.Friends; len(friends) != 1 || friends[0].Online {
		t.Errorf("%+v", friends)
	}
	if one.do("friends remove Two", "wait 0.1s"); len(one.view.People.Friends) != 0 {
		t.Error("the friend is still listed")
	}
}

func TestAFellowshipSharesItsVitalsAndItsKills(t *testing.T) {
	one, two := pair(t)
	one.do("use Greeter", "fellows start Rat Catchers", "fellows recruit Two")
	two.heard("One invites you to a fellowship. Do you join? (/yes or /no)")
	two.do("yes", "wait 0.2s", "f ready")
	two.fails("fellows dismiss One", "leader")
	one.heard(`[Fellowship] Two says, "ready"`)
	one.goTo(street(0))
	one.summon("Field Rat", street(2), func(f *realm.Foe) { f.Health, f.Defence, f.XP = 1, -500, 400 })
	one.do("wield Mace", "attack Field Rat", "wait 0.2s")
	mine, theirs := one.report().Character, two.report().Character
	if mine.TotalXP != 300 || theirs.TotalXP != 300 || theirs.Fellowship.Leader != mine.GUID || len(theirs.Fellowship.Members) != 2 {
		t.Errorf("they have %d and %d experience, in %+v", mine.TotalXP, theirs.TotalXP, theirs.Fellowship)
	}
	one.summon("Grey Wolf", street(1), func(f *realm.Foe) { f.Skill, f.Damage = 500, 8 })
	one.until("a bite", 9*time.Second, func() bool { return one.count("Wolf hits")+two.count("Wolf hits") > 0 })
	one.pass(time.Second / 4)
	if seen := two.view.Fellowship.Members; seen[0].Now[0] != one.view.Character.Health.Current || seen[0].Now[0]+seen[1].Now[0] == seen[0].Most[0]+seen[1].Most[0] {
		t.Errorf("a fellow sees %+v, and the leader has %+v", seen, one.view.Character.Health)
	}
	one.do("fellows leave", "wait 0.2s")
	if one.report().Character.Fellowship != nil || two.view.Fellowship.Leader != theirs.GUID {
		t.Errorf("after the leader left: %+v", two.view.Fellowship)
	}
}

func TestAnAllegianceIsSwornAndBroken(t *testing.T) {
	one, two := pair(t)
	three := one.join("three")
	for _, oath := range [][2]*player{{two, one}, {three, two}} {
		oath[0].do("wait 1s", "allegiance swear "+oath[1].account)
		oath[1].do("yes", "wait 0.2s")
	}
	one.fails("allegiance swear Three", "no oaths")
	one.do("allegiance name set The Few", "v to vassals", "a to all")
	three.do("p to patron", "m to monarch", "allegiance")
	one.heard(`[Monarch] Three says, "to monarch"`)
	two.heard(`[Vassals] One says, "to vassals"`, `[Patron] Three says, "to patron"`)
	three.heard(`[Allegiance] One says, "to all"`, "Your allegiance, from its monarch down: One, Two, Three.")
	if tree := three.view.Allegiance; tree.Banner != "The Few" || tree.Size != 3 || three.count("to vassals") > 0 {
		t.Errorf("%+v", tree)
	}
	two.do("allegiance break One", "wait 0.2s")
	if len(one.view.Allegiance.Members) != 0 || three.view.Allegiance.Members[0].Name != "Two" {
		t.Errorf("afterwards: %+v and %+v", one.view.Allegiance, three.view.Allegiance)
	}
}

func TestAnyChangeVoidsAnAcceptance(t *testing.T) {
	one, two := pair(t)
	two.grant("Helmet", 1)
	one.do("barter with Two", "barter offer Dagger", "barter accept")
	two.do("barter offer Helmet", "wait 0.2s")
	table := one.view.Trade
	if table.Mine.Accepted || len(table.Theirs.Items) != 1 || table.Theirs.Items[0].Name != "Helmet" || two.view.Trade.Theirs.Items[0].Name != "Dagger" {
		t.Fatalf("%+v", table)
	}
	one.give(command.Order{Topic: command.Barter, Phrase: "accept", Number: table.Revision - 1})
	if words := one.end(0); !strings.Contains(words, "just changed") {
		t.Errorf("accepting an older table: %q", words)
	}
	one.do("barter accept")
	two.do("drop Helmet", "barter accept", "wait 0.2s")
	if one.has("Dagger", 1); len(one.view.Trade.Mine.Items) != 0 {
		t.Fatalf("the table outlasted the loss of a thing on it: %+v", one.view.Trade)
	}
	two.do("pickup Helmet", "barter offer Helmet")
	one.do("barter offer Dagger", "barter accept")
	two.do("barter accept", "barter offer Bread", "barter close", "wait 0.2s")
	one.has("Helmet", 1)
	one.has("Dagger")
	two.has("Dagger", 1, 1)
	one.agrees()
	two.agrees()
}

// The partner swaps the table just as the acceptance leaves.
func TestAnAcceptanceThatCrossesAChangeIsWithdrawn(t *testing.T) {
	one, two := pair(t)
	one.do("barter with Two", "barter offer Dagger")
	one.lag = time.Second / 4
	two.give(command.Order{Topic: command.Barter, Phrase: "offer", Target: command.Target{Name: "Bread"}})
	one.pass(time.Second / 8)
	one.do("barter accept", "wait 1s")
	if two.view.Trade.Theirs.Accepted || len(two.view.Trade.Mine.Items) != 1 {
		t.Errorf("%+v", two.view.Trade)
	}
}

func TestNoItemIsLostOrDoubledInATradeOnABadNetwork(t *testing.T) {
	traded := 0
	for seed := range uint64(6) {
		one, two := pair(t)
		random := rand.New(rand.NewPCG(seed, 0))
		holdings := func(all ...*player) (names []string) {
			for _, p := range all {
				for _, item := range p.report().Character.Items {
					names = append(names, fmt.Sprint(item.Name, *cmp.Or(item.StackSize, new(1))))
				}
			}
			slices.Sort(names)
			return names
		}
		both, own := holdings(one, two), holdings(one)
		one.do("barter with Two")
		one.faults = random
		for range 40 {
			c, err := command.Parse("barter " + []string{"offer Bread", "offer Dagger", "offer Pyreal", "accept", "accept", "accept", "clear"}[random.IntN(7)])
			one.check(err)
			one.players[random.IntN(2)].give(c)
			one.pass(time.Duration(random.IntN(400)) * time.Millisecond)
		}
		one.faults = nil
		one.check(one.sim.Input(msg.Control, msg.Session, msg.LogOff{Disconnect: true}))
		one.pass(15 * time.Second)
		one.logIn()
		one.pass(5 * time.Second)
		if got := holdings(one, two); !slices.Equal(got, both) {
			t.Errorf("seed %d: they had %v, and have %v", seed, both, got)
		}
		if !slices.Equal(own, holdings(one)) {
			traded++
		}
	}
	if traded < 3 {
		t.Errorf("things changed hands in only %d runs", traded)
	}
}

func TestAHouseIsBoughtAndKeepsStrangersOut(t *testing.T) {
	population := island.Population(worldgen.NewAtlas(0))
	house := population.Objects[slices.IndexFunc(population.Objects, func(o realm.Object) bool { return o.House != nil })].House
	population.Start = house.Porch
	r := newNetwork(t, worlds.BuiltIn(t), population)
	one, two := r.join("one"), r.join("two")
	one.fails("house recall", "own a house")
	one.do("use Cottage Crystal")
	one.fails("house buy", "you lack 3000")
	one.grant("Pyreal", 3500)
	one.do("house buy")
	one.fails("house rent", "is paid")
	two.do("use Door")
	two.heard("This is the house of One, and you are no guest.")
	one.do("house guest add Two", "house guest list")
	one.heard("Guests: Two.")
	if two.do("use Door"); two.count("no guest") != 1 {
		t.Error("a guest is kept out")
	}
	one.check(one.sim.Input(msg.Control, msg.Session, msg.LogOff{}))
	one.pass(time.Second)
	one.check(one.sim.Input(msg.Control, msg.Session, msg.Enter{}))
	one.do("settle", "use Cottage Crystal", "house rent", "teleport A9B5", "settle", "hr", "settle")
	if at, c := one.view.Player.Position, one.report().Character; c.Coins != 300 || at.Origin.Sub(house.Porch.Origin).Len() > 3 {
		t.Errorf("the owner has %d coins, at %v", c.Coins, at)
	}
}

func TestAnErrandIsAContractAndEarnsATitle(t *testing.T) {
	p := fighter(t)
	p.do("wield Mace")
	for n := range 4 {
		p.do("contracts")
		p.heard(fmt.Sprintf("Contracts: Rats at the barley (%d of 4 rats).", n))
		p.summon("Field Rat", street(2), func(f *realm.Foe) { f.Health, f.Defence = 1, -500 })
		p.do("attack Field Rat", "wait 2s")
	}
	p.fails("title Rat Catcher", "none named")
	p.do("combat peace", "use Greeter", "title rat catcher", "wait 0.1s")
	if titles := p.view.Deeds.Titles; len(titles) != 1 || titles[0].Name != "Rat Catcher" || !titles[0].Shown {
		t.Errorf("%+v", titles)
	}
}

func TestEveryOrderEndsWithAnAnswer(t *testing.T) {
	one, _ := pair(t)
	for row := range command.All() {
		for form := range command.Forms(command.Topic(row.Verb())) {
			line := fmt.Sprint(form.Topic, " ", form.Phrase, map[bool]string{true: " Two"}[form.Takes != command.Nothing])
			one.sent = nil
			if words := one.try(line); strings.Contains(words, "did not") || form.Action != nil && len(one.sent) == 0 {
				t.Errorf("%s: %q", line, words)
			}
		}
	}
}
