package build

import (
	"slices"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/worldgen/noise"
	"acdream/content/worldgen/shape"
	"acdream/content/worldgen/stock"
)

// tileSide is the side of a maze's cells, as of the retail game's dungeons.
const tileSide = 10

// exits has a bit for each compass point that a tile opens to.
type exits uint8

func (e exits) turned() exits { return (e<<1 | e>>3) & 15 }

// layouts holds each way to open a square, but for turning it.
var layouts = [...]exits{0b0001, 0b0101, 0b0011, 0b0111, 0b1111}

type tile struct {
	environment id.Environment
	room        uint16
	portals     []record.CellPortal
}

// Tiles holds room shapes for mazes: every layout, in one style after another.
type Tiles []tile

// NewTiles stores count room shapes, shared out among a number of Environments.
func NewTiles(s *stock.Stock, count, environments int) (tiles Tiles) {
	// Each cell brings its own surfaces, so these only fix their order.
	mark := func(n id.Surface) shape.Paint { return shape.Paint{Surface: n, Tile: 4} }
	for e := range environments {
		environment := record.Environment{ID: id.Environment(s.Next(stock.Environments))}
		for len(tiles) < count*(e+1)/environments {
			dice := noise.Seed(len(tiles) / len(layouts)).Dice()
			r := &room{low: v(-tileSide/2, -tileSide/2, 0), high: v(tileSide/2, tileSide/2, dice.Range(4.5, 6)), lining: lining{mark(1), mark(3), mark(2)}}
			pier, depth := dice.Range(0.3, 1), dice.Range(0.2, 0.8)
			for i, point := range compass {
				w := r.wall(point.Neg())
				if layouts[len(tiles)%len(layouts)]>>i&1 != 0 {
					r.openings = append(r.openings, opening{normal: w.normal, rect: rect{-2, 2, 0, 4}, outward: i >= 2})
				}
				w.relief(&r.fittings, r.lining.wall, rect{w.left, w.left + pier, 0, w.high}, depth)
			}
			shape, _ := r.record(len(environment.Rooms), geom.Vec3{}, portalPaints{mark(4), mark(4)})
			tiles = append(tiles, tile{environment.ID, uint16(shape.Key), r.portals(shape)})
			environment.Rooms = append(environment.Rooms, shape)
		}
		s.Put(&environment)
	}
	return tiles
}

// Decor is what a maze may be painted and furnished with.
type Decor struct {
	Invisible shape.Paint
	Paints    []shape.Paint
	Props     []id.Model
	Lamp      id.Model
	Marker    id.Model // which is not drawn
}

// Maze returns a dungeon of two or more cells, which spreads east and south from its origin.
func (t Tiles) Maze(dice *noise.Dice, cells int, decor Decor) Plan {
	width := 1
	for width*width < cells {
		width++
	}
	steps := [4]int{-width, 1, width, -1}
	open := make([]exits, cells)
	for i := 1; i < cells; i++ {
		// A way north or west from every cell joins them all, and both ways make a loop.
		roll := dice.Below(5)
		if i >= width && (roll <= 2 || i%width == 0) {
			open[i], open[i-width] = open[i]|1, open[i-width]|4
		}
		if i%width > 0 && (roll >= 2 || i < width) {
			open[i], open[i-1] = open[i]|8, open[i-1]|2
		}
	}

	// Every wing of a few hundred cells has its own shapes and surfaces.
	const wing = 300
	var style Tiles
	var surfaces []id.Surface
	props := decor.Props[dice.Below(len(decor.Props)-24):][:24]
	plan := Plan{cells: make([]record.EnvCell, cells)}
	for i := range plan.cells {
		if i%wing == 0 {
			paints := decor.Paints[dice.Below(len(decor.Paints)-3):]
			style = t[dice.Below(len(t)/len(layouts))*len(layouts):]
			surfaces = []id.Surface{paints[0].Surface, paints[1].Surface, paints[2].Surface, decor.Invisible.Surface}
		}
		layout, turns := fit(open[i])
		frame := shape.Placed(float32(i%width*tileSide), float32(-(i/width)*tileSide), 0, float32(90*turns))
		cell := record.EnvCell{Environment: style[layout].environment, Room: style[layout].room, Frame: frame, Surfaces: surfaces}
		for side := range compass {
			if layouts[layout]>>side&1 != 0 {
				portal := style[layout].portals[len(cell.Portals)]
				portal.OtherCell = uint16(i + steps[(side+turns)%4])
				cell.Portals = append(cell.Portals, portal)
			}
		}
		for corner := range noise.Pick(dice, 0, 0, 0, 1, 1, 2, 3) {
			at := frame.Origin.Add(shape.Around(float32(2*corner+1) / 8).Scale(4.5))
			cell.Statics = append(cell.Statics, record.Static{Model: noise.Pick(dice, noise.Pick(dice, props...), noise.Pick(dice, props...), decor.Marker), Frame: geom.At(at)})
		}
		if i%3 == 0 {
			cell.Statics = append(cell.Statics, record.Static{Model: decor.Lamp, Frame: geom.At(frame.Origin.Add(v(0, 0, 4.5)))})
		}
		plan.cells[i] = cell
	}
	for i, cell := range plan.cells {
		for j, portal := range cell.Portals {
			back := slices.IndexFunc(plan.cells[portal.OtherCell].Portals, func(p record.CellPortal) bool { return int(p.OtherCell) == i })
			cell.Portals[j].OtherPortal = uint16(back)
		}
	}
	plan.survey(tileSide*2, 68)
	return plan
}

// fit returns the layout that has the given exits, and how often to turn it clockwise.
func fit(want exits) (layout, turns int) {
	for layout, e := range layouts {
		for turns := range 4 {
			if e == want {
				return layout, turns
			}
			e = e.turned()
		}
	}
	return 0, 0
}
