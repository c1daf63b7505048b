package online

import (
	"slices"
	"testing"
	"time"

	"acdream/actors/view"
	"acdream/content/rules"
	"acdream/content/worldgen"
	"acdream/net/message"
	"acdream/net/server/realm"
)

func mage(t *testing.T, scrolls ...string) *player {
	p := fighter(t)
	p.do("wield Crystal Staff")
	for _, spell := range scrolls {
		p.grant("Scroll of "+spell, 1)
		p.do("use Scroll of " + spell)
	}
	return p
}

func (p *player) enchantment(name string) view.Enchantment {
	p.tick()
	all := p.view.Character.Sheet.Enchantments
	if i := slices.IndexFunc(all, func(e view.Enchantment) bool { return e.Name == name }); i >= 0 {
		return all[i]
	}
	return view.Enchantment{}
}

func TestAWandsOwnSpellIsSentAsAUseOnItsTarget(t *testing.T) {
	p := mage(t)
	rat := p.summon("Field Rat", street(8), dummy)
	p.grant("Warden's Staff", 1)
	p.do("wield Warden's Staff", "combat magic", "select Field Rat", "wait 100ms")
	for _, line := range []string{"cast Lightning Bolt I", "use Warden's Staff on Field Rat"} {
		p.sends("UseOn", line)
		if got, want := *sentOf[*message.UseOn](p)[0], (message.UseOn{Object: p.item("Warden's Staff").GUID, Target: rat}); got != want {
			t.Errorf("%s sent %+v", line, got)
		}
	}
	if p.count("Your Lightning Bolt I does") != 2 || p.view.Magic.OfCaster.Name != "Lightning Bolt I" {
		t.Errorf("%q", p.report().Chat)
	}
}

func TestTheStrongerSpellCountsUntilItRunsOut(t *testing.T) {
	p := mage(t, "Strength Self II")
	p.grant("Iron Scarab", 20)
	strength := func(want int) {
		t.Helper()
		if got := p.report().Character.Attributes[0].Current; got != want {
			t.Errorf("Strength is %d, want %d", got, want)
		}
	}
	p.do("cast Strength Self II", "combat peace", "wait 1m", "cast Strength Self I")
	weak, strong := p.enchantment("Strength Self I"), p.enchantment("Strength Self II")
	if left := weak.Ends - p.frame.Time; !weak.Surpassed || strong.Surpassed || left > 30*time.Minute || left < 30*time.Minute-3*time.Second {
		t.Errorf("at %v: %+v and %+v", p.frame.Time, weak, strong)
	}
	strength(80)
	p.pass(strong.Ends - p.frame.Time + 6*time.Second)
	strength(70)
	p.reads("Strength Self II has worn off.")
}

func TestASpellTakesItsComponentsOrAFocus(t *testing.T) {
	p := mage(t)
	needs := func() (names []string) {
		p.tick()
		for _, c := range p.view.Magic.Find(6).Components {
			names = append(names, c.Name)
		}
		return names
	}
	if got := needs(); !slices.Equal(got, []string{"Lead Scarab", "Prismatic Taper"}) {
		t.Errorf("with a focus it takes %q", got)
	}
	p.do("cast Heal Self I", "drop Focus of Life Magic")
	p.fails("cast Heal Self I", (&message.UseDone{Notice: message.NoticeNoComponents}).Line())
	for _, name := range needs()[1:] {
		p.grant(name, 5)
	}
	p.do("cast Heal Self I")
	p.fails("cast Fireball", "no spell named")
	p.fails("cast Flame Bolt I on Greeter", "cannot be attacked")
}

func TestAFizzleIsTriedAgainUntilTheManaIsGone(t *testing.T) {
	p := mage(t, "Strength Self II")
	p.grant("Iron Scarab", 50)
	fizzle := (&message.WeenieError{Notice: message.NoticeFizzled}).Line()
	for casts := 1; p.count(fizzle) == 0; casts++ {
		p.do("combat peace", "wait 40s", "cast Strength Self II")
		if tries := len(sentOf[*message.Cast](p)); tries != casts+p.count(fizzle) || casts > 20 {
			t.Fatalf("%d tries for %d casts and %d fizzles", tries, casts, p.count(fizzle))
		}
	}
	for range 8 {
		p.try("cast Strength Self II")
	}
	p.fails("cast Strength Self II", (&message.UseDone{Notice: message.NoticeNoMana}).Line())
}

func TestAnItemSpellSharpensAWeapon(t *testing.T) {
	p := mage(t)
	p.do("cast Blood Drinker Other I on Mace", "examine Mace", "wait 100ms")
	if !slices.Contains(p.view.Examined.Facts, view.Fact{Label: "Damage", Value: "5.5 to 11, bludgeoning"}) {
		t.Errorf("%+v", p.view.Examined.Facts)
	}
}

func TestRecallsAndSummonedPortals(t *testing.T) {
	p := mage(t, "Primary Portal Tie", "Primary Portal Recall", "Summon Primary Portal I")
	_, err := p.server.Realm.Create(realm.Object{Name: "Gate", Look: realm.Look{Setup: worldgen.PortalSetup}, Position: street(10), Portal: new(street(50))})
	p.check(err)
	at := func(east float32) {
		t.Helper()
		p.do("wait 3s", "settle", "combat peace", "wait 30s")
		if d := p.view.Player.Position.Origin.Sub(street(east).Origin).Len(); d > 1 {
			t.Errorf("%v m from where the spell leads", d)
		}
	}
	p.do("wait 1s", "cast Primary Portal Tie on Gate", "cast Primary Portal Recall")
	at(50)
	p.do("cast Lifestone Recall")
	at(0)
	p.sends("SetCombatMode CastUntargeted", "cast Summon Primary Portal I")
	p.do("move forward 0.7s")
	at(50)
}

func TestAnItemCoolsDown(t *testing.T) {
	p := fighter(t)
	p.grant("Homing Stone", 1)
	p.do("use Homing Stone", "wait 10s", "settle", "use Homing Stone", "wait 100ms")
	p.reads("not ready yet")
	cooling := func() time.Duration { return p.view.Character.Sheet.Cooling(p.item("Homing Stone").Item, p.frame.Time) }
	if left := cooling(); left < 105*time.Second || left > 110*time.Second {
		t.Errorf("%v is left", left)
	}
	if p.pass(2 * time.Minute); cooling() != 0 || len(p.report().Character.Enchantments) != 0 {
		t.Errorf("%v is left, of %v", cooling(), p.report().Character.Enchantments)
	}
}

func TestSpellBarsAreKeptByTheServer(t *testing.T) {
	p := mage(t)
	p.do("spellbar 3 Heal Self I", "spellbar 3 Flame Bolt I", "spellbar 3 Heal Self I", "spellbar 3 Armor Self I", "unspellbar 3 Armor Self I", "forget Sprint Self I", "wait 1s")
	want := []rules.SpellID{27, 6}
	if kept := p.server.Realm.Changed(true)[0].SpellBars; !slices.Equal(kept[2], want) || !slices.Equal(p.view.Magic.Bars[2], want) || p.view.Magic.Find(982) != nil {
		t.Errorf("the server has %v, and the client %+v", kept, p.view.Magic)
	}
}
