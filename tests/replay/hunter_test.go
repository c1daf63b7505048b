package replay_test

import (
	"context"
	"errors"
	"os"
	"testing"
	"time"

	"acdream/actors/bot"
	"acdream/actors/bot/lua"
	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/view"
	"acdream/actors/world"
	"acdream/content/place"
	"acdream/tests/worlds"
)

var errTimeUp = errors.New("the time is up")

// hunt is a bot.Game on logical time. It notes the longest for which the player has neither moved, struck nor earned anything.
type hunt struct {
	*simulated
	until, activeAt, stuck time.Duration
	stood                  place.Position
	xp                     int64
}

func (h *hunt) View() *view.View   { return h.view }
func (h *hunt) Now() time.Duration { return h.now }

func (h *hunt) Do(_ context.Context, c command.Command) error {
	h.commands++
	h.give(msg.Control, msg.World, msg.Command{ID: h.commands, Command: c})
	for h.done.ID != h.commands {
		if h.now >= h.until {
			return errTimeUp
		}
		h.tick()
		if v := h.view; v != nil && v.Character.Sheet != nil {
			at := v.Player.Position
			if xp := v.Character.Sheet.TotalXP; xp != h.xp || h.stood.In(at.Cell.Landblock()).Origin.Sub(at.Origin).Len() > 3 {
				h.activeAt, h.stood, h.xp = h.now, at, xp
			}
			if idle := h.now - max(h.activeAt, h.struckAt); idle > h.stuck {
				if h.stuck <= 30*time.Second && idle > 30*time.Second {
					h.Logf("at %v it is stuck at %s, in %+v", h.now, at.Loc(), c)
				}
				h.stuck = idle
			}
		}
	}
	return h.done.Err()
}

func TestAHunterGainsLevelsIsNeverStuckAndReplaysExactly(t *testing.T) {
	content, length := worlds.BuiltIn(t), 8*time.Minute
	if os.Getenv("ACDREAM_LONG") != "" {
		length = time.Hour
	}
	source, err := lua.Load("hunter")
	must(t, err)
	h := &hunt{simulated: newSimulated(t, content, msg.Configure{Radius: 1, FOV: 60}), until: length}
	if err := source.Run(t.Context(), bot.On(h), lua.Quiet{}, 1); !errors.Is(err, errTimeUp) {
		t.Fatal(err)
	}
	live := h.sim.Actor(msg.World).(*world.Actor).Report()
	c := live.Character
	t.Logf("level %d, %d coins, %d items, vitae %v; stuck for %v at most", c.Level, c.Coins, len(c.Items), c.Vitae, h.stuck)
	if c.Level < 3 || h.stuck > 30*time.Second {
		t.Errorf("the chat ends in %q", live.Chat[max(0, len(live.Chat)-20):])
	}
	expectSame(t, live, replayed(t, content, h.journal(), false))
}
