package upload

import (
	"bytes"
	"testing"

	"acdream/content/texture"
	"acdream/render/draw"
	"acdream/render/scene"
)

// card carries out parcels in plain memory, and refuses what GL would.
type card struct {
	*planner
	t       *testing.T
	buffers map[draw.Handle][]byte
	arrays  map[draw.Handle]*cardArray
	store   *draw.Store
	spent   Cost
	flaws   []error
}

type cardArray struct {
	Array
	levels [][]byte
}

func newCard(t *testing.T, driver Driver, limit int) *card {
	c := &card{t: t, buffers: map[draw.Handle][]byte{}, arrays: map[draw.Handle]*cardArray{}, store: draw.NewStore()}
	memory := make([]byte, CrateBytes)
	out := &packer{persistent: driver.Persistent, deliver: c.unpack, borrow: func() *Crate { return &Crate{Bytes: memory} }}
	c.planner = newPlanner(out, driver, limit)
	out.send()
	c.spent = Cost{}
	return c
}

var modern = Driver{MaxSide: 16384, MaxLayers: 256, DXT: true, Persistent: true}

func (c *card) unpack(p *Parcel) {
	if p.Refused != nil || p.Cost.Bytes > CrateBytes || !c.persistentOrShut(p) {
		c.t.Fatalf("a parcel is %+v", p)
	}
	c.spent, c.flaws = c.spent.Plus(p.Cost), append(c.flaws, p.Flaws...)
	for _, b := range p.Buffers {
		c.buffers[b.Handle] = make([]byte, b.Bytes)
	}
	for _, a := range p.Arrays {
		made := &cardArray{Array: a}
		for level := range a.Levels {
			made.levels = append(made.levels, make([]byte, a.Layers*a.Format.Size(a.LevelSize(level))))
		}
		c.arrays[a.Handle] = made
	}
	for _, s := range p.Spans {
		copy(c.buffers[s.Buffer][s.To:s.To+s.Bytes], p.Crate.Bytes[s.From:s.From+s.Bytes])
	}
	for _, s := range p.Strips {
		a := c.arrays[s.Array]
		width, height := a.LevelSize(s.Level)
		if s.Bytes != s.Layers*a.Format.Size(width, s.Rows) || s.Row%4 != 0 || s.Row+s.Rows > height || s.Layers > 1 && s.Rows != height {
			c.t.Fatalf("%+v is no part of %+v", s, a.Array)
		}
		to := s.Layer*a.Format.Size(width, height) + a.Format.Size(width, s.Row)
		copy(a.levels[s.Level][to:to+s.Bytes], p.Crate.Bytes[s.From:s.From+s.Bytes])
	}
	for _, change := range p.Changes {
		change(c.store)
	}
	for _, gone := range p.Gone {
		delete(c.buffers, gone)
		delete(c.arrays, gone)
	}
}

func (c *card) persistentOrShut(p *Parcel) bool {
	return p.Crate == nil || p.Last || c.planner == nil || c.out.persistent
}

func (c *card) give(changes ...scene.Apply) {
	for _, change := range changes {
		c.apply(change)
	}
	c.out.send()
}

func (c *card) show(wants ...draw.Want) {
	for c.textures.see(wants); len(c.textures.blurred) > 0; {
		c.textures.sharpen()
	}
}

// side returns the width at which a texture is drawn, after checking that its pixels are those of whole.
func (c *card) side(t *heldTexture, whole *texture.Image) int {
	c.t.Helper()
	at := t.layered()
	a := c.arrays[at.Array]
	for level, all := range a.levels {
		want := whole.Levels[len(whole.Levels)-a.Levels+level]
		if a.Format != whole.Format {
			want = whole.RGBA(len(whole.Levels) - a.Levels + level).Pix
		}
		if !bytes.Equal(all[int(at.Layer)*len(want):][:len(want)], want) {
			c.t.Fatalf("%v has other pixels in level %d of %+v", t.key, level, a.Array)
		}
	}
	return a.Width
}
