// Package chart draws a map of the world from its terrain: one pixel to each
// post, in the Region's colours, lit from the north-west.
package chart

import (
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

// Sea is the colour of the open sea, and so of all beyond a chart's edge.
var Sea = color.NRGBA{R: 34, G: 66, B: 100, A: 255}

var road = color.NRGBA{R: 196, G: 170, B: 124, A: 255}

// Chart is a square map of all the land, with north up.
type Chart struct {
	Image *image.NRGBA
	// Unreadable counts the landblocks that are drawn as sea because their records are damaged.
	Unreadable int
	corner     image.Point // of Image, among the whole world's pixels
}

// Draw reads every landblock's terrain.
func Draw(ctx context.Context, source record.Source) (*Chart, error) {
	region, err := record.ReadRegion(source)
	if err != nil {
		return nil, err
	}
	c := &Chart{}
	blocks := map[image.Point]*record.LandBlock{}
	var land image.Rectangle
	for x := range id.WorldSide {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for y := range id.WorldSide {
			which, _ := id.LandblockAt(x, y)
			block, err := record.ReadLandBlock(source, which)
			if err != nil && !errors.Is(err, dat.ErrNotFound) {
				c.Unreadable++
			}
			if err == nil && !allWater(block) {
				at := image.Pt(x, id.WorldSide-1-y).Mul(perBlock)
				blocks[at], land = block, land.Union(image.Rect(0, 0, perBlock, perBlock).Add(at))
			}
		}
	}
	width := min(side, max(land.Dx(), land.Dy())+2*shore)
	c.corner = land.Min.Sub(image.Pt(width, width).Sub(land.Size()).Div(2))
	c.Image = image.NewNRGBA(image.Rect(0, 0, width, width))
	for i := range width * width {
		c.Image.SetNRGBA(i%width, i/width, Sea)
	}
	for at, block := range blocks {
		for i := range perBlock * perBlock {
			x, y := i/perBlock, i%perBlock
			c.Image.SetNRGBA(at.X-c.corner.X+x, at.Y-c.corner.Y+perBlock-1-y, paint(region, block, x*record.PostsPerSide+y))
		}
	}
	return c, nil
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
	word, c := block.Terrain[post], road
	if kind := int(word.Type()); word.Road() == 0 && terrain.IsWater(kind) {
		return Sea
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
