package realm

import "time"

// charm is an enchantment on an item or a monster. It adds to damage or to armour.
type charm struct {
	amount int
	until  time.Duration
}

// Charm is an enchantment on an item or a monster, as it is saved. The zero value is none.
type Charm struct {
	Amount int
	Left   time.Duration
}

func (c charm) at(now time.Duration) int { return c.saved(now).Amount }

func (c charm) saved(now time.Duration) Charm {
	if now >= c.until {
		return Charm{}
	}
	return Charm{c.amount, c.until - now}
}

func (c Charm) resumed(now time.Duration) charm { return charm{c.Amount, now + c.Left} }
