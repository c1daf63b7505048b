package anim

import (
	"fmt"
	"unsafe"

	"acdream/content/cache"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/internal/audit"
	"acdream/content/record"
)

// animation is a record.Animation that is safe to play.
type animation struct {
	*record.Animation
	hash uint64
}

func readAnimation(dats record.Source, which id.Animation) (*animation, error) {
	src := &audit.Source{Source: dats}
	a, err := record.ReadAnimation(src, which)
	switch {
	case err != nil:
		return nil, err
	case len(a.Frames) == 0:
		return nil, fmt.Errorf("animation %v has no frames", which)
	}
	sound := allFinite(a.Moves)
	for _, pose := range a.Frames {
		sound = sound && allFinite(pose.Parts)
	}
	if !sound {
		return nil, fmt.Errorf("animation %v has a frame that is not a number", which)
	}
	return &animation{a, src.Hash}, nil
}

func allFinite(frames []geom.Frame) bool {
	for _, f := range frames {
		if !f.Finite() {
			return false
		}
	}
	return true
}

func (a *animation) bytes() int {
	return len(a.Frames) * ((a.Parts+1)*int(unsafe.Sizeof(geom.Frame{})) + int(unsafe.Sizeof(record.Pose{})))
}

// Cache lets Rigs share animations: every kind of human has a Setup of its own,
// and the same several hundred. It serves one set of DATs and one goroutine at
// a time, and never changes what Load returns. A nil Cache holds nothing.
type Cache struct {
	recent *cache.Cache[id.Animation, *animation]
}

// NewCache returns a Cache that holds on to at most maxBytes.
func NewCache(maxBytes int) *Cache { return &Cache{cache.New[id.Animation, *animation](maxBytes)} }

func (c *Cache) get(dats record.Source, which id.Animation) (*animation, error) {
	if c == nil {
		return readAnimation(dats, which)
	}
	if held, ok := c.recent.Get(which); ok {
		return held, nil
	}
	a, err := readAnimation(dats, which)
	if err != nil {
		return nil, err
	}
	c.recent.Put(which, a, a.bytes())
	return a, nil
}
