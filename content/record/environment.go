package record

import "acdream/content/id"

// Environment is a set of room shapes, which EnvCells place and paint.
type Environment struct {
	ID    id.Environment
	Rooms []Room
}

// Room is a convex cell's geometry. It must have a cell tree and a physics tree.
type Room struct {
	Key uint32 // what EnvCell.Room refers to: in retail files, the index
	Shape
	Portals []uint16 // the indices of those Polygons that are openings
	CellBSP BSP
}

// Room returns the room that an EnvCell refers to, or nil.
func (e *Environment) Room(key uint16) *Room {
	if int(key) < len(e.Rooms) && e.Rooms[key].Key == uint32(key) {
		return &e.Rooms[key]
	}
	for i := range e.Rooms {
		if e.Rooms[i].Key == uint32(key) {
			return &e.Rooms[i]
		}
	}
	return nil
}

// ReadEnvironment reads and decodes an Environment.
func ReadEnvironment(src Source, which id.Environment) (*Environment, error) {
	return loadAsset[Environment](src, KindEnvironment, which.Record())
}

func (e *Environment) key() *uint32 { return (*uint32)(&e.ID) }

func (e *Environment) layout(c *codec) {
	c.echo(e)
	for r := range eachCounted(c, &e.Rooms, 56) {
		field(c, &r.Key)
		drawn := count[uint32](c, len(r.Polygons))
		solid := count[uint32](c, len(r.PhysicsPolygons))
		portals := count[uint32](c, len(r.Portals))
		vertices := c.vertices(&r.Vertices)
		polygons := c.polygons(&r.Polygons, drawn, vertices)
		c.references(&r.Portals, portals, polygons, "polygon")
		c.align()
		c.tree(&r.CellBSP, cellTree, polygons)
		c.tree(&r.PhysicsBSP, physicsTree, c.polygons(&r.PhysicsPolygons, solid, vertices))
		if value(c, bit(1, len(r.DrawingBSP) > 0)) != 0 {
			c.tree(&r.DrawingBSP, drawingTree, polygons)
		}
		c.align()
	}
}
