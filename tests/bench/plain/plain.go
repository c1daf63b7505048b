// Package plain streams a window from our pak into our renderer with goroutines and a
// lock, and no actors. Beside the product, it shows what the actors cost.
//
// It has no simulation, journal, cache, credit or cancellation, and moves only once a window is complete.
package plain

import (
	"errors"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"acdream/content/dat"
	"acdream/content/model"

	"golang.org/x/sync/errgroup"

	"acdream/actors/datactor"
	"acdream/actors/streamer/window"
	"acdream/content/asset"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/pak"
	"acdream/render/scene"
)

// Streamer loads windows.
type Streamer struct {
	// Still leaves out the models of statics that move or have effects, as the baseline does.
	Still bool

	dats    *dat.Set
	pak     *pak.Reader
	loaders []*landblock.Loader
	queue   func(scene.Apply)
	region  []asset.Ref // nil until it is uploaded

	mu     sync.Mutex
	assets map[asset.Key]*held
	models map[id.Model]bool // of the window in hand
	shown  []*landblock.Landblock
}

// held is an asset that is uploaded once load has returned.
type held struct {
	load func() ([]asset.Ref, error)
	used atomic.Bool // by the window in hand, with all that it needs in turn
}

// New returns a Streamer with so many goroutines. Each of them calls queue.
func New(dats *dat.Set, baked *pak.Reader, goroutines int, queue func(scene.Apply)) (*Streamer, error) {
	land, err := landblock.NewLoader(dats)
	if err != nil {
		return nil, err
	}
	s := &Streamer{dats: dats, pak: baked, queue: queue, assets: map[asset.Key]*held{}}
	for range goroutines {
		s.loaders = append(s.loaders, land.Fork())
	}
	return s, nil
}

// Load returns once all of a window is queued, and nothing else is held. built hears of
// the centre as soon as it has its collision, and shown once it is queued.
func (s *Streamer) Load(w window.Window, built func(*landblock.Landblock), shown func()) error {
	for _, block := range s.shown {
		s.queue(scene.Drop{ID: block.ID})
	}
	s.shown, s.models = nil, map[id.Model]bool{}
	if err := s.holdRegion(); err != nil {
		return err
	}
	wanted := slices.SortedStableFunc(w.Blocks(), func(x, y id.Landblock) int { return w.Rank(x) - w.Rank(y) })
	var taken atomic.Int64
	var group errgroup.Group
	for _, loader := range s.loaders {
		group.Go(func() error {
			models := model.NewLoader(s.dats, loader)
			for n := int(taken.Add(1)) - 1; n < len(wanted); n = int(taken.Add(1)) - 1 {
				block, err := loader.Load(wanted[n], w.Want(wanted[n], window.None))
				if errors.Is(err, landblock.ErrAbsent) {
					continue
				} else if err != nil {
					return err
				}
				if n == 0 {
					built(block)
				}
				if err := s.show(block); err != nil {
					return err
				}
				if n == 0 {
					shown()
				}
				if err := s.animate(block, models); err != nil {
					return err
				}
			}
			return nil
		})
	}
	err := group.Wait()
	for _, key := range slices.SortedFunc(maps.Keys(s.assets), asset.Key.Compare) {
		if !s.assets[key].used.Swap(false) {
			delete(s.assets, key)
			s.queue(scene.Free{Key: key})
		}
	}
	return err
}

func (s *Streamer) holdRegion() error {
	if s.region != nil {
		return s.hold(s.region, map[asset.Key]bool{})
	}
	art := s.loaders[0].Art()
	s.region = datactor.RegionNeeds(s.loaders[0].Region(), art)
	defer s.queue(scene.Land{Art: art})
	return s.hold(s.region, map[asset.Key]bool{})
}

func (s *Streamer) show(block *landblock.Landblock) error {
	if err := s.hold(block.Needs(), map[asset.Key]bool{}); err != nil {
		return err
	}
	s.queue(scene.Put{Block: block})
	s.mu.Lock()
	defer s.mu.Unlock()
	s.shown = append(s.shown, block)
	return nil
}

// animate holds what the landblock's lively statics are drawn with.
func (s *Streamer) animate(block *landblock.Landblock, models *model.Loader) error {
	for _, i := range block.Lively {
		which := block.Placements[i].Model
		s.mu.Lock()
		known := s.models[which]
		s.models[which] = true
		s.mu.Unlock()
		if known || s.Still {
			continue
		}
		m, err := models.Load(model.Spec{Setup: id.Setup(which)})
		if err == nil {
			err = s.hold(asset.Refs(m.Needs()), map[asset.Key]bool{})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// hold returns once some assets are queued, with all that they need in turn.
func (s *Streamer) hold(refs []asset.Ref, seen map[asset.Key]bool) error {
	for _, ref := range refs {
		if seen[ref.Key] {
			continue
		}
		seen[ref.Key] = true
		h := s.find(ref)
		if h.used.Load() {
			continue
		}
		needs, err := h.load()
		if err == nil {
			err = s.hold(needs, seen)
		}
		if err != nil {
			return err
		}
		h.used.Store(true)
	}
	return nil
}

func (s *Streamer) find(ref asset.Ref) *held {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.assets[ref.Key] == nil {
		s.assets[ref.Key] = &held{load: sync.OnceValues(func() ([]asset.Ref, error) { return s.upload(ref) })}
	}
	return s.assets[ref.Key]
}

func (s *Streamer) upload(ref asset.Ref) (needs []asset.Ref, err error) {
	a, err := s.pak.Lend(ref)
	if err != nil && !errors.Is(err, pak.ErrMissing) {
		return nil, err
	}
	s.queue(scene.Upload{Key: ref.Key, Mesh: a.Mesh, Texture: a.Image})
	if a.Mesh != nil {
		needs = asset.Refs(a.Mesh.Needs())
	}
	return needs, nil
}
