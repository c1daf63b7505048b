package upload

import (
	"cmp"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"acdream/content/asset"
	"acdream/content/terrain"
	"acdream/render/draw"
)

// LargeLimit is the GPU memory that the arrays of large levels may take.
const LargeLimit = 256 << 20

const (
	// readBytes is about what is read at once. Other changes wait for it.
	readBytes = 2 << 20
	readers   = 4
	// maxPaintedSide is the most that the terrain takes of a texture.
	maxPaintedSide = 1024
)

// sharpening is the state of bringing in the large levels that the view samples.
type sharpening struct {
	limit   int
	sights  uint64
	blurred []*heldTexture // as of the last sight, the worst first
	spare   []*heldTexture // those with levels that it can do without, the longest unseen first
	scratch []byte
}

// levelFor returns the coarsest level whose shorter edge is at least side.
func (t *heldTexture) levelFor(side float32) int {
	level := t.image.FirstSmall()
	for level > t.finest && float32(min(t.image.LevelSize(level))) < side {
		level--
	}
	return level
}

// see takes in what a view samples. If that is over the limit, all of it gets coarser levels alike.
func (ts *textures) see(wants []draw.Want) {
	ts.sights++
	for scale, fits := float32(1), false; !fits; scale /= 2 {
		total := 0
		ts.blurred = ts.blurred[:0]
		for _, want := range wants {
			t := ts.held[want.Key]
			if t == nil {
				continue
			}
			t.seen, t.wanted = ts.sights, t.levelFor(want.Side*scale)
			if on := ts.shelfOf(t, t.wanted); on.large {
				total += on.Bytes()
			}
			if t.wanted < t.top {
				ts.blurred = append(ts.blurred, t)
			}
		}
		fits = total <= ts.limit/4*3 // arrays are not all full
	}
	slices.SortStableFunc(ts.blurred, func(x, y *heldTexture) int { return cmp.Compare(y.top-y.wanted, x.top-x.wanted) })
	ts.spare = nil
}

// reading is the levels of a texture, from the wanted one on.
type reading struct {
	*heldTexture
	levels [][]byte
	failed int // the coarsest level that could not be read
	err    error
}

// sharpen brings in the next of the levels that the last sight lacked.
func (ts *textures) sharpen() {
	var batch []*heldTexture
	for bytes := 0; bytes < readBytes && len(ts.blurred) > 0; ts.blurred = ts.blurred[1:] {
		if t := ts.blurred[0]; ts.held[t.key] == t && t.wanted < t.top {
			batch, bytes = append(batch, t), bytes+ts.shelfOf(t, t.wanted).Bytes()
		}
	}
	for _, r := range ts.read(batch) {
		if r.usable(ts) && ts.makeRoom(ts.shelfOf(r.heldTexture, r.wanted)) {
			ts.raise(r)
		}
	}
	if len(batch) > 0 {
		ts.out.send() // before the scratch is used again
	}
}

// read fetches the wanted levels of some textures, several at once.
func (ts *textures) read(batch []*heldTexture) []*reading {
	var group errgroup.Group
	group.SetLimit(readers)
	if ts.scratch == nil {
		ts.scratch = make([]byte, 2*readBytes)
	}
	all, scratch := make([]*reading, len(batch)), ts.scratch
	for i, t := range batch {
		r := &reading{heldTexture: t, levels: slices.Clone(t.image.Levels)}
		all[i] = r
		for level := t.wanted; level < len(r.levels) && r.levels[level] == nil; level++ {
			if size := t.image.Format.Size(t.image.LevelSize(level)); size <= len(scratch) {
				r.levels[level], scratch = scratch[:size], scratch[size:]
			} else {
				r.levels[level] = make([]byte, size)
			}
		}
		group.Go(func() error {
			for level := t.image.FirstSmall() - 1; level >= t.wanted && r.err == nil; level-- {
				if t.image.Levels[level] == nil {
					r.failed, r.err = level, t.image.Source.ReadLevel(level, r.levels[level])
				}
			}
			return r.err
		})
	}
	_ = group.Wait() // each reading has its own error
	return all
}

// usable reports whether any finer level was read. One that fails is told of, and never read again.
func (r *reading) usable(ts *textures) bool {
	if r.err != nil {
		ts.out.Flaws = append(ts.out.Flaws, fmt.Errorf("a texture stays blurred: %w", r.err))
		r.finest = r.failed + 1
		r.wanted = r.finest
		key, to := r.key, r.layered()
		ts.out.change(func(s *draw.Store) { s.Move(key, to) })
	}
	return r.wanted < r.top
}

func (ts *textures) raise(r *reading) {
	ts.move(r.heldTexture, ts.store(ts.shelfOf(r.heldTexture, r.wanted), r.image.Format, r.levels[r.wanted:]), r.wanted)
}

// makeRoom takes large levels away from other textures until one more fits on a shelf, if it can.
func (ts *textures) makeRoom(on shelf) bool {
	for ts.out.Large+ts.shelves.growth(on) > ts.limit {
		if ts.spare == nil {
			ts.listSpare()
		}
		if len(ts.spare) == 0 {
			return false
		}
		t := ts.spare[0]
		if ts.spare = ts.spare[1:]; ts.held[t.key] != t {
			continue
		}
		ts.move(t, slot{}, t.image.FirstSmall())
		if t.seen == ts.sights {
			ts.blurred = append(ts.blurred, t)
		}
	}
	return true
}

func (ts *textures) listSpare() {
	ts.spare = []*heldTexture{}
	for _, t := range ts.held {
		if t.large.array != nil && (t.seen != ts.sights || t.top < t.wanted) {
			ts.spare = append(ts.spare, t)
		}
	}
	slices.SortFunc(ts.spare, func(x, y *heldTexture) int { return cmp.Or(cmp.Compare(x.seen, y.seen), x.key.Compare(y.key)) })
}

// paint has the renderer copy the terrain's textures, whose large levels it holds only meanwhile.
func (ts *textures) paint(art *terrain.Art, standIn *heldTexture) {
	land := &Land{Art: art, Textures: map[asset.Key]Painted{}}
	keys := slices.Clone(art.Masks)
	for _, ground := range art.Grounds {
		keys = append(keys, ground.Texture)
	}
	var raised []*heldTexture
	for _, key := range keys {
		t := cmp.Or(ts.held[key], standIn)
		for t.wanted = t.finest; t.wanted < t.top && max(t.image.LevelSize(t.wanted)) > maxPaintedSide; {
			t.wanted++
		}
		if r := ts.read([]*heldTexture{t})[0]; r.usable(ts) {
			ts.raise(r)
			ts.out.send()
			raised = append(raised, t)
		}
		land.Textures[key] = Painted{t.layered(), min(max(t.image.LevelSize(t.top)), maxPaintedSide)}
	}
	ts.out.Land = land
	ts.out.send()
	for _, t := range raised {
		ts.move(t, slot{}, t.image.FirstSmall())
	}
}
