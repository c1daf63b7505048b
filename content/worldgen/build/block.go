package build

import (
	"slices"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/worldgen/stock"
)

// Plan is a building or a dungeon whose shapes are in stock. It can be placed any number of times.
type Plan struct {
	shell id.Model // zero for a dungeon
	// cells are in the plan's own space, and number each other from 0.
	cells []record.EnvCell
}

// joined is the flags of a portal whose polygon faces into its cell, and matches the one on the other side.
const joined = record.ExactMatch | record.PortalSide

// draft stores rooms as one Environment. Each sees the rooms up to sight portals away.
func draft(s *stock.Stock, rooms []*room, sight int) Plan {
	connect(rooms)
	environment := record.Environment{ID: id.Environment(s.Next(stock.Environments))}
	var plan Plan
	for i, r := range rooms {
		shape, surfaces := r.record(i, s.Invisible())
		environment.Rooms = append(environment.Rooms, shape)
		cell := record.EnvCell{Environment: environment.ID, Room: uint16(i), Frame: geom.At(r.middle()), Surfaces: surfaces, Statics: r.furniture}
		for j, o := range r.openings {
			portal := record.CellPortal{Flags: joined, Polygon: uint16(j), OtherCell: record.Outdoors, OtherPortal: record.Outdoors}
			if o.to != outdoors {
				back := slices.IndexFunc(rooms[o.to].openings, func(o opening) bool { return o.to == i })
				portal.OtherCell, portal.OtherPortal = uint16(o.to), uint16(back)
			}
			cell.Portals = append(cell.Portals, portal)
		}
		plan.cells = append(plan.cells, cell)
	}
	s.Put(&environment)
	plan.survey(sight, len(rooms))
	return plan
}

// survey lists for each cell those that are up to sight portals away, nearest
// first, until it has at least enough.
func (p Plan) survey(sight, enough int) {
	seenBy := make([]int, len(p.cells))
	for i := range p.cells {
		found, next := []uint16{uint16(i)}, 0
		seenBy[i] = i + 1
		for depth := 0; depth < sight && next < len(found) && len(found) <= enough; depth++ {
			for end := len(found); next < end; next++ {
				for _, portal := range p.cells[found[next]].Portals {
					if to := portal.OtherCell; to != record.Outdoors && seenBy[to] != i+1 {
						seenBy[to], found = i+1, append(found, to)
					}
				}
			}
		}
		p.cells[i].VisibleCells = found[1:]
	}
}

// Block collects what is built on one landblock.
type Block struct {
	ID    id.Landblock
	Info  record.LandBlockInfo
	Cells []record.EnvCell
}

// NewBlock returns a landblock with nothing on it.
func NewBlock(block id.Landblock) *Block {
	return &Block{ID: block, Info: record.LandBlockInfo{ID: block.Info()}}
}

// Stand puts a model outdoors.
func (b *Block) Stand(model id.Model, frame geom.Frame) {
	b.Info.Statics = append(b.Info.Statics, record.Static{Model: model, Frame: frame})
}

// Build places a plan. The game allows one building in each outdoor cell.
func (b *Block) Build(plan Plan, frame geom.Frame) {
	first := uint16(id.FirstInterior + len(b.Cells))
	building := record.Building{Model: plan.shell, Frame: frame}
	for i, cell := range plan.cells {
		number := first + uint16(i)
		cell.ID, cell.Frame, cell.SeenOutside = b.ID.Cell(number), frame.Mul(cell.Frame), plan.shell != 0
		cell.Portals, cell.VisibleCells, cell.Statics = slices.Clone(cell.Portals), slices.Clone(cell.VisibleCells), slices.Clone(cell.Statics)
		for j := range cell.VisibleCells {
			cell.VisibleCells[j] += first
		}
		for j := range cell.Statics {
			cell.Statics[j].Frame = frame.Mul(cell.Statics[j].Frame)
		}
		for j, portal := range cell.Portals {
			if portal.OtherCell != record.Outdoors {
				cell.Portals[j].OtherCell += first
				continue
			}
			building.Portals = append(building.Portals, record.BuildingPortal{
				Flags: joined, OtherCell: number, OtherPortal: uint16(j), VisibleCells: append([]uint16{number}, cell.VisibleCells...),
			})
		}
		b.Cells = append(b.Cells, cell)
	}
	b.Info.NumCells = uint32(len(b.Cells))
	if plan.shell != 0 {
		building.Leaves = uint32(len(building.Portals))
		b.Info.Buildings = append(b.Info.Buildings, building)
	}
}
