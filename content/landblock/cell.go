package landblock

import (
	"fmt"

	"acdream/content/asset"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/physics"
	"acdream/content/record"
)

// environment is a set of room shapes, each prepared when a cell first uses it.
type environment struct {
	*record.Environment
	rooms map[uint16]*room
}

type room struct {
	*record.Room
	collision *physics.Room
	middle    geom.Vec3 // the mean of its vertices, which is inside because it is convex
}

func (l *Loader) readEnvironment(which id.Environment) outcome[environment] {
	env, err := record.ReadEnvironment(l.source, which)
	return outcomeOf(&environment{env, map[uint16]*room{}}, err)
}

// room returns nil if the environment has no such room.
func (e *environment) room(key uint16) *room {
	if r := e.rooms[key]; r != nil {
		return r
	}
	shape := e.Room(key)
	if shape == nil {
		return nil
	}
	r := &room{Room: shape, collision: physics.NewRoom(shape)}
	for i := range shape.Vertices {
		r.middle = r.middle.Lerp(shape.Vertices[i].Position, 1/float32(i+1))
	}
	e.rooms[key] = r
	return r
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
	env := a.loader.environments.get(stored.Environment, a.loader.readEnvironment)
	if env.err != nil {
		a.report(stored.Environment.Record(), env.err)
		return nil //nolint:nilerr // reported once for all the cells that use it
	}
	r := env.value.room(stored.Room)
	if r == nil {
		return fmt.Errorf("cell %v uses room %d of Environment %v, which has no such room", which, stored.Room, stored.Environment)
	}

	cell := Cell{
		ID:          which,
		Mesh:        asset.EnvCell(asset.GeometryOf(stored.Environment, stored.Room, stored.Surfaces)),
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
		if int(p.Polygon) >= len(r.Polygons) || len(r.Polygons[p.Polygon].Vertices) < 3 {
			err = fmt.Errorf("cell %v has a portal in polygon %d, which its room lacks", which, p.Polygon)
			continue
		}
		portal := r.portal(p.Polygon, cell.Frame)
		if p.OtherCell == record.Outdoors {
			plan.Exits = append(plan.Exits, physics.Exit{Plane: portal.Plane, Polygon: portal.Polygon})
		} else {
			portal.To = a.ID.Cell(p.OtherCell)
			plan.Next = append(plan.Next, portal.To)
		}
		cell.Portals = append(cell.Portals, portal)
	}
	a.Cells, a.plan.Cells = append(a.Cells, cell), append(a.plan.Cells, plan)
	for _, s := range stored.Statics {
		a.place(Placement{Role: Furniture, Model: s.Model, Cell: which, Frame: s.Frame, Scale: 1})
	}
	return err
}

func (r *room) portal(polygon uint16, frame geom.Frame) Portal {
	vertices := r.Polygons[polygon].Vertices
	corners := make([]geom.Vec3, len(vertices))
	var normal geom.Vec3
	for i, vertex := range vertices {
		corners[i] = frame.Apply(r.Vertices[vertex].Position)
		if i >= 2 {
			normal = normal.Add(corners[i-1].Sub(corners[0]).Cross(corners[i].Sub(corners[0])))
		}
	}
	if normal = normal.Unit(); normal.Dot(frame.Apply(r.middle).Sub(corners[0])) < 0 {
		normal = normal.Neg()
	}
	return Portal{Plane: geom.Plane{Normal: normal, D: -normal.Dot(corners[0])}, Polygon: corners}
}
