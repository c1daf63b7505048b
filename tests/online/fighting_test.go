package online

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/view"
	"acdream/actors/world"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/rules"
	"acdream/content/worldgen"
	"acdream/net/message"
	"acdream/net/server/island"
	"acdream/net/server/realm"
	"acdream/tests/worlds"
)

// street returns a place on the first town's east street, which is level and clear.
func street(east float32) place.Position {
	start := worldgen.NewAtlas(0).Start
	return place.Outdoors(start.Cell.Landblock(), geom.Frame{Origin: geom.V(130+east, 96, start.Origin.Z), Rotation: geom.FromHeading(90)})
}

// arena has a greeter and a lifestone where players start, and nothing else.
func arena(t testing.TB) *network {
	population := island.Population(worldgen.NewAtlas(0))
	all := population.Objects
	population.Objects, population.Start = nil, street(0)
	for i, name := range []string{"Greeter", "Lifestone"} {
		o := all[slices.IndexFunc(all, func(o realm.Object) bool { return o.Name == name })]
		o.Position = street(-2 - 2*float32(i))
		o.Position.Origin.Y += 2 - 4*float32(i)
		population.Objects = append(population.Objects, o)
	}
	return newNetwork(t, worlds.BuiltIn(t), population)
}

// fighter has been fitted out, and stands at the start.
func fighter(t testing.TB) *player {
	p := arena(t).join("one")
	p.do("use Greeter", "wait 1s")
	p.goTo(street(0))
	return p
}

func (p *player) summon(name string, at place.Position, changes ...func(*realm.Foe)) id.Object {
	p.Helper()
	o, known := island.Monster(name)
	if !known {
		p.Fatalf("there is no %s", name)
	}
	for _, change := range changes {
		change(o.Life.Foe)
	}
	o.Position = at
	guid, err := p.server.Realm.Create(o)
	p.check(err)
	p.pass(time.Second / 4)
	return guid
}

// dummy makes a monster that stands and takes it.
func dummy(f *realm.Foe) {
	f.Health, f.Defence, f.Skill, f.Notices, f.Speed = 10_000, -500, -500, 0, 0.01
}

func (p *player) count(words string) (n int) {
	for _, line := range p.report().Chat {
		if strings.Contains(line, words) {
			n++
		}
	}
	return n
}

func (p *player) reads(words ...string) {
	p.Helper()
	for _, w := range words {
		if p.count(w) == 0 {
			p.Errorf("the chat lacks %q: %q", w, p.report().Chat)
		}
	}
}

func (p *player) until(what string, limit time.Duration, done func() bool) {
	p.Helper()
	for end := p.now + limit; !done(); p.tick() {
		if p.now > end {
			p.Fatalf("%s did not come about in %v: %q", what, limit, p.report().Chat)
		}
	}
}

func (p *player) thing(guid id.Object) view.Thing {
	things := p.view.Targets.Things
	if i := slices.IndexFunc(things, func(t view.Thing) bool { return t.GUID == guid }); i >= 0 {
		return things[i]
	}
	return view.Thing{}
}

func TestAFightIsWonInEachModeAndItsEndIsNoError(t *testing.T) {
	for mode, gear := range map[rules.CombatMode][]string{rules.Melee: {"wield Mace"}, rules.Missile: {"wield Longbow", "wield Arrow"}, rules.Magic: {"wield Crystal Staff"}} {
		t.Run(mode.String(), func(t *testing.T) {
			p := fighter(t)
			p.lag = 60 * time.Millisecond
			p.summon("Field Rat", street(22)) // further than one charge
			p.do(gear...)
			p.do("attack Field Rat", "loot corpse")
			p.has("Rat Pelt", 1)
			p.reads("You kill Field Rat.", "Field Rat: 1 of 4.")
			if got := p.view.Combat; got.Mode != mode || got.Foe != 0 || p.report().Character.TotalXP != 120 {
				t.Errorf("afterwards: %+v", got)
			}
			if ended := (&message.AttackDone{Notice: message.NoticeCancelled}).Line(); ended != "" || p.count("ancel") > 0 {
				t.Errorf("the end reads %q, and the chat is %q", ended, p.report().Chat)
			}
			p.pass(10 * time.Second)
			p.agrees()
		})
	}
}

func TestAThrownWeaponWorksWithAShieldAtEverySpeed(t *testing.T) {
	p := fighter(t)
	p.grant("Throwing Dart", 50)
	p.grant("Round Shield", 1)
	p.summon("Field Rat", street(8), dummy)
	p.do("wield Round Shield", "wield Throwing Dart", "select Field Rat", "option repeat-attacks off")
	for i, power := range []float32{0, 0.1, 0.5, 0.9, 1} {
		p.do(fmt.Sprint("power ", power))
		p.give(command.Strike{Height: rules.Low})
		p.end(0)
		throws := sentOf[*message.MissileAttack](p)
		if p.pass(time.Second); p.count("You hit Field Rat") != i+1 || len(throws) != i+1 || throws[i].Power != power || throws[i].Height != rules.Low {
			t.Fatalf("at %v, after %d throws: %q", power, len(throws), p.report().Chat)
		}
	}
	p.has("Throwing Dart", 45)
	p.do("move back 0.2s")
	if keys := sentOf[*message.MoveToState](p); keys[len(keys)-1].Stance != 0x8000013C {
		t.Errorf("the stance is %X", keys[len(keys)-1].Stance)
	}
}

func TestTheBarIsTimedAndAKeyEndsARepeatingAttack(t *testing.T) {
	p := fighter(t)
	rat := p.summon("Field Rat", street(2), dummy)
	p.do("wield Mace", "combat melee", "power 1", "nearest_monster")
	began := p.now
	p.give(command.Attack{ByHand: true})
	p.until("a blow", 5*time.Second, func() bool { return len(sentOf[*message.MeleeAttack](p)) > 0 })
	if took := p.now - began; took < time.Second {
		t.Errorf("the bar filled in %v", took)
	}
	p.pass(6 * time.Second)
	if got := p.view.Combat; len(sentOf[*message.MeleeAttack](p)) != 1 || p.count("You hit") < 3 || got.HealthOf != rat || got.Health >= 1 {
		t.Errorf("%d hits, and %+v", p.count("You hit"), got)
	}
	p.check(p.sim.Input(msg.Control, msg.World, msg.Steer{Forward: -1}))
	p.end(0)
	p.pass(time.Second)
	hits := p.count("You hit")
	if p.pass(4 * time.Second); p.count("You hit") != hits {
		t.Error("the blows went on")
	}
}

func TestWhatCannotBeDoneInAFightSaysWhy(t *testing.T) {
	p := fighter(t)
	p.fails("attack Greeter", "cannot be attacked")
	p.fails("nearest_monster", "no monster")
	p.fails("combat magic", "wield a wand")
	p.summon("Field Rat", street(80), dummy)
	p.do("wield Longbow")
	p.fails("attack Field Rat", "no ammunition")
	p.do("split 2 Arrow", "wield Arrow")
	p.fails("attack Field Rat", (&message.WeenieError{Notice: message.NoticeMissileOutOfRange}).Line())
	p.summon("Wild Boar", street(9), dummy)
	p.fails("attack Wild Boar", "no ammunition")
	p.has("Arrow", 148)
}

func TestTheNextMonsterIsTheNextOneOut(t *testing.T) {
	p := fighter(t)
	far, near := p.summon("Wild Boar", street(12), dummy), p.summon("Field Rat", street(6), dummy)
	for i, want := range []id.Object{near, far, near} {
		if p.do(map[bool]string{true: "nearest_monster", false: "next_monster"}[i == 0], "wait 100ms"); p.view.Targets.Selected != want {
			t.Errorf("press %d selects %v, want %v", i, p.view.Targets.Selected, want)
		}
	}
}

func TestAnArrowPitchesAlongItsPath(t *testing.T) {
	p := fighter(t)
	p.summon("Field Rat", street(40), dummy)
	p.do("wield Longbow", "wield Arrow", "option repeat-attacks off", "select Field Rat")
	p.give(command.Attack{ByHand: true})
	state := p.sim.Actor(msg.World).(*world.Actor).State()
	var rises []float32
	p.until("the hit", 10*time.Second, func() bool {
		for guid, body := range state.Bodies.Audit() {
			if o := state.Objects.Get(guid); o != nil && o.State&message.StateMissile != 0 {
				rises = append(rises, body.At.Rotation.Rotate(geom.V(0, 1, 0)).Z)
			}
		}
		return p.count("You hit") > 0
	})
	if len(rises) < 30 || rises[0] < 0.2 || rises[len(rises)-1] > -0.2 || !slices.IsSortedFunc(rises, func(a, b float32) int { return int(1000 * (b - a)) }) {
		t.Errorf("its tip went %v", rises)
	}
}

func TestEachMonsterNoticesChasesFightsDropsLootAndComesBack(t *testing.T) {
	var kinds []string
	for _, den := range worldgen.NewAtlas(0).Dens {
		kinds = append(kinds, den.Monster)
	}
	slices.Sort(kinds)
	for _, name := range slices.Compact(kinds) {
		t.Run(name, func(t *testing.T) {
			p := fighter(t)
			p.do("wield Mace")
			guid := p.summon(name, street(3.8), func(f *realm.Foe) { f.Health, f.Damage = 5, 1 })
			p.until("an attack", 15*time.Second, func() bool { return p.count(name+" hits")+p.count("evade "+name)+p.count(name+"'s") > 0 })
			p.do("move back 2s")
			if name != "Bandit" && name != "Vault Warden" { // who fight from afar
				p.until("the chase", 5*time.Second, func() bool { return p.thing(guid).To.Sub(p.view.Player.Position.Origin).Len() < 3 })
			}
			had := len(p.report().Character.Items)
			p.do("attack "+name, "loot Corpse of "+name)
			if c := p.report().Character; len(c.Items) == had && c.Coins == 2000 && name != "Shroomling" {
				t.Error("it dropped nothing")
			}
			p.until("its return", time.Minute, func() bool {
				return slices.ContainsFunc(p.view.Targets.Things, func(t view.Thing) bool { return t.Name == name && t.GUID != guid && !t.Dead })
			})
		})
	}
}

func TestDeathLeavesVitaeAndACorpseToLoot(t *testing.T) {
	p := fighter(t)
	p.do("use Lifestone", "wield Crystal Staff", "cast Strength Self I")
	home := p.view.Player.Position
	p.goTo(street(40))
	wolf := p.summon("Grey Wolf", street(43), func(f *realm.Foe) { f.Skill, f.Damage = 500, 200 })
	p.until("the fall", 15*time.Second, func() bool { return p.view.Combat.Dead })
	p.check(p.server.Realm.Delete(wolf))
	p.fails("combat magic", "dead")
	p.do("wait 4s", "settle")
	c := p.report().Character
	if c.Vitae != 0.95 || len(c.Enchantments) != 1 || c.Enchantments[0].Spell != rules.VitaeSpell || c.Coins != 1000 {
		t.Errorf("the purge left vitae %v, %v and %d coins", c.Vitae, c.Enchantments, c.Coins)
	}
	if p.view.Combat.Dead || p.view.Combat.Mode != rules.Peace || p.view.Player.Position.Origin.Sub(home.Origin).Len() > 0.5 {
		t.Errorf("woke at %v as %+v", p.view.Player.Position, p.view.Combat)
	}
	p.has("Longbow")

	other := p.join("two")
	other.goTo(street(41))
	other.fails("loot Corpse of One", "did not open")
	p.do("corpse")
	p.goTo(p.view.Landmarks.Corpse)
	p.do("loot Corpse of One", "wait 2s", "say @grantxp 500", "wait 1s")
	p.has("Longbow", 1)
	if c := p.report().Character; c.Coins != 2000 || c.Vitae != 1 || p.view.Landmarks.Corpse.Cell != 0 {
		t.Errorf("%d coins, vitae %v, and a corpse at %v", c.Coins, c.Vitae, p.view.Landmarks.Corpse)
	}
}

func TestPlayersDoNotAppearInsideEachOther(t *testing.T) {
	r := arena(t)
	var places []geom.Vec3
	for i := range 6 {
		at := r.join(fmt.Sprint("player", i)).view.Player.Position.Origin
		if slices.ContainsFunc(places, func(other geom.Vec3) bool { return other.Sub(at).Len() < 0.9 }) {
			t.Errorf("one is at %v, among %v", at, places)
		}
		places = append(places, at)
	}
}

func TestTheVaultCanBeWon(t *testing.T) {
	atlas := worldgen.NewAtlas(0)
	p := newNetwork(t, worlds.BuiltIn(t), island.Population(atlas)).join("one")
	for _, item := range []string{"Battle Axe", "Mail Shirt", "Helmet", "Round Shield"} {
		p.grant(item, 1)
		p.do("wield " + item)
	}
	p.do("say @grantxp 9000", "wait 1s", "raise 12 Health", "raise 12 Light Weapons", "use Lifestone", "use Portal to the Vault", "settle", "wait 100ms")
	if p.view.Landmarks.Here != "The Vault" {
		t.Errorf("this is %q", p.view.Landmarks.Here)
	}
	for _, name := range []string{"Crypt Keeper", "Vault Warden"} {
		at := atlas.Dens[slices.IndexFunc(atlas.Dens, func(d worldgen.Den) bool { return d.Monster == name })].At
		at.Origin.X += 3
		p.goTo(at)
		p.do("attack "+name, "loot Corpse of "+name, "combat peace", "wait 20s")
	}
	p.fails("loot Warden's Coffer", "did not open")
	p.do("use Bone Key on Warden's Coffer", "loot Warden's Coffer", "wield Crown of the Vault")
	p.has("Warden's Staff", 1)
	if failures := p.report().Failures; len(failures) > 0 {
		t.Errorf("%+v", failures)
	}
}

func TestATeleportFromBesideAPortalDoesNotTakeItsName(t *testing.T) {
	atlas := worldgen.NewAtlas(0)
	p := newNetwork(t, worlds.BuiltIn(t), island.Population(atlas)).join("one")
	beside := atlas.Portals[0].At
	beside.Origin.X += 4
	p.goTo(beside)
	if p.do("teleport 01D9", "settle", "wait 100ms"); p.view.Landmarks.Here != "" {
		t.Errorf("the Vault is called %q", p.view.Landmarks.Here)
	}
}

// BenchmarkFighting times ticks of the client and the server together, while monsters strike at the player and are evaded.
func BenchmarkFighting(b *testing.B) {
	const ticks, target = 900, 12
	cost := func(monsters int) time.Duration {
		p := fighter(b)
		for i := range monsters {
			at := street(0)
			at.Origin = at.Origin.Add(geom.FromHeading(137.5 * float32(i)).Rotate(geom.V(0, 3, 0)))
			p.summon("Grey Wolf", at, func(f *realm.Foe) { f.Skill = -500 })
		}
		p.pass(5 * time.Second)
		began := time.Now()
		p.pass(ticks * msg.TickLength)
		took := time.Since(began)
		if evaded := p.count("You evade"); evaded < 10*min(monsters, 20) {
			b.Fatalf("only %d blows", evaded)
		}
		return took
	}
	for b.Loop() {
		few, many := cost(20), cost(200)
		b.ReportMetric(float64(many)/float64(few), "times")
		b.ReportMetric(float64(many.Microseconds())/ticks, "µs/tick")
		if many > target*few {
			b.Errorf("200 cost %v, and 20 cost %v", many, few)
		}
	}
}
