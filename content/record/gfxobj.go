package record

import (
	"acdream/content/geom"
	"acdream/content/id"
)

// GfxObj is one rigid mesh. To be encoded, each set of polygons needs its tree.
type GfxObj struct {
	ID       id.GfxObj
	Surfaces []id.Surface
	Shape
	SortCenter geom.Vec3
	Degrade    id.DegradeInfo // zero for none
}

// ReadGfxObj reads and decodes a GfxObj.
func ReadGfxObj(src Source, which id.GfxObj) (*GfxObj, error) {
	return loadAsset[GfxObj](src, KindGfxObj, which.Record())
}

func (g *GfxObj) key() *uint32 { return (*uint32)(&g.ID) }

// The flags of a GfxObj.
const hasPhysics, hasDrawing, hasDegrade = 1, 2, 8

func (g *GfxObj) layout(c *codec) {
	flags := g.layoutHead(c)
	vertices := c.vertices(&g.Vertices)
	if flags&hasPhysics != 0 {
		g.layoutPhysics(c, vertices)
	}
	field(c, &g.SortCenter)
	if flags&hasDrawing != 0 {
		polygons := c.polygons(&g.Polygons, c.packedCount(len(g.Polygons)), vertices)
		c.tree(&g.DrawingBSP, drawingTree, polygons)
	}
	if flags&hasDegrade != 0 {
		field(c, &g.Degrade)
	}
}

func (g *GfxObj) layoutHead(c *codec) (flags uint32) {
	c.echo(g)
	flags = value(c, bit(hasPhysics, len(g.PhysicsPolygons)+len(g.PhysicsBSP) > 0)|
		bit(hasDrawing, len(g.Polygons)+len(g.DrawingBSP) > 0)|bit(hasDegrade, g.Degrade != 0))
	array(c, &g.Surfaces, c.packedCount(len(g.Surfaces)))
	return flags
}

func (g *GfxObj) layoutPhysics(c *codec, vertices keys) {
	polygons := c.polygons(&g.PhysicsPolygons, c.packedCount(len(g.PhysicsPolygons)), vertices)
	c.tree(&g.PhysicsBSP, physicsTree, polygons)
}

// SplitModel tells what a model's id names. At most one result is not zero.
func SplitModel(model id.Model) (id.GfxObj, id.Setup) {
	switch uint8(model >> 24) {
	case kinds[KindGfxObj].topByte:
		return id.GfxObj(model), 0
	case kinds[KindSetup].topByte:
		return 0, id.Setup(model)
	}
	return 0, 0
}
