package online

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/roles"
	"acdream/actors/view"
	"acdream/content/place"
	"acdream/content/record"
	"acdream/content/rules"
	"acdream/content/worldgen"
	"acdream/net/packet"
	"acdream/net/server"
	"acdream/net/server/island"
	"acdream/net/server/realm"
	"acdream/net/server/saves"
	"acdream/tests/worlds"
)

// spellTime is how long an enchantment lasts in a savedGame.
const spellTime = time.Minute

// savedGame is a mage on a server that can be started again from its save.
type savedGame struct {
	*player
	population realm.Population
	dir        string
	file       *saves.File
}

func newSavedGame(t *testing.T, content *roles.Content, objects ...realm.Object) *savedGame {
	g := &savedGame{player: &player{network: &network{TB: t, content: content}}, population: island.Population(worldgen.NewAtlas(0)), dir: t.TempDir()}
	all := g.population.Objects
	greeter := all[slices.IndexFunc(all, func(o realm.Object) bool { return o.Name == "Greeter" })]
	greeter.Position = street(-1.5)
	g.population.Objects, g.population.Start = append(objects, greeter), street(0)
	g.population.Spells = maps.Clone(g.population.Spells)
	g.start()
	t.Cleanup(func() { g.check(g.file.Close()) })
	g.do("use Greeter", "wait 1s", "wield Crystal Staff")
	return g
}

func (g *savedGame) start() {
	var err error
	g.file, err = saves.Open(g.dir)
	g.check(err)
	g.player = newNetwork(g.TB, g.content, g.population, func(c *server.Config) {
		c.Store, c.Owner = g.file, packet.Login{Account: "one"}
		for i := range c.Tables.Spells {
			if row := &c.Tables.Spells[i]; row.Type == record.SpellEnchantment && row.Duration > 0 {
				row.Duration = spellTime.Seconds()
			}
		}
	}).join("one")
}

// kill starts again with no last save.
func (g *savedGame) kill() {
	g.check(g.file.Close())
	g.start()
}

func (g *savedGame) restart() {
	g.server.Shutdown()
	g.kill()
}

func (g *savedGame) learn(spells ...string) {
	for _, spell := range spells {
		g.grant("Scroll of "+spell, 1)
		g.do("use Scroll of " + spell)
	}
}

// passTo lets the present server's clock reach a time.
func (g *savedGame) passTo(at time.Duration) { g.pass(at - g.server.Now()) }

func (g *savedGame) wantMace(most int) {
	g.Helper()
	g.do("examine Mace", "wait 100ms")
	if want := (view.Fact{Label: "Damage", Value: fmt.Sprintf("%g to %d, bludgeoning", float32(most)/2, most)}); !slices.Contains(g.view.Examined.Facts, want) {
		g.Errorf("at %v the mace has %v, want %v", g.server.Now(), g.view.Examined.Facts, want)
	}
}

func (g *savedGame) wantInSight(name string, want bool) {
	g.Helper()
	g.tick()
	if slices.ContainsFunc(g.view.Targets.Things, func(t view.Thing) bool { return t.Name == name }) != want {
		g.Errorf("at %v, %s is in sight: %t", g.server.Now(), name, !want)
	}
}

func den(name string, at place.Position, change func(*realm.Foe)) realm.Object {
	o, _ := island.Monster(name)
	o.Position = at
	change(o.Life.Foe)
	return o
}

// Time stands still while the server is stopped. Each time left is checked to within slack on both sides.
func TestWhatRunsOutGoesOnAfterARestart(t *testing.T) {
	const slack, plain, sharp = 3 * time.Second, 8, 11
	content := worlds.BuiltIn(t)

	t.Run("a spell on an item", func(t *testing.T) {
		g := newSavedGame(t, content)
		g.do("cast Blood Drinker Other I on Mace", "wait 20s")
		g.restart()
		g.wantMace(sharp)
		g.passTo(spellTime - 20*time.Second - slack)
		g.wantMace(sharp)
		g.pass(2 * slack)
		g.wantMace(plain)
		g.restart()
		g.wantMace(plain)
	})

	t.Run("a spell on an item of one who logs off", func(t *testing.T) {
		g := newSavedGame(t, content)
		g.do("cast Blood Drinker Other I on Mace")
		g.check(g.sim.Input(msg.Control, msg.Session, msg.LogOff{}))
		g.pass(spellTime + slack)
		g.check(g.sim.Input(msg.Control, msg.Session, msg.Enter{Character: "One"}))
		g.do("settle")
		g.wantMace(sharp)
	})

	t.Run("a spell on an item that is left behind", func(t *testing.T) {
		g := newSavedGame(t, content)
		g.do("drop Mace", "cast Blood Drinker Other I on Mace")
		g.kill()
		g.wantMace(sharp)
		g.do("pickup Mace", "wield Mace")
		g.kill()
		g.wantMace(sharp)
	})

	t.Run("a spell on the item that a corpse takes", func(t *testing.T) {
		g := newSavedGame(t, content)
		g.do("cast Blood Drinker Other I on Mace")
		all, _ := g.server.Realm.Possessions("one")
		for _, item := range all {
			if slices.Contains([]string{"Longbow", "Dagger", "Arrow", "Prismatic Taper", "Lead Scarab"}, item.Name) {
				g.do("drop " + item.Name)
			}
		}
		g.do("die", "settle")
		g.has("Mace")
		g.kill()
		g.do("loot corpse")
		g.wantMace(sharp)
	})

	t.Run("a spell on a monster", func(t *testing.T) {
		const armour, imperil = 10_000, 25 // which lets 1 point through, until the spell takes all of it away
		g := newSavedGame(t, content, den("Field Rat", street(1.5), func(f *realm.Foe) { dummy(f); f.Armour = armour }))
		g.population.Spells[imperil] = &realm.Spell{Amount: -armour}
		wantSoft := func(want bool) {
			t.Helper()
			hits, scratches := g.count("You hit Field Rat"), g.count("You hit Field Rat for 1 ")
			g.give(command.Strike{Height: rules.Low})
			g.until("a hit", slack, func() bool { return g.count("You hit Field Rat") > hits })
			if soft := g.count("You hit Field Rat for 1 ") == scratches; soft != want {
				t.Errorf("at %v the rat is softened: %t", g.server.Now(), soft)
			}
		}
		g.learn("Imperil Other I")
		g.do("option repeat-attacks off", "cast Imperil Other I on Field Rat", "wait 20s")
		g.restart()
		g.do("wield Mace", "select Field Rat", "power 0.5")
		g.passTo(spellTime - 20*time.Second - 2*slack)
		wantSoft(true)
		g.passTo(spellTime - 20*time.Second)
		wantSoft(false)
	})

	t.Run("a dead monster and its loot", func(t *testing.T) {
		g := newSavedGame(t, content, den("Crypt Keeper", street(1.5), func(f *realm.Foe) { dummy(f); f.Health = 1 }))
		g.do("wield Mace", "attack Crypt Keeper", "wait 2s")
		g.kill()
		g.do("loot Corpse of Crypt Keeper", "wait 20s")
		g.has("Bone Key", 1)
		left := 45*time.Second - g.server.Now()
		g.restart()
		g.wantInSight("Corpse of Crypt Keeper", false)
		g.passTo(left - slack)
		g.wantInSight("Crypt Keeper", false)
		g.pass(2 * slack)
		g.wantInSight("Crypt Keeper", true)
	})

	t.Run("the loot of a monster that is still falling", func(t *testing.T) {
		g := newSavedGame(t, content, den("Crypt Keeper", street(1.5), func(f *realm.Foe) { dummy(f); f.Health = 1 }))
		g.do("wield Mace", "select Crypt Keeper")
		g.give(command.Strike{Height: rules.Low})
		g.until("the kill", 10*slack, func() bool { return g.count("You kill Crypt Keeper") > 0 })
		g.wantInSight("Corpse of Crypt Keeper", false)
		g.kill()
		g.wantInSight("Crypt Keeper", false)
		g.do("loot Corpse of Crypt Keeper")
		g.has("Bone Key", 1)
	})

	t.Run("a spell on a stack that is split", func(t *testing.T) {
		g := newSavedGame(t, content)
		damage := func() view.Fact {
			g.do("examine Throwing Dart", "wait 100ms")
			facts := g.view.Examined.Facts
			return facts[slices.IndexFunc(facts, func(f view.Fact) bool { return f.Label == "Damage" })]
		}
		g.grant("Throwing Dart", 10)
		before := damage()
		g.do("cast Blood Drinker Other I on Throwing Dart", "split 4 Throwing Dart")
		g.restart()
		for range 2 { // a name means what is carried before what lies about
			if damage() == before {
				t.Errorf("a part of the stack still does %v", before)
			}
			g.do("drop Throwing Dart")
		}
	})

	t.Run("a summoned portal", func(t *testing.T) {
		g := newSavedGame(t, content)
		gate, err := g.server.Realm.Create(realm.Object{Name: "Gate", Look: realm.Look{Setup: worldgen.PortalSetup}, Position: street(10), Portal: new(street(20))})
		g.check(err)
		g.learn("Primary Portal Tie", "Summon Primary Portal I")
		g.do("cast Primary Portal Tie on Gate", "cast Summon Primary Portal I", "wait 20s")
		g.check(g.server.Realm.Delete(gate))
		g.restart()
		g.do("use Gate", "wait 1s", "settle")
		if d := g.view.Player.Position.Origin.Sub(street(20).Origin).Len(); d > 1 {
			t.Errorf("%v m from where it leads", d)
		}
		g.passTo(40*time.Second - slack)
		g.wantInSight("Gate", true)
		g.pass(2 * slack)
		g.wantInSight("Gate", false)
	})

	t.Run("an empty chest", func(t *testing.T) {
		objects := island.Population(worldgen.NewAtlas(0)).Objects
		chest := objects[slices.IndexFunc(objects, func(o realm.Object) bool { return o.Name == "Chest" })]
		chest.Position = street(1)
		g := newSavedGame(t, content, chest)
		g.do("loot Chest")
		g.passTo(100 * time.Second)
		g.restart()
		g.passTo(20*time.Second - slack)
		g.do("loot Chest", "use Chest") // which closes it
		g.has("Straw Hat", 1)
		g.pass(2 * slack)
		g.do("loot Chest")
		g.has("Straw Hat", 1, 1)
	})
}
