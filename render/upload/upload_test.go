package upload

import (
	"bytes"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"acdream/content/asset"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/mesh"
	"acdream/content/terrain"
	"acdream/content/texture"
	"acdream/render/draw"
	"acdream/render/scene"
)

var errDisk = errors.New("the disk has failed")

// disk is a texture.Source whose levels before sound cannot be read.
type disk struct {
	whole *texture.Image
	sound int
	reads int
}

func (d *disk) ReadLevel(level int, pixels []byte) error {
	if d.reads++; level < d.sound {
		return errDisk
	}
	copy(pixels, d.whole.Levels[level])
	return nil
}

func noise(seed uint64, size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{byte(seed), byte(seed >> 8), byte(size)}).Read(data)
	return data
}

// lent returns the upload of a noisy texture whose large levels are on a disk.
func lent(n uint64, format texture.Format, width, height int) (scene.Upload, *disk) {
	whole := &texture.Image{Format: format, Width: width, Height: height}
	for level := 0; max(width, height)>>level > 0; level++ {
		whole.Levels = append(whole.Levels, noise(n, format.Size(whole.LevelSize(level))))
	}
	d, m := &disk{whole: whole}, *whole
	m.Levels, m.Source = slices.Clone(whole.Levels), d
	clear(m.Levels[:m.FirstSmall()])
	return scene.Upload{Key: asset.Key{Kind: asset.Texture, ID: 100 + n}, Texture: &m}, d
}

func meshOf(n uint64, vertices int) scene.Upload {
	m := &mesh.Mesh{Vertices: make([]mesh.Vertex, vertices), Indices: []uint32{0, uint32(n) % uint32(vertices), 0}}
	copy(bytesOf(m.Vertices), noise(n, vertices*32))
	return scene.Upload{Key: asset.Key{Kind: asset.GfxObjMesh, ID: n}, Mesh: m}
}

func TestOnlyTheLevelsThatAreSampledAreRead(t *testing.T) {
	c := newCard(t, modern, LargeLimit)
	u, d := lent(1, texture.RGBA8, 1024, 512)
	c.give(u)
	held := c.textures.held[u.Key]
	for _, step := range []struct {
		side         float32
		width, reads int
	}{{16, 32, 0}, {17, 64, 1}, {100, 256, 4}, {20, 256, 4}, {draw.Whole, 1024, 9}} {
		c.show(draw.Want{Key: u.Key, Side: step.side})
		if got := c.side(held, d.whole); got != step.width || d.reads != step.reads {
			t.Errorf("seen at %v it is %d wide after %d reads, want %d after %d", step.side, got, d.reads, step.width, step.reads)
		}
	}
	if side := held.layered().Side; side != draw.Whole {
		t.Errorf("with every level it still says %d", side)
	}
}

func TestALevelThatCannotBeReadIsToldOfOnce(t *testing.T) {
	c := newCard(t, modern, LargeLimit)
	u, d := lent(1, texture.DXT1, 256, 256)
	d.sound = 1
	c.give(u)
	for range 2 {
		c.show(draw.Want{Key: u.Key, Side: 256})
	}
	held := c.textures.held[u.Key]
	if c.side(held, d.whole) != 128 || held.layered().Side != draw.Whole || len(c.flaws) != 1 || !errors.Is(c.flaws[0], errDisk) {
		t.Errorf("it lies at %+v, and tells of %v", held.layered(), c.flaws)
	}
}

func TestTheLimitTakesLevelsFromWhatIsUnseenAndThenFromAllAlike(t *testing.T) {
	const limit = 8 << 20 // 23 textures with 256 pixels a side
	c := newCard(t, modern, limit)
	var wants []draw.Want
	var disks []*disk
	for n := range uint64(40) {
		u, d := lent(n, texture.RGBA8, 256, 256)
		c.give(u)
		wants, disks = append(wants, draw.Want{Key: u.Key, Side: 256}), append(disks, d)
	}
	look := func(from, to, least int) {
		t.Helper()
		c.show(wants[from:to]...)
		for i := from; i < to; i++ {
			if got := c.side(c.textures.held[wants[i].Key], disks[i].whole); got < least || c.out.Large > limit {
				t.Fatalf("texture %d is %d wide, with %d bytes in all", i, got, c.out.Large)
			}
		}
	}
	look(0, 15, 256)
	look(15, 30, 256)
	look(30, 40, 256)
	if first, last := c.textures.held[wants[0].Key], c.textures.held[wants[29].Key]; first.large.array != nil || last.large.array == nil {
		t.Error("the longest unseen was not the first to go")
	}
	look(0, 40, 128)
}

func TestWhatComesTogetherSharesItsCalls(t *testing.T) {
	c := newCard(t, modern, LargeLimit)
	var changes []scene.Apply
	for n := range uint64(20) {
		u, _ := lent(n, texture.DXT5, 128, 128)
		changes = append(changes, u, meshOf(n, 50))
	}
	const levels = 6
	if c.give(changes...); c.spent.Calls != 1+2*levels {
		t.Errorf("20 meshes and textures take %d calls", c.spent.Calls)
	}
}

func TestFarTerrainIsMadeOnceAndAsIfItsNeighboursHadComeFirst(t *testing.T) {
	const across = 5
	var blocks []*landblock.Landblock
	for i := range across * across {
		b := &landblock.Landblock{Detail: landblock.Far, Terrain: &terrain.Patch{}}
		b.ID, _ = id.LandblockAt(9+i/across, 9+i%across)
		for post, height := range noise(uint64(i), 81) {
			b.Terrain.Heights[post] = float32(height)
		}
		blocks = append(blocks, b)
	}
	together, apart := newCard(t, modern, 0), newCard(t, modern, 0)
	for _, b := range blocks {
		together.apply(scene.Put{Block: b})
		together.grounds.catchUp(false)
		apart.apply(scene.Put{Block: b})
		apart.grounds.catchUp(true)
	}
	together.grounds.catchUp(true)
	together.give()
	apart.give()
	vertices := func(c *card, block id.Landblock) []byte {
		at := c.grounds.blocks[block].room
		return c.buffers[at.in.Handle][at.start:][:at.bytes]
	}
	for _, b := range blocks {
		if !bytes.Equal(vertices(together, b.ID), vertices(apart, b.ID)) {
			t.Errorf("the terrain of %v differs", b.ID)
		}
	}
	if together.spent.Bytes != len(blocks)*groundBytes || together.out.Busy {
		t.Errorf("%d landblocks take %+v", len(blocks), together.spent)
	}
}

func TestRandomChangesKeepEveryByteInItsPlace(t *testing.T) {
	for seed, driver := range []Driver{modern, {MaxSide: 16384, MaxLayers: 3}} {
		const limit = 4 << 20
		c, random := newCard(t, driver, limit), rand.New(rand.NewPCG(uint64(seed), 7))
		fixtures := len(c.buffers) + len(c.arrays)
		meshes, disks := map[asset.Key]*mesh.Mesh{}, map[asset.Key]*disk{}
		sides := []int{1, 8, 24, 64, 256, 512}
		for n := range uint64(600) {
			var held []asset.Key
			held = slices.AppendSeq(slices.AppendSeq(held, maps.Keys(meshes)), maps.Keys(disks))
			slices.SortFunc(held, asset.Key.Compare)
			random.Shuffle(len(held), func(i, j int) { held[i], held[j] = held[j], held[i] })
			switch roll := random.IntN(8); {
			case roll < 2:
				u := meshOf(1+n, 1+random.IntN(1<<random.IntN(20)))
				meshes[u.Key] = u.Mesh
				c.apply(u)
			case roll < 4:
				u, d := lent(n, texture.Format(1+random.IntN(4)), sides[random.IntN(len(sides))], sides[random.IntN(len(sides))])
				disks[u.Key] = d
				c.apply(u)
			case roll < 7 && len(held) > 20:
				delete(meshes, held[0])
				delete(disks, held[0])
				c.apply(scene.Free{Key: held[0]})
			case len(held) > 5:
				c.show(draw.Want{Key: held[0], Side: 50}, draw.Want{Key: held[1], Side: 200}, draw.Want{Key: held[2], Side: draw.Whole})
			}
			if n%50 == 49 {
				c.give()
				c.expect(meshes, disks)
			}
			if c.out.Large > limit {
				t.Fatalf("large levels take %d bytes", c.out.Large)
			}
		}
		c.reset()
		if c.give(); c.out.Bytes != 0 || c.out.Large != 0 || len(c.buffers)+len(c.arrays) != fixtures {
			t.Errorf("after a reset: %+v, in %d buffers and %d arrays", c.out.State, len(c.buffers), len(c.arrays))
		}
	}
}

func (c *card) expect(meshes map[asset.Key]*mesh.Mesh, disks map[asset.Key]*disk) {
	for key, m := range meshes {
		at, want := c.meshes.rooms[key], slices.Concat(bytesOf(m.Vertices), bytesOf(m.Indices))
		if !bytes.Equal(c.buffers[at.in.Handle][at.start:][:len(want)], want) {
			c.t.Fatalf("%v has other bytes", key)
		}
	}
	for key, d := range disks {
		c.side(c.textures.held[key], d.whole)
	}
}
