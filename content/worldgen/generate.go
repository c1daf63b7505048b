// Package worldgen writes a world as the game's four DAT files: the built-in
// island, or a world of the retail game's size for benchmarks. A seed gives the
// same bytes on every processor.
package worldgen

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"acdream/content/worldgen/sounds"

	"acdream/content/dat"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/worldgen/build"
	"acdream/content/worldgen/creature"
	"acdream/content/worldgen/goods"
	"acdream/content/worldgen/land"
	"acdream/content/worldgen/model"
	"acdream/content/worldgen/noise"
	"acdream/content/worldgen/stock"
	"acdream/content/worldgen/tables"
)

// Version changes whenever the bytes of the Demo world do. It names the folder
// that the built-in world is cached in.
const Version = "world-9"

// Scale is a size of world.
type Scale string

// The scales.
const (
	Demo   Scale = "demo"
	Retail Scale = "retail"
)

// Options chooses a world. The zero value is the built-in one.
type Options struct {
	Seed  uint64
	Scale Scale // empty is Demo
	// Progress, if set, is told as work is done. Total is the same in every call.
	Progress func(done, total int)
}

// Generate writes a world into dir, which it creates if need be. It replaces
// only a world that it wrote before, and if it fails it leaves dir as it was.
func Generate(ctx context.Context, dir string, options Options) (err error) {
	g := &generator{seed: fold(options.Seed), progress: options.Progress, blocks: map[id.Landblock]*build.Block{}}
	var fill func(*model.Catalog) error
	lushness := float32(1)
	switch options.Scale {
	case Demo, "":
		fill, g.total = g.island, 5+islandBlocks/8
	case Retail:
		fill, g.total, lushness = g.retail, 3+retailSteps, retailScenery
	default:
		return fmt.Errorf("there is no scale %.40q: choose %s or %s", options.Scale, Demo, Retail)
	}

	out, err := begin(ctx, dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, out.release()) }()
	g.files, g.stock = out.files, stock.New(ctx, out.files[dat.Portal])

	kit := model.NewKit(g.stock, g.seed)
	creature.Make(g.stock, g.seed)
	goods.Make(g.stock)
	tables.Make(g.stock, g.files[dat.Language], startingTowns())
	sounds.Make(g.stock)
	g.stock.PutBrokenSetups()
	g.advance(1)
	catalog := kit.Catalog(lushness)
	g.advance(1)
	if err := g.stock.Err(); err != nil {
		return err
	}
	if err := cmp.Or(fill(catalog), g.stock.Err()); err != nil {
		return err
	}
	if err := out.commit(); err != nil {
		return err
	}
	g.advance(g.total - g.done)
	return nil
}

// generator keeps its first error in its stock.
type generator struct {
	seed        noise.Seed
	stock       *stock.Stock
	files       [fileCount]*dat.Writer
	blocks      map[id.Landblock]*build.Block // built on, and not yet written
	cells       int                           // written so far
	progress    func(done, total int)
	done, total int
}

func (g *generator) advance(steps int) {
	g.done += steps
	if g.progress != nil {
		g.progress(g.done, g.total)
	}
}

func (g *generator) block(which id.Landblock) *build.Block {
	if g.blocks[which] == nil {
		g.blocks[which] = build.NewBlock(which)
	}
	return g.blocks[which]
}

// putBlock writes a landblock's terrain, and whatever has been built on it.
func (g *generator) putBlock(which id.Landblock, terrain record.LandBlock) {
	built := g.blocks[which]
	delete(g.blocks, which)
	terrain.ID, terrain.HasInfo = which.Terrain(), built != nil
	g.stock.PutIn(g.files[dat.Cell], &terrain)
	if built != nil {
		g.stock.PutIn(g.files[dat.Cell], &built.Info)
		g.cells += len(built.Cells)
		for i := range built.Cells {
			g.stock.PutIn(g.files[dat.Cell], &built.Cells[i])
		}
	}
}

// putSealed writes a dungeon's landblock. Its heights are all 0, which is how the game tells.
func (g *generator) putSealed(which id.Landblock) { g.putBlock(which, record.LandBlock{}) }

// putMap writes each landblock of a map that prepare returns true for.
func (g *generator) putMap(m *land.Map, prepare func(id.Landblock) bool) {
	for column := range m.Blocks {
		for row := range m.Blocks {
			if which := m.First + id.Landblock(column<<8+row); g.stock.Err() == nil && prepare(which) {
				g.putBlock(which, m.Block(which))
			}
		}
		if column%8 == 7 {
			g.advance(1)
		}
	}
}
