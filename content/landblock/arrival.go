package landblock

import (
	"errors"

	"acdream/content/geom"
	"acdream/content/place"
	"acdream/content/record"
)

// In metres from the place of an arrival:
const (
	// arrivalReach is how far a body may go while there is only the arrival's collision.
	arrivalReach = 3
	// furnishedReach is how near a cell must come to have its furniture, which may reach out of it.
	furnishedReach = 12
	// dungeonReach is how near the origin of a sealed dungeon's cell must be. The game's lie 10 m apart.
	dungeonReach = 40
)

// ErrNoArrival means that only the whole landblock can tell where a place is.
var ErrNoArrival = errors.New("the place is in none of the cells near it")

// LoadArrival returns as much of a landblock as a body needs within a few metres of a
// place, in a part of the time that Load takes. Only its Collision and Resolve are of use.
func (l *Loader) LoadArrival(at place.Place) (*Landblock, error) {
	a, land, err := l.begin(at.Landblock, Near)
	if err != nil {
		return nil, err
	}
	a.Arrival = &at
	if a.arrival = at.Point; at.OnGround {
		a.arrival.Z, _ = a.Terrain.Footing(at.Point.X, at.Point.Y)
	}
	if err := a.addContents(land); err != nil {
		return nil, err
	}
	if a.Sealed && (at.Anywhere || !a.Resolve(at).Cell.Interior()) {
		return nil, ErrNoArrival
	}
	a.Hash = a.hash(&l.digest)
	return a.Landblock, nil
}

// leavesOut reports whether a cell is too far from the arrival. Under open land none
// is, since whether a cell is a dungeon's depends on all that it leads to.
func (a *assembly) leavesOut(cell *record.EnvCell) bool {
	return a.Arrival != nil && a.Sealed && cell.Frame.Origin.Sub(a.arrival).Len() > dungeonReach
}

func (a *assembly) furnishes(cell geom.Sphere) bool {
	return a.Arrival == nil || cell.Center.Sub(a.arrival).Len() < cell.Radius+furnishedReach
}

// Bears reports whether the landblock has the collision for a body at a position in it.
func (l *Landblock) Bears(at place.Position) bool {
	if l.Arrival == nil {
		return true
	}
	away := at.In(l.ID).Origin.Sub(l.Resolve(*l.Arrival).In(l.ID).Origin)
	return away.Len() < arrivalReach
}
