// Package roles lists the actors of a run, and who oversees whom. Live play,
// replay and exploration all start from it.
package roles

import (
	"math"

	"acdream/actors/datactor"
	"acdream/actors/msg"
	"acdream/actors/pakactor"
	"acdream/actors/runtime/kernel"
	"acdream/actors/session"
	"acdream/actors/streamer"
	"acdream/actors/world"
	"acdream/content/dat"
	"acdream/content/landblock"
	"acdream/content/pak"
)

// ownerRestarts is how many panics Dat, Pak and Streamer each come back from.
// World and Session hold what cannot be loaded again, so their first is fatal.
const ownerRestarts = 1000

// Content is the open files that the workers read. Many runs may share one.
type Content struct {
	DATs *dat.Set
	Pak  *pak.Reader
	// PatchDir is the folder of servers' patches. With none, patches last for one login.
	PatchDir string
	land     *landblock.Loader
}

// NewContent reads the Region, without which there is no world.
func NewContent(dats *dat.Set, baked *pak.Reader) (*Content, error) {
	land, err := landblock.NewLoader(dats)
	if err != nil {
		return nil, err
	}
	return &Content{DATs: dats, Pak: baked, land: land}, nil
}

// All returns the five actors, with that many workers each for Dat and Pak.
func All(content *Content, workers int) []kernel.Role {
	workers = max(1, min(workers, msg.MaxWorkers))
	roles := []kernel.Role{
		{Address: msg.World, New: func() kernel.Actor { return world.New() }},
		{Address: msg.Session, New: func() kernel.Actor { return session.New(content.PatchDir) }},
		{Address: msg.Streamer, Overseer: msg.World, Restarts: ownerRestarts, New: func() kernel.Actor { return streamer.New() }},
		{Address: msg.Dat, Overseer: msg.Streamer, Restarts: ownerRestarts, New: func() kernel.Actor { return datactor.New(workers) }},
		{Address: msg.Pak, Overseer: msg.Streamer, Restarts: ownerRestarts, New: func() kernel.Actor { return pakactor.New(workers) }},
	}
	worker := func(owner kernel.Address, n int, start func() kernel.Actor) kernel.Role {
		// It is the job that is given up when it keeps crashing, never the worker.
		return kernel.Role{Address: msg.Worker(owner, n), Overseer: owner, Child: true, Restarts: math.MaxInt, New: start}
	}
	for n := range workers {
		roles = append(roles,
			worker(msg.Dat, n, func() kernel.Actor { return datactor.NewWorker(content.DATs, content.land) }),
			worker(msg.Pak, n, func() kernel.Actor { return pakactor.NewWorker(content.Pak, content.DATs) }))
	}
	return roles
}
