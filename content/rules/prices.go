package rules

import "math"

// Rates is a vendor's factors on value, named as the vendor sees them.
type Rates struct{ Buys, Sells float32 }

// Price returns what a player pays for some of a ware. As a server does, it prices each full stack, and then the rest.
func (r Rates) Price(ware Item, count int) int {
	rate := r.Sells
	if ware.Type == ItemTradeNote {
		rate = 1.15
	}
	perStack := max(1, int(ware.MaxStack))
	price := func(n int) int { return coins(math.Ceil(worth(ware.WithCount(n), rate) - 0.1)) }
	return count/perStack*price(perStack) + min(count%perStack, 1)*price(count%perStack)
}

// Payment returns what a player gets for a whole stack.
func (r Rates) Payment(stack Item) int {
	rate := r.Buys
	if stack.Type == ItemTradeNote {
		rate = 1
	}
	return coins(math.Floor(worth(stack, rate) + 0.1))
}

// worth multiplies in single precision, as the server does.
func worth(i Item, rate float32) float64 { return float64(float32(rate * float32(i.Value))) }

func coins(amount float64) int { return int(max(1, min(amount, math.MaxInt32))) }
