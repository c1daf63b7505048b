package online

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"acdream/actors/command"
	"acdream/actors/view"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/rules"
	"acdream/content/worldgen"
	"acdream/net/message"
	"acdream/net/server"
	"acdream/net/server/island"
	"acdream/net/server/realm"
	"acdream/tests/worlds"

	"github.com/google/go-cmp/cmp"
)

// market has a chest, an apple and two vendors a step south of where players start.
func market(t *testing.T, changes ...func(*server.Config)) *network {
	atlas := worldgen.NewAtlas(0)
	population := island.Population(atlas)
	all := population.Objects
	population.Objects = nil
	for i, name := range []string{"Chest", "Apple", "Smith", "Baker"} {
		o := all[slices.IndexFunc(all, func(o realm.Object) bool { return o.Name == name })]
		o.Position = place.Outdoors(atlas.Start.Cell.Landblock(), geom.At(atlas.Start.Origin.Add(geom.FromHeading(float32(90+60*i)).Rotate(geom.V(0, 1.5, 0)))))
		if o.Life != nil {
			o.Life = &realm.Life{Lines: o.Life.Lines, Trade: o.Life.Trade, Likes: o.Life.Likes}
		}
		population.Objects = append(population.Objects, o)
	}
	return newNetwork(t, worlds.BuiltIn(t), population, changes...)
}

func (p *player) grant(item string, count int) {
	p.check(p.server.Realm.Grant(p.account, item, count))
	p.pass(time.Second / 2)
}

// item returns the first that the player is shown to have, or nil.
func (p *player) item(name string) *view.Item {
	p.tick()
	for _, item := range slices.Concat(slices.Collect(p.view.Inventory.InPacks), slices.Collect(p.view.Inventory.OnBody)) {
		if item.Name == name {
			return item
		}
	}
	return nil
}

// stacks returns the sizes of the stacks of a name, after checking that the client has all that the server has and no more.
func (p *player) stacks(name string) (sizes []int) {
	p.Helper()
	p.pass(time.Second / 2)
	truth, coins := p.server.Realm.Possessions(p.account)
	shown, want := map[id.Object]int{}, map[id.Object]int{}
	for _, item := range truth {
		if want[item.ID] = item.Count; item.Name == name {
			sizes = append(sizes, item.Count)
		}
	}
	character := p.report().Character
	for _, item := range character.Items {
		if shown[item.GUID] = 1; item.StackSize != nil {
			shown[item.GUID] = *item.StackSize
		}
	}
	if diff := cmp.Diff(want, shown); diff != "" || character.Coins != coins {
		p.Fatalf("the client shows %d coins of %d, and its items differ by %s", character.Coins, coins, diff)
	}
	return sizes
}

func (p *player) has(name string, want ...int) {
	p.Helper()
	if got := p.stacks(name); !slices.Equal(got, want) {
		p.Errorf("the stacks of %s are %v, want %v", name, got, want)
	}
}

func (p *player) fails(line, words string) {
	p.Helper()
	if got := p.try(line); !strings.Contains(got, words) {
		p.Errorf("%q ended with %q, want %q", line, got, words)
	}
}

// sends checks the requests that some lines make, but for movement.
func (p *player) sends(want string, lines ...string) {
	p.Helper()
	p.sent = nil
	p.do(lines...)
	var names []string
	for _, m := range p.sent {
		if name := message.Name(m); name != "MoveToState" && name != "AutonomousPosition" {
			names = append(names, name)
		}
	}
	if got := strings.Join(names, " "); got != want {
		p.Errorf("%q sent %q, want %q", lines, got, want)
	}
}

func TestANewItemGoesToThePacksFirstSlot(t *testing.T) {
	p := market(t).join("one")
	first := func() string { return p.view.Inventory.Items.Get(p.view.Inventory.Packs[0].Items[0]).Name }
	if p.do("pickup Apple", "wait 100ms"); first() != "Apple" {
		t.Errorf("the first is %s", first())
	}
	if p.do("use Smith", "buy Ust", "wait 100ms"); first() != "Ust" {
		t.Errorf("the first is %s", first())
	}
}

func TestAnIconChangesWhenItsItemIsImbued(t *testing.T) {
	p := market(t).join("one")
	p.grant("Fire Ruby", 1)
	plain := p.item("Dagger").Icon
	if p.do("use Fire Ruby on Dagger", "no", "wait 1s"); p.item("Dagger").Icon != plain {
		t.Error("no was taken for yes")
	}
	p.fails("yes", "nobody has asked")
	p.do("use Fire Ruby on Dagger", "yes", "wait 1s")
	if now := p.item("Dagger").Icon; now.Underlay == plain.Underlay || now.Image != plain.Image {
		t.Errorf("the icon went from %v to %v", plain, now)
	}
	p.has("Fire Ruby")
}

func TestAStackThatOverflowsAFullPackLosesNothing(t *testing.T) {
	p := market(t).join("one")
	p.grant("Arrow", 240)
	p.grant("Ring", 200)
	p.fails("loot Chest", "full")
	p.fails("pickup Arrow", "full")
	p.tick()
	left := 0
	for item := range p.view.Inventory.InOpen {
		if item.Name == "Arrow" {
			left += item.Count()
		}
	}
	if got := p.stacks("Arrow"); len(got) != 1 || got[0]+left != 240+30 || got[0] != 250 {
		t.Errorf("the player has %v, and %d are left", got, left)
	}
}

func TestAMergeIntoAStackThatHasGoneLeavesNoFalseOne(t *testing.T) {
	p := market(t).join("one")
	p.do("split 1 Bread", "wait 100ms")
	var one, two id.Object
	for item := range p.view.Inventory.InPacks {
		if item.Name == "Bread" {
			*[]*id.Object{&one, &two}[item.Count()-1] = item.GUID
		}
	}
	// The loaf has been eaten by the time that the server hears of the merge.
	p.lag = time.Second / 2
	p.give(command.Use{Target: command.Target{Object: one}})
	p.pass(100 * time.Millisecond)
	p.give(command.Put{Target: command.Target{Object: two}, Into: one})
	p.pass(3 * time.Second)
	p.has("Bread", 2)
	if p.hear(&message.SetStackSize{Stamp: 9, Object: one, Size: 3}); !slices.Equal(p.stacks("Bread"), []int{2}) || p.view.Inventory.Items.Get(one) != nil {
		t.Error("late news has brought the stack back")
	}
}

func TestAnEventBeforeItsItemsCreateIsKept(t *testing.T) {
	const stranger id.Object = 0x90000000
	p := market(t).join("one")
	sack := p.item("Sack").GUID
	p.hear(&message.InventoryContain{Object: stranger, Container: sack})
	create := &message.CreateObject{Object: stranger}
	create.Weenie.Name, create.Weenie.Container = "Feather", p.report().Player.GUID
	p.hear(create)
	p.tick()
	if got := p.view.Inventory.Pack(sack).Items; !slices.Equal(got, []id.Object{stranger}) || p.item("Feather") == nil {
		t.Errorf("the sack holds %v", got)
	}
}

func TestAGiftThatWasNeverDescribedShowsWhenItIsDropped(t *testing.T) {
	const gift, friend id.Object = 0x90000000, 0x50000009
	p := market(t).join("one")
	p.hear(&message.InventoryContain{Object: gift, Container: friend})
	p.hear(&message.CreateObject{Object: gift, Physics: message.Physics{Position: worldgen.NewAtlas(0).Start}})
	p.tick()
	if o, _ := p.object(gift); o.Position == nil {
		t.Errorf("it is %+v", o)
	}
}

func TestNothingChangesUntilTheServerConfirmsAndARequestTimesOut(t *testing.T) {
	p := market(t).join("one")
	before := p.view.Inventory
	p.lag = time.Hour
	for _, line := range []string{"drop Dagger", "wield Dagger", "split 1 Bread", "examine Dagger", "use Bread"} {
		p.fails(line, "did not answer")
	}
	if p.view.Inventory.Hash != before.Hash {
		t.Error("the packs have changed")
	}
}

func TestADropEndsWhenTheItemLiesOnTheGround(t *testing.T) {
	p := market(t).join("one")
	dagger := p.item("Dagger").GUID
	p.lag = time.Second / 2
	p.give(command.Drop{Target: command.Target{Object: dagger}})
	p.tick()
	p.hear(&message.InventoryDrop{Object: dagger})
	if p.pass(100 * time.Millisecond); p.done != nil {
		t.Error("it ended on the confirmation, which ACE sends first")
	}
	p.lag = 0
	p.end(0)
	p.do("wait 1s", "pickup Dagger")
}

func TestAUseThatACEIsTooBusyForIsTriedAgain(t *testing.T) {
	p := market(t).join("one")
	bread := p.item("Bread").GUID
	p.lag, p.sent = time.Hour, nil
	p.give(command.Use{Target: command.Target{Object: bread}})
	for p.pass(time.Second); p.done == nil; p.pass(time.Second) {
		p.hear(&message.WeenieError{Notice: message.NoticeTooBusy})
		p.hear(&message.UseDone{})
	}
	uses := slices.DeleteFunc(p.sent, func(m message.Message) bool { return message.Name(m) != "Use" })
	if len(uses) != 5 || !strings.Contains(p.done.Words, "too busy") {
		t.Errorf("after %d uses it ended with %+v", len(uses), p.done)
	}
}

func TestWieldingTakesOffWhatIsInTheWayAndShowsOnTheBody(t *testing.T) {
	r := market(t)
	p, watcher := r.join("one"), r.join("two")
	p.grant("Greatsword", 1)
	p.grant("Round Shield", 1)
	p.grant("Helmet", 1)
	parts := func() int { watcher.do("wait 1s", "settle"); return len(watcher.frame.Parts) }
	bare := parts()
	if p.do("wield Dagger", "wield Round Shield"); parts() <= bare {
		t.Error("nothing shows in the hands")
	}
	p.sends("PutInContainer PutInContainer Wield", "wield Greatsword")
	for name, want := range map[string]rules.Slots{"Dagger": 0, "Round Shield": 0, "Greatsword": rules.SlotTwoHanded} {
		if got := p.view.Inventory.WornAt(p.item(name).GUID); got != want {
			t.Errorf("the %s is at %v", name, got)
		}
	}
	p.fails("salvage Greatsword", "take off")
	meshes := func() (all string) {
		for _, part := range watcher.frame.Parts[:parts()] {
			all += fmt.Sprint(part.Mesh)
		}
		return all
	}
	parts()
	bareheaded := meshes()
	p.do("wield Helmet")
	if parts(); meshes() == bareheaded {
		t.Error("the helmet does not show")
	}
}

func TestAChestIsClosedOnLeavingSoThatAnotherCanOpenIt(t *testing.T) {
	r := market(t)
	p, other := r.join("one"), r.join("two")
	if p.do("use Chest", "wait 100ms"); len(slices.Collect(p.view.Inventory.InOpen)) != 5 {
		t.Fatal("the chest shows nothing")
	}
	if other.try("use Chest"); other.view.Inventory.Open != 0 {
		t.Error("two look into it")
	}
	p.sends("CloseContainer", "face 180", "move forward 2s")
	other.do("loot Chest")
	other.has("Arrow", 30)
	other.has("Pyreal", 2120)
}

func TestPricesAreTheServersToTheCoin(t *testing.T) {
	p := market(t).join("one")
	p.fails("buy Arrow", "vendor")
	p.do("use Smith", "wait 2s")
	shop := p.view.Shop
	arrows := &shop.Wares[slices.IndexFunc(shop.Wares, func(w view.Ware) bool { return w.Name == "Arrow" })]
	// A full stack costs 312.5 and ten more 12.5, and each is rounded up.
	if price := shop.Price(arrows, 260); price != 326 {
		t.Errorf("260 arrows are shown at %d", price)
	}
	p.sends("Buy", "buy 260 Arrow")
	p.has("Arrow", 10, 250)
	p.has("Pyreal", 2000-326)
	p.sends("Sell", "sell Dagger")
	p.has("Pyreal", 32, 2000-326)
	p.fails("buy 9 Greatsword", "")
	p.fails("sell Bread", "does not buy")
	p.has("Greatsword")
	if p.do("examine Helmet", "wait 100ms"); !slices.Contains(p.view.Examined.Facts, view.Fact{Label: "Armour level", Value: "60"}) {
		t.Errorf("the ware is shown as %v", p.view.Examined.Facts)
	}
}

func TestBooksInscriptionsAndSalvage(t *testing.T) {
	p := market(t).join("one")
	p.grant("Journal", 1)
	p.do("use Journal", "write 1 Rain", "write 2 Sun", "tear 1", "close", "use Journal", "page 1", "wait 100ms")
	if pages := p.view.Book.Pages; len(pages) != 1 || pages[0].Text != "Sun" {
		t.Errorf("the pages are %v", pages)
	}
	if p.do("examine Dagger", "inscribe For Mara", "examine Bread", "examine Dagger", "wait 100ms"); p.view.Examined.Inscription != "For Mara" {
		t.Errorf("the dagger is shown as %+v", p.view.Examined)
	}
	p.fails("salvage Dagger", "tool")
	p.grant("Ust", 1)
	p.do("salvage Dagger")
	p.has("Dagger")
	p.has("Scrap Iron", 1)
}

func TestExperienceBuysRanksAndCreditsBuySkills(t *testing.T) {
	p := market(t).join("one")
	before := p.report().Character
	p.fails("raise Strength", "experience")
	p.do("say @grantxp 100000", "wait 1s", "raise 3 Strength", "train Assess Person")
	after := p.report().Character
	if after.Level <= before.Level || after.UnassignedXP >= after.TotalXP || after.BurdenCapacity != before.BurdenCapacity+3*150 {
		t.Errorf("the character is %+v", after)
	}
	p.fails("train Assess Person", "trained")
}

func TestTwoWhoHandleTheSameStacksLoseAndDoubleNothing(t *testing.T) {
	r := market(t)
	r.lag = 100 * time.Millisecond
	players, random := []*player{r.join("one"), r.join("two")}, rand.New(rand.NewPCG(1, 2))
	lines := []string{
		"split 1 Bread", "drop Bread", "pickup Bread", "pickup Bread", "put Bread in Sack", "put Bread in Bread", "give Bread to One", "give Bread to Two",
		"use Chest", "put Bread in Chest", "close", "drop Sack", "pickup Sack",
	}
	for range 200 {
		c, err := command.Parse(lines[random.IntN(len(lines))])
		r.check(err)
		players[random.IntN(2)].give(c)
		r.pass(time.Duration(random.IntN(400)) * time.Millisecond)
	}
	r.pass(25 * time.Second)
	players[1].do("close")
	loaves, p := 0, players[0]
	p.do("close", "wait 1s", "loot Chest")
	for range 6 {
		p.try("pickup Sack")
		p.try("pickup Bread")
	}
	for _, p := range players {
		for _, n := range p.stacks("Bread") {
			loaves += n
		}
	}
	if loaves != 6 {
		t.Errorf("six loaves have become %d", loaves)
	}
}
