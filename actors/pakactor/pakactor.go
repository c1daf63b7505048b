// Package pakactor is PakActor and its workers. It serves finished meshes and
// textures from the pak. It reads the DATs only to make again what a server has patched.
package pakactor

import (
	"errors"
	"fmt"

	"go.uber.org/zap"

	"acdream/actors/msg"
	"acdream/actors/pool"
	"acdream/actors/runtime/kernel"
	"acdream/content/asset"
	"acdream/content/dat"
	"acdream/content/pak"
	"acdream/content/patch"
)

// CacheBytes holds most of a window.
const CacheBytes = 64 << 20

// Source is where the workers read; a *pak.Reader is one.
type Source interface {
	Lend(asset.Ref) (pak.Asset, error)
}

// Actor is PakActor.
type Actor struct {
	*pool.Pool
	// final holds the keys that are missing or corrupt. They are never read again.
	final map[msg.JobKey]msg.Status
}

// New returns a PakActor with that many workers.
func New(workers int) *Actor {
	return &Actor{
		Pool:  pool.New(pool.Config{Owner: msg.Pak, Workers: workers, CacheBytes: CacheBytes}),
		final: map[msg.JobKey]msg.Status{},
	}
}

// Handle implements kernel.Actor.
func (a *Actor) Handle(ctx kernel.Context, m kernel.Message) {
	switch m := m.(type) {
	case msg.Request:
		if status, ok := a.final[keyOf(m.Job)]; ok {
			ctx.Send(ctx.Sender(), msg.Answer{Ticket: m.Ticket, Job: m.Job, Result: msg.Result{Status: status}})
			return
		}
	case msg.Worked:
		key, status := keyOf(m.Job), m.Result.Status
		if _, known := a.final[key]; !known && status.Outcome != msg.Loaded {
			ctx.Log().Warn("a placeholder stands for an asset", zap.Stringer("outcome", status.Outcome), zap.String("reason", status.Reason))
			if status.Outcome == msg.Missing || status.Outcome == msg.Corrupt {
				a.final[key] = status
			}
		}
	}
	a.Pool.Handle(ctx, m)
}

// keyOf names an asset, whichever cell it is asked for by.
func keyOf(job msg.Job) msg.JobKey {
	key := job.Key()
	key.Cell = 0
	return key
}

// NewWorker returns a worker. dats are those that source was baked from.
func NewWorker(source Source, dats *dat.Set) kernel.Actor {
	return pool.Worker{Loader: &patchedSource{pak: source, view: patch.View{DATs: dats}}}
}

// Load implements pool.Loader.
func (s *patchedSource) Load(job msg.Job) msg.Result {
	job, patches := msg.Unpatched(job)
	wanted, ok := job.(msg.AssetJob)
	if !ok {
		return failure(fmt.Errorf("the pak does not serve %s", kernel.Name(job)))
	}
	loaded, err := s.lend(wanted.Ref, patches)
	if err != nil {
		return failure(err)
	}
	result := msg.Result{Mesh: loaded.Mesh, Texture: loaded.Image, Bytes: loaded.Bytes() + 256}
	if loaded.Mesh != nil {
		result.Needs = asset.Refs(loaded.Mesh.Needs())
	}
	return result
}

func failure(err error) msg.Result {
	status := msg.Status{Outcome: msg.Failed, Reason: err.Error()}
	switch {
	case errors.Is(err, pak.ErrMissing):
		status.Outcome = msg.Missing
	case errors.Is(err, pak.ErrCorrupt):
		status.Outcome = msg.Corrupt
	}
	return msg.Result{Status: status}
}
