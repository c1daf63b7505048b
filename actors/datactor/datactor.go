// Package datactor is DatActor and its workers. It serves what the DATs are the
// source of during play: terrain, placements, collision data, animation and dyed
// appearance. It never builds a static mesh or texture.
package datactor

import (
	"errors"
	"fmt"

	"acdream/actors/digest"
	"acdream/actors/msg"
	"acdream/actors/pool"
	"acdream/content/asset"
	"acdream/content/dat"
	"acdream/content/landblock"
	"acdream/content/model"
	"acdream/content/record"
	"acdream/content/sky"
	"acdream/content/terrain"
)

// CacheBytes holds a few windows, so that a quick return reads nothing.
const CacheBytes = 32 << 20

// New returns a DatActor with that many workers.
func New(workers int) msg.Actor {
	return pool.New(pool.Config{Owner: msg.Dat, Workers: workers, CacheBytes: CacheBytes})
}

// NewWorker returns a worker. It shares nothing that changes with any other.
func NewWorker(dats *dat.Set, land *landblock.Loader) msg.Actor {
	w := &worker{land: land.Fork()}
	w.models = model.NewLoader(dats, w.land)
	return pool.Worker(w.load)
}

type worker struct {
	land   *landblock.Loader
	models *model.Loader
}

func (w *worker) load(job msg.Job) msg.Result {
	switch job := job.(type) {
	case msg.RegionJob:
		return w.region()
	case msg.LandblockJob:
		block, err := w.land.Load(job.ID, job.Detail)
		if err != nil {
			return failure(err, landblock.ErrAbsent)
		}
		return msg.Result{Block: block, Needs: block.Needs(), Bytes: block.Bytes()}
	case msg.ForecastJob:
		needs := w.land.Forecast(job.ID)
		return msg.Result{Needs: needs, Bytes: 32 * len(needs)}
	case msg.ModelJob:
		m, err := w.models.Load(job.Spec)
		if err != nil {
			return failure(err, model.ErrAbsent)
		}
		return msg.Result{Model: m, Needs: asset.Refs(m.Needs()), Bytes: m.Bytes()}
	}
	return failure(fmt.Errorf("the DATs do not serve %s", msg.Name(job)), nil)
}

func failure(err, absent error) msg.Result {
	status := msg.Status{Outcome: msg.Failed, Reason: err.Error()}
	if errors.Is(err, absent) {
		status = msg.Status{Outcome: msg.Absent}
	}
	return msg.Result{Status: status}
}

func (w *worker) region() msg.Result {
	region := &msg.Region{Record: w.land.Region(), Art: w.land.Art()}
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
