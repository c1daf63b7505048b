package online

import (
	"slices"
	"strings"
	"testing"
	"time"

	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/content/rules"
	"acdream/net/server"
	"acdream/net/server/saves"
)

// atTheList has an account that was typed in another letter case than the server's.
func atTheList(r *network) *player {
	p := r.join("One")
	r.check(p.sim.Input(msg.Control, msg.Session, msg.LogOff{}))
	r.pass(2 * time.Second)
	return p
}

// edit asks for a change to the characters, and checks the words of any refusal and who is listed afterwards.
func (p *player) edit(m kernel.Message, refusal, listed string) {
	p.Helper()
	edits := p.state.Edits
	p.check(p.sim.Input(msg.Control, msg.Session, m))
	for end := p.now + time.Minute; p.state.Edits == edits && p.now < end; {
		p.tick()
	}
	var names []string
	for _, l := range p.state.Characters {
		names = append(names, l.Name+map[bool]string{true: "-"}[l.Deleting])
	}
	if got := strings.Join(names, " "); got != listed || p.state.Edits != edits+1 || p.state.Failure != refusal {
		p.Errorf("after %s the list is %q, with the failure %q", kernel.Name(m), got, p.state.Failure)
	}
	p.pass(time.Second / 2)
}

func TestCharactersAreMadeDeletedAndRestored(t *testing.T) {
	var tables *rules.Tables
	p := atTheList(market(t, func(c *server.Config) { tables = c.Tables }))
	draft, err := tables.Choose(rules.Choice{Sex: "FEMALE"})
	p.check(err)
	draft.Name = "Mara"
	mara, greedy := msg.CreateCharacter{Draft: draft}, msg.CreateCharacter{Draft: draft}
	greedy.Draft.Name, greedy.Draft.Attributes = "Tam", [6]uint32{100, 100, 100, 100, 100, 100}

	p.edit(mara, "", "One Mara")
	p.edit(mara, "another character has that name", "One Mara")
	p.edit(greedy, "the server does not accept that character", "One Mara")
	p.edit(msg.DeleteCharacter{Character: "mara"}, "", "One Mara-")
	p.edit(msg.RestoreCharacter{Character: "Tam"}, `no character named "Tam" is being deleted`, "One Mara-")
	p.edit(msg.RestoreCharacter{Character: "Mara"}, "", "One Mara")

	p.check(p.sim.Input(msg.Control, msg.Session, msg.Enter{Character: "Mara"}))
	p.do("settle")
	if got := p.report().Character; got.Name != "Mara" || got.BurdenCapacity != 150*int(draft.Attributes[0]) || len(p.view.Inventory.Worn) == 0 {
		t.Errorf("she is %+v", got)
	}
}

// The first server is never told to stop, so the second has only what was on the disk when the client heard of it.
func TestWhatAClientHasHeardOfIsInTheSave(t *testing.T) {
	store, err := saves.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	saving := func(c *server.Config) { c.Store = store }
	r := market(t, saving)
	defer func() { r.check(store.Close()) }()
	giver, taker := r.join("one"), r.join("two")
	taker.do("option allow-gifts on")
	giver.do("use Smith", "buy Helmet", "wield Helmet", "shortcut 2 Bread", "put Bread in Sack", "give Dagger to Two")

	r = market(t, saving)
	giver, taker = r.join("one"), r.join("two")
	giver.has("Pyreal", 2000-375)
	giver.has("Dagger")
	taker.has("Dagger", 1, 1)
	v, bread := giver.view.Inventory, giver.item("Bread").GUID
	if v.WornAt(giver.item("Helmet").GUID) != rules.SlotHead || v.Shortcuts[1] != bread || !slices.Contains(v.Pack(giver.item("Sack").GUID).Items, bread) {
		t.Errorf("the packs are %+v", v)
	}
}
