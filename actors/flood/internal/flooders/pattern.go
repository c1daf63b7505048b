package flooders

// Behaviour is one step of a flood actor: as a rule one create, with whatever
// moves and deletes go with it.
type Behaviour func(*Flooder)

// Pattern names a Behaviour. Journals store these names.
type Pattern string

// The patterns.
const (
	Spread Pattern = "spread" // half near the stops, half anywhere on the map; a few move
	Login  Pattern = "login"  // all round the first stop, and nothing but creates
	Crowd  Pattern = "crowd"  // all in one landblock; a few move
	Churn  Pattern = "churn"  // a move and a delete with each create
	Reuse  Pattern = "reuse"  // the same few guids, deleted and made again elsewhere
	Custom Pattern = "custom" // a Go program's own
)

// PatternNames lists the patterns that a user may ask for.
const PatternNames = "spread, login, crowd, churn or reuse"

// moveEvery is how many creates go with one move, where few objects move.
const moveEvery = 16

var patterns = map[Pattern]Behaviour{Spread: spread, Login: login, Crowd: crowd, Churn: churn, Reuse: reuse}

func spread(f *Flooder) {
	if f.group.plan.Homes == 0 && f.random.Uint64()&1 == 0 {
		f.Create(anywhere(f.random))
	} else {
		f.Create(f.Nearby())
	}
	if f.random.IntN(moveEvery) == 0 {
		f.Move(f.guid(f.random.IntN(len(f.ledger))), f.Nearby())
	}
}

func login(f *Flooder) { f.Create(f.group.area.spot(f.random, 0, 1)) }

func crowd(f *Flooder) {
	f.Create(f.group.area.spot(f.random, 0, 0))
	if f.random.IntN(moveEvery) == 0 {
		f.Move(f.guid(f.random.IntN(len(f.ledger))), f.group.area.spot(f.random, 0, 0))
	}
}

func churn(f *Flooder) {
	const mostAlive = 16
	keep := min(mostAlive, f.share(f.group.plan.Spawns)/2)
	f.Create(f.Nearby())
	oldest := max(0, len(f.ledger)-1-keep)
	f.Move(f.guid(oldest+f.random.IntN(len(f.ledger)-oldest)), f.Nearby())
	if len(f.ledger) > keep {
		f.Delete(f.guid(oldest))
	}
}

func reuse(f *Flooder) {
	const mostGUIDs = 4
	if len(f.ledger) < max(1, min(mostGUIDs, f.share(f.group.plan.Spawns)/4)) {
		f.Create(f.Nearby())
		return
	}
	guid := f.guid(f.random.IntN(len(f.ledger)))
	f.Delete(guid)
	f.Revive(guid, f.Nearby())
	f.Move(guid, f.Nearby())
}
