package invariants

import (
	"cmp"
	"maps"
	"slices"

	"acdream/actors/practice"
	"acdream/actors/view"
	"acdream/actors/world/feature"
	"acdream/content/id"
	"acdream/content/rules"
	"acdream/net/server/realm"
)

// checkPossessions holds what the client shows in the packs and on the body to what the server has there, and the coins too.
func checkPossessions(f *facts, world *feature.State, server *practice.Server) {
	if player, inWorld := server.Player(f.who); !inWorld || player.Leaving {
		return
	}
	want, coins := server.Possessions(f.who)
	got := possessionsOf(world.Items.Inventory(), world.Stay.Player)
	for _, all := range [][]realm.Possession{want, got} {
		// What is in a pack has an order, and what is worn has none.
		slices.SortStableFunc(all, func(a, b realm.Possession) int {
			return cmp.Or(cmp.Compare(a.Holder, b.Holder), cmp.Compare(a.WornAt, b.WornAt))
		})
	}
	if !slices.Equal(got, want) {
		f.fail(PossessionsKept, "the client shows %v, and the server has %v", got, want)
	}
	if shown := world.Stay.Stats.Int(rules.IntCoins); shown != coins {
		f.fail(PossessionsKept, "the client shows %d coins, and the server has %d", shown, coins)
	}
}

// checkTraders holds what the server has for two players to what they began with. A trade is one step, so this holds after each.
func checkTraders(f *facts) {
	server := f.server()
	if server == nil {
		return
	}
	surplus := server.Surplus()
	for _, name := range slices.Sorted(maps.Keys(surplus)) {
		if surplus[name] != 0 {
			f.fail(PossessionsKept, "the two who trade have %+d of %s, against what they began with", surplus[name], name)
		}
	}
}

func possessionsOf(v *view.Inventory, player id.Object) (all []realm.Possession) {
	add := func(item *view.Item, holder id.Object) {
		all = append(all, realm.Possession{ID: item.GUID, Holder: holder, Name: item.Name, Count: item.Count(), WornAt: v.WornAt(item.GUID)})
	}
	for item, holder := range v.Held(player) {
		add(item, holder)
	}
	for item := range v.OnBody {
		add(item, player)
	}
	return all
}
