// Package datactor is DatActor and its workers. It serves what the DATs are the
// source of during play: terrain, placements, collision data, animation and dyed
// appearance. It never builds a static mesh or texture.
package datactor

import (
	"errors"
	"fmt"

	"acdream/actors/msg"
	"acdream/actors/pool"
	"acdream/actors/runtime/digest"
	"acdream/actors/runtime/kernel"
	"acdream/content/asset"
	"acdream/content/dat"
	"acdream/content/landblock"
	"acdream/content/model"
	"acdream/content/patch"
	"acdream/content/record"
	"acdream/content/rules"
	"acdream/content/sky"
	"acdream/content/terrain"
)

// CacheBytes holds a few windows, so that a quick return reads nothing.
const CacheBytes = 32 << 20

// New returns a DatActor with that many workers.
func New(workers int) kernel.Actor {
	return pool.New(pool.Config{Owner: msg.Dat, Workers: workers, CacheBytes: CacheBytes})
}

// NewWorker returns a worker. It shares nothing that changes with any other.
func NewWorker(dats *dat.Set, land *landblock.Loader) kernel.Actor {
	return pool.Worker{Loader: &loader{own: newReader(dats, land.Fork()), view: patch.View{DATs: dats}}}
}

// loader is a worker's pool.Loader.
type loader struct {
	own *reader // of the player's DATs alone

	view    patch.View
	patched *reader // of view; nil until a job needs it
}

func (l *loader) Load(job msg.Job) msg.Result {
	job, patches := msg.Unpatched(job)
	if patches == nil {
		return l.own.load(job)
	}
	// A reader keeps only assets, so it outlasts a change of landblocks.
	if patches.AssetHash() != l.view.Patches.AssetHash() {
		l.patched = nil
	}
	l.view.Patches = patches
	if l.patched == nil {
		land, err := landblock.NewLoader(&l.view)
		if err != nil {
			return failure(err, nil)
		}
		l.patched = newReader(&l.view, land)
	}
	return l.patched.load(job)
}

// reader is the loaders of one source.
type reader struct {
	source model.Source
	land   *landblock.Loader
	models *model.Loader
}

func newReader(source model.Source, land *landblock.Loader) *reader {
	return &reader{source, land, model.NewLoader(source, land)}
}

func (r *reader) load(job msg.Job) msg.Result {
	switch job := job.(type) {
	case msg.RegionJob:
		return r.region()
	case msg.LandblockJob:
		block, err := r.land.Load(job.ID, job.Detail)
		if err != nil {
			return failure(err, landblock.ErrAbsent)
		}
		return msg.Result{Block: block, Needs: block.Needs(), Bytes: block.Bytes()}
	case msg.ArrivalJob:
		block, err := r.land.LoadArrival(job.At)
		if errors.Is(err, landblock.ErrNoArrival) {
			return msg.Result{} // the whole landblock is on its way
		} else if err != nil {
			return failure(err, landblock.ErrAbsent)
		}
		return msg.Result{Block: block, Bytes: block.Bytes()}
	case msg.ForecastJob:
		needs := r.land.Forecast(job.ID)
		return msg.Result{Needs: needs, Bytes: 32 * len(needs)}
	case msg.ModelJob:
		m, err := r.models.Load(job.Spec)
		if err != nil {
			return failure(err, model.ErrAbsent)
		}
		return msg.Result{Model: m, Needs: asset.Refs(m.Needs()), Bytes: m.Bytes()}
	}
	return failure(fmt.Errorf("the DATs do not serve %s", kernel.Name(job)), nil)
}

func failure(err, absent error) msg.Result {
	status := msg.Status{Outcome: msg.Failed, Reason: err.Error()}
	if errors.Is(err, absent) {
		status = msg.Status{Outcome: msg.Absent}
	}
	return msg.Result{Status: status}
}

func (r *reader) region() msg.Result {
	tables, err := rules.Load(r.source)
	region := &msg.Region{Record: r.land.Region(), Art: r.land.Art(), Tables: tables}
	if err != nil {
		region.BadTables = err.Error()
	}
	region.Hash = digest.Of(*region)
	return msg.Result{Region: region, Needs: RegionNeeds(region.Record, region.Art)}
}

// RegionNeeds lists the assets of the sky and the terrain.
func RegionNeeds(region *record.Region, art *terrain.Art) []asset.Ref {
	keys := append(sky.Needs(region), art.Masks...)
	for _, ground := range art.Grounds {
		keys = append(keys, ground.Texture)
	}
	return asset.Refs(append(keys, art.Detail))
}
