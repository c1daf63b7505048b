// Package flooders is the flood actors: what they create, move and delete, the
// ledger that each keeps of it, and the audit of a world against those ledgers.
// All of it follows from a Plan, so a journal stores none of their messages.
package flooders

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"acdream/content/dat"
	"acdream/content/id"
)

// Limits on a Plan.
const (
	MaxActors = 1 << 16
	MaxSpawns = 1 << 28
)

// firstGUID leaves a server's own guids, from 0x80000000 up, well alone.
const firstGUID id.Object = 0x90000000

// guidRun is how many guids in a row are one actor's. A server gives them out in runs too.
const guidRun = 16

// Plan is all that decides what a group does. Journals store it.
type Plan struct {
	Spawns  int     `json:"spawns"`
	Actors  int     `json:"actors"`
	Seed    uint64  `json:"seed,string"`
	Pattern Pattern `json:"pattern"`
	// Homes, unless zero, keeps every object close to one of that many stops,
	// where a server will tell a player of it.
	Homes int `json:"homes,omitzero"`
}

// Check returns an error unless a group can follow the plan.
func (p Plan) Check() error {
	switch {
	case p.Spawns < 1 || p.Spawns > MaxSpawns:
		return fmt.Errorf("spawns must be from 1 to %d, not %d", MaxSpawns, p.Spawns)
	case p.Actors < 1 || p.Actors > MaxActors:
		return fmt.Errorf("actors must be from 1 to %d, not %d", MaxActors, p.Actors)
	case p.Homes < 0 || p.Homes > Stops:
		return fmt.Errorf("homes must be from 0 to %d, not %d", Stops, p.Homes)
	case p.Pattern != Custom && patterns[p.Pattern] == nil:
		return fmt.Errorf("%.40q is no pattern: try %s", p.Pattern, PatternNames)
	}
	return nil
}

// Group is the flood actors of one run.
type Group struct {
	plan     Plan
	area     *Area
	flooders []Flooder
}

// New returns a group that has done nothing yet. custom makes the behaviour of
// each actor of a Custom plan.
func New(plan Plan, dats *dat.Set, custom func(n int) Behaviour) (*Group, error) {
	if err := plan.Check(); err != nil {
		return nil, err
	}
	if plan.Pattern == Custom && custom == nil {
		return nil, errors.New("they are a Go program's own: replay it there, with flood.Replay and the same NewActor")
	}
	area, err := newArea(dats, plan.Homes)
	if err != nil {
		return nil, err
	}
	g := &Group{plan: plan, area: area, flooders: make([]Flooder, plan.Actors)}
	for n := range g.flooders {
		f := &g.flooders[n]
		*f = Flooder{group: g, n: n, random: rand.New(rand.NewPCG(plan.Seed, uint64(n))), behave: patterns[plan.Pattern]}
		if plan.Pattern == Custom {
			f.behave = custom(n)
		}
	}
	return g, nil
}

// Area returns where the flood takes place.
func (g *Group) Area() *Area { return g.area }

// Flooder returns the nth actor.
func (g *Group) Flooder(n int) *Flooder { return &g.flooders[n] }

// entry returns the line of whichever ledger has a guid, or nil.
func (g *Group) entry(guid id.Object) *entry {
	if guid < firstGUID {
		return nil
	}
	return g.flooders[uint32(guid-firstGUID)/guidRun%uint32(len(g.flooders))].entry(guid)
}
