package bots

import (
	"testing"

	"acdream/actors/bot"
)

func TestABotLogsInAndWinsAFight(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	b, err := bot.Join(t.Context(), bot.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { t.Log(b.Close()) })
	err = b.Do(t.Context(), "use Greeter", "wield Mace", "teleport 0xA9B40035 [165 96 38]", "settle", "goto Field Rat", "attack Field Rat")
	if me := b.Me(); err != nil || me.XP == 0 {
		t.Errorf("%v: %+v has heard %v", err, me, b.Heard())
	}
}
