package build

import (
	"slices"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/worldgen/shape"
	"acdream/content/worldgen/stock"
)

// Plan is a building or a dungeon whose shapes are in stock. It can be placed any number of times.
type Plan struct {
	shell id.Model // zero for a dungeon
	// cells are in the plan's own space, and number each other from 0.
	cells []record.EnvCell
}

// framing is where the origins of a plan's cells are.
type framing uint8

const (
	ownFrames   framing = iota // in the middle of each floor, as in a retail dungeon
	sharedFrame                // at the plan's own, as in a retail building
)

// draft stores the builder's rooms as one Environment. Each sees the rooms up to sight portals away.
func (b *builder) draft(s *stock.Stock, frames framing, sight int) Plan {
	connect(b.rooms)
	environment := record.Environment{ID: id.Environment(s.Next(stock.Environments))}
	var plan Plan
	for i, r := range b.rooms {
		var origin geom.Vec3
		if frames == ownFrames {
			origin = r.middle()
		}
		stored, surfaces := r.record(i, origin, portalPaints{b.Hole, b.Untextured})
		environment.Rooms = append(environment.Rooms, stored)
		cell := record.EnvCell{
			Environment: environment.ID, Room: uint16(i), Frame: geom.At(origin), SeenOutside: !r.secluded,
			Surfaces: surfaces, Portals: r.portals(stored), Statics: r.furniture,
		}
		for j, o := range r.openings {
			if o.to != outdoors {
				back := slices.IndexFunc(b.rooms[o.to].openings, func(o opening) bool { return o.to == i })
				cell.Portals[j].OtherCell, cell.Portals[j].OtherPortal = uint16(o.to), uint16(back)
			}
		}
		plan.cells = append(plan.cells, cell)
	}
	s.Put(&environment)
	plan.survey(sight, len(b.rooms))

	hides := func(secluded, other *room) bool {
		return secluded.secluded && slices.ContainsFunc(other.openings, func(o opening) bool { return o.to == outdoors })
	}
	for i, r := range b.rooms {
		plan.cells[i].VisibleCells = slices.DeleteFunc(plan.cells[i].VisibleCells, func(j uint16) bool {
			return hides(r, b.rooms[j]) || hides(b.rooms[j], r)
		})
	}
	return plan
}

// exits returns a mesh of the polygons that lead outdoors, which face out, and their indices. A building's shell begins with them.
func (b *builder) exits() (m *shape.Mesh, portals []uint16) {
	m = &shape.Mesh{}
	for _, r := range b.rooms {
		for _, o := range r.openings {
			if o.to == outdoors {
				portals = append(portals, uint16(len(portals)))
				m.Polygon(b.Hole, r.wall(o.normal).corners(o.rect, 0)...)
			}
		}
	}
	return m.Reversed(), portals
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
		cell.ID, cell.Frame, cell.SeenOutside = b.ID.Cell(number), frame.Mul(cell.Frame), cell.SeenOutside && plan.shell != 0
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
				Flags: record.ExactMatch | record.PortalSide, OtherCell: number, OtherPortal: uint16(j), VisibleCells: append([]uint16{number}, cell.VisibleCells...),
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
