package chart

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"golang.org/x/image/vector"

	"acdream/content/dat"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/record"
)

const planSide = 640

// Plan is the floors of a landblock's rooms, from above, with north up.
type Plan struct {
	Image     *image.NRGBA
	Landblock id.Landblock
	middle    geom.Vec3
	scale     float32 // pixels to the metre
}

// DrawPlan draws brightest the floors that are nearest a height.
func DrawPlan(source record.Source, block id.Landblock, level float32) (*Plan, error) {
	floors, err := floorsOf(source, block)
	if len(floors) == 0 {
		return nil, cmp.Or(err, fmt.Errorf("this place has no floors to draw"))
	}
	low, high := floors[0][0], floors[0][0]
	for _, corner := range slices.Concat(floors...) {
		low, high = geom.V(min(low.X, corner.X), min(low.Y, corner.Y), 0), geom.V(max(high.X, corner.X), max(high.Y, corner.Y), 0)
	}
	p := &Plan{
		Image: image.NewNRGBA(image.Rect(0, 0, planSide, planSide)), Landblock: block,
		middle: low.Lerp(high, 0.5), scale: 0.92 * planSide / max(40, high.X-low.X, high.Y-low.Y),
	}
	p.middle.Z = level
	// Floors are drawn in three shades, each in one pass, so that no seam shows between two.
	shade := func(floor []geom.Vec3) int {
		return int(min(2, geom.Abs(geom.Lerp(floor[0].Z, floor[len(floor)/2].Z, 0.5)-level)/3.5))
	}
	for i, ink := range slices.Backward([]color.NRGBA{{196, 186, 160, 255}, {112, 112, 116, 255}, {60, 66, 80, 255}}) {
		pen := vector.NewRasterizer(planSide, planSide)
		for _, floor := range floors {
			if shade(floor) == i {
				p.trace(pen, floor)
			}
		}
		pen.DrawOp = draw.Over
		pen.Draw(p.Image, p.Image.Rect, image.NewUniform(ink), image.Point{})
	}
	return p, nil
}

func (p *Plan) trace(pen *vector.Rasterizer, floor []geom.Vec3) {
	pen.MoveTo(p.pixel(floor[0]))
	for _, corner := range floor[1:] {
		pen.LineTo(p.pixel(corner))
	}
	pen.ClosePath()
}

// floorsOf returns the polygons that can be walked on. It goes on past a room that cannot be read, and returns the first such error.
func floorsOf(source record.Source, block id.Landblock) (floors [][]geom.Vec3, problem error) {
	environments := map[id.Environment]*record.Environment{}
	for index := uint16(id.FirstInterior); index < math.MaxUint16-1; index++ {
		cell, err := record.ReadEnvCell(source, block.Cell(index))
		if errors.Is(err, dat.ErrNotFound) {
			break
		}
		if err == nil && environments[cell.Environment] == nil {
			environments[cell.Environment], err = record.ReadEnvironment(source, cell.Environment)
		}
		if err != nil {
			problem = cmp.Or(problem, err)
		} else if room := environments[cell.Environment].Room(cell.Room); room != nil {
			floors = appendFloors(floors, room, cell.Frame)
		}
	}
	return floors, problem
}

func appendFloors(floors [][]geom.Vec3, room *record.Room, frame geom.Frame) [][]geom.Vec3 {
	const steepest, furthest = 0.6, 1e4
	for _, polygon := range room.PhysicsPolygons {
		var corners []geom.Vec3
		for _, vertex := range polygon.Vertices {
			corners = append(corners, frame.Apply(room.Vertices[vertex].Position))
		}
		sane := len(corners) >= 3 && !slices.ContainsFunc(corners, func(c geom.Vec3) bool { return !(c.Len() < furthest) })
		if sane && corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0])).Unit().Z > steepest {
			floors = append(floors, corners)
		}
	}
	return floors
}

func (p *Plan) pixel(at geom.Vec3) (x, y float32) {
	return planSide/2 + (at.X-p.middle.X)*p.scale, planSide/2 - (at.Y-p.middle.Y)*p.scale
}

// Pixel returns where a position lies in Image, and whether it is in this landblock.
func (p *Plan) Pixel(at place.Position) (x, y float32, on bool) {
	x, y = p.pixel(at.Origin)
	return x, y, at.Cell.Landblock() == p.Landblock
}

// Position undoes Pixel, at the plan's level. Its cell is only the landblock's first.
func (p *Plan) Position(x, y float32) place.Position {
	return place.Position{Cell: p.Landblock.Cell(id.FirstInterior), Frame: geom.At(p.middle.Add(geom.V(x-planSide/2, planSide/2-y, 0).Scale(1 / p.scale)))}
}
