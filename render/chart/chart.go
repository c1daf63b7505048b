// Package chart draws a map of the world from its terrain: one pixel to each
// post, in the Region's colours, lit from the north-west.
package chart

import (
	"cmp"
	"context"
	"errors"
	"image"
	"image/color"

	"acdream/content/dat"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/record"
	"acdream/content/terrain"
)

const (
	perBlock = record.PostsPerSide - 1
	side     = id.WorldSide * perBlock
	// shore is how many pixels of sea are kept around the land.
	shore = 2 * perBlock
)

var (
	sea    = color.NRGBA{R: 34, G: 66, B: 100, A: 255}
	road   = color.NRGBA{R: 196, G: 170, B: 124, A: 255}
	failed = color.NRGBA{R: 200, G: 80, B: 72, A: 255}
)

// Chart is a square map of all the land, with north up.
type Chart struct {
	Image *image.NRGBA
	// Mainland is the square of Image that leaves out lone landblocks, such as a dungeon's.
	Mainland image.Rectangle
	Towns    []Town
	corner   image.Point // of Image, among the whole world's pixels
}

// Draw reads every landblock's terrain. One that is damaged is drawn as failed.
func Draw(ctx context.Context, source record.Source) (*Chart, error) {
	region, err := record.ReadRegion(source)
	if err != nil {
		return nil, err
	}
	blocks, towns := map[image.Point]*record.LandBlock{}, namedTowns(source)
	for x := range id.WorldSide {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for y := range id.WorldSide {
			which, _ := id.LandblockAt(x, y)
			block, err := record.ReadLandBlock(source, which)
			at := image.Pt(x, id.WorldSide-1-y).Mul(perBlock)
			if err == nil && !allWater(block) {
				blocks[at] = block
				if block.HasInfo {
					towns = withTown(towns, source, which)
				}
			} else if err != nil && !errors.Is(err, dat.ErrNotFound) {
				blocks[at] = nil
			}
		}
	}
	var land, mainland image.Rectangle
	for at := range blocks {
		block := image.Rect(0, 0, perBlock, perBlock).Add(at)
		land = land.Union(block)
		if blocks[at.Add(image.Pt(perBlock, 0))] != nil {
			mainland = mainland.Union(block).Union(block.Add(image.Pt(perBlock, 0)))
		}
	}
	// Room for the mainland's square, wherever among the rest it lies.
	mainland = squareAround(cmp.Or(mainland, land))
	land = squareAround(land.Union(mainland))
	width := land.Dx()
	c := &Chart{Image: image.NewNRGBA(land.Sub(land.Min)), Mainland: mainland.Sub(land.Min), Towns: towns, corner: land.Min}
	for i := range width * width {
		c.Image.SetNRGBA(i%width, i/width, sea)
	}
	for at, block := range blocks {
		for i := range perBlock * perBlock {
			x, y := i/perBlock, i%perBlock
			c.Image.SetNRGBA(at.X-c.corner.X+x, at.Y-c.corner.Y+perBlock-1-y, paint(region, block, x*record.PostsPerSide+y))
		}
	}
	return c, nil
}

func squareAround(r image.Rectangle) image.Rectangle {
	size := image.Pt(1, 1).Mul(max(r.Dx(), r.Dy()) + 2*shore)
	return image.Rectangle{Max: size}.Add(r.Min.Sub(size.Sub(r.Size()).Div(2)))
}

func allWater(block *record.LandBlock) bool {
	for _, word := range block.Terrain {
		if !terrain.IsWater(int(word.Type())) {
			return false
		}
	}
	return true
}

func paint(region *record.Region, block *record.LandBlock, post int) color.NRGBA {
	if block == nil {
		return failed
	}
	word, c := block.Terrain[post], road
	if kind := int(word.Type()); word.Road() == 0 && terrain.IsWater(kind) {
		return sea
	} else if word.Road() == 0 && kind < len(region.TerrainTypes) {
		c = region.TerrainTypes[kind].Color.NRGBA()
	}
	// Ground that falls to the north-west faces the light.
	fall := region.Heights[block.Heights[post+record.PostsPerSide]] - region.Heights[block.Heights[post+1]]
	light := max(0.55, min(1.35, 1+fall/place.CellSide*0.7))
	shade := func(v uint8) uint8 { return uint8(min(255, float32(v)*light)) }
	return color.NRGBA{R: shade(c.R), G: shade(c.G), B: shade(c.B), A: 255}
}

// Pixel returns where a position lies in Image. A post is in the middle of its pixel.
func (c *Chart) Pixel(p place.Position) (x, y float32) {
	block := p.Cell.Landblock()
	return float32(block.X()*perBlock-c.corner.X) + p.Origin.X/place.CellSide + 0.5,
		float32(side-block.Y()*perBlock-c.corner.Y) - p.Origin.Y/place.CellSide - 0.5
}

// Position undoes Pixel, at a height of zero. The edge of the world stops it.
func (c *Chart) Position(x, y float32) place.Position {
	var at place.Position
	at.Origin.X, at.Origin.Y = (x-0.5+float32(c.corner.X))*place.CellSide, (side-0.5-y-float32(c.corner.Y))*place.CellSide
	return place.Outdoors(0, at.Frame)
}
