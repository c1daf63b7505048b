// Package datactor is DatActor and its workers. It serves what the DATs are the
// source of during play: terrain, placements, collision data, animation and dyed
// appearance. It never builds a static mesh or texture.
package datactor

import (
	"errors"
	"fmt"
	"unsafe"

	"acdream/actors/digest"
	"acdream/actors/msg"
	"acdream/actors/pool"
	"acdream/content/asset"
	"acdream/content/dat"
	"acdream/content/landblock"
	"acdream/content/model"
	"acdream/content/sky"
	"acdream/content/terrain"
)

// cacheBytes holds a few windows, so that a quick return reads nothing.
const cacheBytes = 32 << 20

// New returns a DatActor with that many workers.
func New(workers int) msg.Actor {
	return pool.New(pool.Config{Owner: msg.Dat, Workers: workers, CacheBytes: cacheBytes})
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
		return msg.Result{Block: block, Needs: block.Needs(), Bytes: landblockBytes(block)}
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
	keys := append(sky.Needs(region.Record), region.Art.Masks...)
	for _, ground := range region.Art.Grounds {
		keys = append(keys, ground.Texture)
	}
	return msg.Result{Region: region, Needs: asset.Refs(keys)}
}

// landblockBytes is an estimate: shapes are shared, and the rest follows the counts.
func landblockBytes(block *landblock.Landblock) int {
	return int(unsafe.Sizeof(terrain.Patch{})) + 256*len(block.Placements) + 1024*len(block.Cells)
}
