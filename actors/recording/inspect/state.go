package inspect

import (
	"slices"

	"acdream/actors/msg"
	"acdream/actors/recording/playback"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/snapshot"
)

// State returns the whole state of some actors, or with none of all, after a step. It has a child for each actor. Beside an actor's
// own fields, "$unsent" lists what it has sent that is yet to be delivered, and "$timers" what it has set to come later.
func State(player *playback.Player, step kernel.Step, actors []kernel.Address) (*snapshot.Tree, error) {
	if err := player.Seek(step); player.Last().Step != step {
		return nil, err
	}
	all := &snapshot.Tree{Kind: snapshot.Record}
	for _, a := range player.Sim().State().Actors {
		if wanted := slices.Contains(actors, a.Address) || len(actors) == 0 && player.Plays(a.Address); !wanted {
			continue
		}
		tree := snapshot.Describe(a.Actor)
		tree.Name, tree.Type = msg.AddressName(a.Address), ""
		add := func(name string, list *snapshot.Tree) {
			if len(list.Children) > 0 {
				list.Name, tree.Kind, tree.Children = name, snapshot.Record, append(tree.Children, list)
			}
		}
		add("$unsent", snapshot.Describe(a.Outbox))
		add("$timers", snapshot.Describe(a.Timers))
		all.Children = append(all.Children, tree)
	}
	return all, nil
}
