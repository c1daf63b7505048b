package online

import (
	"testing"

	"acdream/net/packet"
	"acdream/net/server"
	"acdream/net/server/saves"
)

func TestWhatIsLeftInTheWorldOutlastsARestart(t *testing.T) {
	dir := t.TempDir()
	start := func() (*player, *saves.File) {
		file, err := saves.Open(dir)
		if err != nil {
			t.Fatal(err)
		}
		return market(t, func(c *server.Config) { c.Store, c.Owner = file, packet.Login{Account: "one"} }).join("one"), file
	}
	p, file := start()
	p.grant("Crown of the Vault", 1)
	p.grant("Warden's Staff", 1)
	p.do("loot Chest", "put Dagger in Chest", "put Bread in Sack", "drop Sack", "use Smith", "sell Crown of the Vault", "die", "settle")
	p.has("Warden's Staff")
	coins := p.report().Character.Coins
	p.check(file.Close()) // with no last save, as after a kill

	p, file = start()
	p.do("loot Chest", "pickup Sack", "loot corpse", "use Smith", "buy Crown of the Vault")
	p.has("Dagger", 1)
	p.has("Bread", 3)
	p.has("Warden's Staff", 1)
	p.has("Arrow", 30) // and not the chest's first filling again
	if got := p.report().Character; got.Vitae != 0.95 || got.Coins > 2*coins-5000 || got.Coins < 2*coins-5001 {
		t.Errorf("vitae %v, and %d coins after waking with %d", got.Vitae, got.Coins, coins)
	}
	p.check(file.Close())
}
