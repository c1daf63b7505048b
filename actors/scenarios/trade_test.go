package scenarios_test

import (
	"slices"
	"strings"
	"testing"

	"acdream/actors/invariants"
	"acdream/actors/msg"
	"acdream/actors/practice"
	"acdream/actors/recording"
	"acdream/actors/recording/playback"
	"acdream/actors/runtime/explore"
	"acdream/actors/runtime/kernel"
	"acdream/actors/scenarios"
	"acdream/actors/world"
	"acdream/net/message"
	"acdream/tests/worlds"
)

// firstTradeSeed is the lowest that gives the scenario with two clients.
const firstTradeSeed = 14

// tryTrades runs that scenario some times, or up to its first failure.
func tryTrades(t *testing.T, config scenarios.Config, count uint64) (total explore.Result) {
	t.Helper()
	e, err := scenarios.New(t.Context(), config)
	must(t, err)
	for n := uint64(0); n < count && total.Failed == 0; n++ {
		r, err := e.Run(t.Context(), firstTradeSeed+n*scenarioCount, 1, nil)
		must(t, err)
		total.Add(r)
	}
	return total
}

func TestTwoClientsTradeUnderLossReorderingAndADisconnect(t *testing.T) {
	r := tryTrades(t, scenarios.Config{Content: worlds.BuiltIn(t)}, 32)
	expectNoFailure(t, r)
	for _, mark := range []string{
		"world: a trade brings the player something",
		"world: the player leaves a trade that they have accepted",
		"network: a datagram is lost in mid-trade",
		"network: a datagram overtakes another in mid-trade",
	} {
		if !slices.Contains(r.Coverage.Reached, mark) {
			t.Errorf("never: %s", mark)
		}
	}
}

// keepWhatIsTraded has the partner, and only the partner, go on showing what it has given away.
func keepWhatIsTraded(role *kernel.Role) {
	if role.Address != msg.Partner.Address(msg.World) {
		return
	}
	role.New = func() kernel.Actor {
		return buggyWorld{world.New(), func(w *world.Actor, ctx kernel.Context, m kernel.Message) {
			said, _ := m.(msg.FromServer)
			if _, removes := said.Message.(*message.InventoryRemove); !removes {
				w.Handle(ctx, m)
			}
		}}
	}
}

func TestAnItemThatThePartnerDoublesIsFoundAndReplayed(t *testing.T) {
	content := worlds.BuiltIn(t)
	r := tryTrades(t, scenarios.Config{Content: content, Alter: keepWhatIsTraded}, 20)
	if r.Failed != 1 || r.Failures[0].Invariant != invariants.PossessionsKept || !strings.Contains(r.Failures[0].Detail, "for the partner") {
		t.Fatalf("got %+v", r.Failures)
	}
	j, err := recording.FromBytes("trade", r.Failures[0].Journal)
	must(t, err)
	expectReplayToBreak(t, content, j, keepWhatIsTraded, invariants.PossessionsKept)
	if again := run(t, scenarios.Config{Content: content, From: j, Faithful: 1, Alter: keepWhatIsTraded}, 1, 1); again.Failed != 1 {
		t.Error("with the bug, the journal's first schedule passes")
	}
	expectNoFailure(t, run(t, scenarios.Config{Content: content, From: j, Faithful: 1}, 1, 6))

	all, err := practice.RolesOf(content, j.Header)
	must(t, err)
	player := playback.New(playback.Config{Journal: j, Roles: all, InputsOnly: true, Exit: func(e kernel.Envelope) {
		if msg.ClientOf(e.From, e.To) == msg.Partner {
			t.Fatalf("the partner's %s goes to the replay's one renderer", kernel.Name(e.Message))
		}
	}})
	must(t, player.Run())
	if partner := player.Actor(msg.Partner.Address(msg.World)).(*world.Actor).State(); partner.Stay.Player == 0 || partner.Trip != nil {
		t.Error("from the inputs alone, the partner does not come to stand in the world")
	}
}
