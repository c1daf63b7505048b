package landblock

import (
	"fmt"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/physics"
	"acdream/content/record"
)

type roomKey struct {
	environment id.Environment
	room        uint16
}

// room is what cells need of a room shape.
type room struct {
	collision *physics.Room
	polygons  [][]geom.Vec3 // those that are drawn, any of which a cell may name as a portal
}

// readRoom gives neither a room nor an error if the Environment has no such room.
func (l *Loader) readRoom(key roomKey) outcome[room] {
	// Neighbouring cells mostly share their Environment.
	env := &l.environment
	if env.id != key.environment {
		env.id, env.outcome = key.environment, outcomeOf(l.roomScratch.Environment(l.source, key.environment))
	}
	if env.err != nil {
		return outcome[room]{err: env.err}
	}
	shape := env.value.Room(key.room)
	if shape == nil {
		return outcome[room]{}
	}
	r := &room{collision: physics.NewRoom(shape), polygons: make([][]geom.Vec3, len(shape.Polygons))}
	corners := make([]geom.Vec3, 0, 4*len(shape.Polygons))
	for i := range shape.Polygons {
		first := len(corners)
		for _, vertex := range shape.Polygons[i].Vertices {
			corners = append(corners, shape.Vertices[vertex].Position)
		}
		r.polygons[i] = corners[first:]
	}
	return outcomeOf(r, nil)
}

// addCell adds an interior cell and its furniture. The error is the cell's own.
func (a *assembly) addCell(which id.Cell) error {
	stored, err := record.ReadEnvCell(a.loader.source, which)
	if err != nil {
		return err
	}
	if !stored.Frame.Finite() {
		return fmt.Errorf("cell %v is at a position that is not a number", which)
	}
	if a.leavesOut(stored) {
		return nil
	}
	found := a.loader.rooms.Load(roomKey{stored.Environment, stored.Room}, a.loader.readRoom)
	if found.err != nil {
		a.report(stored.Environment.Record(), found.err)
		return nil //nolint:nilerr // reported once for all the cells that use it
	}
	r := found.value
	if r == nil {
		return fmt.Errorf("cell %v uses room %d of Environment %v, which has no such room", which, stored.Room, stored.Environment)
	}

	cell := Cell{
		ID:          which,
		Mesh:        shellOf(stored),
		Frame:       geom.Frame{Origin: stored.Frame.Origin, Rotation: stored.Frame.Rotation.Unit()},
		Bounds:      r.collision.Bounds(),
		SeenOutside: stored.SeenOutside,
		Portals:     make([]Portal, 0, len(stored.Portals)),
		Visible:     make([]id.Cell, len(stored.VisibleCells)),
	}
	cell.Bounds.Center = cell.Frame.Apply(cell.Bounds.Center)
	for i, index := range stored.VisibleCells {
		cell.Visible[i] = a.ID.Cell(index)
	}
	plan := physics.CellPlan{ID: which, Room: r.collision, Frame: cell.Frame}
	for _, p := range stored.Portals {
		if int(p.Polygon) >= len(r.polygons) || len(r.polygons[p.Polygon]) < 3 {
			err = fmt.Errorf("cell %v has a portal in polygon %d, which its room lacks", which, p.Polygon)
			continue
		}
		portal := r.portal(p, cell.Frame)
		if p.OtherCell == record.Outdoors {
			plan.Exits = append(plan.Exits, physics.Exit{Plane: portal.Plane, Polygon: portal.Polygon})
		} else {
			portal.To = a.ID.Cell(p.OtherCell)
			plan.Next = append(plan.Next, portal.To)
		}
		cell.Portals = append(cell.Portals, portal)
	}
	a.Cells, a.plan.Cells = append(a.Cells, cell), append(a.plan.Cells, plan)
	a.guard(which, stored.Restriction)
	if !a.furnishes(cell.Bounds) {
		return err
	}
	for _, s := range stored.Statics {
		a.place(Placement{Role: Furniture, Model: s.Model, Cell: which, Frame: s.Frame, Scale: 1})
	}
	return err
}

// portal takes the cell's side from the flag, as the game does. The room's shape
// cannot tell it: the middle of some retail rooms lies beyond one of their portals.
func (r *room) portal(stored record.CellPortal, frame geom.Frame) Portal {
	vertices := r.polygons[stored.Polygon]
	corners := make([]geom.Vec3, len(vertices))
	var normal geom.Vec3
	for i, vertex := range vertices {
		corners[i] = frame.Apply(vertex)
		if i >= 2 {
			normal = normal.Add(corners[i-1].Sub(corners[0]).Cross(corners[i].Sub(corners[0])))
		}
	}
	normal = normal.Unit()
	if stored.Flags&record.PortalSide == 0 {
		normal = normal.Neg()
	}
	return Portal{Plane: geom.Plane{Normal: normal, D: -normal.Dot(corners[0])}, Polygon: corners}
}
