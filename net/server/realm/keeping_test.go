package realm

import (
	"testing"

	"acdream/content/id"
	"acdream/content/place"
	"acdream/net/message"
)

func TestADeletedCharactersGuidIsNotGivenOutAfterARestart(t *testing.T) {
	w := newGame(t)
	w.AddCharacter("Ann")
	gone := w.AddCharacter("Bob")
	w.RemoveCharacter(gone)
	ann, saved := w.Changed(true)[0], *w.ChangedSurroundings(true)
	befriended := ann
	befriended.Ties.Friends = []id.Object{gone}
	for name, save := range map[string]struct {
		Character
		Surroundings
	}{
		"format 3":                {ann, saved},
		"format 2, with a friend": {befriended, Surroundings{}},
		"format 2, with a corpse": {ann, Surroundings{Leavings: []Leaving{{Holder: "Corpse of Bob", Position: at(9, 9), Owner: gone}}}},
	} {
		w := newGame(t)
		must(t, w.Restore(save.Character))
		must(t, w.RestoreSurroundings(save.Surroundings))
		equal(t, name, w.AddCharacter("Cat"), gone+1)
	}
}

func TestOneWhoIsSavedWhileDeadIsShownNoCorpse(t *testing.T) {
	w := newGame(t)
	c := w.join("Ann")
	p := w.world.player(c.guid)
	deaths{w.world}.die(p, p.object)
	saved := w.Changed(false)[0]

	w = newGame(t)
	must(t, w.Restore(saved))
	c = &client{w: w, guid: saved.ID, name: saved.Name}
	w.clients = append(w.clients, c)
	w.step(func() { w.Enter(c.guid) })
	equal(t, "the corpse", one[*message.PlayerDescription](c).Corpse, place.Position{})
}

func TestTimeThatRunsDownIsSavedOnlyWithAll(t *testing.T) {
	w := newGame(t, Object{Name: "Chest", Position: at(9, 9), Chest: &Chest{}})
	equal(t, "at first", w.ChangedSurroundings(false).Leavings[0].RefillsIn, refillTime)
	c := w.join("Ann")
	w.ChangedSurroundings(false)
	c.say("@grantxp 5")
	equal(t, "with a character's change", w.ChangedSurroundings(false), nil)
	equal(t, "with all", w.ChangedSurroundings(true).Leavings[0].RefillsIn, refillTime-w.Now())
	w.run(refillTime)
	equal(t, "at the end", w.ChangedSurroundings(true).Leavings[0].RefillsIn, 0)
	w.run(step)
	equal(t, "with nothing running", w.ChangedSurroundings(true), nil)
}
