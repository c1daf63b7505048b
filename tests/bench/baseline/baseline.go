// Package baseline is the streaming design of the earlier C# client, built from
// this project's decoders so that benchmarks compare designs and not languages.
//
// One lock guards the DATs. A streaming goroutine holds it while it builds a
// landblock, and four workers take it for each record as they extract meshes
// and textures. The frame thread uploads whole textures, within a budget of time.
//
// Wherever the design leaves a choice, the faster is taken. Workers decode outside
// the lock. The frame thread reads nothing, and so does without it. Meshes
// are asked for as soon as their landblock is built, nearest first. Cells share
// their meshes. It has the product's caches, and one of records as well. It runs
// no simulation and writes no journal.
package baseline

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"acdream/actors/datactor"
	"acdream/actors/streamer/window"
	"acdream/content/asset"
	"acdream/content/cache"
	"acdream/content/dat"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/render/scene"
)

// Client streams a window into a renderer. All its methods belong to the frame thread.
type Client struct {
	dats    lockedDATs
	land    *landblock.Loader // under the lock
	meshes  *meshManager
	apply   func(scene.Apply) error
	window  window.Window
	built   chan *block
	stop    context.CancelFunc
	running sync.WaitGroup

	blocks  *cache.Cache[blockKey, *landblock.Landblock] // the streaming goroutine's
	region  *block
	awaited int      // landblocks of the window that are not yet built
	waiting []*block // built, and not yet shown; nearest first
	shown   []*block
	leaving []*block
	held    map[asset.Key]*held
	canMove bool
}

type blockKey struct {
	id     id.Landblock
	detail landblock.Detail
}

// block is a landblock, or the region, with the assets that it takes.
type block struct {
	change scene.Apply // nil for open sea
	err    error
	id     id.Landblock
	needs  []asset.Ref
	ready  int // needs[:ready] are held for it
	listed map[asset.Key]bool
}

// held is an uploaded asset.
type held struct {
	users int
	scene.Resources
	needs []asset.Ref
}

// New starts the workers. apply makes one change to the renderer.
func New(dats *dat.Set, radius, farRadius int, apply func(scene.Apply) error) (*Client, error) {
	cached := cachedDATs{dats, cache.New[id.Record, dat.Record](recordCacheBytes)}
	land, err := landblock.NewLoader(cached)
	if err != nil {
		return nil, err
	}
	c := &Client{
		dats: lockedDATs{cached: cached}, land: land, apply: apply, window: window.Window{Radius: radius, FarRadius: farRadius},
		blocks: cache.New[blockKey, *landblock.Landblock](datactor.CacheBytes), held: map[asset.Key]*held{}, stop: func() {},
	}
	c.meshes = newMeshManager(&c.dats)
	return c, nil
}

// Close stops the workers. It leaves the renderer as it is.
func (c *Client) Close() {
	c.stop()
	c.running.Wait()
	c.meshes.close()
}

// Teleport moves a complete window to a centre that shares no landblock with it.
// A sealed dungeon is loaded alone.
func (c *Client) Teleport(center id.Landblock, sealed bool) {
	c.stop()
	c.running.Wait()
	c.window.Center, c.window.Alone, c.canMove = center, sealed, false
	c.leaving, c.shown = append(c.leaving, c.shown...), nil
	w := c.window
	wanted := slices.SortedStableFunc(w.Blocks(), func(x, y id.Landblock) int { return w.Rank(x) - w.Rank(y) })
	c.awaited, c.built = len(wanted), make(chan *block, len(wanted))
	if c.region == nil {
		c.region = c.readRegion()
		c.meshes.want(c.region.needs)
		c.waiting = append(c.waiting, c.region)
	}
	var ctx context.Context
	ctx, c.stop = context.WithCancel(context.Background())
	c.running.Go(func() {
		for _, which := range wanted {
			if ctx.Err() == nil {
				c.built <- c.build(blockKey{which, w.Want(which, window.None)})
			}
		}
	})
}

func (c *Client) readRegion() *block {
	c.dats.Lock()
	defer c.dats.Unlock()
	art := c.land.Art()
	return &block{change: scene.Land{Art: art}, needs: datactor.RegionNeeds(c.land.Region(), art)}
}

// build runs on the streaming goroutine.
func (c *Client) build(key blockKey) *block {
	loaded, ok := c.blocks.Get(key)
	if !ok {
		var err error
		c.dats.Lock()
		loaded, err = c.land.Load(key.id, key.detail)
		c.dats.Unlock()
		if errors.Is(err, landblock.ErrAbsent) {
			return &block{id: key.id}
		} else if err != nil {
			return &block{id: key.id, err: err}
		}
		c.blocks.Put(key, loaded, loaded.Bytes())
	}
	b := &block{change: scene.Put{Block: loaded}, id: key.id, needs: slices.Clone(loaded.Needs())}
	c.meshes.want(b.needs)
	return b
}

// CanMove reports whether the centre has been applied.
func (c *Client) CanMove() bool { return c.canMove }

// Complete reports whether the renderer holds the window and nothing else.
func (c *Client) Complete() bool { return c.awaited+len(c.waiting)+len(c.leaving) == 0 }

// Held returns what is uploaded.
func (c *Client) Held() (all scene.Resources) {
	for _, h := range c.held {
		all = scene.Resources{Meshes: all.Meshes + h.Meshes, Textures: all.Textures + h.Textures, Bytes: all.Bytes + h.Bytes}
	}
	return all
}

// Stream is one frame's share of streaming. It starts nothing new after the time allowed.
func (c *Client) Stream(allowed time.Duration) error {
	for began := time.Now(); time.Since(began) < allowed; {
		for len(c.built) > 0 {
			c.awaited, c.waiting = c.awaited-1, append(c.waiting, <-c.built)
		}
		if worked, err := c.step(); err != nil || !worked {
			return err
		}
	}
	return nil
}

// step makes the most urgent change that is ready.
func (c *Client) step() (worked bool, err error) {
	if len(c.waiting) > 0 {
		if worked, err = c.advance(c.waiting[0]); worked || err != nil {
			return worked, err
		}
	}
	// Once the new window is in, what both use has stayed uploaded.
	if c.awaited+len(c.waiting) > 0 || len(c.leaving) == 0 {
		return false, nil
	}
	b := c.leaving[0]
	c.leaving[0], c.leaving = nil, c.leaving[1:]
	err = c.apply(scene.Drop{ID: b.id})
	for _, ref := range b.needs {
		h := c.held[ref.Key]
		if h.users--; h.users == 0 {
			delete(c.held, ref.Key)
			c.meshes.release(ref.Key)
			err = errors.Join(err, c.apply(scene.Free{Key: ref.Key}))
		}
	}
	return true, err
}

// advance uploads a landblock's next asset or, if it has them all, shows it.
func (c *Client) advance(b *block) (worked bool, err error) {
	for b.ready < len(b.needs) {
		key := b.needs[b.ready].Key
		if h := c.held[key]; h != nil {
			b.hold(h)
			continue
		}
		made, ok := c.meshes.take(key)
		if !ok {
			return false, nil
		}
		upload := scene.Upload{Key: key, Mesh: made.Mesh, Texture: made.Image}
		c.held[key] = &held{needs: made.needs, Resources: upload.Resources()}
		return true, c.apply(upload)
	}
	c.waiting[0], c.waiting, b.listed = nil, c.waiting[1:], nil
	c.canMove = c.canMove || b != c.region && b.id == c.window.Center
	if b.change == nil {
		return true, b.err
	}
	if b != c.region {
		c.shown = append(c.shown, b)
	}
	return true, c.apply(b.change)
}

// hold counts the block as a user of its next asset, and lists what that needs in turn.
func (b *block) hold(h *held) {
	if b.listed == nil {
		b.listed = make(map[asset.Key]bool, len(b.needs))
		for _, ref := range b.needs {
			b.listed[ref.Key] = true
		}
	}
	h.users++
	b.ready++
	for _, ref := range h.needs {
		if !b.listed[ref.Key] {
			b.listed[ref.Key], b.needs = true, append(b.needs, ref)
		}
	}
}
